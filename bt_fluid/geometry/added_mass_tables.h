#pragma once

// The added masses of the primitives, over the density. tests/tables/write_added_mass_tables.cpp
// computes the values with the panel method.

#include <array>
#include <cstddef>

namespace bt_fluid::detail {

/// The ratios of a box's longest side to its middle one, and of that to its shortest.
inline constexpr std::array<double, 9> boxTableRatios{1, 1.25, 1.6, 2.2, 3.2, 5, 10, 30, 100};

/// The natural logarithms of the masses along a box's axes and of the inertias about them, from
/// the longest side to the shortest. The middle side is 1.
using BoxTableRow = std::array<float, 6>;

/// The length of a solid of revolution over its diameter. A capsule's length is without its ends.
inline constexpr std::array<double, 15> roundTableRatios{0.01, 0.03, 0.1, 0.2, 0.35, 0.5, 0.7, 1,
                                                         1.4,  2,    3,   5,   10,   30,  100};

/// For a diameter of 1: the natural logarithms of the mass along the axis, the mass across it and
/// the inertia about that mass's centre, and then how far that centre is from the centroid toward
/// a cone's tip, over the length plus the diameter.
using RoundTableRow = std::array<float, 4>;
using RoundTable = std::array<RoundTableRow, roundTableRatios.size()>;
using BoxTable = std::array<BoxTableRow, boxTableRatios.size() * boxTableRatios.size()>;

}  // namespace bt_fluid::detail
