#pragma once

/// \file
/// Measures of a collision shape. Each call computes the shape's geometry again, so keep the result
/// instead of calling every frame.

#include <BulletCollision/CollisionShapes/btSphereShape.h>

#include <array>
#include <vector>

#include "bt_fluid/export.h"
#include "bt_fluid/result.h"

namespace bt_fluid {

/// Returns the volume of the shape's solid, without its basins, m³. Overlap counts once.
BT_FLUID_API Result<btScalar> volumeOf(const btCollisionShape& shape);

/// Returns the centroid of the shape's solid, without its basins, in the shape's frame.
BT_FLUID_API Result<btVector3> centerOfVolume(const btCollisionShape& shape);

/// What a shape floats as while its inside is dry: its solid together with its basins.
struct ShapeOutline {
    btScalar volume = 0;  ///< m³
    /// The capacity of each basin, m³. A basin is a hollow that water can reach only over a rim.
    std::vector<btScalar> basinVolumes{};
    /// A closed surface in the shape's frame, anticlockwise from outside. A renderer can use it to
    /// keep the sea out of the hull.
    std::vector<std::array<btVector3, 3>> triangles{};
};

/// Finds a shape's basins and the surface round them. It computes them again in each call.
BT_FLUID_API Result<ShapeOutline> outlineOf(const btCollisionShape& shape);

/// Returns the fastest shape to use as `BuoyancySettings::shape`. It is centred on the body's
/// origin.
BT_FLUID_API Result<btSphereShape> sphereOfEqualVolume(const btCollisionShape& shape);

}  // namespace bt_fluid
