#include "bt_fluid/forces/buoyancy/batch_builder.h"

#include "bt_fluid/solver/driven_body.h"
#include "bt_fluid/forces/buoyancy/buoyancy_model.h"

namespace bt_fluid::detail {
namespace {

using Hulls = Flotilla::Hulls;

/// Fewer bodies of one hull are not worth a flotilla of their own.
constexpr std::size_t fewestToShare = 6;
/// A flotilla reads moving water at float offsets from one of its bodies, m.
constexpr btScalar widestSpread = 1024;
constexpr btScalar highestSpread = 64;

}  // namespace

Berth* Berths::berthFor(const SharedHull& shared, const Liquid* moving, const btVector3& place) {
    const Hull& hull = *shared.get();
    if (!hull.tree.empty()) return moving == nullptr ? &various_ : nullptr;
    for (std::size_t i = 0; i < sameCount; ++i) {
        if (sameHulls_[i] != &hull || same_[i].flotilla.liquid != moving) continue;
        if (moving == nullptr) return &same_[i];
        const btVector3 offset = place - same_[i].flotilla.origin;
        if (offset.length2() < widestSpread * widestSpread &&
            btFabs(offset.dot(substep_.up)) < highestSpread) {
            return &same_[i];
        }
    }

    const HullGrid* grid = moving != nullptr ? shared.heldGrid(moving->spacing()) : nullptr;
    if (moving != nullptr && (grid == nullptr || grid->nodeCount > HullGrid::mostNodesPerLane)) {
        return nullptr;
    }
    lastSame_ = (lastSame_ + 1) % sameCount;
    Berth& berth = same_[lastSame_];
    vacate(berth);
    berth.flotilla.kinship = Hulls::Same;
    berth.flotilla.hull = sameHulls_[lastSame_] = &hull;
    berth.flotilla.liquid = moving;
    berth.flotilla.grid = grid;
    berth.flotilla.origin = place;
    return &berth;
}

Berth& Berths::mixedBerthFor(const Hull& hull) {
    if (!hull.isBall() && (hull.half.empty() || hull.ballCount > 0)) return various_;
    for (Berth& berth : alike_) {
        if (berth.flotilla.hull != nullptr && berth.flotilla.hull->isAlike(hull)) return berth;
    }
    lastAlike_ = (lastAlike_ + 1) % alikeCount;
    Berth& berth = alike_[lastAlike_];
    launch(berth);
    berth.flotilla.kinship = Hulls::Alike;
    berth.flotilla.hull = &hull;
    return berth;
}

void Berths::vacate(Berth& berth) {
    Flotilla& few = berth.flotilla;
    if (few.count >= fewestToShare) launch(berth);
    for (std::size_t lane = 0; lane < few.count; ++lane) {
        if (few.liquid != nullptr) {
            shift_.left.add(*berth.bodies[lane]);
            continue;
        }
        Berth& mixed = mixedBerthFor(*few.hull);
        mixed.bodies[mixed.flotilla.count] = berth.bodies[lane];
        mixed.flotilla.copyLane(few, lane, mixed.flotilla.count);
        if (++mixed.flotilla.count == Flotilla::capacity) launch(mixed);
    }
    few.count = 0;
}

void Berths::launchAll() {
    for (Berth& berth : same_) vacate(berth);
    for (Berth& berth : alike_) launch(berth);
    launch(various_);
}

void Berths::launch(Berth& berth) {
    Flotilla& flotilla = berth.flotilla;
    const std::size_t count = flotilla.count;
    if (count == 0) return;
    steer(flotilla, toVec3(substep_.up), static_cast<float>(substep_.duration));
    flotilla.count = 0;

    for (std::size_t lane = 0; lane < count; ++lane) {
        DrivenBody& driven = *berth.bodies[lane];
        const SteeringOf<float>& steering = flotilla.steerings[lane];
        if (steering.holds == 0) {
            shift_.left.add(driven);
            continue;
        }
        BuoyancyModel& model = *driven.floater_;
        driven.body_.suspendGyroscopicTerm();
        driven.body_.applyOnly(steering.push);
        if (steering.restless > 0) driven.body_.keepAwake();
        driven.lastChange_ = steering.change;
        model.layers_[0].joined = false;
        model.prepared_ = true;
        driven.hasNews_ = model.hasNews();
        driven.phase_ = DrivenBody::Phase::Steered;
        shift_.steered.add(driven);
    }
}

}  // namespace bt_fluid::detail
