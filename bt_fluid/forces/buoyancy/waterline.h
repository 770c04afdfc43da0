#pragma once

#include <functional>

#include "bt_fluid/fields/water/water_body.h"
#include "bt_fluid/geometry/hull_pieces.h"

namespace bt_fluid::detail {

/// A piece of a waterline in world space. Seen from above, it runs anticlockwise round the hull.
struct WaterlinePiece {
    btVector3 from, to;
    btVector3 normal;  ///< The hull's outward normal.
    btScalar weight;   ///< The number of facets that this one stands for.
};
using WaterlineVisitor = std::function<void(const WaterlinePiece&)>;

/// The surface of `moving`, or if that is null, the plane at `level` along `up`.
struct CuttingSurface {
    const WaterBody* moving;
    btVector3 up;
    btScalar level;
    /// How often each end of a segment is moved nearer to a moving surface.
    int refinements = 0;
};

/// Cuts every `stride`th facet of a hull, and its balls. It does not allocate.
void forEachWaterlineSegment(const HullPieces& hull, const btTransform& pose,
                             const CuttingSurface& surface, std::size_t stride,
                             const WaterlineVisitor& visit);

}  // namespace bt_fluid::detail
