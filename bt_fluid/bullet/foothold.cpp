#include "bt_fluid/bullet/foothold.h"

#include <BulletCollision/CollisionShapes/btSphereShape.h>

namespace bt_fluid::detail {
namespace {

template <class Callback>
struct SolidsOnly final : Callback {
    SolidsOnly(const btCollisionObject& caster, const btVector3& from, const btVector3& to)
        : Callback(from, to), self(caster) {
        this->m_collisionFilterGroup = self.getBroadphaseHandle()->m_collisionFilterGroup;
        this->m_collisionFilterMask = self.getBroadphaseHandle()->m_collisionFilterMask;
    }

    bool needsCollision(btBroadphaseProxy* proxy) const override {
        const auto* object = static_cast<const btCollisionObject*>(proxy->m_clientObject);
        return object != &self && object->hasContactResponse() && self.checkCollideWith(object) &&
               Callback::needsCollision(proxy);
    }

    const btCollisionObject& self;
};

}  // namespace

std::optional<Foothold> firstSolidAlong(const btCollisionWorld& world,
                                        const btCollisionObject& self, const btVector3& from,
                                        const btVector3& to, btScalar radius) {
    if (radius == 0) {
        SolidsOnly<btCollisionWorld::ClosestRayResultCallback> ray(self, from, to);
        world.rayTest(from, to, ray);
        if (!ray.hasHit()) return std::nullopt;
        return Foothold{ray.m_collisionObject, ray.m_hitPointWorld,
                        ray.m_hitNormalWorld.safeNormalize()};
    }
    const btSphereShape sphere(radius);
    const btMatrix3x3& unturned = btMatrix3x3::getIdentity();
    SolidsOnly<btCollisionWorld::ClosestConvexResultCallback> sweep(self, from, to);
    world.convexSweepTest(&sphere, btTransform(unturned, from), btTransform(unturned, to), sweep);
    if (!sweep.hasHit()) return std::nullopt;
    return Foothold{sweep.m_hitCollisionObject, sweep.m_hitPointWorld,
                    sweep.m_hitNormalWorld.safeNormalize()};
}

}  // namespace bt_fluid::detail
