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
/// Each has a stand-in: a rigid body outside the world, which the models drive like any other. It
/// takes the link's state before a substep and after, and hands its force to the link in between.
/// To the stand-in, the link's joints are constraints like any contact.
class LinkProxies {
public:
    LinkProxies();
    ~LinkProxies();
    LinkProxies(const LinkProxies&) = delete;
    LinkProxies& operator=(const LinkProxies&) = delete;

    /// The one that the link has, if any. That of a link that cannot be driven is static.
    btRigidBody& proxyFor(btMultiBody& multiBody, int index, const btVector3& gravity);
    /// Why it is static; empty for any other body.
    std::string errorOf(const btCollisionObject& body) const;
    /// The link's collider for a stand-in; any other body itself.
    const btCollisionObject& realOf(const btCollisionObject& body) const;
    /// Returns null unless this is the collider of a link that has a stand-in.
    const btCollisionObject* proxyOf(const btCollisionObject& collider) const;
    /// Wakes the multibody of a stand-in. Returns false for any other body.
    bool activate(const btCollisionObject& body);
    /// When a body loses its last action, even within a substep.
    void drop(const btCollisionObject& body);

    // In the order of a substep, around the models' own work before Bullet's and after it.
    void read(const btDynamicsWorld& world, const BodyRegistry& registry);
    void write(btScalar timeStep);
    void readResults();
    void finish();

    /// Gives each stand-in the pose and the velocity that the game has left its link with.
    void followGame(const BodyRegistry& registry);
    void serialize(Archive& archive, const btCollisionObject& body);

private:
    class Link;

    std::unordered_map<const btCollisionObject*, std::unique_ptr<Link>> byProxy_;
    std::unordered_map<const btCollisionObject*, Link*> byCollider_;
};

}  // namespace bt_fluid::detail
