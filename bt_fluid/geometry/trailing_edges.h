#pragma once

#include <array>
#include <vector>

#include "bt_fluid/core/simd/algebra.h"
#include "bt_fluid/geometry/facet.h"

namespace bt_fluid::detail {

/// A shape with a long axis, as slender-body theory takes it.
struct SlenderBody {
    Point axis;
    Point broadside;  ///< The direction of its greatest added mass.
    Point centroid;
    double length;  ///< Of the box with its covariance.
    /// What it would shed without fins or a base, as the added mass of a section over the density.
    double bareLift;
    std::size_t stations;  ///< The number of sections to take.
};

/// Returns the damping by the flow that leaves the shape's fins and its base, over the density and
/// the speed. The first matrix is for motion along the axis, and the second for motion against it.
///
/// In slender-body theory the fluid of each section takes on the section's motion, and keeps that
/// momentum where a sharp edge ends the section. The force is the speed times the added mass that
/// the section loses there, times the velocity across the axis, and it acts at that edge.
std::array<Sym6, 2> trailingEdgeDampingOf(const std::vector<FacetOf<float>>& facets,
                                          const SlenderBody& body);

}  // namespace bt_fluid::detail
