#pragma once

#include "bt_fluid/geometry/moments.h"

namespace bt_fluid::detail {

/// Returns the exact moments.
Moments volumeMoments(const Round& round);
Moments volumeMoments(const Ball& ball);

/// Returns facets with the shape's exact volume and centroid, symmetric about x = 0 and y = 0.
/// `refinement` multiplies their number along each direction; 1 is the least that floats
/// accurately.
Surface facetsOf(const Round& round, int refinement);
Surface facetsOf(const Ball& ball, int refinement);

}  // namespace bt_fluid::detail
