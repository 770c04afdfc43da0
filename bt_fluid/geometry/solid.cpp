#include "bt_fluid/geometry/solid.h"

#include "bt_fluid/geometry/union.h"

namespace bt_fluid::detail {

Surface surfaceOf(const Solid& solid) {
    Surface surface;
    for (const Part& part : solid.parts)
        surface.insert(surface.end(), part.triangles.begin(), part.triangles.end());
    return surface;
}

Result<Solid> solidOf(const btCollisionShape& shape) {
    const Result<std::vector<Piece>> pieces = piecesOf(shape, {});
    if (!pieces) return Error{pieces.error()};
    return unionOf(*pieces);
}

}  // namespace bt_fluid::detail
