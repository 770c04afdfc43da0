#include "bt_fluid/world/chunk_step.h"

#include <hwy/cache_control.h>

#include <algorithm>
#include <cmath>

#include "bt_fluid/forces/buoyancy/buoyancy_model.h"
#include "bt_fluid/solver/driven_body.h"
#include "bt_fluid/world/simulation.h"

namespace bt_fluid::detail {
namespace {

/// Bullet's step sweeps the cache between our two passes, and each body is three blocks of memory
/// that lead to one another. So they are asked for this many bodies ahead.
constexpr std::size_t lookAhead = 4;

/// A DrivenBody's track, with the last change, the last position and the watch that follow it.
constexpr std::size_t trackedBytes =
    sizeof(SleepStateOf<float>) + sizeof(Vec6) + 3 * sizeof(btScalar) + sizeof(VelocityWatch);

/// Asks for the lines that hold `size` bytes.
template <std::size_t size, class First>
BT_FLUID_INLINE void prefetch(const First& first) {
    const auto* const bytes = reinterpret_cast<const char*>(&first);
    for (std::size_t line = 0; line < size; line += 64) hwy::Prefetch(bytes + line);
    if (size > alignof(First)) hwy::Prefetch(bytes + size - 1);
}

/// Its shape, flags and activation, which follow this member and have no getters by reference.
BT_FLUID_INLINE void prefetchFlags(const btCollisionObject& object) {
    const auto* const member = reinterpret_cast<const char*>(&object.getAnisotropicFriction());
    prefetch<56>(member[sizeof(btVector3) + 8]);
}

/// From its velocity to its flags, its angular factor, and the revision that precedes its inertia.
BT_FLUID_INLINE void prefetchMotion(const btRigidBody& body) {
    hwy::Prefetch(reinterpret_cast<const char*>(&body) + sizeof(btCollisionObject) - 32);
    prefetch<14 * sizeof(btVector3)>(body.getLinearVelocity());
    hwy::Prefetch(&body.getAngularFactor());
}

}  // namespace

BT_FLUID_INLINE void FastLane::prefetchAhead(const DrivenBody& driven) {
    if (driven.floater_ == nullptr) return;
    const BuoyancyModel& model = *driven.floater_;
    const btRigidBody& body = driven.body_.rigidBody();
    hwy::Prefetch(&model.config_);
    prefetchFlags(body);
    if (driven.phase_ == DrivenBody::Phase::Asleep) {
        hwy::Prefetch(&body.getLinearFactor());  // Beside its mass.
        return;
    }
    hwy::Prefetch(&model);
    hwy::Prefetch(&model.origin_);
    prefetch<sizeof(DensityLayer) + 16>(model.layers_[0].densityLayer);
    prefetch<trackedBytes>(driven.sleepState_);
    prefetch<sizeof(btTransform)>(body.getWorldTransform());
    prefetchMotion(body);
    if (driven.immersed_) prefetch<sizeof(HydroStateOf<float>)>(model.layers_[0].hydroState);
}

BT_FLUID_INLINE void FastLane::prefetchForFinish(const DrivenBody& driven) {
    const btRigidBody& body = driven.body_.rigidBody();
    prefetch<trackedBytes>(driven.sleepState_);
    hwy::Prefetch(&body.getWorldTransform().getOrigin());
    prefetchMotion(body);
}

FastLane::Weather FastLane::weatherOf(const Substep& substep, const Waters& waters) {
    const WaterBody* only = waters.size() == 1 ? &WaterBody::of(waters[0]) : nullptr;
    const bool plain = only != nullptr && only->valid() && !only->bounded() &&
                       !only->settings().dry && !only->settings().source;
    return {substep, waters.changes(), plain ? only : nullptr};
}

bool FastLane::isCurrent(const BuoyancyModel& model, const btCollisionShape* shape,
                         const Hull& hull) {
    if (std::find(checked_.begin(), checked_.end(), shape) == checked_.end()) {
        if (model.hull_.isStale()) return false;
        nextChecked_ = (nextChecked_ + 1) % checked_.size();
        checked_[nextChecked_] = shape;
    }
    latest_ = {shape, &hull, latest_.hull == &hull ? latest_.pending : nullptr};
    return true;
}

BT_FLUID_INLINE bool FastLane::isWellClear(const Body& body, const Hull& hull) const {
    const btVector3& up = weather_.substep.up;
    const btScalar timeStep = weather_.substep.duration;
    const btScalar gain = up.dot(toBullet(body.ownLoad().linear)) * body.inverseMass() * timeStep;
    const btScalar travel = (btFabs(gain) + btFabs(up.dot(body.linearVelocity()))) * timeStep;
    return up.dot(body.pose().getOrigin()) - hull.radius - travel > weather_.only->highest();
}

/// False where the game's own code would be called, a fault reported or something borrowed.
bool FastLane::survey(BuoyancyModel& model) const {
    const Body& body = model.body();
    const btScalar size = body.pose().getOrigin().length2() + body.linearVelocity().length2() +
                          body.angularVelocity().length2();
    return std::isfinite(size) && model.survey(weather_.substep, BuoyancyModel::Lane::Fast);
}

BT_FLUID_INLINE void FastLane::board(PendingBatch& pending, DrivenBody& driven,
                                     BuoyancyModel& model, const Hull& hull) {
    const Substep& substep = weather_.substep;
    const Body& body = driven.body_;
    const btRigidBody& rigid = body.rigidBody();
    WetLayer& layer = model.layers_[0];
    const DensityLayer& densityLayer = layer.densityLayer;
    const btTransform& pose = rigid.getWorldTransform();
    const btVector3& place = pose.getOrigin();

    BodyBatch& batch = pending.batch;
    const std::size_t lane = batch.count++;
    pending.bodies[lane] = &driven;
    batch.hulls[lane] = &hull;
    batch.hydroStates.set(lane, layer.hydroState);
    batch.sleepStates.set(lane, driven.sleepState_);
    BatchInputOf<float>& floater = batch.inputs[lane];
    copy(pose.getBasis()[0], floater.basis.x);
    copy(pose.getBasis()[1], floater.basis.y);
    copy(pose.getBasis()[2], floater.basis.z);
    copy(rigid.getLinearVelocity(), floater.damped.linear);
    copy(rigid.getAngularVelocity(), floater.damped.angular);
    copy(rigid.getTotalForce(), floater.load.linear);
    copy(rigid.getTotalTorque(), floater.load.angular);
    copy(rigid.getGravity(), floater.gravity);
    copy(rigid.getInvInertiaDiagLocal(), floater.inverseInertia);
    copy(densityLayer.current, floater.currentOrOffset);
    floater.inverseMass = static_cast<float>(rigid.getInvMass());
    floater.depth = static_cast<float>(densityLayer.level - substep.up.dot(place));
    floater.density = densityLayer.density;
    floater.viscosity = static_cast<float>(densityLayer.waterBody->settings().viscosity);
    floater.scales = trueScales;
    floater.gyroscopic = body.isGyroscopic() ? 1.0F : 0.0F;
    floater.tracked = 1;
    floater.arrived = 0;

    if (body.isDamped()) floater.damped = body.dampedVelocity(substep.duration);
    if (densityLayer.moving) floater.currentOrOffset = toVec3(place - batch.origin);
    if (model.config_) {
        floater.density *= model.densityScale(static_cast<float>(body.mass()));
        floater.scales = model.scales();
    }
    if (!driven.immersed_) {
        floater.tracked = 0;
        driven.enterFluid();
    } else if (driven.watch_.sawSetter(rigid)) {
        driven.followSetters(substep.index);
    }
    if (layer.joined) floater.scales.slamming = 0;
    if (driven.wasMoved(hull.diameter, substep.duration)) {
        floater.arrived = 1;
        floater.tracked = floater.scales.slamming = 0;
    }
}

BT_FLUID_INLINE bool FastLane::take(DrivenBody& driven) {
    using Phase = DrivenBody::Phase;
    if (driven.floater_ == nullptr) return false;
    BuoyancyModel& model = *driven.floater_;
    const Body& body = driven.body_;
    const btCollisionShape* shape = model.shapeOn(body);
    const Hull* hull = model.hull_.held(shape);
    if (hull == nullptr || !body.isDynamic()) return false;
    if (shape != latest_.shape && !isCurrent(model, shape, *hull)) return false;
    if (!body.isAwake()) {
        return driven.phase_ == Phase::Asleep && model.watersSleptIn_ == weather_.watersSeen &&
               model.sleep_.isQuiet(body.inverseMass());
    }
    if (driven.phase_ != Phase::Awake || driven.stepState_) return false;

    // In the only water there is, a body that was wet or is well clear need not look round.
    const bool known = weather_.only != nullptr && model.watersSeen_ == weather_.watersSeen &&
                       (model.layers_.empty() ? isWellClear(body, *hull) : model.watch_.isWet());
    if (!known && !survey(model)) return false;
    model.noteStart(body);
    if (model.layers_.empty()) {
        if (model.mayHaveEvent()) return false;
        driven.noteMotion(false);
        return true;
    }

    const DensityLayer& densityLayer = model.layers_[0].densityLayer;
    if (model.layers_.size() > 1 || densityLayer.density < 0 || body.hasFactors() ||
        body.hasAdditionalDamping()) {
        return false;
    }
    PendingBatch* pending = latest_.pending;
    if (pending == nullptr || densityLayer.moving) {
        pending =
            builder_.batchFor(model.hull_, densityLayer.moving ? densityLayer.waterBody : nullptr,
                              body.pose().getOrigin());
        latest_.pending = densityLayer.moving ? nullptr : pending;
    }
    if (pending == nullptr) return false;
    board(*pending, driven, model, *hull);
    if (pending->batch.count == BodyBatch::capacity) builder_.solve(*pending);
    return true;
}

void FastLane::begin(const std::unique_ptr<DrivenBody>* bodies, std::size_t count) {
    shift_.steered.count = shift_.left.count = 0;
    // Sleepers go by more quickly, so their memory needs a longer start.
    const bool asleep = bodies[0]->phase_ == DrivenBody::Phase::Asleep;
    const std::size_t ahead = asleep ? 4 * lookAhead : lookAhead;
    for (std::size_t i = 0; i < count; ++i) {
        if (i + 2 * ahead < count) prefetch<32>(bodies[i + 2 * ahead]->floater_);
        if (i + ahead < count) prefetchAhead(*bodies[i + ahead]);
        if (!take(*bodies[i])) shift_.left.add(*bodies[i]);
    }
    builder_.solveAll();
}

void FastLane::finish(BodyChunk& shift) {
    using Phase = DrivenBody::Phase;
    const BodyChunk::List& steered = shift.steered;
    const std::size_t count = steered.count;
    for (std::size_t i = 0; i < count; ++i) {
        // There is less to do for each body here, so the memory needs a longer start.
        if (i + 4 * lookAhead < count) prefetch<32>(steered.bodies[i + 4 * lookAhead]->floater_);
        if (i + 2 * lookAhead < count) prefetchForFinish(*steered.bodies[i + 2 * lookAhead]);
        DrivenBody& driven = *steered.bodies[i];
        if (driven.phase_ != Phase::Steered) continue;
        // The game may have changed the body's actions, and there is one queue and one stock.
        if (driven.floater_ == nullptr || driven.mayHaveEvent_ || driven.stepState_ ||
            driven.wasTouched()) {
            shift.left.add(driven);
            continue;
        }
        driven.noteMotion(true);
        driven.body_.release();
        driven.phase_ = Phase::Awake;
    }
}

}  // namespace bt_fluid::detail
