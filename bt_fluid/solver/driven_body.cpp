#include "bt_fluid/solver/driven_body.h"

#include <cmath>
#include <utility>

#include "bt_fluid/bullet/island_signatures.h"
#include "bt_fluid/forces/buoyancy/buoyancy_model.h"

namespace bt_fluid::detail {
namespace {

/// Takes `locked` where the factor is 0.
Vec3 unlessLocked(const Vec3& free, const Vec3& locked, const Vec3& factors) {
    return {factors.x == 0 ? locked.x : free.x, factors.y == 0 ? locked.y : free.y,
            factors.z == 0 ? locked.z : free.z};
}

}  // namespace

DrivenBody::~DrivenBody() {
    abandon();
    releaseStepState();
    for (ForceModel* model = models_; model != nullptr; model = model->next_) {
        model->reset();
        model->simulation_ = nullptr;
    }
}

StepState& DrivenBody::stepState() {
    if (!stepState_) {
        stepState_ = stepStates_.take();
        stepState_->coupling.solved = stepState_->constrained = stepState_->mustActivate = false;
        stepState_->islandSignature = IslandSignatures::unknown;
    }
    return *stepState_;
}

void DrivenBody::abandon() {
    body_.release();
    if (std::exchange(immersed_, false)) body_.activate();
    phase_ = Phase::Idle;
}

void DrivenBody::findFloater() {
    const ForceModel* other = models_ != nullptr ? models_->next_ : nullptr;
    while (other != nullptr && other->vacant_) other = other->next_;
    floater_ =
        models_ != nullptr && models_->works() && other == nullptr ? models_->asFloater() : nullptr;
}

void DrivenBody::attach(ForceModel& model) {
    model.driven_ = this;
    model.body_ = &body_;
    ForceModel** last = &models_;
    while (*last != nullptr) last = &(*last)->next_;
    *last = &model;
    if (!model.vacant_) floater_ = nullptr;
}

void DrivenBody::detach(ForceModel& model) {
    ForceModel** link = &models_;
    while (*link != &model) link = &(*link)->next_;
    *link = model.next_;
    floater_ = nullptr;
    if (model.works() && !body_.isAwake()) body_.activate();
}

void DrivenBody::stop(Phase phase) {
    releaseStepState();
    if (phase_ == phase) return;
    phase_ = phase;
    immersed_ = false;
    for (ForceModel* model = models_; model != nullptr; model = model->next_) model->reset();
}

void DrivenBody::fail(const char* error) {
    body_.release();
    if (phase_ != Phase::Invalid) models_->report(error);
    stop(Phase::Invalid);
}

bool DrivenBody::isReady(const Substep& substep) {
    if (!body_.isDynamic()) {
        stop(Phase::Idle);
        return false;
    }
    if (body_.isAwake()) {
        if (phase_ == Phase::Asleep && immersed_) body_.keepAwake();
        return true;
    }

    if (phase_ != Phase::Asleep) {
        phase_ = Phase::Asleep;
        noteMotion(immersed_);
        sleepState_.velocity = lastChange_ = {};
        watch_.restartAsleep(body_.rigidBody(), substep.index);
        restartRestWatch();
    }
    for (ForceModel* model = models_; model != nullptr; model = model->next_) {
        if (model->works() && model->shouldActivate(substep)) activateIn(substep);
    }
    return body_.isAwake();
}

void DrivenBody::begin(const Substep& substep, ImplicitStepBatch& batch) {
    findFloater();
    if (models_ == nullptr || !isReady(substep)) return;
    const btTransform& pose = body_.pose();
    if (!std::isfinite(pose.getOrigin().length2() + pose.getBasis()[0].length2() +
                       body_.linearVelocity().length2() + body_.angularVelocity().length2()) ||
        !(body_.inverseMass() > 0)) {
        fail(
            "the body's pose, velocity or mass is NaN, infinite or negative; it is left alone "
            "until that is mended");
        return;
    }

    if (immersed_) followSetters(substep.index);
    float size = 0;
    for (ForceModel* model = models_; model != nullptr; model = model->next_) {
        model->prepared_ = model->works();
        const float own = model->prepared_ ? model->prepare(substep) : 0.0F;
        model->evaluates_ = own > 0;
        size = max(size, own);
    }
    if (size == 0) {
        body_.applyPushes();
        releaseStepState();
        noteMotion(false);
        phase_ = Phase::Pushed;
        return;
    }

    if (phase_ != Phase::Awake && substep.gravityByFrame) body_.makeUpForMissedGravity();
    const bool arrived =
        phase_ == Phase::Idle || phase_ == Phase::Invalid || wasMoved(size, substep.duration);
    if (arrived) {
        immersed_ = false;
        restartRestWatch();
    }
    if (!immersed_) enterFluid();
    sleepState_.size = size;
    describe(batch.add(*this, pose, arrived), substep);
}

void DrivenBody::followSetters(std::uint32_t substeps) {
    if (!immersed_ || !body_.isAwake()) return;
    const btRigidBody& body = body_.rigidBody();
    VelocityWatch::SetParts set;
    if (phase_ != Phase::Asleep) {
        if (!watch_.sawSetter(body)) return;
        set = watch_.setParts(body);
    } else if (stepState_ && std::exchange(stepState_->coupling.solved, false)) {
        sleepState_.velocity = stepState_->coupling.solvedVelocity;  // It was struck in its sleep.
    } else {
        set = watch_.setPartsAfterSleep(body, substeps);
    }
    if (set.linear) sleepState_.velocity.linear = body_.velocity().linear;
    if (set.angular) sleepState_.velocity.angular = body_.velocity().angular;
    body_.updateInertiaTensor();
    ignoreSetters();
}

void DrivenBody::enterFluid() {
    body_.updateInertiaTensor();
    watch_ = VelocityWatch(body_.rigidBody());
    ignoreSetters();
}

bool DrivenBody::isInWater() const {
    for (ForceModel* model = models_; model != nullptr; model = model->next_) {
        if (model->evaluates_ && model->asFloater() != nullptr) return true;
    }
    return false;
}

RigidMass DrivenBody::ownMass() const {
    return {static_cast<float>(body_.mass()), toVec3(body_.inertia()),
            toMat3(body_.pose().getBasis())};
}

void DrivenBody::describe(MotionOf<float>& motion, const Substep& substep) {
    const RigidMass& own = stepState().own = ownMass();
    stepState_->coupling.solved = false;
    stepState_->damped = body_.dampedVelocity(substep.duration);
    // Additional damping would stop a floating body short of its draft, so the push undoes it.
    const Vec6 damped = body_.hasAdditionalDamping() && isInWater()
                            ? body_.ordinarilyDampedVelocity(substep.duration)
                            : stepState_->damped;
    motion.basis = own.basis;
    motion.mass = own.mass;
    motion.inertia = own.inertia;
    motion.factors = body_.factors();
    motion.gyroscopic = body_.isGyroscopic() && own.turnsFreely() ? 1.0F : 0.0F;
    if (!own.turnsFreely()) {
        const float immovable = 1e4F * own.mass * sleepState_.size * sleepState_.size;
        motion.inertia = unlessLocked(own.inertia, {immovable, immovable, immovable}, own.inertia);
        if (dot(own.inertia, own.inertia) == 0) motion.factors.angular = {};
    }
    motion.load = body_.load();
    if (gamesShare(body_.ownLoad(), body_.weight().linear, sleepState_.size) > 0) body_.keepAwake();

    // What changed the velocity since the last substep was an impulse on the body alone.
    Vec6& known = sleepState_.velocity;
    if (immersed_) {
        known = {unlessLocked(known.linear, damped.linear, motion.factors.linear),
                 unlessLocked(known.angular, damped.angular, motion.factors.angular)};
        if (!own.turnsFreely()) known = damped - own.allowed(damped - known);
    } else {
        known = damped;
    }
    motion.velocity = known;
    motion.impulse = own.momentumOf(damped - known);
}

void DrivenBody::evaluate(StepPoint& stepPoint) {
    for (ForceModel* model = models_; model != nullptr; model = model->next_) {
        if (model->evaluates_) model->evaluate(stepPoint);
    }
}

void DrivenBody::noteLimits(const LimitsOf<float>& limits) {
    stepState_->slack = min(limits.sink, limits.rise);
}

void DrivenBody::linearize(const LinearizedForce& linearized, const Vec6& freeVelocity,
                           const Substep& substep) {
    const auto h = static_cast<float>(substep.duration);
    StepState& state = *stepState_;
    state.coupling.fluidMass =
        linearized.addedMass + linearized.damping * h + linearized.stiffness * (0.5F * h * h);
    state.coupling.freeVelocity = state.damped + state.own.allowed(freeVelocity - state.damped);
}

void DrivenBody::steer(const Vec6& endVelocity, const Vec6& meanVelocity, bool singleStep,
                       const Substep& substep) {
    const auto timeStep = static_cast<float>(substep.duration);
    StepState& state = *stepState_;
    // Bullet squares what it is given, so a number need not be infinite to end as NaN there.
    constexpr float fastest = 1e12F;
    const Vec6& free = state.coupling.freeVelocity;
    if (!(dot(meanVelocity, meanVelocity) + dot(free, free) < fastest * fastest)) {
        fail(
            "the body's forces, inertia or speed are NaN or beyond all measure; it is left alone "
            "until that is mended");
        return;
    }
    const Vec6 target = state.damped + state.own.allowed(meanVelocity - state.damped);
    state.coupling.targetVelocity = target;
    state.lag = state.own.allowed(endVelocity - meanVelocity);
    body_.suspendGyroscopicTerm();
    body_.replaceLoad(state.own.momentumOf(target - state.damped) * (1 / timeStep));
    body_.applyPushes();
    ignoreSetters();

    lastChange_ = target - sleepState_.velocity;
    // A constrained body will not reach its target, so its rest is judged by its last velocity.
    constexpr float contactJitter = 2e-4F;  // m
    const StepTargetOf<float> aim{state.constrained ? sleepState_.velocity : target,
                                  state.damped,
                                  toVec3(substep.up),
                                  static_cast<float>(body_.gravity().length()),
                                  state.slack,
                                  state.constrained ? contactJitter : 0.0F};
    if (follow(aim, timeStep, sleepState_) > 0) body_.keepAwake();
    sleepState_.velocity = target;
    phase_ = Phase::Steered;
    // From here on such a body is like one in the fast lane.
    if (floater_ != nullptr && singleStep && !state.constrained) releaseStepState();
}

FluidCoupling& DrivenBody::couple(btScalar timeStep) {
    const bool linearized = stepState_ != nullptr;
    FluidCoupling& coupling = stepState().coupling;
    if (!linearized) stepState_->lag = {};
    if (!linearized || phase_ == Phase::Asleep) {
        // A free or sleeping body keeps only its added mass, which is by far the largest term.
        coupling.fluidMass = {};
        for (const ForceModel* model = models_; model != nullptr; model = model->next_) {
            if (model->works()) coupling.fluidMass += model->addedMass();
        }
        coupling.freeVelocity = coupling.targetVelocity = sleepState_.velocity;
    }
    stepState_->constrained = true;
    if (phase_ == Phase::Asleep) return coupling;

    // A contact callback may have set a velocity.
    const VelocityWatch::SetParts set = watch_.setParts(body_.rigidBody());
    if (!set.linear && !set.angular) return coupling;
    Vec6 shift = body_.velocity() + body_.changeFromForces(timeStep) - coupling.targetVelocity;
    if (!set.linear) shift.linear = {};
    if (!set.angular) shift.angular = {};
    coupling.freeVelocity += shift;
    coupling.targetVelocity += shift;
    sleepState_.velocity += shift;
    ignoreSetters();
    return coupling;
}

void DrivenBody::finish(const Substep& substep) {
    if (phase_ != Phase::Pushed && phase_ != Phase::Steered) return;
    body_.release();
    const bool steered = std::exchange(phase_, Phase::Awake) == Phase::Steered;
    const Vec6 unshared = steered && body_.isAwake() ? settle(substep) : Vec6{};
    for (ForceModel* model = models_; model != nullptr; model = model->next_) {
        if (model->prepared_ && model->works()) model->finish(substep);
    }
    if (!steered) return;
    lastChange_ += body_.velocity() - unshared - sleepState_.velocity;
    noteMotion(true);
    sleepState_.velocity -= unshared;
    if (!isConstrained()) releaseStepState();
}

/// Takes in what Bullet did to a steered body. Returns the change of velocity that neither the
/// fluid nor a contact or joint made. The next substep shares it with the fluid, like any impulse.
Vec6 DrivenBody::settle(const Substep& substep) {
    const bool wasSet = watch_.sawMoreSetterCalls(body_.rigidBody(), substep.solverSetterCalls);
    if (stepState_) {
        stepState_->constrained = std::exchange(stepState_->coupling.solved, false);
        const Vec6 change = stepState_->constrained
                                ? stepState_->coupling.solvedVelocity - sleepState_.velocity
                                : stepState_->lag;
        if (!isFinite(change)) return {};
        if (!stepState_->constrained && !wasSet) body_.changeVelocity(change);
        sleepState_.velocity += change;
        lastChange_ += change;
    }
    const Vec6 unshared = body_.velocity() - sleepState_.velocity;
    if (!wasTouched() || !isFinite(unshared)) return {};
    if (!wasSet) return unshared;
    adoptVelocity();
    return {};
}

void DrivenBody::draw(btIDebugDraw& drawer) const {
    for (const ForceModel* model = models_; model != nullptr; model = model->next_) {
        if (model->works() && model->valid()) model->draw(drawer);
    }
}

}  // namespace bt_fluid::detail
