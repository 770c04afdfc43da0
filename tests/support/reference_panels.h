#pragma once

#include <vector>

#include "bt_fluid/geometry/panel.h"

namespace bt_fluid::detail {

/// Returns what addedMassOfPanelsInLanes does, in plain code and double precision. It makes the
/// tables of added mass, and is the reference for that kernel.
SquareMatrix<6> addedMassOfPanels(const std::vector<Panel>& panels, double nearRange);

}  // namespace bt_fluid::detail
