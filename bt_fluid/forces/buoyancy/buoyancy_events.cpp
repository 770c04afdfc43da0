// This file has what a BuoyancyModel tells the game: its events and its waterline, and the
// read-outs of a kinematic body.

#include "bt_fluid/forces/buoyancy/buoyancy_model.h"
#include "bt_fluid/forces/buoyancy/buoyancy_resources.h"
#include "bt_fluid/solver/driven_body.h"

namespace bt_fluid::detail {

void BuoyancyModel::finish(const Substep& substep) {
    if (hull() == nullptr) return;
    if (isAboard_) loadCarrier(substep);
    noteEvents(substep);
    if (substep.hasWakes) makeWakes(substep, body().pose().getOrigin() - origin_);
}

void BuoyancyModel::noteEvents(const Substep& substep) {
    const bool strikes = !layers_.empty() && mayStrike(substep);
    const bool sprays = !layers_.empty() && maySpray(substep);
    if (!mayHaveEvent() && !strikes && !sprays && !isSlamming_) return;
    BuoyancyResources& resources = context()->buoyancy;
    const WetBody wet = wetBody();
    const bool wasWet = watch_.isWet();
    if (mayHaveEvent()) watch_.observe(wet, context()->waters, resources.events);

    const std::function<void(const WaterlineVisitor&)> sampleWaterline =
        [this](const WaterlineVisitor& visit) { forEachWaterline(Waterline::Sample, visit); };
    const StruckBody struck{wet,
                            substep,
                            context()->waters,
                            watch_.startVelocity(),
                            wasWet,
                            strikes,
                            layers_.entrained().slamImpulse.linear,
                            dynamicImpulse(substep),
                            sampleWaterline};
    splash_.observeSlam(struck, resources.splashes);
    if (sprays) {
        resources.splashes.countSearch();
        splash_.observeSpray(struck, resources.splashes);
    }
    isSlamming_ = splash_.isBusy();
}

void BuoyancyModel::observe(const Substep& substep) {
    followShape();
    if (hull() == nullptr) return reset();
    const btTransform& pose = body().pose();
    // A body that the game has put somewhere else meets the water without a slam.
    if (pose.getOrigin().distance(origin_) > 4 * hull()->diameter) {
        fresh_ = true;
        watersSeen_ = 0;
    }
    locate(substep);

    for (std::size_t i = 0; i < layers_.size(); ++i) {
        WetLayer& layer = layers_[i];
        ReadOut found{};
        LinearizedForce unused{};
        Immersion immersion{};
        immersion.hull = hull();
        immersion.flow = flowSourceOf(layer.densityLayer, pose, 0);
        immersion.entrained = &layer.hydroState.entrained;
        immersion.readOut = &found;
        immersion.linearized = &unused;
        ConditionsOf<float>& conditions = immersion.conditions;
        conditions.basis = toMat3(pose.getBasis());
        conditions.sign = 1;
        describe(layer, origin_, body().velocity(), 0, conditions);
        conditions.gravity = toVec3(context()->world.getGravity());
        conditions.bodyMass = conditions.density * volume_;
        detail::evaluate(&immersion, 1, *substep.scratch);
        layer.hydroState.readOut = {{},
                                    {},
                                    {},
                                    {},
                                    {},
                                    found.volume,
                                    found.volumeMoment,
                                    found.area,
                                    found.deepest,
                                    found.waterplane};
    }
    noteEvents(substep);
    if (substep.hasWakes) makeWakes(substep, body().linearVelocity() * substep.duration);
}

btVector3 BuoyancyModel::flowAt(const btVector3& point) const {
    btVector3 flow(0, 0, 0);
    if (const WaterBody* water = wetBody().waterBody) water->velocitiesAt(&point, 1, &flow);
    return flow;
}

void BuoyancyModel::forEachWaterline(Waterline detail, const WaterlineVisitor& visit) const {
    if (context() == nullptr || hull() == nullptr || layers_.empty()) return;
    constexpr std::size_t enoughFacets = 512;
    const bool isWhole = detail == Waterline::Whole;
    const std::size_t stride = isWhole ? 1 : hull()->facetCount / enoughFacets + 1;
    const btTransform& pose = body().pose();
    if (isAboard_) {
        const auto aboard = context()->buoyancy.interiors.findNow({&body(), volume_}, footing());
        if (!aboard || aboard->water == nullptr) return;
        const btVector3& up = aboard->water->up();
        const btScalar level = aboard->water->depthAt(pose.getOrigin()) + up.dot(pose.getOrigin());
        return forEachWaterlineSegment(*hull(), pose, {nullptr, up, level}, stride, visit);
    }
    const btVector3 up = context()->up();
    for (std::size_t i = 0; i < layers_.size(); ++i) {
        const DensityLayer& layer = layers_[i].densityLayer;
        if (!(layer.share > 0)) continue;
        if (!layer.moving) {
            forEachWaterlineSegment(*hull(), pose, {nullptr, up, layer.level}, stride, visit);
        } else if (const Water* water = context()->waters.withSerial(serialOf(layer))) {
            const WaterBody& moving = WaterBody::of(*water);
            for (const HullGrid::Cell& cell : hull_.grid(moving.spacing()).cells)
                forEachWaterlineSegment(cell.pieces, pose, {&moving, up, 0, isWhole ? 2 : 0},
                                        stride, visit);
        }
    }
}

}  // namespace bt_fluid::detail
