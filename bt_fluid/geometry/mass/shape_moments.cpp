#include "bt_fluid/geometry/mass/shape_moments.h"

#include <algorithm>

#include "bt_fluid/geometry/union.h"

namespace bt_fluid::detail {
namespace {

/// Returns the pieces with finer facets. The refinement is reduced if there would be too many.
Result<std::vector<Piece>> refined(const btCollisionShape& shape, std::vector<Piece> coarse,
                                   MeshReading meshes, double refinement) {
    constexpr double maxFacets = 200'000;
    double facets = 0;
    for (const Piece& piece : coarse) facets += piece.exact ? double(piece.surface.size()) : 0;
    if (facets == 0) return coarse;
    const int allowed = int(std::min(refinement, std::sqrt(maxFacets / facets)));
    if (allowed < 2) return coarse;
    return piecesOf(shape, {allowed, meshes});
}

Moments skinMoments(const Ball& ball) {
    const double squared = ball.radius * ball.radius;
    const Matrix second = Matrix::scaling(squared / 3) + Matrix::outer(ball.center, ball.center);
    return Moments{1, ball.center, second} * (4 * SIMD_PI * squared);
}

}  // namespace

Result<Moments> matterMoments(const btCollisionShape& shape) {
    Result<std::vector<Piece>> pieces = piecesOf(shape, {1, MeshReading::Matter});
    if (pieces && pieces->size() > 1) {
        pieces = refined(shape, *std::move(pieces), MeshReading::Matter, 3);
    }
    if (!pieces) return Error{pieces.error()};
    const Result<Solid> solid = unionOf(*pieces);
    if (!solid) return Error{solid.error()};

    // Adding what the facets miss makes the result exact for pieces that overlap nothing.
    Moments moments = volumeMoments(*solid);
    for (const Piece& piece : *pieces) {
        if (piece.exact && !piece.ball) {
            moments = moments + (*piece.exact - volumeMoments(piece.surface));
        }
    }
    return moments;
}

Result<Moments> skinMoments(const btCollisionShape& shape) {
    Result<std::vector<Piece>> pieces = piecesOf(shape, {1, MeshReading::Sheet});
    if (pieces) {
        const double refinement = pieces->size() == 1 ? 24 : 6;
        pieces = refined(shape, *std::move(pieces), MeshReading::Sheet, refinement);
    }
    if (!pieces) return Error{pieces.error()};

    Moments moments;
    std::vector<Piece> closed;
    for (Piece& piece : *pieces) {
        if (piece.isSheet) {
            moments = moments + areaMoments(piece.surface);
        } else {
            closed.push_back(std::move(piece));
        }
    }
    const Result<Solid> solid = unionOf(closed);
    if (!solid) return Error{solid.error()};
    for (const Part& part : solid->parts) moments = moments + areaMoments(part.triangles);
    for (const Ball& ball : solid->balls) moments = moments + skinMoments(ball);
    return moments;
}

}  // namespace bt_fluid::detail
