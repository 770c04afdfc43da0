#pragma once

#include <LinearMath/btTransform.h>

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

namespace bt_fluid::demos {

using Float3 = std::array<float, 3>;

inline Float3 floatsOf(const btVector3& v) {
    return {static_cast<float>(v.x()), static_cast<float>(v.y()), static_cast<float>(v.z())};
}

inline btVector3 vectorOf(const Float3& v) {
    return {v[0], v[1], v[2]};
}

struct Vertex {
    Float3 position{};
    Float3 normal{};
    Float3 pattern{};      ///< Where the vertex lies in its finish's pattern, m.
    Float3 tint{1, 1, 1};  ///< Multiplies the paint's colour.
};

/// A surface to draw. Both its sides are drawn, so it may be open and wound either way.
struct Mesh {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;  ///< Three to a triangle.
};

/// All the parts that share a mesh are drawn in one call.
using SharedMesh = std::shared_ptr<const Mesh>;

using Triangle = std::array<btVector3, 3>;
using Triangles = std::vector<Triangle>;

/// Shades smoothly across the edges that bend by less than the crease angle.
SharedMesh meshOf(const Triangles& triangles, btScalar creaseAngle = btRadians(35));

/// A skin over rows of points, all of one length: a hull's sections, a wing's ribs, a terrain.
/// Repeat a row's first point to close it into a ring, and shrink a row to a point to cap an end.
Triangles loft(const std::vector<std::vector<btVector3>>& rows);

struct ProfilePoint {
    btScalar radius = 0;
    btScalar height = 0;
};

/// Turns a profile about the y axis.
Triangles revolve(const std::vector<ProfilePoint>& profile, int segments = 32);

/// The same about the x axis.
Triangles revolveAboutX(const std::vector<ProfilePoint>& profile, int segments);

/// About the y axis. The radius reaches to the middle of the tube.
Triangles torus(btScalar radius, btScalar tubeRadius, int sides, int segments = 32);

Triangles transformed(Triangles triangles, const btMatrix3x3& matrix);
std::vector<btVector3> cornersOf(const Triangles& triangles);

/// An upright oval across x: one section of a fuselage or a bird.
struct Oval {
    btScalar x = 0;
    btScalar y = 0;
    btScalar halfHeight = 0;
    btScalar halfWidth = 0;
};

/// On a Catmull–Rom curve through the ovals, which stand at places 0, 1, 2 and so on.
Oval ovalAt(const std::vector<Oval>& ovals, btScalar place);
/// A smooth skin along that curve, with `rings` rings from each oval to the next.
Triangles skinThrough(const std::vector<Oval>& ovals, std::size_t rings = 5, int sides = 24);

Triangles convexHullOf(const std::vector<btVector3>& points);

/// A box of the given full size whose edges are rounded to a radius.
Triangles roundedBox(const btVector3& size, btScalar radius);

}  // namespace bt_fluid::demos
