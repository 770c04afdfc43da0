#pragma once

// This file finds how each strip's lift deflects the flow at every other strip. It uses
// Weissinger's method: a horseshoe vortex on each strip's quarter chord, and no flow through its
// three-quarter chord. One solution for a set of wings gives their finite-span lift, spanwise load
// and downwash.

#include <cstddef>
#include <vector>

#include "bt_fluid/wings/wing_outline.h"

namespace bt_fluid::detail {

/// A group of wings that are joined end to end.
struct LiftingSurface {
    btVector3 forward{0, 0, 0};
    btVector3 up{0, 0, 0};
    btVector3 center{0, 0, 0};
    btScalar span = 0;
    btScalar area = 0;
    btScalar liftShare = 1;    ///< This is the surface's lift slope over its sections'.
    btScalar inducedDrag = 0;  ///< A strip's drag coefficient over its lift coefficient squared.
};

struct Lattice {
    std::vector<LiftingSurface> surfaces;
    std::vector<std::size_t> surfaceOfWing;
    /// Entry [i][j] is the downwash at strip i for a unit of normal flow at strip j.
    std::vector<std::vector<double>> downwash;
};

Lattice latticeOf(const std::vector<WingOutline>& wings);

}  // namespace bt_fluid::detail
