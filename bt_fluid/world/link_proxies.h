#pragma once

#include <memory>
#include <string>
#include <unordered_map>

#include "bt_fluid/bullet/body.h"

class btDynamicsWorld;
class btMultiBody;

namespace bt_fluid::detail {

class Archive;
class BodyRegistry;

/// The links of multibodies that have actions.
///
/// Each has a proxy: a rigid body outside the world, which the models drive like any other. It
/// takes the link's state before a substep and after, and hands its force to the link in between.
/// To the proxy, the link's joints are constraints like any contact.
class LinkProxies {
public:
    LinkProxies();
    ~LinkProxies();
    LinkProxies(const LinkProxies&) = delete;
    LinkProxies& operator=(const LinkProxies&) = delete;

    /// Returns the link's proxy, which is made if there is none. It is static if the link is
    /// invalid.
    btRigidBody& proxyFor(btMultiBody& multiBody, int index, const btVector3& gravity);
    /// Explains why a proxy is static. Returns an empty string for any other body.
    std::string errorOf(const btCollisionObject& body) const;
    /// Returns the link's collider for a proxy, and any other body itself.
    const btCollisionObject& realOf(const btCollisionObject& body) const;
    /// Returns null unless this is the collider of a link that has a proxy.
    const btCollisionObject* proxyOf(const btCollisionObject& collider) const;
    /// Wakes the multibody of a proxy. Returns false for any other body.
    bool activate(const btCollisionObject& body);
    /// Call this when a body loses its last action, even within a substep.
    void drop(const btCollisionObject& body);

    // A substep calls these in order: two around Pipeline::begin, and two around Pipeline::finish.
    void read(const btDynamicsWorld& world, const BodyRegistry& registry);
    void write(btScalar timeStep);
    void readResults();
    void finish();

    /// Gives each proxy the pose and the velocity that the game has left its link with.
    void followGame(const BodyRegistry& registry);
    /// Moves each proxy, so that it need not wait for a substep to follow its link.
    void shiftOrigin(const btVector3& origin);
    void serialize(Archive& archive, const btCollisionObject& body);

private:
    class Link;

    std::unordered_map<const btCollisionObject*, std::unique_ptr<Link>> byProxy_;
    std::unordered_map<const btCollisionObject*, Link*> byCollider_;
};

}  // namespace bt_fluid::detail
