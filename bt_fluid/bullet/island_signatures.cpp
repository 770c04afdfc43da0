#include "bt_fluid/bullet/island_signatures.h"

#include <BulletCollision/NarrowPhaseCollision/btPersistentManifold.h>
#include <BulletDynamics/ConstraintSolver/btTypedConstraint.h>
#include <BulletDynamics/Featherstone/btMultiBodyConstraint.h>
#include <BulletDynamics/Featherstone/btMultiBodyDynamicsWorld.h>

#include "bt_fluid/bullet/multibody_link.h"
#include "bt_fluid/core/scalar.h"

namespace bt_fluid::detail {
namespace {

btScalar inverseMassOf(const btCollisionObject& object) {
    if (const btRigidBody* body = btRigidBody::upcast(&object)) return body->getInvMass();
    const btMultiBodyLinkCollider* link = btMultiBodyLinkCollider::upcast(&object);
    return link != nullptr ? 1 / MultiBodyLink{link->m_multiBody, link->m_link}.mass() : 0;
}

/// Only the leading bits count, so that both precisions of Bullet mostly agree on a saved value.
std::uint32_t hashOf(btScalar value) {
    auto bits = bitsAs<std::uint32_t>(static_cast<float>(value));
    bits = ((bits >> 8) + 1) * 0x9E3779B1U;
    return bits ^ (bits >> 15);
}

}  // namespace

void IslandSignatures::add(int islandA, int islandB, btScalar inverseMassA, btScalar inverseMassB) {
    const int island = islandA >= 0 ? islandA : islandB;
    if (island >= 0 && island < sums_.size()) {
        sums_[island] += hashOf(inverseMassA) + hashOf(inverseMassB);
    }
}

void IslandSignatures::update() {
    sums_.resize(0);
    sums_.resize(world_.getNumCollisionObjects(), 0);
    const auto addPair = [this](const btCollisionObject& a, const btCollisionObject& b) {
        add(a.getIslandTag(), b.getIslandTag(), inverseMassOf(a), inverseMassOf(b));
    };

    btDispatcher& dispatcher = *world_.getDispatcher();
    const int manifoldCount = dispatcher.getNumManifolds();
    btPersistentManifold* const* manifolds = dispatcher.getInternalManifoldPointer();
    for (int i = 0; i < manifoldCount; ++i) {
        const btPersistentManifold& manifold = *manifolds[i];
        if (manifold.getNumContacts() == 0) continue;
        const btCollisionObject& a = *manifold.getBody0();
        const btCollisionObject& b = *manifold.getBody1();
        if (a.hasContactResponse() && b.hasContactResponse()) addPair(a, b);
    }
    for (int i = world_.getNumConstraints() - 1; i >= 0; --i) {
        const btTypedConstraint& joint = *world_.getConstraint(i);
        if (joint.isEnabled()) addPair(joint.getRigidBodyA(), joint.getRigidBodyB());
    }
    if (multiBodyWorld_ != nullptr) {
        for (int i = multiBodyWorld_->getNumMultiBodyConstraints() - 1; i >= 0; --i) {
            const btMultiBodyConstraint& joint = *multiBodyWorld_->getMultiBodyConstraint(i);
            add(joint.getIslandIdA(), joint.getIslandIdB(), 0, 0);
        }
    }
}

std::uint32_t IslandSignatures::of(const btCollisionObject& object) const {
    const int island = object.getIslandTag();
    return (island >= 0 && island < sums_.size() ? sums_[island] : 0) | 1U;
}

}  // namespace bt_fluid::detail
