#pragma once

#include <LinearMath/btVector3.h>

namespace bt_fluid::detail {

/// Half of what Euler's equations do to a body's spin over a step, on the body's axes.
///
/// This is the implicit midpoint rule, which keeps the energy and the angular momentum's size
/// exactly. Turning the body at the midpoint's spin keeps that momentum's direction too. `spin`
/// plus the result is the midpoint's spin, and plus twice the result the last.
btVector3 halfStepOfFreeSpin(const btVector3& spin, const btVector3& inertia, btScalar timeStep);

}  // namespace bt_fluid::detail
