#pragma once

#include <array>

namespace bt_fluid::detail {

/// Returns a cubic B-spline's weights for the nodes −1, 0, 1 and 2, at `t` from 0 to 1.
inline std::array<float, 4> bSplineWeightsAt(float t) {
    const float s = 1 - t;
    return {s * s * s * (1.0F / 6), 2.0F / 3 - t * t * (1 - t / 2), 2.0F / 3 - s * s * (1 - s / 2),
            t * t * t * (1.0F / 6)};
}

/// Returns their derivatives.
inline std::array<float, 4> bSplineSlopesAt(float t) {
    const float s = 1 - t;
    return {-s * s / 2, t * (1.5F * t - 2), s * (2 - 1.5F * s), t * t / 2};
}

}  // namespace bt_fluid::detail
