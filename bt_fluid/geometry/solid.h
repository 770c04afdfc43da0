#pragma once

#include <BulletCollision/CollisionShapes/btCollisionShape.h>

#include <cstdint>
#include <optional>
#include <vector>

#include "bt_fluid/geometry/point.h"
#include "bt_fluid/result.h"

namespace bt_fluid::detail {

struct Ball {
    Point center;
    double radius = 0;
};

/// A solid of revolution about z, centred at mid-height. A sphere is a capsule of no height.
struct Round {
    enum class Kind { Capsule, Cylinder, Cone };

    Kind kind = Kind::Capsule;
    double radius = 0;
    double halfHeight = 0;  ///< It excludes a capsule's ends. A cone's tip is at +z.
};

/// A capsule or a cylinder whose centre is the origin.
struct CenteredRound {
    Round shape;
    Point axis;
};

/// The exposed surface of one convex shape or one connected mesh.
struct Part {
    /// The two triangles of a flat quad are adjacent in the list.
    std::vector<Triangle> triangles;
};

/// The volume that a shape encloses. The parts' triangles together form its boundary, with no
/// hidden faces. They may meet in T-junctions.
struct Solid {
    std::vector<Part> parts;
    std::vector<Ball> balls;               ///< Spheres that overlap nothing stay exact.
    std::optional<CenteredRound> round{};  ///< It is set if the parts are the facets of just that.
};

/// Calls `visit(center, radius)` for each ball, and for each corner with a radius of zero.
template <class Visit>
void forEachExtreme(const Solid& solid, Visit visit) {
    for (const Ball& ball : solid.balls) visit(ball.center, ball.radius);
    for (const Part& part : solid.parts) {
        for (const Triangle& triangle : part.triangles) {
            for (const Point& corner : triangle) visit(corner, 0.0);
        }
    }
}

/// Returns the triangles of all parts, without the balls.
Surface surfaceOf(const Solid& solid);

Result<Solid> solidOf(const btCollisionShape& shape);

/// Returns a hash of the shape's kind, size, scale and children. It is cheap enough for every
/// substep.
std::uint64_t fingerprintOf(const btCollisionShape& shape);
/// Returns a hash of all of the solid's triangles and balls.
std::uint64_t fingerprintOf(const Solid& solid);

}  // namespace bt_fluid::detail
