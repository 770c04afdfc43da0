#pragma once

// Ready-made settings for boats. Points and directions are in the body's frame.

#include <vector>

#include "bt_fluid/buoyancy.h"
#include "bt_fluid/propeller.h"
#include "bt_fluid/wing.h"

namespace bt_fluid {

/// The quick boat: `BuoyancyAction boat(environment, plank, onFloats(corners, 0.1))`.
BuoyancySettings onFloats(std::vector<btVector3> points, btScalar draft);

/// A motor of `power` watts that setSteering swings, sized for an upright body's shape and hung
/// under its stern. A `forward` of zero takes the level axis along which the shape is longest.
PropellerSettings outboardFor(const Environment& environment, const btRigidBody& body,
                              btScalar power, const btVector3& forward = {0, 0, 0});

/// An upright fin that hangs `depth` metres from `root`, the quarter-chord point of its top.
Wing keelAt(const btVector3& root, btScalar depth, btScalar chord,
            const btVector3& forward = {1, 0, 0}, const btVector3& up = {0, 1, 0});

/// The same fin, which BuoyancyAction::setRudder turns as a whole by up to 30°.
Wing rudderAt(const btVector3& root, btScalar depth, btScalar chord,
              const btVector3& forward = {1, 0, 0}, const btVector3& up = {0, 1, 0});

}  // namespace bt_fluid
