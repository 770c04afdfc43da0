#pragma once

#include <LinearMath/btMatrix3x3.h>

namespace bt_fluid::detail {

/// Returns the body's axis that points most nearly along the world's up, in the body's frame.
inline btVector3 axisNearestUp(const btMatrix3x3& basis, const btVector3& worldUp) {
    const btVector3 up = worldUp * basis;
    const int nearest = up.closestAxis();
    btVector3 axis(0, 0, 0);
    axis[nearest] = up[nearest] < 0 ? -1 : 1;
    return axis;
}

}  // namespace bt_fluid::detail
