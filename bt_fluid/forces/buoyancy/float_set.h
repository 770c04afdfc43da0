#pragma once

#include <BulletCollision/CollisionShapes/btCompoundShape.h>
#include <BulletCollision/CollisionShapes/btConvexHullShape.h>

#include <memory>
#include <vector>

#include "bt_fluid/buoyancy.h"
#include "bt_fluid/result.h"

namespace bt_fluid::detail {

/// The shape of BuoyancySettings::floats: upright prisms, pointed fore and aft.
struct FloatSet {
    std::vector<std::unique_ptr<btConvexHullShape>> floats;
    std::unique_ptr<btCompoundShape> shape;
    btScalar floatingFraction = 0;  ///< The value that gives the requested draft.
    btScalar waveDampingScale = 1;  ///< The value that stops bobbing within a few periods.
};

/// Sizes the floats so that a body of this mass rides level. `up` is in the body's frame, and
/// `meter` is the length of a metre in the world's units.
Result<FloatSet> floatSetOf(const Floats& floats, const btVector3& up, btScalar mass,
                            btScalar meter);

}  // namespace bt_fluid::detail
