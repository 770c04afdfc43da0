#pragma once

#include "bt_fluid/geometry/placement.h"

namespace bt_fluid::detail {

struct PrincipalFrame {
    Point moments;  ///< Ascending.
    Matrix axes;    ///< A rotation.
};

/// Of a symmetric tensor. Rounding cannot swing the axes of equal moments, or flip any.
PrincipalFrame principalFrameOf(const Matrix& inertia);

/// The same three lines, ordered and signed to be the smallest turn from the model's axes.
Matrix nearestToModel(const Matrix& axes);

inline btMatrix3x3 toBullet(const Matrix& m) {
    return btMatrix3x3(toVector(m.x), toVector(m.y), toVector(m.z)).transpose();
}

}  // namespace bt_fluid::detail
