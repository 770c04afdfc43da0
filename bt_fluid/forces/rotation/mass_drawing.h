#pragma once

#include <LinearMath/btIDebugDraw.h>

#include <array>

namespace bt_fluid::detail {

/// Returns a body's axes in order of increasing moment of inertia. Equal ones keep their order.
std::array<int, 3> byMoment(const btVector3& inertia);

void drawMass(btIDebugDraw& drawer, const btTransform& pose, btScalar mass,
              const btVector3& inertia);

}  // namespace bt_fluid::detail
