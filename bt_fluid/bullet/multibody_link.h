#pragma once

#include <BulletDynamics/Featherstone/btMultiBody.h>
#include <BulletDynamics/Featherstone/btMultiBodyLinkCollider.h>

namespace bt_fluid::detail {

/// One link of a multibody, or its base. Bullet has separate calls for the two.
struct MultiBodyLink {
    static constexpr int base = -1;

    bool isBase() const { return index == base; }
    bool exists() const { return index >= base && index < multiBody->getNumLinks(); }

    /// Returns null if the link has none.
    btMultiBodyLinkCollider* collider() const {
        return isBase() ? multiBody->getBaseCollider() : multiBody->getLink(index).m_collider;
    }
    btScalar mass() const {
        return isBase() ? multiBody->getBaseMass() : multiBody->getLinkMass(index);
    }
    btVector3 inertia() const {
        return isBase() ? multiBody->getBaseInertia() : multiBody->getLinkInertia(index);
    }
    btVector3 force() const {
        return isBase() ? multiBody->getBaseForce() : multiBody->getLinkForce(index);
    }
    btVector3 torque() const {
        return isBase() ? multiBody->getBaseTorque() : multiBody->getLinkTorque(index);
    }

    void addLoad(const btVector3& force, const btVector3& torque) const {
        if (isBase()) {
            multiBody->addBaseForce(force);
            multiBody->addBaseTorque(torque);
        } else {
            multiBody->addLinkForce(index, force);
            multiBody->addLinkTorque(index, torque);
        }
    }
    /// Such a load does not move the link. Bullet only counts it in the joints' feedback.
    void addConstraintLoad(const btVector3& force, const btVector3& torque) const {
        if (isBase()) {
            multiBody->addBaseConstraintForce(force);
            multiBody->addBaseConstraintTorque(torque);
        } else {
            multiBody->addLinkConstraintForce(index, force);
            multiBody->addLinkConstraintTorque(index, torque);
        }
    }

    btMultiBody* multiBody;
    int index;
};

}  // namespace bt_fluid::detail
