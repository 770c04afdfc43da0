#pragma once

// Loads in air that the hull's force models do not give. Vectors are in world space.

#include "bt_fluid/core/linearized_force.h"

namespace bt_fluid::detail {

/// `dragArea` is the drag coefficient times its area, and `velocity` is through the air.
void addAreaDrag(float dragArea, float density, const Vec3& velocity, LinearizedForce& linearized);

/// The lift on a spinning ball whose centre is at `arm` from the centre of mass.
void addMagnusLift(const Vec3& arm, float radius, float density, const Vec6& velocity,
                   LinearizedForce& linearized);

}  // namespace bt_fluid::detail
