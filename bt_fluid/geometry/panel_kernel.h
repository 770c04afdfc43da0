#pragma once

#include <vector>

#include "bt_fluid/geometry/panel.h"

namespace bt_fluid::detail {

/// Returns the added mass over the density, about the origin, of the body that the panels enclose.
/// The three translations come first. The fluid is unbounded and has no viscosity.
///
/// This is the direct boundary-element method: Green's third identity is collocated on each panel.
/// On a sheet the identity's normal derivative is, and the unknown is the jump in the potential.
/// A panel that is further away than `nearRange` times its radius is taken as a point. The time
/// grows with the cube of the number of panels.
///
/// It works in single precision. The panels must
/// be near the origin and of about unit size together. Every instruction set gives the same bits,
/// so a hull may be made before one is pinned.
SquareMatrix<6> addedMassOfPanelsInLanes(const std::vector<Panel>& panels, double nearRange);

}  // namespace bt_fluid::detail
