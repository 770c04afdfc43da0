#include "bt_fluid/forces/buoyancy/batch_builder.h"

namespace bt_fluid::detail {
namespace {

using Hulls = BodyBatch::Hulls;

/// Fewer bodies of one hull are not worth a batch of their own.
constexpr std::size_t minBodiesPerHull = 6;

}  // namespace

BatchBuilder::PendingBatch* BatchBuilder::batchFor(const SharedHull& shared,
                                                   const WaterBody* moving,
                                                   const btVector3& place) {
    const Hull& hull = *shared.get();
    if (!hull.tree.empty()) return moving == nullptr ? &various_ : nullptr;
    for (std::size_t i = 0; i < sameCount; ++i) {
        if (sameHulls_[i] != &hull || same_[i].batch.waterBody != moving) continue;
        if (moving == nullptr || canShareOrigin(place - same_[i].batch.origin, substep_.up))
            return &same_[i];
    }

    const HullGrid* grid = moving != nullptr ? &shared.grid(moving->spacing()) : nullptr;
    if (grid != nullptr && grid->nodeCount > HullGrid::maxNodesPerLane) {
        return nullptr;
    }
    lastSame_ = (lastSame_ + 1) % sameCount;
    PendingBatch& pending = same_[lastSame_];
    evict(pending);
    pending.batch.similarity = Hulls::Same;
    pending.batch.hull = sameHulls_[lastSame_] = &hull;
    pending.batch.waterBody = moving;
    pending.batch.grid = grid;
    pending.batch.origin = place;
    return &pending;
}

BatchBuilder::PendingBatch& BatchBuilder::mixedBatchFor(const Hull& hull) {
    if (!hull.isBall() && (hull.half.empty() || hull.ballCount > 0)) return various_;
    for (PendingBatch& pending : alike_) {
        if (pending.batch.hull != nullptr && pending.batch.hull->isAlike(hull)) return pending;
    }
    lastAlike_ = (lastAlike_ + 1) % alikeCount;
    PendingBatch& pending = alike_[lastAlike_];
    solve(pending);
    pending.batch.similarity = Hulls::Alike;
    pending.batch.hull = &hull;
    return pending;
}

void BatchBuilder::evict(PendingBatch& pending) {
    BodyBatch& few = pending.batch;
    if (few.count >= minBodiesPerHull) solve(pending);
    for (std::size_t lane = 0; lane < few.count; ++lane) {
        if (few.waterBody != nullptr) {
            fallback_.solveAlone(*pending.bodies[lane]);
            continue;
        }
        PendingBatch& mixed = mixedBatchFor(*few.hull);
        mixed.bodies[mixed.batch.count] = pending.bodies[lane];
        mixed.batch.copyLane(few, lane, mixed.batch.count);
        if (++mixed.batch.count == BodyBatch::capacity) solve(mixed);
    }
    few.count = 0;
}

void BatchBuilder::solveAll() {
    for (PendingBatch& pending : same_) evict(pending);
    for (PendingBatch& pending : alike_) solve(pending);
    solve(various_);
}

void BatchBuilder::solve(PendingBatch& pending) {
    BodyBatch& batch = pending.batch;
    const std::size_t count = batch.count;
    if (count == 0) return;
    evaluateAndSolve(batch, toVec3(substep_.up), static_cast<float>(substep_.duration),
                     *substep_.scratch);
    batch.count = 0;

    for (std::size_t lane = 0; lane < count; ++lane) {
        DrivenBody& driven = *pending.bodies[lane];
        if (batch.results[lane].solved == 0) {
            fallback_.solveAlone(driven);
            continue;
        }
        static_cast<BuoyancyModel&>(*driven.batchedModel()).noteEvaluatedInBatch();
        driven.commit<BuoyancyModel>(batch.results[lane], Body::Factors::AllOne);
    }
}

}  // namespace bt_fluid::detail
