// A FloodingModel's substep: how its water flows and leans, and how it loads the body.

#include <algorithm>
#include <utility>

#include "bt_fluid/fields/water/water_query.h"
#include "bt_fluid/forces/flooding/flooding_model.h"
#include "bt_fluid/solver/implicit_step_batch.h"

namespace bt_fluid::detail {
namespace {

/// A head under this share of the hull's size, with a flow under this share of the compartment in a
/// second, lets the body sleep.
constexpr double trickle = 1e-4;

}  // namespace

FloodingModel::Sea FloodingModel::seaAt(const btVector3& point) const {
    const Water* water = waterAt(context()->waters, point);
    if (water == nullptr) return {};
    Probes probes;
    probes.count = 1;
    probes.offset.set(0, {0, 0, 0});
    WaterBody::of(*water).probe(point, 0, probes);
    return {probes.head[0], water->settings().density, toVec3(probes.velocity.at(0))};
}

/// The pumps draw from under the middle of the hull.
FloodingModel::Sea FloodingModel::seaAtIntake(const btVector3& up) const {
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
    std::optional<Sea> intake;
    for (std::size_t i = 0; i < contents_.size(); ++i) {
        Basin& basin = network_.basins[i];
        const double wanted = basin.volume + contents_[i].pumpRate * substep.duration;
        const double volume = std::clamp(wanted, 0.0, basin.capacity);
        if (volume == basin.volume) continue;
        if (volume > basin.volume) {
            if (!intake) intake = seaAtIntake(substep.up);
            if (intake->density == 0) continue;
            const double taken = volume - basin.volume;
            basin.density += (intake->density - basin.density) * (taken / volume);
            joinedMass_ += static_cast<float>(taken * intake->density);
            joinedMomentum_ += intake->velocity * static_cast<float>(taken * intake->density);
        }
        basin.volume = volume;
        working = true;
    }
    return working;
}

void FloodingModel::openChannels(const Substep& substep) {
    const double speedPerRootHead = std::sqrt(2.0 * body().gravity().length());
    network_.channels.clear();
    for (std::size_t i = 0; i < settings_.holes.size(); ++i) {
        const Hole& hole = settings_.holes[i];
        const auto depthIn = [&](std::size_t compartment) {
            const Contents& water = contents_[compartment];
            const Basin& basin = network_.basins[compartment];
            const double pumped = (basin.volume - water.volume) / basin.area;
            return water.level + pumped - dot(water.up, toPoint(hole.position));
        };
        Channel channel{i, *hole.compartment};
        channel.conductance =
            hole.dischargeCoefficient * hole.area * speedPerRootHead * substep.duration;
        if (channel.conductance == 0) continue;
        channel.nearDepth = depthIn(channel.near);
        if (hole.neighbor) {
            channel.far = *hole.neighbor;
            channel.farDepth = depthIn(channel.far);
        } else {
            const Sea sea = seaAt(body().pose()(hole.position));
            channel.farDepth = sea.head;
            channel.outsideDensity = sea.density;
            seaVelocities_[i] = sea.velocity;
            Basin& basin = network_.basins[channel.near];
            if (basin.volume == 0 && sea.density > 0) basin.density = sea.density;
        }
        network_.channels.push_back(channel);
    }
}

bool FloodingModel::flow(const Substep& substep) {
    joinedMass_ = 0;
    joinedMomentum_ = {};
    for (std::size_t i = 0; i < contents_.size(); ++i) {
        const Contents& water = contents_[i];
        network_.basins[i] = {water.volume, layout_.rooms[i].capacity(), water.area, water.density,
                              water.surcharge};
    }
    bool flowing = runPumps(substep);
    openChannels(substep);
    if (network_.channels.empty()) return flowing;

    network_.run();
    for (const Channel& channel : network_.channels) {
        const double amount = std::abs(channel.moved);
        flowing = flowing ||
                  (amount > 0 && std::abs(channel.head) > trickle * layout_.bounds.diagonal()) ||
                  amount > trickle * network_.basins[channel.near].capacity * substep.duration;
        if (channel.far != Channel::outside || channel.moved <= 0) continue;
        const auto mass = static_cast<float>(amount * channel.outsideDensity);
        joinedMass_ += mass;
        joinedMomentum_ += seaVelocities_[channel.hole] * mass;
    }
    return flowing;
}

void FloodingModel::followMotion(const Substep& substep) {
    const Mat3 basis = toMat3(body().pose().getBasis());
    const Vec6 velocity = body().velocity();
    const Vec3 up = toVec3(substep.up);
    const auto gravity = static_cast<float>(body().gravity().length());
    for (Contents& water : contents_) {
        const Vec6 change = velocity - std::exchange(water.lastVelocity, velocity);
        const bool wasMoving = std::exchange(water.moving, true);
        if (water.volume == 0) {
            water.lean = widened(up * basis);
            continue;
        }
        Vec3 felt = up;
        if (wasMoving && gravity > 0) {
            const Vec3 arm = basis * narrowed(water.center);
            const Vec3 acceleration =
                (change.linear + cross(change.angular, arm)) * (1 / float(substep.duration)) +
                cross(velocity.angular, cross(velocity.angular, arm));
            // A blow is over before water can answer it. In free fall a little gravity is left, so
            // that rounding does not pick the way up.
            felt += acceleration * (0.98F / max(gravity, 0.5F * length(acceleration)));
        }
        lean(water, widened(felt * basis), gravity, substep.duration);
    }
}

float FloodingModel::prepare(const Substep& substep) {
    followMotion(substep);
    // A dry room's floor is looked for only where water could come in.
    for (const Hole& hole : settings_.holes) {
        for (const std::optional<std::size_t>& side : {hole.compartment, hole.neighbor}) {
            if (!side || hole.area == 0) continue;
            Contents& water = contents_[*side];
            if (water.volume == 0 && !(water.up == normalized(water.lean))) {
                settle(layout_.rooms[*side], water);
            }
        }
    }
    if (flow(substep)) body().keepAwake();

    std::fill(holeFlows_.begin(), holeFlows_.end(), btScalar(0));
    for (const Channel& channel : network_.channels) {
        holeFlows_[channel.hole] = btScalar(channel.moved / substep.duration);
    }
    floodMass_ = {};
    for (std::size_t i = 0; i < contents_.size(); ++i) {
        Contents& water = contents_[i];
        const Basin& basin = network_.basins[i];
        const double gained = basin.volume - water.volume;
        inflows_[i] = btScalar(gained / substep.duration);
        water.surcharge = std::max(basin.rise - (basin.capacity - water.volume) / basin.area, 0.0);
        if (basin.volume == 0 && gained == 0) continue;
        water.volume = basin.volume;
        water.density = basin.density;
        water.level += gained / basin.area;
        settle(layout_.rooms[i], water);
        floodMass_.add(layout_.rooms[i], water);
    }
    return floodMass_.empty() ? 0 : static_cast<float>(layout_.bounds.diagonal());
}

void FloodingModel::evaluate(StepPoint& stepPoint) {
    const Vec6& velocity = stepPoint.velocity();
    const float stepRate = 4 * length(velocity.angular);  // Its arm must not turn far in a stride.
    const float timeLeft = static_cast<float>(stepPoint.substep().duration) - stepPoint.elapsed();
    LinearizedForce linearized =
        floodMass_.linearized(stepPoint.basis(), velocity.angular, toVec3(body().gravity()),
                              min(timeLeft, 1 / max(stepRate, tiny)));
    if (stepPoint.isFirst()) {
        // New water comes with the sea's velocity, and has to be brought up to the body's.
        const Vec3 arm = stepPoint.basis() * narrowed(floodMass_.center());
        const Vec3 own = velocity.linear + cross(velocity.angular, arm);
        const float share = min(floodMass_.mass() / max(joinedMass_, tiny), 1.0F);
        linearized.impulse = actingAt(arm, (joinedMomentum_ - own * joinedMass_) * share);
    }
    stepPoint.requireStepRate(stepRate);
    stepPoint.add(linearized);
}

Sym6 FloodingModel::addedMass() const {
    FloodMass aboard;
    for (std::size_t i = 0; i < contents_.size(); ++i) {
        if (contents_[i].volume > 0) aboard.add(layout_.rooms[i], contents_[i]);
    }
    if (aboard.empty()) return {};
    return aboard.linearized(toMat3(body().pose().getBasis()), {}, {}, 0).addedMass;
}

bool FloodingModel::shouldActivate(const Substep& substep) {
    return flow(substep);
}

}  // namespace bt_fluid::detail
