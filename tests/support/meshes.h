#pragma once

#include <array>
#include <set>
#include <string>

#include "bt_fluid/geometry/point.h"
#include "tests/support/pool.h"

namespace bt_fluid::testing {

using detail::Point;
using detail::Surface;

/// A shape that keeps alive what it points to.
template <class Made, class Held, class... Arguments>
Shape holding(const std::shared_ptr<Held>& held, Arguments... arguments) {
    return Shape(new Made(held.get(), arguments...),
                 [held](btCollisionShape* made) { delete made; });
}

/// Each side is `cells` × `cells` quads.
Surface boxTriangles(const Point& low, const Point& high, int cells = 1);
Surface operator+(Surface a, const Surface& b);
Surface insideOut(Surface surface);
/// Unwelded, as btTriangleMesh stores it by default.
std::shared_ptr<btTriangleMesh> bulletMesh(const Surface& surface);
Shape meshShape(const Surface& surface);
/// A hull from the shared data. Empty if that is not there.
Surface sharedHull(const std::string& name);
/// Adds upright sides above a hull that has z up and ends at z = 0.
Surface withTopsides(const Surface& wetted, double height);

/// Boxes on a grid, where nearly every face is flush with another or touches one. To count their
/// cells is a way to measure them that shares nothing with the library's.
struct Blocks {
    using Cell = std::array<int, 3>;

    void add(const Cell& low, const Cell& size, int quadsEachWay = 1);
    double exposedArea() const;

    std::vector<std::pair<Shape, btTransform>> children;
    Surface triangles;
    std::set<Cell> cells;
};

}  // namespace bt_fluid::testing
