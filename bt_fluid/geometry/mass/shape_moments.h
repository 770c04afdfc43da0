#pragma once

#include "bt_fluid/geometry/moments.h"

namespace bt_fluid::detail {

// Both functions are far more accurate than the facets that are used for buoyancy.

/// Returns the volume moments of the matter in a shape.
Result<Moments> matterMoments(const btCollisionShape& shape);

/// Returns the area moments of a shape's exposed surface and of its meshes' own faces.
Result<Moments> skinMoments(const btCollisionShape& shape);

}  // namespace bt_fluid::detail
