#pragma once

#include <algorithm>
#include <cstring>

namespace bt_fluid::detail {

inline constexpr double pi = 3.14159265358979323846;
inline constexpr double twoPi = 2 * pi;

/// Rises smoothly from 0 at `low` to 1 at `high`.
inline double smoothStep(double x, double low, double high) {
    const double t = std::clamp((x - low) / (high - low), 0.0, 1.0);
    return t * t * (3 - 2 * t);
}

/// Returns the value that has the same bits in another type.
template <class To, class From>
To bitsAs(From value) {
    static_assert(sizeof(To) == sizeof(From));
    To result;
    std::memcpy(&result, &value, sizeof(result));
    return result;
}

}  // namespace bt_fluid::detail
