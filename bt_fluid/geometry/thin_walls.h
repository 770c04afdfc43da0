#pragma once

#include <vector>

#include "bt_fluid/geometry/panel.h"

namespace bt_fluid::detail {

/// Replaces the two sides of each wall that is thinner than `reach` by one sheet, because constant
/// potentials on both sides cannot follow the flow round it. Returns false, and changes nothing, if
/// such walls are less than half of the surface.
bool replaceThinWalls(std::vector<Panel>& panels, double reach);

}  // namespace bt_fluid::detail
