#pragma once

#include <BulletCollision/CollisionShapes/btCollisionShape.h>

#include <cstdint>
#include <vector>

#include "bt_fluid/geometry/point.h"
#include "bt_fluid/result.h"

namespace bt_fluid::detail {

struct Ball {
    Point center;
    double radius = 0;
};

/// The exposed surface of one convex shape or one connected mesh.
struct Part {
    /// The two halves of a flat quad stand next to each other.
    std::vector<Triangle> triangles;
};

/// What a shape encloses. The parts' triangles together bound it once, with no hidden faces; they
/// may meet in T-junctions.
struct Solid {
    std::vector<Part> parts;
    std::vector<Ball> balls;  ///< Spheres that overlap nothing stay exact.
};

Result<Solid> solidOf(const btCollisionShape& shape);

/// Changes when the shape's kind, size, scale or children do. Cheap enough for every substep.
std::uint64_t fingerprintOf(const btCollisionShape& shape);
/// Of all that it holds.
std::uint64_t fingerprintOf(const Solid& solid);

}  // namespace bt_fluid::detail
