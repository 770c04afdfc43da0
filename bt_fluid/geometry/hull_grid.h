#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "bt_fluid/geometry/hull.h"

namespace bt_fluid::detail {

template <class T>
struct GridNodeOf {
    Vec3Of<T> position;
    T share;  ///< The node's weight in an average over the nodes.
};

/// A hull cut into the cells of a grid. A moving fluid is sampled at the nodes and interpolated
/// between them, so that neither cost nor accuracy depends on how the hull was meshed.
struct HullGrid {
    static constexpr std::size_t maxCells = 64;
    static constexpr std::size_t maxNodes = 192;
    /// The limit with a body in each lane. A finer grid has enough nodes to fill the lanes alone.
    static constexpr std::size_t maxNodesPerLane = 36;
    /// For each fineness, the longest side over the size of cell that is wanted.
    static constexpr std::array<int, 14> divisions{1,  2,  3,  4,  6,   8,   12,
                                                   16, 24, 32, 64, 128, 256, 512};

    struct Cell {
        HullPieces pieces;
        Vec3 center;
        /// Bit 0 of the index picks the side along x, bit 1 along y and bit 2 along z.
        std::array<std::uint8_t, 8> nodes;
    };

    std::vector<Cell> cells;  ///< Only the cells that hold some of the surface.
    std::vector<GridNodeOf<Column>> nodes;
    std::size_t nodeCount = 0;
    Vec3 cellSize{};
    float spacing = 0;  ///< The longest side of a cell.
};

/// Returns the least fineness whose cells are about as long as `spacing`, or else the greatest.
std::size_t finenessFor(const Hull& hull, float spacing);

/// A hull whose children move needs the empty cells too. They are in order of x, y and z.
enum class GridCells { WithSurface, All };

/// Returns a coarser grid than requested if it would otherwise have too many cells. The hull then
/// keeps up to four cells across its beam, so that its length does not blind it to short waves
/// there.
HullGrid gridOf(const Hull& hull, std::size_t fineness, GridCells kept = GridCells::WithSurface);

}  // namespace bt_fluid::detail
