#pragma once

#include <LinearMath/btIDebugDraw.h>

namespace bt_fluid::detail {

/// Draws a force as a line with the length `size` for each weight in it, up to `mostWeights`.
inline void drawForce(btIDebugDraw& drawer, const btVector3& from, const btVector3& weights,
                      btScalar size, const btVector3& color, btScalar mostWeights = 4) {
    if (weights.isZero()) return;
    drawer.drawLine(
        from, from + weights * (size / btMax<btScalar>(1, weights.length() / mostWeights)), color);
}

}  // namespace bt_fluid::detail
