#pragma once

/// \file
/// Ready-made settings for boats. Points and directions are in the body's frame.

#include <vector>

#include "bt_fluid/buoyancy.h"
#include "bt_fluid/export.h"
#include "bt_fluid/propeller.h"
#include "bt_fluid/wing.h"

namespace bt_fluid {

/// Makes a boat of any body: `BuoyancyAction boat(environment, plank, onFloats(corners, 0.1))`.
BT_FLUID_API BuoyancySettings onFloats(std::vector<btVector3> points, btScalar draft);

/// Returns a steerable motor of `power` watts, sized for an upright body's shape and placed under
/// its stern. A `forward` of zero selects the level axis along which the shape is longest.
BT_FLUID_API PropellerSettings outboardFor(const Environment& environment, const btRigidBody& body,
                                           btScalar power, const btVector3& forward = {0, 0, 0});

/// Returns a vertical fin that extends `depth` metres below `root`, the quarter-chord point of its
/// top. The point and the directions are in the body's frame.
BT_FLUID_API Wing keelAt(const btVector3& root, btScalar depth, btScalar chord,
                         const btVector3& forward = {1, 0, 0}, const btVector3& up = {0, 1, 0});

/// Returns the same fin as a rudder, which BuoyancyAction::setRudder turns by up to 30°.
BT_FLUID_API Wing rudderAt(const btVector3& root, btScalar depth, btScalar chord,
                           const btVector3& forward = {1, 0, 0}, const btVector3& up = {0, 1, 0});

}  // namespace bt_fluid
