#pragma once

#include <LinearMath/btHashMap.h>

#include <memory>
#include <vector>

#include "bt_fluid/solver/driven_body.h"
#include "bt_fluid/world/chunk_step.h"

namespace bt_fluid::detail {

class LinkProxies;

/// The bodies that a simulation drives, and the order of work on them in a substep.
///
/// Each shift of bodies goes through the fast lane, on any thread. What that leaves is then done in
/// order on the stepping thread, so the threads make no difference to the result.
class BodyRegistry {
public:
    /// Gives the one that the body has, if any.
    DrivenBody& add(btRigidBody& body);
    DrivenBody* find(const btCollisionObject& body) const;
    void drop(DrivenBody& body);
    /// As models come and go that keep a body out of the fast lane.
    void countGeneralModels(int change);
    const std::vector<std::unique_ptr<DrivenBody>>& bodies() const { return bodies_; }

    void setParallelFor(ParallelFor parallelFor) { parallelFor_ = std::move(parallelFor); }
    void begin(const Substep& substep, const Waters& waters);
    void finish(const Substep& substep);
    void serialize(Archive& archive, LinkProxies& links, std::uint32_t substeps);

private:
    void reserveStepStates();
    void erase(DrivenBody& body);
    void forEachChunk(const std::function<void(int)>& task) const;

    ImplicitStepBatch batch_;
    ObjectPool<StepState> stepStates_;
    std::vector<std::unique_ptr<DrivenBody>> bodies_;
    btHashMap<btHashPtr, DrivenBody*> byObject_;
    std::vector<BodyChunk> chunks_;
    std::size_t activeChunks_ = 0;
    std::vector<DrivenBody*> dropped_;  ///< In a substep, whose shifts still name them.
    int generalModels_ = 0;
    std::uint64_t nextSerial_ = 0;
    ParallelFor parallelFor_;
};

}  // namespace bt_fluid::detail
