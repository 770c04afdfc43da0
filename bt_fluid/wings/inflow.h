#pragma once

// This file finds the velocity that a disc induces in the fluid. Propellers, rotors and wings that
// turn all use it.

#include "bt_fluid/core/simd/algebra.h"

namespace bt_fluid::detail {

#include "bt_fluid/wings/inflow.inc"

/// Returns the induced velocity v of a disc whose thrust over 2ρA is `loading − relief · v`.
/// `relief` must not be negative. The other arguments are as for discFlow.
float inducedVelocityOf(float loading, float relief, float axial, float edgewiseSquare);

/// The ground has no effect on a disc that is more than this many radii above it.
inline constexpr float groundReach = 4;

/// Returns the factor by which the ground raises a disc's thrust at a given power, by Cheeseman and
/// Bennett. The disc acts as if its area were larger by the cube of that. `facing` is the cosine of
/// the angle between the thrust and the ground's normal.
float groundGainOf(float heightOverRadius, float facing, float edgewiseSquare, float induced);

}  // namespace bt_fluid::detail
