#pragma once

#include "bt_fluid/geometry/point.h"

namespace bt_fluid::detail {

Surface boxSurface(const Point& halfExtents);

/// Returns an empty surface if the points lie in one plane. They must be finite.
Surface convexHull(const std::vector<Point>& points);

}  // namespace bt_fluid::detail
