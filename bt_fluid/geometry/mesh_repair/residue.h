#pragma once

#include <cstdint>

namespace bt_fluid::detail {

/// An integer modulo a large prime. Such numbers can be divided, and never round or overflow.
class Residue {
public:
    Residue() = default;
    explicit Residue(std::int64_t whole) : value_((whole % prime + prime) % prime) {}

    bool isZero() const { return value_ == 0; }
    Residue operator-() const { return Residue(-value_); }
    Residue operator+(Residue other) const { return Residue(value_ + other.value_); }
    Residue operator*(Residue other) const { return Residue(value_ * other.value_); }

    /// Returns the multiplicative inverse, by Fermat's little theorem.
    Residue inverse() const {
        Residue result(1);
        Residue square = *this;
        for (std::int64_t power = prime - 2; power > 0; power /= 2, square = square * square) {
            if (power % 2 == 1) result = result * square;
        }
        return result;
    }

private:
    static constexpr std::int64_t prime = 2'147'483'647;

    std::int64_t value_ = 0;
};

}  // namespace bt_fluid::detail
