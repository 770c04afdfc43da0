// This file has a FloodWater's substep: how the water flows and sloshes, and loads the body.

#include <algorithm>
#include <utility>

#include "bt_fluid/forces/buoyancy/buoyancy_resources.h"
#include "bt_fluid/forces/flooding/flood_water.h"
#include "bt_fluid/solver/driven_body.h"
#include "bt_fluid/solver/implicit_step_batch.h"

namespace bt_fluid::detail {
namespace {

/// The body may sleep if each head is below this share of the hull's size, and each flow is below
/// this share of its compartment per second.
constexpr double sleepThreshold = 1e-4;

}  // namespace

FloodWater::OutsideWater FloodWater::outsideWaterAt(const btVector3& point) const {
    if (const auto aboard = context()->buoyancy.interiors.find(asGuest(), point)) {
        const CarriedWater* carried = aboard->water;
        if (carried == nullptr || carried->depthAt(point) <= 0) return {};
        return {carried->depthAt(point), carried->waterBody().density(),
                toVec3(carried->velocityAt(point))};
    }
    const btVector3 place = driven().withoutWake(point, context()->substep.up);
    const Water* water = waterAt(context()->waters, place);
    if (water == nullptr) return {};
    Probes probes;
    probes.count = 1;
    probes.offset.set(0, {0, 0, 0});
    WaterBody::of(*water).probe(place, probes);
    return {probes.head[0], WaterBody::of(*water).density(), toVec3(probes.velocity.at(0))};
}

/// The pumps draw from under the middle of the hull.
FloodWater::OutsideWater FloodWater::waterAtIntake(const btVector3& up) const {
    const btTransform& pose = body().pose();
    const btVector3 center = pose(toVector(layout_->bounds.center()));
    const btVector3 half = toVector(layout_->bounds.high - layout_->bounds.low) / 2;
    const btScalar reach = (up * pose.getBasis()).absolute().dot(half);
    const WaterBody* water = waterNear(context()->waters, center, reach).waterBody;
    if (water == nullptr) return {};
    btVector3 velocity(0, 0, 0);
    water->velocitiesAt(&center, 1, &velocity);
    return {0, water->density(), toVec3(velocity)};
}

bool FloodWater::runPumps(const Substep& substep) {
    bool working = false;
    std::optional<OutsideWater> intake;
    for (std::size_t i = 0; i < contents_.size(); ++i) {
        Tank& tank = network_.tanks[i];
        const double wanted = tank.volume + contents_[i].pumpRate * substep.duration;
        const double volume = std::min(std::max(wanted, contents_[i].displaced), tank.capacity);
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

double FloodWater::depthIn(std::size_t compartment, const Point& point) const {
    const CompartmentWater& water = contents_[compartment];
    const Tank& tank = network_.tanks[compartment];
    const double pumped = (tank.volume - water.occupied()) / tank.area;
    return water.level + pumped - dot(water.up, point);
}

void FloodWater::addOrifice(Orifice orifice, const Point& position, double effectiveArea,
                            const OutsideWater& outside, const Substep& substep) {
    orifice.conductance =
        effectiveArea * std::sqrt(2.0 * body().gravity().length()) * substep.duration;
    if (orifice.conductance == 0) return;
    orifice.nearDepth = depthIn(orifice.near, position);
    orifice.farDepth =
        orifice.far != Orifice::outside ? depthIn(orifice.far, position) : outside.head;
    orifice.outsideDensity = outside.density;
    orifice.outsideVelocity = outside.velocity;
    Tank& tank = network_.tanks[orifice.near];
    if (tank.volume == 0 && outside.density > 0) tank.density = outside.density;
    network_.orifices.push_back(orifice);
}

void FloodWater::collectHoles(const Substep& substep) {
    for (std::size_t i = 0; i < holes_->size(); ++i) {
        const Hole& hole = (*holes_)[i];
        if (hole.area == 0) continue;
        addOrifice({i, *hole.compartment, hole.neighbor.value_or(Orifice::outside)},
                   toPoint(hole.position), hole.dischargeCoefficient * hole.area,
                   hole.neighbor ? OutsideWater{} : outsideWaterAt(body().pose()(hole.position)),
                   substep);
    }
}

bool FloodWater::solveFlow(const Substep& substep) {
    inflowMass_ = 0;
    inflowMomentum_ = {};
    for (std::size_t i = 0; i < contents_.size(); ++i) {
        const CompartmentWater& water = contents_[i];
        const double capacity = layout_->spaces[i].capacity();
        network_.tanks[i] = {std::min(water.occupied(), capacity), capacity, water.area,
                             water.density, water.surcharge};
    }
    bool flowing = runPumps(substep);
    network_.orifices.clear();
    collectHoles(substep);
    for (std::size_t i = 0; i < contents_.size(); ++i) collectWeirs(i, substep);
    if (network_.orifices.empty()) return flowing;

    network_.run();
    for (std::size_t i = 0; i < contents_.size(); ++i)
        network_.tanks[i].volume = std::max(network_.tanks[i].volume, pockets_[i].leastVolume);
    for (const Orifice& orifice : network_.orifices) {
        const double amount = std::abs(orifice.moved);
        const double capacity = layout_->spaces[orifice.near].capacity();
        const double gained =
            network_.tanks[orifice.near].volume - contents_[orifice.near].occupied();
        // Water may pass in and out over a rim for ever, so only what stays counts there.
        const bool isWeir = orifice.hole == Orifice::weir;
        flowing =
            flowing ||
            (!isWeir && amount > 0 &&
             std::abs(orifice.head) > sleepThreshold * layout_->bounds.diagonal()) ||
            (isWeir ? std::abs(gained) : amount) > sleepThreshold * capacity * substep.duration;
        if (orifice.far != Orifice::outside || orifice.moved <= 0) continue;
        const auto mass =
            static_cast<float>(amount * apparentDensity_.value_or(orifice.outsideDensity));
        inflowMass_ += mass;
        inflowMomentum_ += orifice.outsideVelocity * mass;
    }
    return flowing;
}

void FloodWater::followMotion(const Substep& substep) {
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

void FloodWater::levelIfDry(std::size_t compartment) {
    CompartmentWater& water = contents_[compartment];
    if (water.volume == 0 && !(water.up == normalized(water.apparentUp)))
        levelSurface(layout_->spaces[compartment], water);
}

/// A body that enters a full compartment pushes water over the rim, if there is one.
void FloodWater::admitDisplaced() {
    for (std::size_t i = 0; i < contents_.size(); ++i) {
        CompartmentWater& water = contents_[i];
        const CompartmentSpace& space = layout_->spaces[i];
        const bool overflows = rim_ != Rim::Nothing && !space.rim.empty();
        const double room = space.capacity() - (overflows ? 0 : water.volume);
        const double displaced = water.volume > 0 ? std::min(water.nextDisplaced, room) : 0;
        if (displaced == water.displaced) continue;
        const double before = water.occupied();
        water.displaced = displaced;
        water.volume = std::min(water.volume, space.capacity() - displaced);
        water.level += (water.occupied() - before) / water.area;
    }
}

void FloodWater::drawFromCarrier() const {
    double drawn = 0;
    for (const Orifice& orifice : network_.orifices) {
        if (orifice.far == Orifice::outside) drawn += orifice.moved;
    }
    if (drawn == 0) return;
    const btVector3 center = body().pose()(toVector(layout_->bounds.center()));
    const auto aboard = context()->buoyancy.interiors.find(asGuest(), center);
    if (aboard && aboard->water != nullptr) aboard->water->addDrawn(drawn);
}

float FloodWater::prepare(const Substep& substep) {
    followMotion(substep);
    admitDisplaced();
    for (const Hole& hole : *holes_) {
        for (const std::optional<std::size_t>& side : {hole.compartment, hole.neighbor}) {
            if (side && hole.area > 0) levelIfDry(*side);
        }
    }
    if (solveFlow(substep)) body().keepAwake();
    drawFromCarrier();

    std::fill(holeFlows_.begin(), holeFlows_.end(), btScalar(0));
    for (const Orifice& orifice : network_.orifices) {
        if (orifice.hole != Orifice::weir)
            holeFlows_[orifice.hole] = btScalar(orifice.moved / substep.duration);
    }
    floodMass_ = {};
    guestImpulse_ = {};
    for (std::size_t i = 0; i < contents_.size(); ++i) {
        CompartmentWater& water = contents_[i];
        const CompartmentSpace& space = layout_->spaces[i];
        const Tank& tank = network_.tanks[i];
        const double gained = tank.volume - water.occupied();
        inflows_[i] = btScalar(gained / substep.duration);
        water.surcharge = std::max(tank.rise - (tank.capacity - water.occupied()) / tank.area, 0.0);
        const double air = std::max(space.capacity() - tank.volume, 0.0) * pockets_[i].pressure;
        // The air is only ever lost while it is trapped, and then only through the rim.
        if (!pockets_[i].trapped) water.air = air;
        if (pockets_[i].trapped && pockets_[i].vents) water.air = std::min(water.air, air);
        if (tank.volume == 0 && gained == 0) continue;
        water.volume = std::max(tank.volume - water.displaced, 0.0);
        if (water.volume == 0) water.displaced = 0;
        water.density = tank.density;
        water.level += gained / tank.area;
        levelSurface(space, water);
        floodMass_.add(space, water, apparentDensity_.value_or(water.density));
        const Vec3 arm = toVec3(body().pose().getBasis() * toVector(water.center));
        guestImpulse_ += actingAt(arm, water.guestImpulse);
    }
    return floodMass_.empty() ? 0 : static_cast<float>(layout_->bounds.diagonal());
}

void FloodWater::evaluate(StepPoint& stepPoint) {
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
        linearized.impulse =
            actingAt(arm, (inflowMomentum_ - own * inflowMass_) * share) + guestImpulse_;
    }
    stepPoint.requireStepRate(stepRate);
    stepPoint.add(linearized);
}

Sym6 FloodWater::addedMass() const {
    FloodMass aboard;
    for (std::size_t i = 0; i < contents_.size(); ++i) {
        const CompartmentWater& water = contents_[i];
        if (water.volume > 0)
            aboard.add(layout_->spaces[i], water, apparentDensity_.value_or(water.density));
    }
    if (aboard.empty()) return {};
    return aboard.linearized(toMat3(body().pose().getBasis()), {}, {}, 0).addedMass;
}

}  // namespace bt_fluid::detail
