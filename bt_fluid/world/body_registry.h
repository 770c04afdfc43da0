#pragma once

#include <LinearMath/btHashMap.h>

#include <memory>
#include <vector>

#include "bt_fluid/solver/driven_body.h"

namespace bt_fluid::detail {

class GhostProxies;
class LinkProxies;

/// The bodies that have actions, in the order in which they got their first. That order decides
/// which bodies share a batch, and so the rounding of their results.
class BodyRegistry {
public:
    using Bodies = std::vector<std::unique_ptr<DrivenBody>>;

    /// Returns the body's entry, which is made if there is none.
    DrivenBody& add(btRigidBody& body);
    DrivenBody* find(const btCollisionObject& body) const;
    /// The entry stays in bodies(), where it does nothing, until the next compact().
    void remove(DrivenBody& body);
    /// Do not call this within a substep, whose chunks may still name removed bodies.
    void compact();
    bool isMostlyRemoved() const { return 2 * removed_.size() > bodies_.size(); }

    const Bodies& bodies() const { return bodies_; }
    std::size_t size() const { return bodies_.size() - removed_.size(); }

    void countUnbatchedModels(int change);
    /// Call this after each substep.
    void trim() { stepStates_.trim(); }
    /// `nextSubstep` is the index of the coming substep.
    void serialize(Archive& archive, LinkProxies& links, GhostProxies& ghosts,
                   std::uint32_t nextSubstep);

private:
    void reserveStepStates();

    ObjectPool<StepState> stepStates_;
    Bodies bodies_;
    btHashMap<btHashPtr, DrivenBody*> byObject_;
    std::vector<const DrivenBody*> removed_;
    int unbatchedModels_ = 0;
};

}  // namespace bt_fluid::detail
