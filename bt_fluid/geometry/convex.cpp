#include "bt_fluid/geometry/convex.h"

#include <LinearMath/btConvexHullComputer.h>

#include <algorithm>
#include <map>
#include <optional>

#include "bt_fluid/geometry/placement.h"

namespace bt_fluid::detail {
namespace {

/// Points count as coplanar if their thickness is less than this share of their length.
constexpr double flatness = 1e-6;

/// Returns a matrix that maps the points to about a unit cube, along their length, width and
/// thickness. Bullet rounds a hull to 1/10,000 of its bounds, which would ruin a thin, tilted
/// plate.
std::optional<Matrix> normalizingFrame(const std::vector<Point>& points) {
    std::array<Point, 3> axes{};
    std::array<double, 3> extents{};
    for (int axis = 0; axis < 3; ++axis) {
        Point farthest;
        for (const Point& point : points) {
            Point offset = point - points[0];
            for (int done = 0; done < axis; ++done) offset -= axes[done] * dot(offset, axes[done]);
            if (dot(offset, offset) > dot(farthest, farthest)) farthest = offset;
        }
        extents[axis] = length(farthest);
        if (extents[axis] <= flatness * std::max(extents[0], length(points[0]))) return {};
        axes[axis] = farthest / extents[axis];
    }
    return Matrix{axes[0] / extents[0], axes[1] / extents[1], cross(axes[0], axes[1]) / extents[2]}
        .transposed();
}

/// Bullet's rounding splits many flat quads, and lists the two triangles far apart. This puts them
/// next to each other, so that they become one facet.
Surface withQuadsAdjacent(const Surface& surface) {
    using Edge = std::array<double, 6>;
    const auto edgeOf = [](const Point& a, const Point& b) {
        return Edge{a.x, a.y, a.z, b.x, b.y, b.z};
    };
    std::map<Edge, std::size_t> owners;
    for (std::size_t i = 0; i < surface.size(); ++i) {
        for (std::size_t j = 0; j < 3; ++j)
            owners[edgeOf(surface[i][j], surface[i][(j + 1) % 3])] = i;
    }
    Surface paired;
    std::vector<bool> taken(surface.size());
    for (std::size_t i = 0; i < surface.size(); ++i) {
        if (taken[i]) continue;
        taken[i] = true;
        paired.push_back(surface[i]);
        for (std::size_t j = 0; j < 3; ++j) {
            const auto beyond = owners.find(edgeOf(surface[i][(j + 1) % 3], surface[i][j]));
            if (beyond == owners.end() || taken[beyond->second]) continue;
            if (!haveSameNormal(surface[i], surface[beyond->second])) continue;
            taken[beyond->second] = true;
            paired.push_back(surface[beyond->second]);
            break;
        }
    }
    return paired;
}

}  // namespace

Surface boxSurface(const Point& halfExtents) {
    Surface cube;
    Matrix face = Matrix::scaling(1);
    for (int axis = 0; axis < 3; ++axis, face = {face.y, face.z, face.x}) {
        for (const double side : {-1.0, 1.0}) {
            const auto corner = [&](double u, double v) { return face * Point{u * side, v, side}; };
            cube.push_back({corner(-1, -1), corner(1, -1), corner(1, 1)});
            cube.push_back({corner(-1, -1), corner(1, 1), corner(-1, 1)});
        }
    }
    return placed(cube, {Matrix::diagonal(halfExtents), {}});
}

Surface convexHull(const std::vector<Point>& points) {
    if (points.size() < 4) return {};
    const std::optional<Matrix> frame = normalizingFrame(points);
    if (!frame) return {};
    std::vector<double> coordinates;
    for (const Point& point : points) {
        const Point p = *frame * (point - points[0]);
        coordinates.insert(coordinates.end(), {p.x, p.y, p.z});
    }
    btConvexHullComputer hull;
    hull.compute(coordinates.data(), 3 * sizeof(double), int(points.size()), 0, 0);

    const auto original = [&](int vertex) { return points[hull.original_vertex_index[vertex]]; };
    Surface surface;
    for (int face = 0; face < hull.faces.size(); ++face) {
        const btConvexHullComputer::Edge* edge = &hull.edges[hull.faces[face]];
        const int first = edge->getSourceVertex();
        for (edge = edge->getNextEdgeOfFace(); edge->getTargetVertex() != first;
             edge = edge->getNextEdgeOfFace()) {
            surface.push_back({original(first), original(edge->getSourceVertex()),
                               original(edge->getTargetVertex())});
        }
    }
    return withQuadsAdjacent(surface);
}

}  // namespace bt_fluid::detail
