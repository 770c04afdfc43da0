#pragma once

#include <cstdint>
#include <vector>

#include "bt_fluid/fields/water/sea_bed.h"

namespace bt_fluid::detail {

/// The rectangular grid on which waves are baked. It is the depth map's own, unless that is skewed
/// or is small and coarse. In "grid axes", east is along a row and north is along a column.
struct ShoreGrid {
    /// `meter` is a metre in the world's unit of length.
    ShoreGrid(const SeaBed& bed, double meter);

    /// Grids that are made from equal keys are equal.
    static std::uint64_t keyOf(const SeaBed& bed, double meter);

    MapPoint toGridAxes(const MapPoint& vector) const {
        return {dot(vector, columnsPerMeter) * spacing.east,
                dot(vector, rowsPerMeter) * spacing.north};
    }
    float depthAt(int column, int row) const {
        return depths[static_cast<std::size_t>(row * columns + column)];
    }

    std::uint64_t key;
    int columns = 0, rows = 0;
    MapPoint corner;  ///< The first node, measured from the map's origin, m.
    MapPoint columnsPerMeter, rowsPerMeter;
    MapPoint spacing;  ///< Between columns and between rows, m.
    std::vector<float> depths;
    float shallowest = 0;  ///< The least depth, m.
    /// The unit normal of the depth contours that cross the grid's edges, in grid axes. It is zero
    /// if they have no common direction, as round an island.
    MapPoint contourNormal;
};

}  // namespace bt_fluid::detail
