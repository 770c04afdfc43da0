#pragma once

#include <cmath>
#include <cstdint>

#include "tests/support/pool.h"

namespace bt_fluid::testing {

/// The same throws with any standard library.
class Dice {
public:
    explicit Dice(std::uint64_t start) : state_(start) {}

    double between(double low, double high) {
        state_ = state_ * 6364136223846793005U + 1442695040888963407U;
        return low + (high - low) * static_cast<double>(state_ >> 11) * 0x1p-53;
    }
    /// As likely in any decade.
    double scale(double low, double high) { return low * std::pow(high / low, between(0, 1)); }
    std::size_t below(std::size_t count) {
        return static_cast<std::size_t>(between(0, static_cast<double>(count)));
    }
    btTransform turnedAt(double x, double y, double z) {
        const double angle = 360 * static_cast<double>(state_ >> 40) * 0x1p-24;
        return at(x, y, z, {btScalar(between(-1, 1)), btScalar(between(-1, 1)), 0.5F}, angle);
    }

private:
    std::uint64_t state_;
};

}  // namespace bt_fluid::testing
