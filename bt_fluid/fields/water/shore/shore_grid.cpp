#include "bt_fluid/fields/water/shore/shore_grid.h"

#include <algorithm>
#include <cmath>

#include "bt_fluid/core/hash.h"

namespace bt_fluid::detail {
namespace {

/// A coarse map's cells are divided down to this size, m, as long as the grid stays small.
constexpr double wantedSpacing = 4;
constexpr double mostNodesWhenDivided = 256 * 256;

MapPoint contourNormalOf(const ShoreGrid& grid) {
    MapPoint sum;
    double total = 0;
    const auto addCell = [&](int column, int row) {
        const double a = grid.depthAt(column, row);
        const double b = grid.depthAt(column + 1, row);
        const double c = grid.depthAt(column, row + 1);
        const double d = grid.depthAt(column + 1, row + 1);
        if (std::min({a, b, c, d}) <= 0) return;
        // Waves turn by the relative change of depth.
        const MapPoint slope =
            MapPoint{(b + d - a - c) / grid.spacing.east, (c + d - a - b) / grid.spacing.north} *
            (1 / (a + b + c + d));
        sum = sum + slope;
        total += length(slope);
    };
    for (int column = 0; column + 1 < grid.columns; ++column) {
        addCell(column, 0);
        addCell(column, grid.rows - 2);
    }
    for (int row = 0; row + 1 < grid.rows; ++row) {
        addCell(0, row);
        addCell(grid.columns - 2, row);
    }
    return length(sum) > total / 4 ? sum * (1 / length(sum)) : MapPoint{};
}

}  // namespace

std::uint64_t ShoreGrid::keyOf(const SeaBed& bed, double meter) {
    Hash hash;
    hash.addBits(bed.depthHash()).add(meter);
    for (const MapPoint& step : {bed.columnStep(), bed.rowStep()})
        hash.add(step.east).add(step.north);
    return hash.value();
}

ShoreGrid::ShoreGrid(const SeaBed& bed, double meter) : key(keyOf(bed, meter)) {
    MapPoint columnStep = bed.columnStep();
    MapPoint rowStep = bed.rowStep();
    const int across = bed.map().columns - 1;
    const int along = bed.map().rows - 1;

    // A skewed map is covered by a rectangle with as many cells.
    const double shear = dot(rowStep, columnStep) / dot(columnStep, columnStep);
    if (std::abs(shear) * length(columnStep) > 1e-3 * length(rowStep)) {
        rowStep = rowStep - columnStep * shear;
        corner = columnStep * std::min(shear * along, 0.0);
        columnStep = columnStep * (1 + std::abs(shear) * along / across);
    }

    const auto partsOf = [&](const MapPoint& step, int cells) {
        const double most = std::max((maxDepthMapSide - 1) / cells, 1);
        return static_cast<int>(
            std::clamp(std::ceil(length(step) / (wantedSpacing * meter) - 0.01), 1.0, most));
    };
    int columnParts = partsOf(columnStep, across);
    int rowParts = partsOf(rowStep, along);
    while (columnParts * rowParts > 1 &&
           (across * columnParts + 1.0) * (along * rowParts + 1.0) > mostNodesWhenDivided) {
        const bool columnsAreFiner = length(columnStep) * rowParts < length(rowStep) * columnParts;
        --(rowParts == 1 || (columnParts > 1 && columnsAreFiner) ? columnParts : rowParts);
    }
    columns = across * columnParts + 1;
    rows = along * rowParts + 1;
    columnStep = columnStep * (1.0 / columnParts);
    rowStep = rowStep * (1.0 / rowParts);
    spacing = {length(columnStep), length(rowStep)};
    const double area = cross(columnStep, rowStep);
    columnsPerMeter = {rowStep.north / area, -rowStep.east / area};
    rowsPerMeter = {-columnStep.north / area, columnStep.east / area};

    depths.reserve(static_cast<std::size_t>(columns) * static_cast<std::size_t>(rows));
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            const double depth = bed.depthAtOffset(corner + columnStep * column + rowStep * row);
            // Rounding must not open a wall whose depth is exactly 0.
            depths.push_back(
                static_cast<float>(depth < 1e-5 * meter ? std::min(depth, 0.0) : depth));
        }
    }
    shallowest = *std::min_element(depths.begin(), depths.end());
    contourNormal = contourNormalOf(*this);
}

}  // namespace bt_fluid::detail
