#include "bt_fluid/world/chunk_step.h"

#include <utility>

#include "bt_fluid/core/flush_denormals.h"
#include "bt_fluid/core/prefetch.h"

namespace bt_fluid::detail {
namespace {

/// Bullet's step evicts our data from the cache, and each body is three blocks of memory that lead
/// to one another. So they are prefetched this many bodies ahead.
constexpr std::size_t lookAhead = 4;

/// Covers the sleep state and the fields that follow it in a DrivenBody.
constexpr std::size_t motionBytes =
    sizeof(SleepStateOf<float>) + 2 * sizeof(Vec6) + 3 * sizeof(btScalar) + sizeof(VelocityWatch);

/// Covers the fields that say which model and which Bullet body a DrivenBody has.
BT_FLUID_INLINE void prefetchHead(const DrivenBody& driven) {
    prefetch<32>(driven);
}

BT_FLUID_INLINE void prefetchForGather(const DrivenBody& driven) {
    if (driven.batchedModel() == nullptr) return;
    const auto& model = static_cast<const BuoyancyModel&>(*driven.batchedModel());
    model.prefetchAsleep();
    Body::prefetchFlags(driven.body().rigidBody());
    if (driven.isAsleep()) return Body::prefetchMass(driven.body().rigidBody());
    model.prefetchActive(driven.isImmersed());
    prefetch<motionBytes>(driven.sleepState());
    prefetch<sizeof(btTransform)>(driven.body().pose());
    if (driven.isImmersed()) driven.body().prefetchRevision();
    driven.body().prefetchMotion();
}

/// These matter in a game that gives each body a shape of its own.
BT_FLUID_INLINE void prefetchShape(const DrivenBody& driven) {
    if (driven.batchedModel() == nullptr || driven.body().shape() == nullptr) return;
    static_cast<const BuoyancyModel&>(*driven.batchedModel()).sharedHull().prefetchEntry();
    prefetch<128>(*driven.body().shape());
}

BT_FLUID_INLINE void prefetchForFinish(const DrivenBody& driven) {
    prefetch<motionBytes>(driven.sleepState());
    prefetch<1>(driven.body().pose().getOrigin());
    driven.body().prefetchRevision();
    driven.body().prefetchMotion();
}

BT_FLUID_INLINE bool sleepsOn(const BodyChunk::Sleeper& sleeper) {
    const btRigidBody& body = *sleeper.body;
    return body.getActivationState() == ISLAND_SLEEPING && body.isInWorld() &&
           !body.isStaticOrKinematicObject() && body.getInvMass() == sleeper.inverseMass &&
           body.getCollisionShape() == sleeper.shape && sleeper.hull.isCurrent();
}

}  // namespace

ChunkStep::ChunkStep(BodyChunk& chunk, const Substep& substep, ObjectPool<ChunkWorkspace>& pool)
    : chunk_(chunk),
      substep_(substep),
      pool_(pool),
      workspace_(pool.take()),
      batches_(workspace_->batches.emplace(substep_, static_cast<Fallback&>(*this))) {
    substep_.scratch = &workspace_->scratch;
    workspace_->implicitSteps.begin(substep_);
}

template <class Model>
BT_FLUID_INLINE void ChunkStep::gatherAs(DrivenBody& body) {
    if (!substep_.onSteppingThread && body.needsSteppingThread<Model>(substep_)) {
        return chunk_.deferred.add(body);
    }
    const DrivenBody::Gathered gathered = body.gather<Model>(substep_);
    if (gathered == DrivenBody::Gathered::Nothing) return;
    if (gathered == DrivenBody::Gathered::Kinematic)
        return substep_.onSteppingThread ? body.observe(substep_) : chunk_.deferred.add(body);
    chunk_.unfinished.add(body);
    if (gathered == DrivenBody::Gathered::ExplicitForces) return;
    if constexpr (std::is_same_v<Model, BuoyancyModel>) {
        if (batches_.add(body)) return;
    }
    solveAlone(body);
}

BT_FLUID_INLINE void ChunkStep::gather(DrivenBody& body) {
    if (body.batchedModel() != nullptr) {
        gatherAs<BuoyancyModel>(body);
    } else {
        gatherAs<ForceModel>(body);
    }
}

/// Call this after a body has been gathered, and still sleeps.
BT_FLUID_INLINE BodyChunk::Sleeper ChunkStep::sleeperOf(DrivenBody& body) const {
    const auto* model = static_cast<const BuoyancyModel*>(body.batchedModel());
    const Body& floating = body.body();
    if (model == nullptr || substep_.hasGameFields || !model->isQuiet(substep_, floating) ||
        !model->sharedHull().isCurrent(floating.shape())) {
        return {};
    }
    return {&body, &floating.rigidBody(), floating.shape(), model->sharedHull().version(),
            floating.inverseMass()};
}

void ChunkStep::solveAlone(DrivenBody& body) {
    workspace_->implicitSteps.add(body);
    ++chunk_.solvedAlone;
}

void ChunkStep::flush() {
    batches_.solveAll();
    workspace_->implicitSteps.drain();
}

void ChunkStep::begin(const std::unique_ptr<DrivenBody>* bodies, std::size_t count) {
    const FlushDenormals flushing;
    chunk_.unfinished.count = chunk_.deferred.count = chunk_.solvedAlone = 0;
    const std::uint64_t changes =
        substep_.hasActiveWakes ? 0 : substep_.waterChanges + substep_.modelChanges;
    BodyChunk::Sleeper* const sleepers = chunk_.sleepers.data();
    if (std::exchange(chunk_.sleepersAt, changes) != changes || changes == 0)
        for (BodyChunk::Sleeper& sleeper : chunk_.sleepers) sleeper.driven = nullptr;

    std::array<std::uint8_t, BodyChunk::capacity> others;
    std::size_t otherCount = 0;
    for (std::size_t i = 0; i < count; ++i) {
        // Sleeping bodies take less time each, so their memory must be asked for earlier.
        if (const std::size_t next = i + 4 * lookAhead;
            next < count && sleepers[next].driven != nullptr) {
            Body::prefetchFlags(*sleepers[next].body);
            Body::prefetchMass(*sleepers[next].body);
        }
        if (sleepers[i].driven != bodies[i].get() || !sleepsOn(sleepers[i]))
            others[otherCount++] = static_cast<std::uint8_t>(i);
    }
    for (std::size_t i = 0; i < otherCount; ++i) {
        if (i + 2 * lookAhead < otherCount) prefetchHead(*bodies[others[i + 2 * lookAhead]]);
        if (i + lookAhead < otherCount) prefetchForGather(*bodies[others[i + lookAhead]]);
        if (i + lookAhead / 2 < otherCount) prefetchShape(*bodies[others[i + lookAhead / 2]]);
        DrivenBody& body = *bodies[others[i]];
        const std::size_t deferred = chunk_.deferred.count;
        gather(body);
        if (body.isAsleep() && chunk_.deferred.count == deferred) {
            sleepers[others[i]] = sleeperOf(body);
        } else if (sleepers[others[i]].driven != nullptr) {
            sleepers[others[i]].driven = nullptr;
        }
    }
    flush();
}

void ChunkStep::beginDeferred() {
    const FlushDenormals flushing;
    for (DrivenBody* body : chunk_.deferred) gather(*body);
    flush();
}

void ChunkStep::finish(BodyChunk& chunk, const Substep& substep) {
    const FlushDenormals flushing;
    chunk.deferred.count = 0;
    const std::size_t count = chunk.unfinished.count;
    DrivenBody* const* const bodies = chunk.unfinished.begin();
    for (std::size_t i = 0; i < count; ++i) {
        if (i + 4 * lookAhead < count) prefetchHead(*bodies[i + 4 * lookAhead]);
        if (i + 2 * lookAhead < count) prefetchForFinish(*bodies[i + 2 * lookAhead]);
        if (bodies[i]->finishNeedsSteppingThread()) {
            chunk.deferred.add(*bodies[i]);
        } else {
            bodies[i]->finish(substep);
        }
    }
}

}  // namespace bt_fluid::detail
