#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

namespace bt_fluid::detail {

/// Lends out objects that only a few bodies need at any one time. Taking one allocates only if the
/// pool must grow. Any thread may take one and give it back.
template <class Item>
class ObjectPool {
public:
    void reserve(std::size_t count) {
        reserved_ = count;
        if (spare_.capacity() < reserved_) spare_.reserve(2 * reserved_);
        while (spare_.size() + lent_ < reserved_) spare_.push_back(std::make_unique<Item>());
    }

    /// The object holds whatever its last user left in it.
    std::unique_ptr<Item> take() {
        const std::lock_guard lock(mutex_);
        peak_ = std::max(peak_, ++lent_);
        if (spare_.empty()) return std::make_unique<Item>();
        std::unique_ptr<Item> item = std::move(spare_.back());
        spare_.pop_back();
        return item;
    }

    /// Sets `item` to null. It may be null already.
    void giveBack(std::unique_ptr<Item>& item) {
        if (!item) return;
        const std::lock_guard lock(mutex_);
        spare_.push_back(std::move(item));
        --lent_;
    }

    /// Call this after each substep. Now and then it frees objects that have long been unused.
    void trim() {
        constexpr int substepsBetween = 4096;
        if (++substeps_ < substepsBetween) return;
        substeps_ = 0;
        const std::size_t kept = std::max(reserved_, 2 * std::exchange(peak_, lent_));
        if (spare_.size() + lent_ > kept) spare_.resize(kept - lent_);
    }

private:
    std::mutex mutex_;
    std::vector<std::unique_ptr<Item>> spare_;
    std::size_t reserved_ = 0;
    std::size_t lent_ = 0;
    std::size_t peak_ = 0;
    int substeps_ = 0;
};

}  // namespace bt_fluid::detail
