#pragma once

#include <optional>

#include "bt_fluid/geometry/enclosure.h"
#include "bt_fluid/geometry/mesh_repair/residue.h"

namespace bt_fluid::detail {

/// Returns true if a closed surface intersects or overlaps itself. It returns false if the search
/// would take too long, as for a surface of long slivers.
bool crossesItself(const Surface& surface);

/// Returns the outward-facing boundary of the points whose weighted winding number is not 0. The
/// triangles may cross, touch and overlap, but their weights must cancel at each edge. Returns no
/// value if the budget runs out, or if rounding leaves the result open.
std::optional<Surface> untangled(const Surface& surface, const std::vector<Residue>& weights,
                                 WorkBudget& budget);

}  // namespace bt_fluid::detail
