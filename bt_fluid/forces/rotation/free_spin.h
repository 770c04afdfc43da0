#pragma once

#include <LinearMath/btVector3.h>

namespace bt_fluid::detail {

/// Returns half the change that Euler's equations make to a body's spin over a step, on its axes.
///
/// This is the implicit midpoint rule, which conserves the energy and the size of the angular
/// momentum exactly. Turning the body at the midpoint's spin also conserves the momentum's
/// direction. `spin` plus the result is the midpoint's spin, and `spin` plus twice the result is
/// the final one. The linear term in solver/gyroscopic.inc is less accurate, but can be solved
/// together with fluids.
btVector3 halfStepOfFreeSpin(const btVector3& spin, const btVector3& inertia, btScalar timeStep);

}  // namespace bt_fluid::detail
