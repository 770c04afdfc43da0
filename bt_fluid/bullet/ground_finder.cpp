#include "bt_fluid/bullet/ground_finder.h"

#include <LinearMath/btAabbUtil2.h>

namespace bt_fluid::detail {
namespace {

bool isGround(const btCollisionObject& object) {
    return object.isStaticOrKinematicObject() && object.hasContactResponse();
}

struct GroundRay final : btCollisionWorld::ClosestRayResultCallback {
    using ClosestRayResultCallback::ClosestRayResultCallback;

    bool needsCollision(btBroadphaseProxy* proxy) const override {
        return isGround(*static_cast<const btCollisionObject*>(proxy->m_clientObject));
    }

    void castOn(btCollisionObject& object) {
        btVector3 low = m_rayFromWorld;
        btVector3 high = m_rayFromWorld;
        low.setMin(m_rayToWorld);
        high.setMax(m_rayToWorld);
        const btBroadphaseProxy& bounds = *object.getBroadphaseHandle();
        if (!TestAabbAgainstAabb2(low, high, bounds.m_aabbMin, bounds.m_aabbMax)) return;
        const btMatrix3x3& unturned = btMatrix3x3::getIdentity();
        btCollisionWorld::rayTestSingle(
            btTransform(unturned, m_rayFromWorld), btTransform(unturned, m_rayToWorld), &object,
            object.getCollisionShape(), object.getWorldTransform(), *this);
    }
};

}  // namespace

std::optional<Ground> GroundFinder::below(const btCollisionWorld& world, const btVector3& point,
                                          const btVector3& up, btScalar reach) {
    const std::lock_guard lock(mutex_);
    constexpr int objectsListedPerRay = 64;  // Listing this many takes about as long as one ray.
    const bool worthListing = users_ > world.getNumCollisionObjects() / objectsListedPerRay;
    if (worthListing && !isListed_) list(world);

    GroundRay ray(point, point - up * reach);
    if (worthListing && count_ <= listed_.size()) {
        for (std::size_t i = 0; i < count_; ++i) ray.castOn(*listed_[i]);
    } else {
        world.rayTest(ray.m_rayFromWorld, ray.m_rayToWorld, ray);
    }
    if (!ray.hasHit()) return std::nullopt;
    const btVector3 normal =
        ray.m_hitNormalWorld.dot(up) > btScalar(0.1) ? ray.m_hitNormalWorld.normalized() : up;
    return Ground{normal, ray.m_closestHitFraction * reach * normal.dot(up)};
}

void GroundFinder::list(const btCollisionWorld& world) {
    const btCollisionObjectArray& objects = world.getCollisionObjectArray();
    isListed_ = true;
    count_ = 0;
    for (int i = 0; i < objects.size() && count_ <= listed_.size(); ++i) {
        if (!isGround(*objects[i]) || objects[i]->getBroadphaseHandle() == nullptr) continue;
        if (count_ < listed_.size()) listed_[count_] = objects[i];
        ++count_;
    }
}

}  // namespace bt_fluid::detail
