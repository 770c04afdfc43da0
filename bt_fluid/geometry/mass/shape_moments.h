#pragma once

#include "bt_fluid/geometry/moments.h"

namespace bt_fluid::detail {

// Both are far closer than the facets that a shape floats as.

/// Over the matter in a shape, m³.
Result<Moments> matterMoments(const btCollisionShape& shape);

/// Over a shape's exposed surface and its meshes' own faces, m².
Result<Moments> skinMoments(const btCollisionShape& shape);

}  // namespace bt_fluid::detail
