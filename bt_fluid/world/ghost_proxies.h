#pragma once

#include <BulletDynamics/Dynamics/btRigidBody.h>

#include <memory>
#include <unordered_map>

namespace bt_fluid::detail {

class Archive;

/// The collision objects with actions that are neither rigid bodies nor links, such as ghost
/// objects.
///
/// Each has a proxy: a kinematic rigid body outside the world, which follows the object's pose and
/// shape. Its velocity is found from the changes of that pose.
class GhostProxies {
public:
    GhostProxies();
    ~GhostProxies();
    GhostProxies(const GhostProxies&) = delete;
    GhostProxies& operator=(const GhostProxies&) = delete;

    /// Returns the object's proxy, which is made if there is none.
    btRigidBody& proxyFor(btCollisionObject& object);
    /// Returns the object for a proxy, and any other body itself.
    btCollisionObject& realOf(btCollisionObject& body) const;
    /// Call this when a body loses its last action.
    void drop(const btCollisionObject& body);

    /// Call this before each substep.
    void read(btScalar timeStep);
    /// Gives each proxy its object's pose and shape, but leaves its velocity.
    void followGame();
    void shiftOrigin(const btVector3& origin);
    void serialize(Archive& archive, const btCollisionObject& body);

private:
    struct Ghost;

    std::unordered_map<const btCollisionObject*, std::unique_ptr<Ghost>> byProxy_;
    std::unordered_map<const btCollisionObject*, Ghost*> byObject_;
};

}  // namespace bt_fluid::detail
