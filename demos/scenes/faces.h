#pragma once

#include "demos/scenes/mesh.h"

namespace bt_fluid::demos {

/// Adds triangles that cover a face of three or more corners, convex or not, wound as it is.
void addFace(Triangles& triangles, const std::vector<btVector3>& corners);

}  // namespace bt_fluid::demos
