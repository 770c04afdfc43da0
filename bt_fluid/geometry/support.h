#pragma once

#include <functional>

#include "bt_fluid/geometry/pieces.h"

namespace bt_fluid::detail {

/// Returns the farthest point of a convex shape along a unit direction.
using Support = std::function<Point(const Point&)>;

/// Returns facets with the shape's volume, centroid and proportions, or none if the shape is flat.
Piece pieceOf(const Support& support, int refinement);

}  // namespace bt_fluid::detail
