#pragma once

#include <cmath>
#include <cstdint>
#include <memory>
#include <type_traits>

#include "bt_fluid/bullet/fluid_coupling.h"
#include "bt_fluid/bullet/setter_history.h"
#include "bt_fluid/bullet/velocity_watch.h"
#include "bt_fluid/core/object_pool.h"
#include "bt_fluid/fields/wakes/local_wake.h"
#include "bt_fluid/solver/force_model.h"
#include "bt_fluid/solver/implicit_step_batch.h"
#include "bt_fluid/solver/rigid_mass.h"
#include "bt_fluid/solver/sleep_state.h"

namespace bt_fluid::detail {

/// What a body borrows while it is solved outside a BodyBatch, and while it is constrained.
struct StepState {
    FluidCoupling coupling;
    /// Contacts or joints acted on the body in the last substep that it was awake.
    bool constrained;
    /// Their impulse was small enough for the body to have followed nearly its free path.
    bool lightlyConstrained;
    bool mustActivate;
    std::uint32_t islandSignature;

    // The rest is of the substep under way.
    RigidMass own;
    Vec6 damped;  ///< The velocity that Bullet's solver starts from.
    Vec6 lag;     ///< The true velocity at the substep's end, less the mean that Bullet is given.
    float slack;  ///< How far the body may rise or sink in one implicit step, m.
    /// The fluid ends the substep with `fluidVelocity`, plus `fluidShare` of the constraints'
    /// change.
    Vec6 fluidVelocity;
    float fluidShare;
};

/// One body with its force models, and its part in each stage of a substep.
///
/// Bullet clears forces once a frame and runs actions after it has moved the bodies. So the forces
/// are applied before each substep and removed after it, which is right for any number of substeps.
///
/// In these comments, "the fluid" is the added mass: the water or air that moves with the body.
///
/// Some calls take the type of the body's models. That is ForceModel in general. For a body with a
/// batchedModel() it may be that model's class, which turns the virtual calls into inline ones.
class DrivenBody {
public:
    DrivenBody(btRigidBody& body, ObjectPool<StepState>& stepStates)
        : body_(body), watch_(body), stepStates_(stepStates) {}
    ~DrivenBody();
    DrivenBody(const DrivenBody&) = delete;
    DrivenBody& operator=(const DrivenBody&) = delete;

    void attach(ForceModel& model);
    void detach(ForceModel& model);
    bool hasModels() const { return models_ != nullptr; }
    /// Returns the body's only model if that works and can be evaluated in batches, or else null.
    ForceModel* batchedModel() const { return batchedModel_; }
    /// Call this whenever a model starts or stops working.
    void findBatchedModel();
    /// Stops acting on the body, even within a substep.
    void abandon();
    /// Returns the body's first buoyancy model that works, or null.
    ForceModel* waterModel() const;
    /// Returns the first ForceModel::basinWater that there is.
    FloodWater* basinWater() const;
    void shiftOrigin(const btVector3& origin);
    Body& body() { return body_; }
    const Body& body() const { return body_; }

    // Gather.

    template <class Model>
    bool needsSteppingThread(const Substep& substep);
    enum class Gathered : std::uint8_t {
        Nothing,         ///< The body is static, asleep or invalid, or no force acts on it.
        Kinematic,       ///< No force acts on it, and it only needs observe().
        ExplicitForces,  ///< Its forces are applied, and it only needs finish().
        ImplicitForces,  ///< It must be evaluated, solved and committed, and then finished.
    };
    /// Wakes the body if a model asks for that, and prepares the models of a body that is awake.
    template <class Model>
    Gathered gather(const Substep& substep);
    /// Lets the models of a kinematic body update their read-outs. It needs the stepping thread.
    void observe(const Substep& substep);
    /// The game has just put the body here, so it meets the fluid without a slam.
    bool wasPlaced() const { return placed_; }
    /// The mass of the water aboard in this substep, kg.
    float carriedMass() const;
    /// The wakes of other bodies at this one. Its buoyancy model sets them.
    LocalWake& wake() { return wake_; }
    float wakeHeightAt(const btVector3& point) const {
        return wake_.heightAt(toVec3(point - body_.pose().getOrigin()));
    }
    /// Returns the point that is as deep in the water without wakes as this one is with them.
    btVector3 withoutWake(const btVector3& point, const btVector3& up) const {
        return point - up * wakeHeightAt(point);
    }
    SleepStateOf<float>& sleepState() { return sleepState_; }
    const SleepStateOf<float>& sleepState() const { return sleepState_; }
    /// Returns true if the body ended its last substep in a fluid. That fluid then moves with the
    /// velocity in the sleep state, even if the game has changed the body's since.
    bool isImmersed() const { return immersed_; }
    bool isAsleep() const { return phase_ == Phase::Asleep; }

    // Evaluate and solve. An ImplicitStepBatch calls these.

    void describe(MotionOf<float>& motion, const Substep& substep);
    void evaluate(StepPoint& stepPoint);
    void noteLimits(const LimitsOf<float>& limits);
    /// Sets the linear law that any contacts and joints will be solved with.
    void linearize(const LinearizedForce& linearized, const Vec6& freeVelocity,
                   const Substep& substep);
    /// The same for a body that enters a fluid in several steps, from the last one's force. Returns
    /// the velocity at which the body moves if it is constrained.
    Vec6 linearizeEntry(const LinearizedForce& linearized, const Vec6& endVelocity,
                        const Vec6& meanVelocity, const Substep& substep);
    /// Commits the force that makes Bullet move the body at `meanVelocity`.
    void commitVelocity(const Vec6& endVelocity, const Vec6& meanVelocity, const Vec6& reaction,
                        bool singleStep, const Substep& substep);

    // Commit.

    template <class Model>
    void commit(const StepResultOf<float>& result, Body::Factors factors);

    // Bullet's constraint solver, through ContactCoupling.

    bool isInFluid() const { return phase_ == Phase::Committed || (isAsleep() && immersed_); }
    /// Call this when the solver is about to apply contacts or joints to a body in a fluid.
    FluidCoupling& couple(btScalar timeStep);
    bool isConstrained() const { return stepState_ && stepState_->constrained; }
    bool isLightlyConstrained() const { return isConstrained() && stepState_->lightlyConstrained; }
    /// Call this before the bodies move, to share with the fluid what soft bodies have just done.
    /// Returns true if they did anything.
    bool shareSoftBodyImpulse(btScalar timeStep);
    /// Returns null unless the body is constrained.
    StepState* constrainedState() { return isConstrained() ? stepState_.get() : nullptr; }
    void releaseStepState() {
        // The test spares most bodies a read of the cache line that holds the pool's address.
        if (stepState_) giveBackStepState();
    }
    /// The body's place in ContactCoupling's list, or −1.
    int& watchIndex() { return watchIndex_; }

    // Finish.

    bool finishNeedsSteppingThread() const {
        return finishNeeded_ == ForceModel::Finish::OnSteppingThread;
    }
    void finish(const Substep& substep);

    void activateIn(const Substep& substep) {
        substep.gravityByFrame ? body_.activateInFrame() : body_.activate();
    }
    /// The fluid takes on the body's present velocity, whatever that has become.
    void adoptVelocity() { sleepState_.velocity = body_.velocity(); }
    /// The calls of the body's setters so far were not the game's.
    void ignoreSetters() { watch_.restart(body_.rigidBody()); }
    /// Returns the impulse with which the fluids answered the body's change of motion in its last
    /// substep. It is all that they did beyond their first loads and their own impulses. What is
    /// due to the added mass of models other than `own` is left out.
    Vec6 reaction(const ForceModel& own) const;
    void draw(btIDebugDraw& drawer) const;
    /// `nextSubstep` is the index of the coming substep.
    void serialize(Archive& archive, std::uint32_t nextSubstep);

private:
    /// The last two occur only within a substep.
    enum class Phase : std::uint8_t { Idle, Invalid, Asleep, Awake, Pushed, Committed };

    /// Calls `visit` with each model that works.
    template <class Model, class Visit>
    BT_FLUID_INLINE void forEachModel(const Visit& visit) {
        if constexpr (std::is_same_v<Model, ForceModel>) {
            for (ForceModel* model = models_; model != nullptr; model = model->next_) {
                if (model->works()) visit(*model);
            }
        } else {
            visit(static_cast<Model&>(*batchedModel_));
        }
    }
    template <class Model>
    void noteFinishNeeded();

    Gathered gatherWithoutForces();
    void stop(Phase phase);
    void fail(const char* error);
    void fallAsleep(const Substep& substep);
    /// The fluid takes on each velocity that the game has set since the last substep. Any other
    /// change of velocity is an impulse on the body alone.
    void followSetters(std::uint32_t substep, btScalar timeStep);
    void enterFluid();
    void giveBackStepState();
    StepState& stepState();
    bool isInWater() const;
    /// Sums over the models that work, apart from one that may be null.
    Sym6 addedMassWithout(const ForceModel* except) const;
    void finishSlowly(const Substep& substep);
    Vec6 takeSolverResult(const Substep& substep);
    void serializeModels(Archive& archive);

    /// Returns true if the game has moved the body since the last substep.
    bool wasMoved(float size, btScalar timeStep) const {
        const btVector3& place = body_.pose().getOrigin();
        const btScalar distanceSquare =
            place.distance2({lastPosition_.x, lastPosition_.y, lastPosition_.z});
        if (distanceSquare <= 0.0625F * size * size) return false;
        const float speeds = speedOf(sleepState_.velocity, 0) + speedOf(body_.velocity(), 0);
        const btScalar reach = 0.25F * size + 2 * speeds * timeStep;
        return distanceSquare > reach * reach;
    }

    /// Returns true if Bullet has not given the body the velocity that was committed.
    bool missedTarget() const {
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

    // The fields that a sleeping body reads come first, to share a cache line.
    ForceModel* batchedModel_ = nullptr;
    Phase phase_ = Phase::Idle;
    bool immersed_ = false;
    bool placed_ = false;
    ForceModel::Finish finishNeeded_ = ForceModel::Finish::NotNeeded;
    int watchIndex_ = -1;
    Body body_;
    std::unique_ptr<StepState> stepState_;
    SleepStateOf<float> sleepState_{};
    Vec6 lastChange_{};  ///< The change of velocity in the last substep in a fluid.
    Vec6 reaction_{};
    Vec3Of<btScalar> lastPosition_{};
    VelocityWatch watch_;

    ForceModel* models_ = nullptr;
    SetterHistory setters_;
    bool observed_ = false;  ///< True if the models may hold read-outs of a kinematic body.
    ObjectPool<StepState>& stepStates_;
    LocalWake wake_;
};

template <class Model>
BT_FLUID_INLINE bool DrivenBody::needsSteppingThread(const Substep& substep) {
    bool needed = false;
    if constexpr (std::is_same_v<Model, ForceModel>) {
        forEachModel<Model>(
            [&](Model& model) { needed = needed || model.needsSteppingThread(substep); });
    } else {
        needed = static_cast<Model&>(*batchedModel_).needsSteppingThread(substep, body_);
    }
    return needed;
}

template <class Model>
BT_FLUID_INLINE void DrivenBody::noteFinishNeeded() {
    finishNeeded_ = ForceModel::Finish::NotNeeded;
    forEachModel<Model>(
        [&](Model& model) { finishNeeded_ = std::max(finishNeeded_, model.finishNeeded()); });
}

template <class Model>
BT_FLUID_INLINE DrivenBody::Gathered DrivenBody::gather(const Substep& substep) {
    if (!body_.isDynamic()) return gatherWithoutForces();
    if (!body_.isAwake()) {
        if (!isAsleep()) fallAsleep(substep);
        if constexpr (std::is_same_v<Model, ForceModel>) {
            forEachModel<Model>([&](Model& model) {
                if (model.shouldActivate(substep)) activateIn(substep);
            });
        } else if (static_cast<Model&>(*batchedModel_).shouldActivate(substep, body_)) {
            activateIn(substep);
        }
        if (!body_.isAwake()) return Gathered::Nothing;
    } else if (isAsleep() && immersed_) {
        body_.keepAwake();
    }
    if (!body_.hasValidState()) {
        fail("the body's pose, velocity or mass is NaN, infinite or negative");
        return Gathered::Nothing;
    }

    if (immersed_ && (isAsleep() || watch_.sawSetter(body_.rigidBody()))) {
        followSetters(substep.index, substep.duration);
    }
    float size = 0;
    forEachModel<Model>([&](Model& model) {
        const float own = model.prepare(substep);
        model.prepared_ = true;
        model.evaluates_ = own > 0;
        size = max(size, own);
    });
    if (size == 0) {
        releaseStepState();
        noteMotion(false);
        noteFinishNeeded<Model>();
        const bool pushed = std::is_same_v<Model, ForceModel> && body_.applyPushes();
        const bool unfinished = pushed || finishNeeded_ != ForceModel::Finish::NotNeeded;
        phase_ = unfinished ? Phase::Pushed : Phase::Awake;
        return unfinished ? Gathered::ExplicitForces : Gathered::Nothing;
    }

    if (phase_ != Phase::Awake && substep.gravityByFrame) body_.makeUpForMissedGravity();
    placed_ = phase_ == Phase::Idle || phase_ == Phase::Invalid || wasMoved(size, substep.duration);
    if (placed_) {
        immersed_ = false;
        sleepState_.drift = {};
        sleepState_.stillFor = 0;
    }
    if (!immersed_) enterFluid();
    sleepState_.size = size;
    return Gathered::ImplicitForces;
}

template <class Model>
BT_FLUID_INLINE void DrivenBody::commit(const StepResultOf<float>& result, Body::Factors factors) {
    body_.suspendGyroscopicTerm();
    body_.applyWithPushes(result.push, factors);
    if (result.moving > 0) body_.keepAwake();
    lastChange_ = result.change;
    reaction_ = result.reaction;
    noteFinishNeeded<Model>();
    phase_ = Phase::Committed;
}

BT_FLUID_INLINE void DrivenBody::finish(const Substep& substep) {
    if (phase_ != Phase::Committed && phase_ != Phase::Pushed) return;
    body_.release();
    if (phase_ == Phase::Pushed || finishNeeded_ != ForceModel::Finish::NotNeeded || stepState_ ||
        missedTarget()) {
        return finishSlowly(substep);
    }
    noteMotion(true);
    phase_ = Phase::Awake;
}

}  // namespace bt_fluid::detail
