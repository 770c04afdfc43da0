#pragma once

#include <LinearMath/btMatrix3x3.h>

namespace bt_fluid::detail {

/// A hull's bounding box. `travel` is how far the hull may move up or down in a substep.
struct HullBox {
    btVector3 center;
    btMatrix3x3 basis;
    btVector3 halfExtents;
    btScalar travel;

    btScalar reach(const btVector3& direction) const {
        return (direction * basis).absolute().dot(halfExtents);
    }
};

}  // namespace bt_fluid::detail
