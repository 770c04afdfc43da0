#pragma once

#include <array>
#include <cstddef>

#include "bt_fluid/forces/buoyancy/body_batch.h"
#include "bt_fluid/forces/buoyancy/buoyancy_model.h"
#include "bt_fluid/solver/driven_body.h"

namespace bt_fluid::detail {

/// Sorts floating bodies into batches. It evaluates, solves and commits each batch when it is full.
///
/// A body first waits for others with the same hull. If too few come, it joins bodies with other
/// hulls. So which bodies share a batch, and with that their rounding, depends only on their order.
class BatchBuilder {
public:
    /// Takes the bodies that were added but that a batch cannot solve after all.
    class Fallback {
    public:
        virtual void solveAlone(DrivenBody& body) = 0;

    protected:
        ~Fallback() = default;
    };

    BatchBuilder(const Substep& substep, Fallback& fallback)
        : substep_(substep), fallback_(fallback) {}

    /// Takes a gathered body that has a batchedModel(). Returns false if no batch can take it.
    inline bool add(DrivenBody& driven);
    void solveAll();

private:
    static constexpr std::size_t sameCount = 8;
    static constexpr std::size_t alikeCount = 3;

    struct PendingBatch {
        BodyBatch batch;
        std::array<DrivenBody*, BodyBatch::capacity> bodies;
    };

    /// `moving` is null in level water. Returns null if no batch can take such a body.
    PendingBatch* batchFor(const SharedHull& shared, const WaterBody* moving,
                           const btVector3& place);
    PendingBatch& mixedBatchFor(const Hull& hull);
    inline void fillLane(BodyBatch& batch, DrivenBody& driven, const BuoyancyModel& model,
                         WetLayer& layer) const;
    void solve(PendingBatch& pending);
    /// Empties a batch of one hull, either by solving it or by moving its bodies to mixed batches.
    void evict(PendingBatch& pending);

    const Substep& substep_;
    Fallback& fallback_;
    // Equal bodies mostly come one after another, so the last batch in level water is remembered.
    const Hull* latestHull_ = nullptr;
    PendingBatch* latestBatch_ = nullptr;
    std::size_t lastSame_ = 0;
    std::size_t lastAlike_ = 0;
    std::array<const Hull*, sameCount> sameHulls_{};
    std::array<PendingBatch, sameCount> same_;
    std::array<PendingBatch, alikeCount> alike_;
    PendingBatch various_;
};

BT_FLUID_INLINE void BatchBuilder::fillLane(BodyBatch& batch, DrivenBody& driven,
                                            const BuoyancyModel& model, WetLayer& layer) const {
    const Body& body = driven.body();
    const btRigidBody& rigid = body.rigidBody();
    const DensityLayer& water = layer.densityLayer;
    const btTransform& pose = rigid.getWorldTransform();

    const std::size_t lane = batch.count++;
    batch.hulls[lane] = model.hull();
    batch.hydroStates.set(lane, layer.hydroState);
    driven.sleepState().height = roundedHeightOf(pose.getOrigin(), substep_.up);
    batch.sleepStates.set(lane, driven.sleepState());
    BatchInputOf<float>& input = batch.inputs[lane];
    copy(pose.getBasis()[0], input.basis.x);
    copy(pose.getBasis()[1], input.basis.y);
    copy(pose.getBasis()[2], input.basis.z);
    copy(rigid.getLinearVelocity(), input.damped.linear);
    copy(rigid.getAngularVelocity(), input.damped.angular);
    copy(rigid.getTotalForce(), input.load.linear);
    copy(rigid.getTotalTorque(), input.load.angular);
    copy(rigid.getGravity(), input.gravity);
    copy(rigid.getInvInertiaDiagLocal(), input.inverseInertia);
    copy(water.current, input.currentOrOffset);
    input.inverseMass = static_cast<float>(rigid.getInvMass());
    input.depth = static_cast<float>(water.level - substep_.up.dot(pose.getOrigin()));
    input.density = water.density * model.densityScale();
    input.viscosity = static_cast<float>(water.waterBody->viscosity());
    input.scales = model.scales();
    input.gyroscopic = body.isGyroscopic() ? 1.0F : 0.0F;
    input.immersed = driven.isImmersed() ? 1.0F : 0.0F;

    if (body.isDamped()) input.damped = body.dampedVelocity(substep_.duration);
    if (water.moving) input.currentOrOffset = toVec3(pose.getOrigin() - batch.origin);
    input.sinceLast = layer.hydroState.memory.timeLeft;
    if (layer.joined || driven.wasPlaced()) input.scales.slamming = 0;
}

BT_FLUID_INLINE bool BatchBuilder::add(DrivenBody& driven) {
    auto& model = static_cast<BuoyancyModel&>(*driven.batchedModel());
    const Body& body = driven.body();
    WetLayer* const layer = model.batchedLayer(substep_);
    if (layer == nullptr || driven.isConstrained() || body.hasFactors() ||
        body.hasAdditionalDamping()) {
        return false;
    }
    const DensityLayer& water = layer->densityLayer;
    PendingBatch* pending = latestBatch_;
    if (model.hull() != latestHull_ || water.moving) {
        pending = batchFor(model.sharedHull(), water.moving ? water.waterBody : nullptr,
                           body.pose().getOrigin());
        latestHull_ = water.moving ? nullptr : model.hull();
        latestBatch_ = pending;
        if (pending == nullptr) return false;
    }
    driven.releaseStepState();
    pending->bodies[pending->batch.count] = &driven;
    fillLane(pending->batch, driven, model, *layer);
    if (pending->batch.count == BodyBatch::capacity) solve(*pending);
    return true;
}

}  // namespace bt_fluid::detail
