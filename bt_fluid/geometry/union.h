#pragma once

#include "bt_fluid/geometry/pieces.h"

namespace bt_fluid::detail {

/// Returns the union of the pieces. Overlap counts once, and faces that touch are removed.
Result<Solid> unionOf(const std::vector<Piece>& pieces);

}  // namespace bt_fluid::detail
