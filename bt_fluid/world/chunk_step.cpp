#include "bt_fluid/world/chunk_step.h"

#include <hwy/cache_control.h>

#include <algorithm>
#include <cmath>

#include "bt_fluid/solver/driven_body.h"
#include "bt_fluid/world/simulation.h"
#include "bt_fluid/forces/buoyancy/buoyancy_model.h"

namespace bt_fluid::detail {
namespace {

/// Bullet's step sweeps the cache between our two passes, and each body is three blocks of memory
/// that lead to one another. So they are asked for this many bodies ahead.
constexpr std::size_t lookAhead = 4;

/// A DrivenBody's track, with the last change, the last position and the watch that follow it.
constexpr std::size_t trackedBytes =
    sizeof(TrackOf<float>) + sizeof(Vec6) + 3 * sizeof(btScalar) + sizeof(VelocityWatch);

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
    hwy::Prefetch(&model.fittings_);
    prefetchFlags(body);
    if (driven.phase_ == DrivenBody::Phase::Asleep) {
        hwy::Prefetch(&body.getLinearFactor());  // Beside its mass.
        return;
    }
    hwy::Prefetch(&model);
    hwy::Prefetch(&model.origin_);
    prefetch<sizeof(Stratum) + 16>(model.layers_[0].stratum);
    prefetch<trackedBytes>(driven.track_);
    prefetch<sizeof(btTransform)>(body.getWorldTransform());
    prefetchMotion(body);
    if (driven.immersed_) prefetch<sizeof(SoakOf<float>)>(model.layers_[0].soak);
}

BT_FLUID_INLINE void FastLane::prefetchForFinish(const DrivenBody& driven) {
    const btRigidBody& body = driven.body_.rigidBody();
    prefetch<trackedBytes>(driven.track_);
    hwy::Prefetch(&body.getWorldTransform().getOrigin());
    prefetchMotion(body);
}

FastLane::Weather FastLane::weatherOf(const Substep& substep, const Waters& waters) {
    const Liquid* only = waters.size() == 1 ? &Liquid::of(waters[0]) : nullptr;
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
    latest_ = {shape, &hull, latest_.hull == &hull ? latest_.berth : nullptr};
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

BT_FLUID_INLINE void FastLane::board(Berth& berth, DrivenBody& driven, BuoyancyModel& model,
                                     const Hull& hull) {
    const Substep& substep = weather_.substep;
    const Body& body = driven.body_;
    const btRigidBody& rigid = body.rigidBody();
    WetLayer& layer = model.layers_[0];
    const Stratum& stratum = layer.stratum;
    const btTransform& pose = rigid.getWorldTransform();
    const btVector3& place = pose.getOrigin();

    Flotilla& flotilla = berth.flotilla;
    const std::size_t lane = flotilla.count++;
    berth.bodies[lane] = &driven;
    flotilla.hulls[lane] = &hull;
    flotilla.soaks.set(lane, layer.soak);
    flotilla.tracks.set(lane, driven.track_);
    FloaterOf<float>& floater = flotilla.floaters[lane];
    copy(pose.getBasis()[0], floater.basis.x);
    copy(pose.getBasis()[1], floater.basis.y);
    copy(pose.getBasis()[2], floater.basis.z);
    copy(rigid.getLinearVelocity(), floater.damped.linear);
    copy(rigid.getAngularVelocity(), floater.damped.angular);
    copy(rigid.getTotalForce(), floater.load.linear);
    copy(rigid.getTotalTorque(), floater.load.angular);
    copy(rigid.getGravity(), floater.gravity);
    copy(rigid.getInvInertiaDiagLocal(), floater.inverseInertia);
    copy(stratum.current, floater.currentOrOffset);
    floater.inverseMass = static_cast<float>(rigid.getInvMass());
    floater.depth = static_cast<float>(stratum.level - substep.up.dot(place));
    floater.density = stratum.density;
    floater.viscosity = static_cast<float>(stratum.liquid->settings().viscosity);
    floater.scales = trueScales;
    floater.gyroscopic = body.isGyroscopic() ? 1.0F : 0.0F;
    floater.tracked = 1;
    floater.arrived = 0;

    if (body.isDamped()) floater.damped = body.dampedVelocity(substep.duration);
    if (stratum.moving) floater.currentOrOffset = toVec3(place - flotilla.origin);
    if (model.fittings_) {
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
    if (driven.phase_ != Phase::Awake || driven.harness_) return false;

    // In the only water there is, a body that was wet or is well clear need not look round.
    const bool known = weather_.only != nullptr && model.watersSeen_ == weather_.watersSeen &&
                       (model.layers_.empty() ? isWellClear(body, *hull) : model.watch_.isWet());
    if (!known && !survey(model)) return false;
    model.noteStart(body);
    if (model.layers_.empty()) {
        if (model.hasNews()) return false;
        driven.noteMotion(false);
        return true;
    }

    const Stratum& stratum = model.layers_[0].stratum;
    if (model.layers_.size() > 1 || stratum.density < 0 || body.hasFactors() ||
        body.hasAdditionalDamping()) {
        return false;
    }
    Berth* berth = latest_.berth;
    if (berth == nullptr || stratum.moving) {
        berth = berths_.berthFor(model.hull_, stratum.moving ? stratum.liquid : nullptr,
                                 body.pose().getOrigin());
        latest_.berth = stratum.moving ? nullptr : berth;
    }
    if (berth == nullptr) return false;
    board(*berth, driven, model, *hull);
    if (berth->flotilla.count == Flotilla::capacity) berths_.launch(*berth);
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
    berths_.launchAll();
}

void FastLane::finish(Shift& shift) {
    using Phase = DrivenBody::Phase;
    const Shift::List& steered = shift.steered;
    const std::size_t count = steered.count;
    for (std::size_t i = 0; i < count; ++i) {
        // There is less to do for each body here, so the memory needs a longer start.
        if (i + 4 * lookAhead < count) prefetch<32>(steered.bodies[i + 4 * lookAhead]->floater_);
        if (i + 2 * lookAhead < count) prefetchForFinish(*steered.bodies[i + 2 * lookAhead]);
        DrivenBody& driven = *steered.bodies[i];
        if (driven.phase_ != Phase::Steered) continue;
        // The game may have changed the body's actions, and there is one queue and one stock.
        if (driven.floater_ == nullptr || driven.hasNews_ || driven.harness_ ||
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
