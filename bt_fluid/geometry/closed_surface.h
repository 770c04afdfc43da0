#pragma once

#include <optional>

#include "bt_fluid/geometry/box_tree.h"
#include "bt_fluid/geometry/solid.h"

namespace bt_fluid::detail {

/// A solid's boundary, for containment and ray queries. Any thread may query it, and no query
/// allocates.
class ClosedSurface {
public:
    explicit ClosedSurface(Surface triangles, std::vector<Ball> balls = {});
    explicit ClosedSurface(const Solid& solid) : ClosedSurface(surfaceOf(solid), solid.balls) {}

    bool contains(const Point& point) const;

    struct Hit {
        int triangle;
        double distance;
        bool enters;  ///< False if the ray leaves the solid there.
    };
    /// Ignores the balls. `direction` must have length 1.
    std::optional<Hit> firstHit(const Point& from, const Point& direction, double reach) const;

private:
    Surface triangles_;
    std::vector<Ball> balls_;
    BoxTree tree_;
};

}  // namespace bt_fluid::detail
