#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>

namespace bt_fluid::detail {

/// A list of plain values that stores its first `inlineCount` inline. Beyond that it grows on the
/// heap and keeps that memory, so it allocates only when it is longer than ever before.
template <class Item, std::size_t inlineCount>
class SmallVector {
public:
    // It is user-provided so that value-initialisation does not clear the items.
    SmallVector() { items_ = inline_.data(); }
    SmallVector(const SmallVector&) = delete;
    SmallVector& operator=(const SmallVector&) = delete;
    ~SmallVector() = default;

    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    Item& operator[](std::size_t index) { return items_[index]; }
    const Item& operator[](std::size_t index) const { return items_[index]; }
    Item* begin() { return items_; }
    Item* end() { return items_ + size_; }
    const Item* begin() const { return items_; }
    const Item* end() const { return items_ + size_; }

    void clear() { size_ = 0; }
    /// New items are not initialised.
    void resize(std::size_t size) {
        if (size > capacity_) grow(2 * size);
        size_ = size;
    }
    /// Takes the item by value, since it may be one of the list's own.
    Item& add(Item item) {
        resize(size_ + 1);
        return items_[size_ - 1] = item;
    }

private:
    void grow(std::size_t capacity) {
        auto larger = std::make_unique<Item[]>(capacity);
        std::copy(begin(), end(), larger.get());
        heap_ = std::move(larger);
        items_ = heap_.get();
        capacity_ = capacity;
    }

    std::array<Item, inlineCount> inline_;
    std::unique_ptr<Item[]> heap_;
    std::size_t capacity_ = inlineCount;
    Item* items_ = nullptr;
    std::size_t size_ = 0;
};

}  // namespace bt_fluid::detail
