#pragma once

#include <LinearMath/btIDebugDraw.h>

#include <array>

namespace bt_fluid::detail {

/// A body's axes from its least moment to its greatest. Equal ones keep their order.
std::array<int, 3> byMoment(const btVector3& inertia);

void drawMass(btIDebugDraw& drawer, const btTransform& pose, btScalar mass,
              const btVector3& inertia);

}  // namespace bt_fluid::detail
