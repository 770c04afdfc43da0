#include "bt_fluid/geometry/region_cut.h"

#include "bt_fluid/geometry/box_tree.h"
#include "bt_fluid/geometry/polygon.h"
#include "bt_fluid/geometry/round.h"

namespace bt_fluid::detail {
namespace {

/// Keeps what is below the plane, and closes it with a fan over the edges that lie in the plane.
Surface below(const Surface& closed, const Plane& plane, double tolerance) {
    const auto isInPlane = [&](const Point& p) { return std::abs(plane.heightOf(p)) <= tolerance; };
    const auto isBelow = [&](const Point& p) { return plane.heightOf(p) < -tolerance; };
    Surface kept;
    std::optional<Point> hub;
    for (const Triangle& triangle : closed) {
        if (std::none_of(triangle.begin(), triangle.end(), isBelow)) continue;
        Polygon face(triangle.begin(), triangle.end());
        if (auto halves = split(face, plane, tolerance)) face = std::move(halves->first);
        appendFan(face, kept);
        for (std::size_t i = 0; i < face.size(); ++i) {
            const Point& from = face[i];
            const Point& to = face[(i + 1) % face.size()];
            if (!isInPlane(from) || !isInPlane(to)) continue;
            if (!hub) hub = from;
            const Triangle cap{*hub, to, from};
            if (length(areaVector(cap)) > tolerance * tolerance) kept.push_back(cap);
        }
    }
    return kept;
}

}  // namespace

Solid partWithin(const Solid& solid, const Region& region) {
    if (!region.bounded()) return solid;
    Solid inside;
    Surface surface = surfaceOf(solid);
    for (const Ball& ball : solid.balls) {
        const double inset = region.inset(toVector(ball.center));
        if (inset >= ball.radius) {
            inside.balls.push_back(ball);
        } else if (inset > -ball.radius) {
            const Surface facets = facetsOf(ball, 2);
            surface.insert(surface.end(), facets.begin(), facets.end());
        }
    }

    const double tolerance = surface.empty() ? 0 : 1e-3 * boundsOf(surface).noise();
    const Point center = toPoint(region.pose().getOrigin());
    for (int axis = 0; axis < 3; ++axis) {
        for (const double side : {-1.0, 1.0}) {
            const Point normal =
                normalized(toPoint(region.pose().getBasis().getColumn(axis))) * side;
            surface =
                below(surface, {normal, center + normal * region.halfExtents()[axis]}, tolerance);
        }
    }
    if (!surface.empty()) inside.parts.push_back({std::move(surface)});
    return inside;
}

}  // namespace bt_fluid::detail
