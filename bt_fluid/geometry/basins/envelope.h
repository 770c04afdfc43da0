#pragma once

#include <string>

#include "bt_fluid/geometry/pieces.h"

namespace bt_fluid::detail {

/// A short piece of a rim.
struct Weir {
    Point crest;
    double length = 0;
};

/// A hollow of a shape that water can reach only over a rim, or not at all.
struct Basin {
    static constexpr std::size_t maxWeirs = 48;

    Solid space;
    std::vector<Weir> rim;  ///< It is empty if the basin is sealed.
    double openArea = 0;    ///< The area within the rim.
    Point facing;           ///< The direction in which it opens.
};

inline constexpr std::size_t maxBasins = 256;

/// A shape's watertight envelope, which the manual calls its outline: its solid and its basins.
struct Envelope {
    Solid solid;
    std::vector<Basin> basins;
    /// True if a mesh has room inside that is no basin, as under the cap of a deckless hull.
    bool hollow = false;
    /// If this is not empty, it says why the basins are unknown. `solid` is then the shape's own.
    std::string warning;
};

/// `solid` is the union of the pieces.
Envelope envelopeOf(const std::vector<Piece>& pieces, Solid solid);
Result<Envelope> envelopeOf(const btCollisionShape& shape);

}  // namespace bt_fluid::detail
