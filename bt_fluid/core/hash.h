#pragma once

#include <LinearMath/btVector3.h>

#include <cstdint>

#include "bt_fluid/core/scalar.h"

namespace bt_fluid::detail {

/// A 64-bit hash of a sequence of numbers, for telling whether two sequences are equal.
class Hash {
public:
    std::uint64_t value() const { return value_; }

    Hash& addBits(std::uint64_t bits) {
        value_ = (value_ ^ bits) * 0x9E3779B97F4A7C15U;
        value_ ^= value_ >> 32;
        return *this;
    }
    Hash& add(double number) {
        return addBits(number == 0 ? 0 : bitsAs<std::uint64_t>(number));  // −0 counts as 0.
    }
    Hash& add(const btVector3& vector) { return add(vector.x()).add(vector.y()).add(vector.z()); }

private:
    std::uint64_t value_ = 1;
};

}  // namespace bt_fluid::detail
