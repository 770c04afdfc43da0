#pragma once

#include <BulletCollision/CollisionDispatch/btCollisionWorld.h>

#include <optional>

namespace bt_fluid::detail {

/// A place on another body that a character can stand on or pull itself onto.
struct Foothold {
    const btCollisionObject* object;
    btVector3 position, normal;
};

/// Returns the first solid body that a sphere meets on its way, other than `self`. With a radius of
/// 0 it is a ray. It respects the collision filter of `self`, which must be in the world.
std::optional<Foothold> firstSolidAlong(const btCollisionWorld& world,
                                        const btCollisionObject& self, const btVector3& from,
                                        const btVector3& to, btScalar radius);

}  // namespace bt_fluid::detail
