#pragma once

#include <LinearMath/btTransform.h>

#include <array>
#include <cstddef>

#include "bt_fluid/hydro/immersion.h"
#include "bt_fluid/solver/force_model.h"
#include "bt_fluid/solver/implicit_step.h"

namespace bt_fluid::detail {

class ImplicitStepBatch;

/// A body at one moment on its way through a substep. The models add their forces to it.
class StepPoint {
public:
    const btTransform& pose() const { return pose_; }
    /// The pose's rotation.
    const Mat3& basis() const { return step_->motion.basis; }
    const Vec6& velocity() const { return step_->motion.velocity; }
    float mass() const { return step_->motion.mass; }
    const Substep& substep() const;

    /// Returns true at the substep's start, which is the point that read-outs describe.
    bool isFirst() const { return steps_ == 0; }
    /// The time since the substep's start, s.
    float elapsed() const { return elapsed_; }
    float timeLeft() const { return step_->motion.timeLeft; }
    /// The body was put here, rather than having moved here.
    bool wasPlaced() const { return placed_ && isFirst(); }

    /// The moments about the body's own axes.
    const Vec3& inertia() const { return step_->motion.inertia; }
    /// Asks for a step no longer than 1 / `stepRate` seconds from here.
    void requireStepRate(float stepRate) {
        step_->motion.stepRate = max(step_->motion.stepRate, stepRate);
    }

    void add(const LinearizedForce& linearized);
    /// Adds the force on a hull in a fluid. The caller fills in the conditions at once, all but
    /// those of the body and the hull. The read-out is written before the substep's forces are. A
    /// fluid without a `memory` has no waves.
    Immersion& immerse(const Hull& hull, Entrained& entrained, ReadOut& readOut,
                       Memory* memory = nullptr, const FlowSource* flow = nullptr,
                       const GivenAddedMass& given = {});

private:
    friend class ImplicitStepBatch;

    btTransform pose_;
    ImplicitStepBatch* batch_;
    ImplicitStep* step_;
    DrivenBody* body_;
    Vec6 travel_;
    Vec6 firstLoad_;
    Vec6 reaction_;  ///< As DrivenBody::reaction, so far.
    float carriedMass_;
    float elapsed_;
    int steps_;
    bool placed_;
    bool answered_;
    /// Contacts and joints will be solved with the force of the last step instead of the first.
    bool linearizesAtEnd_;
};

/// Takes bodies through a substep in their fluids, a register's worth at a time. A body that needs
/// several steps stays in the batch while others come and go.
class ImplicitStepBatch {
public:
    void begin(const Substep& substep) { substep_ = substep; }
    /// Takes a body that has been gathered.
    void add(DrivenBody& body);
    /// Finishes every body.
    void drain();

private:
    friend class StepPoint;
    static constexpr std::size_t capacity = widestLaneCount;

    void takeSteps();
    void evaluateImmersions();
    /// Returns true if the body has time left in the substep.
    bool advance(StepPoint& stepPoint);

    std::array<ImplicitStep, capacity> steps_{};
    std::array<Immersion, capacity> immersions_{};
    std::array<LinearizedForce, capacity> furtherForces_{};
    ReadOut unread_{};
    std::array<StepPoint, capacity> points_{};
    std::array<StepPoint*, capacity> immersed_{};
    Substep substep_{};
    std::size_t count_ = 0;
    std::size_t immersionCount_ = 0;
};

inline const Substep& StepPoint::substep() const {
    return batch_->substep_;
}

inline Immersion& StepPoint::immerse(const Hull& hull, Entrained& entrained, ReadOut& readOut,
                                     Memory* memory, const FlowSource* flow,
                                     const GivenAddedMass& given) {
    if (batch_->immersionCount_ == ImplicitStepBatch::capacity) batch_->evaluateImmersions();
    batch_->immersed_[batch_->immersionCount_] = this;
    Immersion& immersion = batch_->immersions_[batch_->immersionCount_++];
    immersion.hull = &hull;
    immersion.flow.waterBody = nullptr;
    if (flow != nullptr) immersion.flow = *flow;
    immersion.frame.moves = false;
    immersion.conditions.sign = 1;
    immersion.givenAddedMass = given;
    immersion.entrained = &entrained;
    immersion.memory = memory;
    immersion.conditions.timeLeft = timeLeft();
    immersion.conditions.sinceLast =
        memory == nullptr ? 0 : max(memory->timeLeft - (isFirst() ? 0 : timeLeft()), 0.0F);
    immersion.readOut = isFirst() ? &readOut : &batch_->unread_;
    immersion.conditions.basis = basis();
    immersion.conditions.bodyMass = mass() + carriedMass_;
    immersion.conditions.continuing = isFirst() ? 0.0F : 1.0F;
    return immersion;
}

}  // namespace bt_fluid::detail
