#include "bt_fluid/world/ghost_proxies.h"

#include <LinearMath/btTransformUtil.h>

#include <cmath>

#include "bt_fluid/core/archive.h"

namespace bt_fluid::detail {

struct GhostProxies::Ghost {
    /// A game that moves the object less often than this has stopped it in between, s.
    static constexpr btScalar longestFrame = 0.1F;

    explicit Ghost(btCollisionObject& real) : object(real), lastPose(real.getWorldTransform()) {
        proxy.setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
        // With a handle the proxy counts as in a world, whether or not the object is in one.
        proxy.setBroadphaseHandle(&handle);
        follow();
    }

    void follow() {
        proxy.setWorldTransform(object.getWorldTransform());
        proxy.setCollisionShape(object.getCollisionShape());
    }

    /// A game moves the object once in a frame of several substeps, so the velocity is the mean
    /// since the last move, and it holds for as long again.
    void read(btScalar timeStep) {
        follow();
        stillFor = btMin(stillFor + timeStep, btMax(longestFrame, timeStep));
        btVector3 linear(0, 0, 0);
        btVector3 angular(0, 0, 0);
        if (lastPose == proxy.getWorldTransform()) {
            if (stillFor < frame - timeStep / 2) return;
        } else {
            btTransformUtil::calculateVelocity(lastPose, proxy.getWorldTransform(), stillFor,
                                               linear, angular);
            lastPose = proxy.getWorldTransform();
            frame = stillFor < longestFrame ? stillFor : 0;
            stillFor = 0;
        }
        proxy.setLinearVelocity(linear);
        proxy.setAngularVelocity(angular);
    }

    btCollisionObject& object;
    btBroadphaseProxy handle;
    btRigidBody proxy{0, nullptr, nullptr};
    btTransform lastPose;
    btScalar stillFor = 0;  ///< The time since the pose last changed, s.
    btScalar frame = 0;     ///< The time between its last two changes, s.
};

GhostProxies::GhostProxies() = default;
GhostProxies::~GhostProxies() = default;

btRigidBody& GhostProxies::proxyFor(btCollisionObject& object) {
    Ghost*& known = byObject_[&object];
    if (known == nullptr) {
        auto ghost = std::make_unique<Ghost>(object);
        known = ghost.get();
        byProxy_[&known->proxy] = std::move(ghost);
    }
    return known->proxy;
}

btCollisionObject& GhostProxies::realOf(btCollisionObject& body) const {
    const auto found = byProxy_.find(&body);
    return found == byProxy_.end() ? body : found->second->object;
}

void GhostProxies::drop(const btCollisionObject& body) {
    const auto found = byProxy_.find(&body);
    if (found == byProxy_.end()) return;
    byObject_.erase(&found->second->object);
    byProxy_.erase(found);
}

void GhostProxies::read(btScalar timeStep) {
    for (const auto& [key, ghost] : byProxy_) ghost->read(timeStep);
}

void GhostProxies::followGame() {
    for (const auto& [key, ghost] : byProxy_) ghost->follow();
}

void GhostProxies::shiftOrigin(const btVector3& origin) {
    for (const auto& [key, ghost] : byProxy_) {
        ghost->lastPose.getOrigin() -= origin;
        ghost->proxy.getWorldTransform().getOrigin() -= origin;
    }
}

void GhostProxies::serialize(Archive& archive, const btCollisionObject& body) {
    const auto found = byProxy_.find(&body);
    const bool isGhost = found != byProxy_.end();
    if (!archive.match(isGhost ? 1 : 0, "whether a body is a ghost object") || !isGhost) return;
    Ghost& ghost = *found->second;
    btVector3 linear = ghost.proxy.getLinearVelocity();
    btVector3 angular = ghost.proxy.getAngularVelocity();
    archive.members(ghost.lastPose, AsDouble{ghost.stillFor}, AsDouble{ghost.frame}, linear,
                    angular);
    ghost.proxy.setLinearVelocity(linear);
    ghost.proxy.setAngularVelocity(angular);
}

}  // namespace bt_fluid::detail
