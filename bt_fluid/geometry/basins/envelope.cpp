#include "bt_fluid/geometry/basins/envelope.h"

#include <algorithm>

#include "bt_fluid/geometry/basins/basin_search.h"
#include "bt_fluid/geometry/box_tree.h"
#include "bt_fluid/geometry/principal_axes.h"
#include "bt_fluid/geometry/union.h"

namespace bt_fluid::detail {
namespace {

/// Stretches each piece by `margin` at both ends, which closes the seams between planks. A plank
/// keeps its thickness, so the volume hardly changes.
std::vector<Piece> caulked(std::vector<Piece> pieces, double margin) {
    for (Piece& piece : pieces) {
        if (piece.ball) continue;
        const Moments moments = volumeMoments(piece.surface);
        const PrincipalAxes spread(moments.spread() * (1 / moments.amount));
        const bool isPlank = spread.values[2] < 0.25 * spread.values[1];
        Matrix stretch = Matrix::scaling(1);
        for (std::size_t i = 0; i < (isPlank ? 2U : 3U); ++i) {
            const double halfSize = std::sqrt(3 * spread.values[i]);
            stretch = stretch + Matrix::outer(spread.axes[i], spread.axes[i]) *
                                    std::min(margin / halfSize, 0.1);
        }
        const Point center = moments.centroid();
        piece.surface = placed(std::move(piece.surface), {stretch, center - stretch * center});
    }
    return pieces;
}

double capacityOf(const Envelope& envelope) {
    double capacity = 0;
    for (const Basin& basin : envelope.basins) capacity += volumeMoments(basin.space).amount;
    return capacity;
}

bool isHollow(const std::vector<Piece>& pieces, double volume) {
    double ofMeshes = 0;
    for (const Piece& piece : pieces) {
        if (!piece.isMesh) continue;
        const double own = volumeMoments(piece.surface).amount;
        ofMeshes += own;
        Point opening;
        for (const Triangle& t : piece.openFaces) opening += areaVector(t);
        if (own > 0.1 * volume && length(opening) > 0.3 * std::cbrt(own * own)) return true;
    }
    // The wall of a sealed cavity is a piece inside another.
    return ofMeshes > 1.3 * volume;
}

}  // namespace

Envelope envelopeOf(const std::vector<Piece>& pieces, Solid solid) {
    const double volume = volumeMoments(solid).amount;
    const Bounds bounds = boundsOf(surfaceOf(solid));
    const Point sides = bounds.high - bounds.low;
    const auto isMesh = [](const Piece& piece) { return piece.isMesh; };
    // It takes three convex pieces to hold water.
    const bool mayHoldWater =
        !solid.parts.empty() && volume < 0.96 * sides.x * sides.y * sides.z &&
        (pieces.size() > 2 || std::any_of(pieces.begin(), pieces.end(), isMesh));

    Envelope envelope = mayHoldWater ? withBasins(std::move(solid)) : Envelope{std::move(solid)};
    if (mayHoldWater && pieces.size() > 1) {
        const auto withSeamsClosed = [&](double widthShare) {
            Result<Solid> tight = unionOf(caulked(pieces, widthShare * bounds.diagonal() / 2));
            return tight ? withBasins(*std::move(tight)) : Envelope{};
        };
        // The narrowest caulking that holds nearly as much as the widest is used.
        constexpr double widestSeam = 4e-3;
        Envelope widest = withSeamsClosed(widestSeam);
        const double enough = 0.9 * capacityOf(widest);
        for (const double width : {1e-4, 1e-3}) {
            if (capacityOf(envelope) < enough) envelope = withSeamsClosed(width);
        }
        if (capacityOf(envelope) < enough) envelope = std::move(widest);
    }
    envelope.hollow = isHollow(pieces, volume);
    return envelope;
}

Result<Envelope> envelopeOf(const btCollisionShape& shape) {
    const Result<std::vector<Piece>> pieces = piecesOf(shape, {});
    if (!pieces) return Error{pieces.error()};
    Result<Solid> solid = unionOf(*pieces);
    if (!solid) return Error{solid.error()};
    return envelopeOf(*pieces, *std::move(solid));
}

}  // namespace bt_fluid::detail
