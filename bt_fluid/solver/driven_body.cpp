#include "bt_fluid/solver/driven_body.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>
#include <utility>

#include "bt_fluid/bullet/island_signatures.h"
#include "bt_fluid/bullet/mobility.h"
#include "bt_fluid/core/archive.h"

namespace bt_fluid::detail {
namespace {

/// Returns `free`, but with the elements of `locked` where the factor is 0.
Vec3 unlessLocked(const Vec3& free, const Vec3& locked, const Vec3& factors) {
    return {factors.x == 0 ? locked.x : free.x, factors.y == 0 ? locked.y : free.y,
            factors.z == 0 ? locked.z : free.z};
}

}  // namespace

DrivenBody::~DrivenBody() {
    abandon();
    for (ForceModel* model = models_; model != nullptr; model = model->next_) {
        model->reset();
        model->context_ = nullptr;
    }
}

StepState& DrivenBody::stepState() {
    if (!stepState_) {
        stepState_ = stepStates_.take();
        stepState_->coupling.solved = stepState_->constrained = stepState_->mustActivate = false;
        stepState_->lightlyConstrained = false;
        stepState_->islandSignature = IslandSignatures::unknown;
    }
    return *stepState_;
}

void DrivenBody::abandon() {
    body_.release();
    if (std::exchange(immersed_, false)) body_.activate();
    releaseStepState();
    phase_ = Phase::Idle;
}

void DrivenBody::findBatchedModel() {
    if (models_ != nullptr) ++models_->context_->modelChanges;
    batchedModel_ = nullptr;
    if (models_ == nullptr || !models_->works()) return;
    const ForceModel* other = models_->next_;
    while (other != nullptr && other->empty_) other = other->next_;
    if (other == nullptr && models_->batching_ == ForceModel::Batching::Yes)
        batchedModel_ = models_;
}

void DrivenBody::attach(ForceModel& model) {
    model.driven_ = this;
    model.body_ = &body_;
    ForceModel** last = &models_;
    while (*last != nullptr) last = &(*last)->next_;
    *last = &model;
    findBatchedModel();
}

void DrivenBody::detach(ForceModel& model) {
    ForceModel** link = &models_;
    while (*link != &model) link = &(*link)->next_;
    *link = model.next_;
    ++model.context_->modelChanges;
    findBatchedModel();
    if (model.works() && !body_.isAwake()) body_.activate();
}

void DrivenBody::stop(Phase phase) {
    releaseStepState();
    if (phase_ == phase) return;
    phase_ = phase;
    immersed_ = false;
    for (ForceModel* model = models_; model != nullptr; model = model->next_) model->reset();
}

DrivenBody::Gathered DrivenBody::gatherWithoutForces() {
    const btRigidBody& rigid = body_.rigidBody();
    const bool isKinematic = rigid.isKinematicObject() && rigid.isInWorld() &&
                             rigid.getActivationState() != DISABLE_SIMULATION &&
                             body_.hasValidMotion();
    // The models are reset when they stop observing, as they are when they stop acting.
    if (std::exchange(observed_, isKinematic) && !isKinematic) phase_ = Phase::Awake;
    stop(Phase::Idle);
    return isKinematic ? Gathered::Kinematic : Gathered::Nothing;
}

void DrivenBody::observe(const Substep& substep) {
    forEachModel<ForceModel>([&](ForceModel& model) { model.observe(substep); });
}

ForceModel* DrivenBody::waterModel() const {
    for (ForceModel* model = models_; model != nullptr; model = model->next_) {
        if (model->works() && model->batching_ == ForceModel::Batching::Yes) return model;
    }
    return nullptr;
}

FloodWater* DrivenBody::basinWater() const {
    for (ForceModel* model = models_; model != nullptr; model = model->next_) {
        if (model->works() && model->basinWater() != nullptr) return model->basinWater();
    }
    return nullptr;
}

void DrivenBody::shiftOrigin(const btVector3& origin) {
    copy(toBullet(lastPosition_) - origin, lastPosition_);
    for (ForceModel* model = models_; model != nullptr; model = model->next_)
        model->shiftOrigin(origin);
}

void DrivenBody::fail(const char* error) {
    body_.release();
    if (phase_ != Phase::Invalid)
        models_->report(error + std::string("; the body is skipped until it is valid again"));
    stop(Phase::Invalid);
}

void DrivenBody::fallAsleep(const Substep& substep) {
    phase_ = Phase::Asleep;
    noteMotion(immersed_);
    sleepState_.velocity = sleepState_.drift = lastChange_ = reaction_ = {};
    sleepState_.stillFor = 0;
    watch_.restartAsleep(body_.rigidBody(), substep.index);
}

void DrivenBody::followSetters(std::uint32_t substep, btScalar timeStep) {
    const btRigidBody& body = body_.rigidBody();
    VelocityWatch::SetParts set;
    if (phase_ != Phase::Asleep) {
        if (!watch_.sawSetter(body)) return;
        set = watch_.setParts(body);
    } else if (stepState_ && std::exchange(stepState_->coupling.solved, false)) {
        sleepState_.velocity = stepState_->coupling.solvedVelocity;  // It was struck in its sleep.
    } else {
        set = watch_.setPartsAfterSleep(body, substep);
    }
    sleepState_.velocity = setters_.follow(sleepState_.velocity, body_.velocity(), set, substep,
                                           static_cast<float>(timeStep));
    body_.updateInertiaTensor();
    ignoreSetters();
}

void DrivenBody::giveBackStepState() {
    stepStates_.giveBack(stepState_);
}

void DrivenBody::enterFluid() {
    body_.updateInertiaTensor();
    watch_ = VelocityWatch(body_.rigidBody());
    ignoreSetters();
}

bool DrivenBody::isInWater() const {
    for (ForceModel* model = models_; model != nullptr; model = model->next_) {
        if (model->works() && model->evaluates_ && model->batching_ == ForceModel::Batching::Yes)
            return true;
    }
    return false;
}

float DrivenBody::carriedMass() const {
    float sum = 0;
    for (const ForceModel* model = models_; model != nullptr; model = model->next_) {
        if (model->works()) sum += model->carriedMass();
    }
    return sum;
}

Sym6 DrivenBody::addedMassWithout(const ForceModel* except) const {
    Sym6 sum{};
    for (const ForceModel* model = models_; model != nullptr; model = model->next_) {
        if (model != except && model->works()) sum += model->addedMass();
    }
    return sum;
}

Vec6 DrivenBody::reaction(const ForceModel& own) const {
    return reaction_ + addedMassWithout(&own) * lastChange_;
}

void DrivenBody::describe(MotionOf<float>& motion, const Substep& substep) {
    const RigidMass& own = stepState().own = {
        static_cast<float>(body_.mass()), toVec3(body_.inertia()), toMat3(body_.pose().getBasis())};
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
    if (gameLoadExcess(body_.ownLoad(), body_.weight().linear, sleepState_.size) > 0)
        body_.keepAwake();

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
    forEachModel<ForceModel>([&](ForceModel& model) {
        if (model.evaluates_) model.evaluate(stepPoint);
    });
}

void DrivenBody::noteLimits(const LimitsOf<float>& limits) {
    stepState_->slack = min(limits.sink, limits.rise);
}

void DrivenBody::linearize(const LinearizedForce& linearized, const Vec6& freeVelocity,
                           const Substep& substep) {
    StepState& state = *stepState_;
    state.coupling.fluidMass = massInStep(linearized, static_cast<float>(substep.duration));
    state.coupling.freeVelocity = state.damped + state.own.allowed(freeVelocity - state.damped);
    state.fluidVelocity = state.coupling.freeVelocity;
    state.fluidShare = 1;
}

/// Bullet moves a constrained body at its final velocity. A light body that the water stops within
/// the substep would then hover above it. So such a body keeps its mean velocity instead, and meets
/// only as much of the fluid as gives the same momentum. It meets the rest in the next substep.
Vec6 DrivenBody::linearizeEntry(const LinearizedForce& linearized, const Vec6& endVelocity,
                                const Vec6& meanVelocity, const Substep& substep) {
    linearize(linearized, endVelocity, substep);
    StepState& state = *stepState_;
    FluidCoupling& coupling = state.coupling;
    const Vec3 up = toVec3(substep.up);
    const auto throughSurface = [&](const Vec6& v) {
        return Vec6{up * (dot(v.linear, up) - linearized.limits.surfaceRise),
                    v.angular - up * dot(v.angular, up)};
    };
    const Vec6 momentum = coupling.fluidMass * throughSurface(endVelocity);
    const auto shareFor = [&](const Vec6& velocity) {
        const Vec6 motion = throughSurface(velocity);
        const float whole = dot(motion, coupling.fluidMass * motion);
        return whole > tiny ? std::clamp(dot(motion, momentum) / whole, 0.0F, 1.0F) : 1.0F;
    };
    coupling.freeVelocity +=
        state.own.allowed(meanVelocity - endVelocity) * (1 - shareFor(meanVelocity));
    state.fluidShare = shareFor(coupling.freeVelocity);
    coupling.fluidMass = coupling.fluidMass * state.fluidShare;
    return coupling.freeVelocity;
}

void DrivenBody::commitVelocity(const Vec6& endVelocity, const Vec6& meanVelocity,
                                const Vec6& reaction, bool singleStep, const Substep& substep) {
    const auto timeStep = static_cast<float>(substep.duration);
    StepState& state = *stepState_;
    // Bullet squares what it is given, so a number need not be infinite to end as NaN there.
    constexpr float fastest = 1e12F;
    const Vec6& free = state.coupling.freeVelocity;
    if (!(dot(meanVelocity, meanVelocity) + dot(free, free) < fastest * fastest)) {
        return fail("the body's forces, inertia or speed are NaN or too large");
    }
    const Sym6& fluidMass = state.coupling.fluidMass;
    if (!(trace(fluidMass.linear) + trace(fluidMass.angular) <
          fastest * fastest * state.own.mass)) {
        return fail("the fluid's added mass or damping is NaN or too large");
    }
    const Vec6 target = state.damped + state.own.allowed(meanVelocity - state.damped);
    state.coupling.targetVelocity = target;
    state.lag = state.own.allowed(endVelocity - meanVelocity);
    StepResultOf<float> result{};
    result.push = state.own.momentumOf(target - state.damped) * (1 / timeStep) - body_.load();
    result.reaction = reaction;
    result.change = target - sleepState_.velocity;
    if (!isFinite(result.push)) return fail("the body's forces or mass are NaN or too large");

    // A constrained body will not reach its target, so its rest is judged by its last velocity.
    const float contactJitter = 2e-4F * substep.meter;
    const StepTargetOf<float> aim{state.constrained ? sleepState_.velocity : target,
                                  state.damped,
                                  toVec3(substep.up),
                                  static_cast<float>(body_.gravity().length()),
                                  state.slack,
                                  state.constrained ? contactJitter : 0.0F};
    sleepState_.height = roundedHeightOf(body_.pose().getOrigin(), substep.up);
    result.moving = updateSleepState(aim, timeStep, sleepState_);
    sleepState_.velocity = target;
    commit<ForceModel>(result, body_.factorsKind());
    ignoreSetters();
    // Such a body needs no more than one that was solved in a BodyBatch.
    if (batchedModel_ != nullptr && singleStep && !state.constrained) releaseStepState();
}

FluidCoupling& DrivenBody::couple(btScalar timeStep) {
    const bool linearized = stepState_ != nullptr;
    FluidCoupling& coupling = stepState().coupling;
    if (!linearized) stepState_->lag = {};
    if (!linearized || phase_ == Phase::Asleep) {
        // A free or sleeping body keeps only its added mass, which is by far the largest term.
        coupling.fluidMass = addedMassWithout(nullptr);
        coupling.freeVelocity = coupling.targetVelocity = sleepState_.velocity;
        stepState_->fluidVelocity = sleepState_.velocity;
        stepState_->fluidShare = 1;
    }
    stepState_->constrained = true;
    if (phase_ == Phase::Asleep) return coupling;

    // A contact callback may have set a velocity.
    const VelocityWatch::SetParts set = watch_.setParts(body_.rigidBody());
    constexpr auto notSet = VelocityWatch::Evidence::NotSet;
    if (set.linear == notSet && set.angular == notSet) return coupling;
    Vec6 shift = body_.velocity() + body_.changeFromForces(timeStep) - coupling.targetVelocity;
    if (set.linear == notSet) shift.linear = {};
    if (set.angular == notSet) shift.angular = {};
    coupling.freeVelocity += shift;
    coupling.targetVelocity += shift;
    stepState_->fluidVelocity += shift;
    sleepState_.velocity += shift;
    ignoreSetters();
    return coupling;
}

bool DrivenBody::shareSoftBodyImpulse(btScalar timeStep) {
    if (phase_ != Phase::Committed || !body_.isAwake()) return false;
    const bool solved = stepState_ && stepState_->coupling.solved;
    const Vec6 expected = solved ? stepState_->coupling.solvedVelocity : sleepState_.velocity;
    const Vec6 change = body_.velocity() - expected;
    if (!(speedOf(change, sleepState_.size) > 4 * sleepState_.rounding) || !isFinite(change))
        return false;

    ignoreSetters();
    FluidCoupling& coupling = solved ? stepState_->coupling : couple(timeStep);
    const Matrix6 fluidMass = toMatrix6(coupling.fluidMass);
    const Vec6 loss = toVec6(
        lossToFluid(mobilityFactorOf(body_.rigidBody(), fluidMass), fluidMass, toVector6(change)));
    body_.changeVelocity((solved ? Vec6{} : coupling.freeVelocity - expected) - loss);
    coupling.solvedVelocity = body_.velocity();
    coupling.solved = true;
    return true;
}

void DrivenBody::finishSlowly(const Substep& substep) {
    const bool committed = std::exchange(phase_, Phase::Awake) == Phase::Committed;
    const Vec6 unshared = committed && body_.isAwake() ? takeSolverResult(substep) : Vec6{};
    if (finishNeeded_ != ForceModel::Finish::NotNeeded) {
        // A callback may have added a model since the others were prepared.
        forEachModel<ForceModel>([&](ForceModel& model) {
            if (model.prepared_) model.finish(substep);
        });
    }
    if (!committed) return;
    lastChange_ += body_.velocity() - unshared - sleepState_.velocity;
    noteMotion(true);
    sleepState_.velocity -= unshared;
    if (batchedModel_ != nullptr && !isConstrained()) releaseStepState();
}

/// Returns the change of velocity that neither the fluid nor a contact or joint made. The next
/// substep shares it with the fluid, like any impulse.
Vec6 DrivenBody::takeSolverResult(const Substep& substep) {
    const bool wasSet = watch_.sawMoreSetterCalls(body_.rigidBody(), substep.solverSetterCalls);
    if (stepState_) {
        StepState& state = *stepState_;
        const FluidCoupling& coupling = state.coupling;
        state.constrained = std::exchange(state.coupling.solved, false);
        Vec6 change = state.lag;
        if (state.constrained) {
            const Vec6 byConstraints = coupling.solvedVelocity - coupling.freeVelocity;
            change = state.fluidVelocity + byConstraints * state.fluidShare - sleepState_.velocity;
            const auto mass = static_cast<float>(body_.mass());
            const auto weight =
                static_cast<float>(body_.gravity().length() * substep.duration) * mass;
            const Vec6 onFluid = coupling.fluidMass * byConstraints;
            if (isFinite(onFluid)) reaction_ -= onFluid;
            state.lightlyConstrained =
                length(onFluid.linear + byConstraints.linear * mass) < 2 * weight;
        }
        if (!isFinite(change)) return {};
        if (!state.constrained && !wasSet) body_.changeVelocity(change);
        sleepState_.velocity += change;
        lastChange_ += change;
    }
    const Vec6 unshared = body_.velocity() - sleepState_.velocity;
    if (!missedTarget() || !isFinite(unshared)) return {};
    if (!wasSet) return unshared;
    adoptVelocity();
    return {};
}

void DrivenBody::draw(btIDebugDraw& drawer) const {
    for (const ForceModel* model = models_; model != nullptr; model = model->next_) {
        if (model->works() && model->valid()) model->draw(drawer);
    }
}

void DrivenBody::serialize(Archive& archive, std::uint32_t nextSubstep) {
    if (archive.saving() && immersed_ && body_.isAwake()) {
        followSetters(nextSubstep, models_->context_->substep.duration);
    }
    // A restore cannot know of setters that were called before it, so the original forgets them
    // too.
    if (archive.saving() && isAsleep() && !body_.isAwake()) {
        watch_ = VelocityWatch(body_.rigidBody());
        watch_.restartAsleep(body_.rigidBody(), nextSubstep);
    }
    const Phase phase = archive.choice(phase_, Phase::Awake, "a body's phase");
    archive.members(immersed_, sleepState_.size, AsDouble{lastPosition_.x},
                    AsDouble{lastPosition_.y}, AsDouble{lastPosition_.z}, sleepState_.velocity,
                    lastChange_, sleepState_.drift, sleepState_.stillFor);
    std::uint32_t signature = isConstrained() ? stepState_->islandSignature : 0;
    archive.copies(signature);
    const bool constrained = archive.flag(isConstrained());
    const bool lightlyConstrained = archive.flag(isLightlyConstrained());
    setters_.serialize(archive, nextSubstep);
    serializeModels(archive);
    if (archive.version() >= 2) archive.members(reaction_);
    if (!archive.loading()) return;

    if (archive.version() < 2) reaction_ = addedMassWithout(nullptr) * lastChange_ * -1.0F;
    phase_ = phase;
    observed_ = phase == Phase::Idle;
    releaseStepState();
    if (constrained) {
        stepState().constrained = true;
        stepState_->lightlyConstrained = lightlyConstrained;
        stepState_->islandSignature = signature;
    }
    enterFluid();
    if (isAsleep()) watch_.restartAsleep(body_.rigidBody(), nextSubstep);
    findBatchedModel();
}

void DrivenBody::serializeModels(Archive& archive) {
    std::size_t all = 0;
    std::size_t inUse = 0;
    for (const ForceModel* model = models_; model != nullptr; model = model->next_) {
        ++all;
        if (!model->empty_) ++inUse;
    }
    const std::size_t saved =
        archive.number(inUse, std::numeric_limits<int>::max(), "the number of actions on a body");
    // A migrated state may include the empty models.
    const bool includesEmpty = saved == all;
    if (saved != inUse && !includesEmpty) {
        archive.refuse("the number of actions and sets of fins on a body was " +
                       std::to_string(saved) + " and is now " + std::to_string(inUse) +
                       "; make the scene as it was first");
    }
    for (ForceModel* model = models_; model != nullptr; model = model->next_) {
        if (model->empty_ && !includesEmpty) {
            if (archive.loading()) model->restoreEmpty();
            continue;
        }
        if (!archive.match(model->stateName(), "an action")) return;
        archive.record(model->stateName(), model->stateVersion(), [&] {
            if (!archive.match(model->hasSettings_ ? 1 : 0, "whether an action has good settings"))
                return;
            archive.members(model->enabled_);
            if (model->hasSettings_) model->serialize(archive);
        });
    }
}

}  // namespace bt_fluid::detail
