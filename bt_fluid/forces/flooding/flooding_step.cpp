// This file has a FloodingModel's substep: how the water flows and sloshes, and loads the body.

#include <algorithm>
#include <utility>

#include "bt_fluid/fields/water/water_query.h"
#include "bt_fluid/forces/flooding/flooding_model.h"
#include "bt_fluid/solver/implicit_step_batch.h"

namespace bt_fluid::detail {
namespace {

/// The body may sleep if each head is below this share of the hull's size, and each flow is below
/// this share of its compartment per second.
constexpr double sleepThreshold = 1e-4;

}  // namespace

FloodingModel::OutsideWater FloodingModel::outsideWaterAt(const btVector3& point) const {
    const Water* water = waterAt(context()->waters, point);
    if (water == nullptr) return {};
    Probes probes;
    probes.count = 1;
    probes.offset.set(0, {0, 0, 0});
    WaterBody::of(*water).probe(point, probes);
    return {probes.head[0], water->settings().density, toVec3(probes.velocity.at(0))};
}

/// The pumps draw from under the middle of the hull.
FloodingModel::OutsideWater FloodingModel::waterAtIntake(const btVector3& up) const {
    const btTransform& pose = body().pose();
    const btVector3 center = pose(toVector(layout_.bounds.center()));
    const btVector3 half = toVector(layout_.bounds.high - layout_.bounds.low) / 2;
    const btScalar reach = (up * pose.getBasis()).absolute().dot(half);
    const WaterBody* water = waterNear(context()->waters, center, reach).waterBody;
    if (water == nullptr) return {};
    btVector3 velocity(0, 0, 0);
    water->velocitiesAt(&center, 1, &velocity);
    return {0, water->settings().density, toVec3(velocity)};
}

bool FloodingModel::runPumps(const Substep& substep) {
    bool working = false;
    std::optional<OutsideWater> intake;
    for (std::size_t i = 0; i < contents_.size(); ++i) {
        Tank& tank = network_.tanks[i];
        const double wanted = tank.volume + contents_[i].pumpRate * substep.duration;
        const double volume = std::clamp(wanted, 0.0, tank.capacity);
        if (volume == tank.volume) continue;
        if (volume > tank.volume) {
            if (!intake) intake = waterAtIntake(substep.up);
            if (intake->density == 0) continue;
            const double taken = volume - tank.volume;
            tank.density += (intake->density - tank.density) * (taken / volume);
            inflowMass_ += static_cast<float>(taken * intake->density);
            inflowMomentum_ += intake->velocity * static_cast<float>(taken * intake->density);
        }
        tank.volume = volume;
        working = true;
    }
    return working;
}

void FloodingModel::collectOrifices(const Substep& substep) {
    const double speedPerRootHead = std::sqrt(2.0 * body().gravity().length());
    network_.orifices.clear();
    for (std::size_t i = 0; i < settings_.holes.size(); ++i) {
        const Hole& hole = settings_.holes[i];
        const auto depthIn = [&](std::size_t compartment) {
            const CompartmentWater& water = contents_[compartment];
            const Tank& tank = network_.tanks[compartment];
            const double pumped = (tank.volume - water.volume) / tank.area;
            return water.level + pumped - dot(water.up, toPoint(hole.position));
        };
        Orifice orifice{i, *hole.compartment};
        orifice.conductance =
            hole.dischargeCoefficient * hole.area * speedPerRootHead * substep.duration;
        if (orifice.conductance == 0) continue;
        orifice.nearDepth = depthIn(orifice.near);
        if (hole.neighbor) {
            orifice.far = *hole.neighbor;
            orifice.farDepth = depthIn(orifice.far);
        } else {
            const OutsideWater outsideWater = outsideWaterAt(body().pose()(hole.position));
            orifice.farDepth = outsideWater.head;
            orifice.outsideDensity = outsideWater.density;
            outsideVelocities_[i] = outsideWater.velocity;
            Tank& tank = network_.tanks[orifice.near];
            if (tank.volume == 0 && outsideWater.density > 0) tank.density = outsideWater.density;
        }
        network_.orifices.push_back(orifice);
    }
}

bool FloodingModel::solveFlow(const Substep& substep) {
    inflowMass_ = 0;
    inflowMomentum_ = {};
    for (std::size_t i = 0; i < contents_.size(); ++i) {
        const CompartmentWater& water = contents_[i];
        network_.tanks[i] = {water.volume, layout_.spaces[i].capacity(), water.area, water.density,
                             water.surcharge};
    }
    bool flowing = runPumps(substep);
    collectOrifices(substep);
    if (network_.orifices.empty()) return flowing;

    network_.run();
    for (const Orifice& orifice : network_.orifices) {
        const double amount = std::abs(orifice.moved);
        flowing =
            flowing ||
            (amount > 0 && std::abs(orifice.head) > sleepThreshold * layout_.bounds.diagonal()) ||
            amount > sleepThreshold * network_.tanks[orifice.near].capacity * substep.duration;
        if (orifice.far != Orifice::outside || orifice.moved <= 0) continue;
        const auto mass = static_cast<float>(amount * orifice.outsideDensity);
        inflowMass_ += mass;
        inflowMomentum_ += outsideVelocities_[orifice.hole] * mass;
    }
    return flowing;
}

void FloodingModel::followMotion(const Substep& substep) {
    const Mat3 basis = toMat3(body().pose().getBasis());
    const Vec6 velocity = body().velocity();
    const Vec3 up = toVec3(substep.up);
    const auto gravity = static_cast<float>(body().gravity().length());
    for (CompartmentWater& water : contents_) {
        const Vec6 change = velocity - std::exchange(water.lastVelocity, velocity);
        const bool wasMoving = std::exchange(water.moving, true);
        if (water.volume == 0) {
            water.apparentUp = widened(up * basis);
            continue;
        }
        Vec3 felt = up;
        if (wasMoving && gravity > 0) {
            const Vec3 arm = basis * narrowed(water.center);
            const Vec3 acceleration =
                (change.linear + cross(change.angular, arm)) * (1 / float(substep.duration)) +
                cross(velocity.angular, cross(velocity.angular, arm));
            // An impact ends before the water can respond, so the acceleration is limited. In free
            // fall a little gravity is kept, so that rounding does not decide which way is up.
            felt += acceleration * (0.98F / max(gravity, 0.5F * length(acceleration)));
        }
        slosh(water, widened(felt * basis), gravity, substep.duration);
    }
}

float FloodingModel::prepare(const Substep& substep) {
    followMotion(substep);
    // The floor of a dry compartment is located only if water could enter it.
    for (const Hole& hole : settings_.holes) {
        for (const std::optional<std::size_t>& side : {hole.compartment, hole.neighbor}) {
            if (!side || hole.area == 0) continue;
            CompartmentWater& water = contents_[*side];
            if (water.volume == 0 && !(water.up == normalized(water.apparentUp))) {
                levelSurface(layout_.spaces[*side], water);
            }
        }
    }
    if (solveFlow(substep)) body().keepAwake();

    std::fill(holeFlows_.begin(), holeFlows_.end(), btScalar(0));
    for (const Orifice& orifice : network_.orifices) {
        holeFlows_[orifice.hole] = btScalar(orifice.moved / substep.duration);
    }
    floodMass_ = {};
    for (std::size_t i = 0; i < contents_.size(); ++i) {
        CompartmentWater& water = contents_[i];
        const Tank& tank = network_.tanks[i];
        const double gained = tank.volume - water.volume;
        inflows_[i] = btScalar(gained / substep.duration);
        water.surcharge = std::max(tank.rise - (tank.capacity - water.volume) / tank.area, 0.0);
        if (tank.volume == 0 && gained == 0) continue;
        water.volume = tank.volume;
        water.density = tank.density;
        water.level += gained / tank.area;
        levelSurface(layout_.spaces[i], water);
        floodMass_.add(layout_.spaces[i], water);
    }
    return floodMass_.empty() ? 0 : static_cast<float>(layout_.bounds.diagonal());
}

void FloodingModel::evaluate(StepPoint& stepPoint) {
    const Vec6& velocity = stepPoint.velocity();
    // This limits the turn in one implicit step.
    const float stepRate = 4 * length(velocity.angular);
    const float timeLeft = static_cast<float>(stepPoint.substep().duration) - stepPoint.elapsed();
    LinearizedForce linearized =
        floodMass_.linearized(stepPoint.basis(), velocity.angular, toVec3(body().gravity()),
                              min(timeLeft, 1 / max(stepRate, tiny)));
    if (stepPoint.isFirst()) {
        // New water enters with the outside water's velocity, and must be accelerated to the
        // body's.
        const Vec3 arm = stepPoint.basis() * narrowed(floodMass_.center());
        const Vec3 own = velocity.linear + cross(velocity.angular, arm);
        const float share = min(floodMass_.mass() / max(inflowMass_, tiny), 1.0F);
        linearized.impulse = actingAt(arm, (inflowMomentum_ - own * inflowMass_) * share);
    }
    stepPoint.requireStepRate(stepRate);
    stepPoint.add(linearized);
}

Sym6 FloodingModel::addedMass() const {
    FloodMass aboard;
    for (std::size_t i = 0; i < contents_.size(); ++i) {
        if (contents_[i].volume > 0) aboard.add(layout_.spaces[i], contents_[i]);
    }
    if (aboard.empty()) return {};
    return aboard.linearized(toMat3(body().pose().getBasis()), {}, {}, 0).addedMass;
}

bool FloodingModel::shouldActivate(const Substep& substep) {
    return solveFlow(substep);
}

}  // namespace bt_fluid::detail
