#include "bt_fluid/geometry/closed_surface.h"

#include <utility>

#include "bt_fluid/geometry/enclosure.h"

namespace bt_fluid::detail {
namespace {

bool segmentMeets(const Bounds& box, const Point& from, const Point& direction, double reach) {
    double enters = 0;
    for (int axis = 0; axis < 3; ++axis) {
        const double low = box.low[axis] - from[axis];
        const double high = box.high[axis] - from[axis];
        if (direction[axis] == 0) {
            if (low > 0 || high < 0) return false;
            continue;
        }
        enters = std::max(enters, (direction[axis] > 0 ? low : high) / direction[axis]);
        reach = std::min(reach, (direction[axis] > 0 ? high : low) / direction[axis]);
    }
    return enters <= reach * (1 + 1e-9);
}

}  // namespace

ClosedSurface::ClosedSurface(Surface triangles, std::vector<Ball> balls)
    : triangles_(std::move(triangles)), balls_(std::move(balls)), tree_(treeOf(triangles_)) {}

bool ClosedSurface::contains(const Point& point) const {
    const auto holds = [&](const Ball& ball) { return length(point - ball.center) < ball.radius; };
    return std::any_of(balls_.begin(), balls_.end(), holds) ||
           windingNumberAt(point, triangles_, tree_) > 0;
}

/// The test is Möller and Trumbore's. It includes the edges, so that no ray passes between two
/// triangles.
std::optional<ClosedSurface::Hit> ClosedSurface::firstHit(const Point& from, const Point& direction,
                                                          double reach) const {
    constexpr double edgeWidth = 1e-9;
    std::optional<Hit> first;
    tree_.search([&](const Bounds& box) { return segmentMeets(box, from, direction, reach); },
                 [&](int index) {
                     const auto& [a, b, c] = triangles_[index];
                     const Point across = cross(direction, c - a);
                     const double facing = dot(b - a, across);
                     if (facing == 0) return;
                     const Point turn = cross(from - a, b - a);
                     const double u = dot(from - a, across) / facing;
                     const double v = dot(direction, turn) / facing;
                     const double distance = dot(c - a, turn) / facing;
                     if (std::min({u, v, 1 - u - v}) < -edgeWidth) return;
                     if (distance < 0 || distance > reach) return;
                     reach = distance;
                     first = Hit{index, distance, facing > 0};
                 });
    return first;
}

}  // namespace bt_fluid::detail
