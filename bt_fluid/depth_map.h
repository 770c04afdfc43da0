#pragma once

#include <LinearMath/btVector3.h>

#include <vector>

namespace bt_fluid {

/// The greatest number of columns, and of rows, in a DepthMap.
inline constexpr int maxDepthMapSide = 4096;
/// The greatest product of a map's columns, its rows and the number of waves. Each takes 8 bytes.
inline constexpr int maxDepthMapSamples = 1 << 26;

/// The bed and the shores of a water, on a grid. Depths are interpolated between its points, and
/// beyond its edges the nearest ones continue. docs/shores.md tells what it does to waves.
struct DepthMap {
    btVector3 origin{0, 0, 0};      ///< The place of column 0 and row 0, m. Its height is ignored.
    btVector3 columnStep{1, 0, 0};  ///< From one column to the next, m.
    btVector3 rowStep{0, 0, 1};     ///< From one row to the next, m.
    int columns = 0;                ///< 2 or more.
    int rows = 0;                   ///< 2 or more.
    /// `depths[row * columns + column]` is the depth of the bed under the calm surface at
    /// `origin + column * columnStep + row * rowStep`, m. 0 or less is land, which holds no water.
    std::vector<float> depths{};
    /// Either empty, or the water's velocity at each point in the order of `depths`, m/s. It is
    /// added to WaterSettings::current.
    std::vector<btVector3> currents{};
};

}  // namespace bt_fluid
