#pragma once

#include <LinearMath/btVector3.h>

#include <cstdint>
#include <cstring>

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
        std::uint64_t bits = 0;
        if (number != 0) std::memcpy(&bits, &number, sizeof(bits));  // −0 counts as 0.
        return addBits(bits);
    }
    Hash& add(const btVector3& vector) { return add(vector.x()).add(vector.y()).add(vector.z()); }

private:
    std::uint64_t value_ = 1;
};

}  // namespace bt_fluid::detail
