#include "bt_fluid/step/driven_body.h"

#include <cmath>
#include <utility>

#include "bt_fluid/water/buoyancy_model.h"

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
    forgetLoad();
    for (Model* model = models_; model != nullptr; model = model->next_) {
        model->reset();
        model->simulation_ = nullptr;
    }
}

void DrivenBody::release() {
    body_.release();
    if (harness_) body_.takeBack(harness_->own);
}

Harness& DrivenBody::harness() {
    if (!harness_) {
        harness_ = harnesses_.take();
        harness_->constraints.clear();
    }
    return *harness_;
}

void DrivenBody::expectBlow(const Vec3& impulse, float timeStep) {
    harness().constraints.expectBlow(impulse, timeStep);
}

void DrivenBody::abandon() {
    release();
    if (std::exchange(immersed_, false)) body_.wake();
    phase_ = Phase::Idle;
}

void DrivenBody::findFloater() {
    const Model* other = models_ != nullptr ? models_->next_ : nullptr;
    while (other != nullptr && other->vacant_) other = other->next_;
    floater_ =
        models_ != nullptr && models_->works() && other == nullptr ? models_->asFloater() : nullptr;
}

void DrivenBody::attach(Model& model) {
    model.driven_ = this;
    model.body_ = &body_;
    Model** last = &models_;
    while (*last != nullptr) last = &(*last)->next_;
    *last = &model;
    if (!model.vacant_) floater_ = nullptr;
}

void DrivenBody::detach(Model& model) {
    Model** link = &models_;
    while (*link != &model) link = &(*link)->next_;
    *link = model.next_;
    floater_ = nullptr;
    if (model.works() && !body_.isAwake()) body_.wake();
}

void DrivenBody::stop(Phase phase) {
    forgetLoad();
    if (phase_ == phase) return;
    phase_ = phase;
    immersed_ = false;
    for (Model* model = models_; model != nullptr; model = model->next_) model->reset();
}

void DrivenBody::fail(const char* fault) {
    release();
    if (phase_ != Phase::Faulty) models_->report(fault);
    stop(Phase::Faulty);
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
        track_.velocity = lastChange_ = {};
        restartRestWatch();
    }
    for (Model* model = models_; model != nullptr; model = model->next_) {
        if (model->works() && model->disturbs(substep)) wakeIn(substep);
    }
    return body_.isAwake();
}

void DrivenBody::begin(const Substep& substep, StrideBatch& batch) {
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

    float size = 0;
    for (Model* model = models_; model != nullptr; model = model->next_) {
        model->prepared_ = model->works();
        const float own = model->prepared_ ? model->prepare(substep) : 0.0F;
        model->responding_ = own > 0;
        size = greater(size, own);
    }
    if (size == 0) {
        body_.applyPushes();
        forgetLoad();
        noteMotion(false);
        phase_ = Phase::Pushed;
        return;
    }

    if (phase_ != Phase::Awake && substep.gravityByFrame) body_.makeUpForMissedGravity();
    const bool arrived =
        phase_ == Phase::Idle || phase_ == Phase::Faulty || wasMoved(size, substep.duration);
    if (arrived) {
        // The constraints' load is kept, since in an origin shift the cargo comes along.
        immersed_ = false;
        restartRestWatch();
    }
    track_.size = size;
    describe(batch.add(*this, pose, arrived), substep);
}

SolverMass DrivenBody::ownMass() const {
    return {static_cast<float>(body_.mass()), toVec3(body_.inertia()),
            toMat3(body_.pose().getBasis())};
}

void DrivenBody::describe(MotionOf<float>& motion, const Substep& substep) {
    const SolverMass& own = harness().shown = ownMass();
    const Vec6& damped = harness_->damped = body_.dampedVelocity(substep.duration);
    motion.basis = own.basis;
    motion.mass = own.mass;
    motion.inertia = own.inertia;
    motion.factors = body_.factors();
    motion.gyroscopic = body_.isGyroscopic() && own.turnsFreely() ? 1.0F : 0.0F;
    if (!own.turnsFreely()) {
        const float immovable = 1e4F * own.mass * track_.size * track_.size;
        motion.inertia = unlessLocked(own.inertia, {immovable, immovable, immovable}, own.inertia);
        if (dot(own.inertia, own.inertia) == 0) motion.factors.angular = {};
    }
    motion.load = body_.load() + harness_->constraints.estimate();
    if (gamesShare(body_.ownLoad(), body_.weight().linear, track_.size) > 0) body_.keepAwake();

    // What changed the velocity since the last substep was an impulse on the body alone.
    Vec6& known = track_.velocity;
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

void DrivenBody::respond(Trial& trial) {
    for (Model* model = models_; model != nullptr; model = model->next_) {
        if (model->responding_) model->respond(trial);
    }
}

void DrivenBody::noteFirstStride(const Stride& stride) {
    harness_->constraints.setMobility(stride.outcome.mobility);
    harness_->slack = lesser(stride.response.limits.sink, stride.response.limits.rise);
}

void DrivenBody::steer(const MotionOf<float>& atEnd, const Vec6& meanVelocity,
                       const Substep& substep) {
    const auto timeStep = static_cast<float>(substep.duration);
    auto& [constraints, shown, own, damped, lag, slack] = *harness_;
    // Bullet squares what it is given, so a number need not be infinite to end as NaN there.
    constexpr float fastest = 1e12F;
    const Vec6 foreseen = shown.velocityOf(constraints.estimate() * timeStep);
    if (!(dot(meanVelocity, meanVelocity) + dot(foreseen, foreseen) < fastest * fastest)) {
        fail(
            "the body's forces, inertia or speed are NaN or beyond all measure; it is left alone "
            "until that is mended");
        return;
    }
    const auto gravity = static_cast<float>(body_.gravity().length());
    if (constraints.isActive() || constraints.expectsBlow()) {
        shown = constraints.massToLend(shown, gravity);
        own = body_.lend(shown.mass, toBullet(shown.inertia));
    }
    const Vec6 expected = damped + shown.allowed(meanVelocity - damped);
    lag = shown.allowed(atEnd.velocity - meanVelocity);
    const Vec6 unconstrained = expected - shown.velocityOf(constraints.estimate() * timeStep);
    if (constraints.isActive()) {
        // Bullet's friction does not see a torque, so cargo would creep across a heeled deck.
        body_.changeVelocity({{}, unconstrained.angular - damped.angular});
        damped = body_.dampedVelocity(timeStep);
    }
    body_.suspendGyroscopicTerm();
    body_.replaceLoad(shown.momentumOf(unconstrained - damped) * (1 / timeStep));
    body_.applyPushes();

    lastChange_ = expected - track_.velocity;
    const float jitter = constraints.isActive() ? 2e-4F : 0.0F;
    if (follow({expected, damped, toVec3(substep.up), gravity, slack, jitter}, timeStep, track_) >
        0)
        body_.keepAwake();
    phase_ = Phase::Steered;
    // From here on such a body is like one in the fast lane.
    if (floater_ != nullptr && own.mass == 0 && dot(lag, lag) == 0 && shown.turnsFreely() &&
        !body_.hasFactors()) {
        forgetLoad();
    }
}

void DrivenBody::finish(const Substep& substep) {
    if (phase_ != Phase::Pushed && phase_ != Phase::Steered) return;
    release();
    const bool steered = std::exchange(phase_, Phase::Awake) == Phase::Steered;
    if (steered && body_.isAwake()) settle(substep);
    for (Model* model = models_; model != nullptr; model = model->next_) {
        if (model->prepared_ && model->works()) model->finish(substep);
    }
    if (!steered) return;
    lastChange_ += body_.velocity() - track_.velocity;
    noteMotion(true);
    if (!isLoaded()) forgetLoad();
}

/// Takes in what Bullet did to a steered body.
void DrivenBody::settle(const Substep& substep) {
    const Vec6 surprise = body_.velocity() - track_.velocity;
    if (!isFinite(surprise)) return;
    const auto timeStep = static_cast<float>(substep.duration);
    Vec6 change = harness_ ? harness_->lag : Vec6{};
    if (wasTouched() || isLoaded()) {
        if (!harness_) {
            const SolverMass& own = harness().shown = ownMass();
            harness_->constraints.setMobility(
                own.mobilityWith(floater_ != nullptr ? floater_->addedMass() : Sym6{}));
        }
        const auto weight =
            static_cast<float>(body_.mass() * btMax<btScalar>(body_.gravity().length(), 1));
        change +=
            harness_->constraints.share(surprise, harness_->shown, timeStep, weight) - surprise;
        harness_->constraints.followTurn(body_.velocity().angular * timeStep,
                                         harness_->shown.momentumOf(surprise) * (1 / timeStep));
        track_.drift += surprise * timeStep;
    }
    if (isFinite(change)) body_.changeVelocity(change);
}

void DrivenBody::draw(btIDebugDraw& drawer) const {
    for (const Model* model = models_; model != nullptr; model = model->next_) {
        if (model->works() && model->valid()) model->draw(drawer);
    }
}

}  // namespace bt_fluid::detail
