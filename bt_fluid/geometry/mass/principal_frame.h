#pragma once

#include "bt_fluid/geometry/placement.h"

namespace bt_fluid::detail {

/// Moments, or components of an axis, count as equal if they differ by less than this share.
inline constexpr double equalMomentsShare = 2e-5;

struct PrincipalFrame {
    Point moments;  ///< Ascending.
    Matrix axes;    ///< A rotation.
};

/// Diagonalizes a symmetric tensor. Rounding cannot rotate the axes of equal moments, or flip an
/// axis.
PrincipalFrame principalFrameOf(const Matrix& inertia);

/// Reorders and flips the axes to give the smallest rotation from the model's axes.
Matrix nearestToModel(const Matrix& axes);

inline btMatrix3x3 toBullet(const Matrix& m) {
    return btMatrix3x3(toVector(m.x), toVector(m.y), toVector(m.z)).transpose();
}

}  // namespace bt_fluid::detail
