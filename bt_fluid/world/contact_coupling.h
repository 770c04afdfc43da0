#pragma once

#include <mutex>

#include "bt_fluid/bullet/island_signatures.h"
#include "bt_fluid/bullet/solver_hook.h"
#include "bt_fluid/solver/substep.h"

namespace bt_fluid::detail {

class DrivenBody;
class LinkProxies;
class BodyRegistry;

/// Connects the bodies in fluids to Bullet's contacts and joints, and wakes a sleeping one when the
/// contacts or joints of its island change.
class ContactCoupling final : private CouplingSource {
public:
    ContactCoupling(btDiscreteDynamicsWorld& world, const BodyRegistry& registry,
                    LinkProxies& links)
        : world_(world), registry_(registry), links_(links), hook_(world, *this) {}

    void beforeSubstep(const Substep& substep);
    /// Call this once the bodies have their own forces back.
    void afterSubstep(const Substep& substep);

    /// Starts to watch the island of a constrained body.
    void watch(DrivenBody& body);
    void forget(DrivenBody& body);

private:
    DrivenBody* find(const btCollisionObject& object) const;
    bool isInFluid(const btCollisionObject& object) const override;
    FluidCoupling* couple(const btCollisionObject& object) override;
    void afterSolve() override;

    btDiscreteDynamicsWorld& world_;
    const BodyRegistry& registry_;
    LinkProxies& links_;
    btScalar timeStep_ = 0;
    std::mutex mutex_;
    btAlignedObjectArray<DrivenBody*> watched_;
    bool hasBodiesToActivate_ = false;
    IslandSignatures signatures_{world_};
    SolverHook hook_;
};

}  // namespace bt_fluid::detail
