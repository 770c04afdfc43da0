#pragma once

// These are the loads in air that the hull integrals do not give. Vectors are in world space.

#include "bt_fluid/core/linearized_force.h"

namespace bt_fluid::detail {

/// `dragArea` is the drag coefficient times the reference area. `velocity` is relative to the air.
void addAreaDrag(float dragArea, float density, const Vec3& velocity, LinearizedForce& linearized);

/// Adds the lift on a spinning ball whose centre is at `arm` from the centre of mass.
void addMagnusLift(const Vec3& arm, float radius, float density, const Vec6& velocity,
                   LinearizedForce& linearized);

}  // namespace bt_fluid::detail
