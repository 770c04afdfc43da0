#pragma once

#include "bt_fluid/geometry/pieces.h"

namespace bt_fluid::detail {

/// Repairs a mesh and returns its closed, outward-facing surfaces, which may overlap. A flat sheet
/// gives none.
Result<std::vector<Piece>> shellsOf(const Surface& soup, MeshReading reading);

/// Returns the faces of the mesh without duplicates.
Surface sheetOf(const Surface& soup);

}  // namespace bt_fluid::detail
