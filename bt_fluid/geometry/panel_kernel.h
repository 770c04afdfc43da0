#pragma once

#include "bt_fluid/geometry/panel_method.h"

namespace bt_fluid::detail {

/// Returns what addedMassOfPanels does, in single precision and many times faster. The panels must
/// be near the origin and of about unit size together. Every instruction set gives the same bits,
/// so a hull may be made before one is pinned.
SquareMatrix<6> addedMassOfPanelsInLanes(const std::vector<Panel>& panels, double nearRange);

}  // namespace bt_fluid::detail
