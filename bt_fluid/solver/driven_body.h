#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>

#include "bt_fluid/bullet/body.h"
#include "bt_fluid/bullet/fluid_coupling.h"
#include "bt_fluid/bullet/velocity_watch.h"
#include "bt_fluid/core/object_pool.h"
#include "bt_fluid/solver/force_model.h"
#include "bt_fluid/solver/implicit_step_batch.h"
#include "bt_fluid/solver/rigid_mass.h"
#include "bt_fluid/solver/sleep_state.h"

namespace bt_fluid::detail {

/// What a body needs to go through a fluid on the general way, and for as long as it is
/// constrained.
struct StepState {
    FluidCoupling coupling;
    /// Contacts or joints acted on the body in the last substep that it was awake.
    bool constrained;
    bool mustActivate;
    std::uint32_t islandSignature;

    // The rest is of the substep under way.
    RigidMass own;
    Vec6 damped;  ///< The velocity that Bullet's solver starts from.
    Vec6 lag;     ///< The true velocity at the substep's end, less the mean that Bullet is given.
    float slack;  ///< As StepTargetOf::slack.
};

/// One body with its models, taken through Bullet's substeps.
///
/// Bullet clears forces once a frame and runs actions after it has moved the bodies. So the forces
/// go on before each substep and are taken back after it, which is right at any substep count.
class DrivenBody {
public:
    DrivenBody(btRigidBody& body, std::size_t index, ObjectPool<StepState>& stepStates)
        : index_(static_cast<std::uint32_t>(index)),
          body_(body),
          watch_(body),
          stepStates_(stepStates) {}
    ~DrivenBody();
    DrivenBody(const DrivenBody&) = delete;
    DrivenBody& operator=(const DrivenBody&) = delete;

    void attach(ForceModel& model);
    void detach(ForceModel& model);
    void forgetFloater() { floater_ = nullptr; }
    /// Gives the body back, even within a substep.
    void abandon();
    bool hasModels() const { return models_ != nullptr; }
    Body& body() { return body_; }
    /// Its place in the simulation's list.
    std::uint32_t& index() { return index_; }
    /// Grows in the order in which bodies got their first action.
    std::uint64_t& serial() { return serial_; }

    /// Its place in the contact coupling's list, or −1.
    int& watchIndex() { return watchIndex_; }

    /// Within a substep, tells whether Bullet's solver must reckon with a fluid around the body.
    bool isInFluid() const {
        return phase_ == Phase::Steered || (phase_ == Phase::Asleep && immersed_);
    }
    /// Call this when the solver is about to apply contacts or joints to a body in a fluid.
    FluidCoupling& couple(btScalar timeStep);
    bool isConstrained() const { return stepState_ && stepState_->constrained; }
    /// Returns null unless the body is constrained.
    StepState* constrainedState() { return isConstrained() ? stepState_.get() : nullptr; }
    void releaseStepState() { stepStates_.giveBack(stepState_); }

    /// Before Bullet's substep. A body in a fluid goes into the batch, which makes the next calls.
    void begin(const Substep& substep, ImplicitStepBatch& batch);
    void evaluate(StepPoint& stepPoint);
    void noteLimits(const LimitsOf<float>& limits);
    /// Sets the linear law that any contacts and joints will be solved with.
    void linearize(const LinearizedForce& linearized, const Vec6& freeVelocity,
                   const Substep& substep);
    /// Applies the force that makes Bullet move the body at `meanVelocity`.
    void steer(const Vec6& endVelocity, const Vec6& meanVelocity, bool singleStep,
               const Substep& substep);
    /// After Bullet's substep.
    void finish(const Substep& substep);

    void activateIn(const Substep& substep) {
        substep.gravityByFrame ? body_.activateInFrame() : body_.activate();
    }
    /// The fluid takes on the body's present velocity, whatever that has become.
    void adoptVelocity() { sleepState_.velocity = body_.velocity(); }
    /// The fluid takes on each velocity that the game has set since the last substep. Any other
    /// change is an impulse on the body alone. `substeps` is the index of the coming substep.
    void followSetters(std::uint32_t substeps);
    /// The calls of the body's setters so far were not the game's.
    void ignoreSetters() { watch_.restart(body_.rigidBody()); }
    /// What its last substep in a fluid did to its velocity.
    const Vec6& lastChange() const { return lastChange_; }
    void draw(btIDebugDraw& drawer) const;
    void serialize(Archive& archive, std::uint32_t substeps);

private:
    friend class BatchBuilder;
    friend class FastLane;

    enum class Phase : std::uint8_t { Idle, Invalid, Asleep, Awake, Pushed, Steered };

    bool isReady(const Substep& substep);
    void stop(Phase phase);
    void fail(const char* error);
    void findFloater();
    StepState& stepState();
    void describe(MotionOf<float>& motion, const Substep& substep);
    RigidMass ownMass() const;
    bool isInWater() const;
    void enterFluid();
    Vec6 settle(const Substep& substep);

    void restartRestWatch() {
        sleepState_.drift = {};
        sleepState_.stillFor = 0;
    }

    /// By the game, since the last substep.
    bool wasMoved(float size, btScalar timeStep) const {
        const btVector3& place = body_.pose().getOrigin();
        const btScalar distanceSquare =
            place.distance2({lastPosition_.x, lastPosition_.y, lastPosition_.z});
        if (distanceSquare <= 0.0625F * size * size) return false;
        const float speeds = speedOf(sleepState_.velocity, 0) + speedOf(body_.velocity(), 0);
        const btScalar reach = 0.25F * size + 2 * speeds * timeStep;
        return distanceSquare > reach * reach;
    }

    /// Bullet has not done with a steered body what it would do with a free one.
    bool wasTouched() const {
        return speedOf(body_.velocity() - sleepState_.velocity, sleepState_.size) >
               sleepState_.rounding;
    }

    void noteMotion(bool immersed) {
        copy(body_.pose().getOrigin(), lastPosition_);
        copy(body_.linearVelocity(), sleepState_.velocity.linear);
        copy(body_.angularVelocity(), sleepState_.velocity.angular);
        immersed_ = immersed;
        if (immersed) ignoreSetters();
    }

    // What a sleeping body reads comes first.
    BuoyancyModel* floater_ = nullptr;  ///< Its only model, if that is one and works.
    Phase phase_ = Phase::Idle;
    bool immersed_ = false;
    bool mayHaveEvent_ = false;  ///< The fast lane's substep may make an event.
    std::uint32_t index_;
    Body body_;
    std::unique_ptr<StepState> stepState_;
    SleepStateOf<float> sleepState_{};
    Vec6 lastChange_{};
    Vec3Of<btScalar> lastPosition_{};
    VelocityWatch watch_;
    int watchIndex_ = -1;

    ForceModel* models_ = nullptr;
    std::uint64_t serial_ = 0;
    ObjectPool<StepState>& stepStates_;
};

}  // namespace bt_fluid::detail
