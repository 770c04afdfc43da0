#pragma once

#include <array>
#include <cstddef>

#include "bt_fluid/forces/buoyancy/body_batch.h"
#include "bt_fluid/geometry/hull_cache.h"
#include "bt_fluid/solver/force_model.h"
#include "bt_fluid/world/body_chunk.h"

namespace bt_fluid::detail {

/// A flotilla as it fills.
struct PendingBatch {
    BodyBatch batch;
    std::array<DrivenBody*, BodyBatch::capacity> bodies;
};

/// Sorts the fast lane's bodies into flotillas, and steers each as it fills.
///
/// A body first waits for others of its hull. If too few come, it moves in with other hulls. So who
/// goes with whom, and with that the rounding, depends on nothing but the order of the bodies.
class BatchBuilder {
public:
    BatchBuilder(const Substep& substep, BodyChunk& shift) : substep_(substep), shift_(shift) {}

    /// `moving` is null in level water. Null where the body has to take the general way. Good until
    /// the next call.
    PendingBatch* batchFor(const SharedHull& shared, const WaterBody* moving,
                           const btVector3& place);
    /// Applies its bodies' forces and empties it. A body for which one stride will not do is left.
    void solve(PendingBatch& pending);
    void solveAll();

private:
    static constexpr std::size_t sameCount = 8;
    static constexpr std::size_t alikeCount = 3;

    void vacate(PendingBatch& pending);
    PendingBatch& mixedBatchFor(const Hull& hull);

    const Substep& substep_;
    BodyChunk& shift_;
    std::size_t lastSame_ = 0;
    std::size_t lastAlike_ = 0;
    std::array<const Hull*, sameCount> sameHulls_{};
    std::array<PendingBatch, sameCount> same_;
    std::array<PendingBatch, alikeCount> alike_;
    PendingBatch various_;
};

}  // namespace bt_fluid::detail
