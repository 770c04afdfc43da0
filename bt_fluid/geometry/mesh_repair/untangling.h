#pragma once

#include <optional>

#include "bt_fluid/geometry/enclosure.h"
#include "bt_fluid/geometry/mesh_repair/residue.h"

namespace bt_fluid::detail {

/// Whether a closed surface passes through itself or lies on itself. One of long slivers, too
/// costly to search, is taken not to.
bool crossesItself(const Surface& surface);

/// The outward-facing boundary of the points round which the triangles' weighted winding number is
/// not 0. The triangles may cross, touch and lie on each other, but their weights must cancel at
/// each edge. Nothing if the effort runs out, or rounding leaves the result open.
std::optional<Surface> untangled(const Surface& surface, const std::vector<Residue>& weights,
                                 Effort& effort);

}  // namespace bt_fluid::detail
