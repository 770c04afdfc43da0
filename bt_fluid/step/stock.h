#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

namespace bt_fluid::detail {

/// Lends out what few bodies need at any one time, so that not every body has to hold one. It
/// allocates only when more are wanted than were reserved, or than twice as many as lately.
template <class Item>
class Stock {
public:
    void reserve(std::size_t count) {
        reserved_ = std::max(reserved_, count);
        if (spare_.capacity() < reserved_) spare_.reserve(2 * reserved_);
        while (spare_.size() + lent_ < reserved_) spare_.push_back(std::make_unique<Item>());
    }

    /// It holds whatever its last user left in it.
    std::unique_ptr<Item> take() {
        mostLent_ = std::max(mostLent_, ++lent_);
        if (spare_.empty()) return std::make_unique<Item>();
        std::unique_ptr<Item> item = std::move(spare_.back());
        spare_.pop_back();
        return item;
    }

    /// Leaves `item` null, which it may be already.
    void giveBack(std::unique_ptr<Item>& item) {
        if (!item) return;
        spare_.push_back(std::move(item));
        --lent_;
    }

    /// Frees what has been far too much since the last call.
    void trim() {
        const std::size_t kept = std::max(reserved_, 2 * std::exchange(mostLent_, lent_));
        if (spare_.size() + lent_ <= kept) return;
        spare_.resize(kept - lent_);
        if (spare_.capacity() > 4 * kept) spare_.shrink_to_fit();
    }

private:
    std::vector<std::unique_ptr<Item>> spare_;
    std::size_t reserved_ = 0;
    std::size_t lent_ = 0;
    std::size_t mostLent_ = 0;
};

}  // namespace bt_fluid::detail
