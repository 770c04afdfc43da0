#pragma once

#include <BulletCollision/CollisionShapes/btSphereShape.h>

#include "bt_fluid/result.h"

// Each call computes the shape's geometry again, so keep the result instead of calling every frame.

namespace bt_fluid {

/// Returns the volume that the fully submerged shape displaces, m³. Overlap counts once.
Result<btScalar> volumeOf(const btCollisionShape& shape);

/// Returns the centroid of that volume, in the shape's frame.
Result<btVector3> centerOfVolume(const btCollisionShape& shape);

/// Returns the fastest shape to use as `BuoyancySettings::shape`. It is centred on the body's
/// origin.
Result<btSphereShape> sphereOfEqualVolume(const btCollisionShape& shape);

}  // namespace bt_fluid
