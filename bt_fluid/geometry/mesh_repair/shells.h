#pragma once

#include "bt_fluid/geometry/pieces.h"

namespace bt_fluid::detail {

/// The closed, outward-facing surfaces that a mesh stands for, whatever state it is in. They may
/// overlap. Flat sheets give none.
Result<std::vector<Surface>> shellsOf(const Surface& soup, MeshReading reading);

/// Every face of the mesh once.
Surface sheetOf(const Surface& soup);

}  // namespace bt_fluid::detail
