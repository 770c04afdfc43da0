#include "bt_fluid/step/blows.h"

#include <BulletCollision/BroadphaseCollision/btDispatcher.h>
#include <BulletCollision/NarrowPhaseCollision/btPersistentManifold.h>

#include "bt_fluid/step/simulation.h"

namespace bt_fluid::detail {
namespace {

void warn(Simulation& simulation, const btRigidBody& target, const btRigidBody& striker,
          btScalar timeStep) {
    // A lighter striker is stopped well enough by the target's own mass.
    if (target.getInvMass() <= striker.getInvMass() || striker.getInvMass() == 0) return;
    DrivenBody* driven = simulation.find(target);
    if (driven == nullptr || !driven->isImmersed()) return;
    const btVector3 closing = striker.getLinearVelocity() - target.getLinearVelocity();
    driven->expectBlow(toVec3(closing * striker.getMass()), static_cast<float>(timeStep));
}

}  // namespace

void foreseeBlows(Simulation& simulation, btScalar timeStep) {
    // Bullet stretches each bounding box along its body's motion, so a pair has a manifold a
    // substep before it has a contact.
    btDispatcher& dispatcher = *simulation.world().getDispatcher();
    const int count = dispatcher.getNumManifolds();
    btPersistentManifold* const* manifolds = dispatcher.getInternalManifoldPointer();
    for (int i = 0; i < count; ++i) {
        const btPersistentManifold& manifold = *manifolds[i];
        if (manifold.getNumContacts() > 0) continue;
        const btRigidBody* first = btRigidBody::upcast(manifold.getBody0());
        const btRigidBody* second = btRigidBody::upcast(manifold.getBody1());
        if (first == nullptr || second == nullptr) continue;
        warn(simulation, *first, *second, timeStep);
        warn(simulation, *second, *first, timeStep);
    }
}

}  // namespace bt_fluid::detail
