#include "bt_fluid/water/flotilla.h"

#include "bt_fluid/simd/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bt_fluid/water/flotilla.cpp"
#include <hwy/foreach_target.h>

#include "bt_fluid/step/stride-inl.h"
#include "bt_fluid/water/hull_response-inl.h"
#include "bt_fluid/water/hull_sums-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {
namespace {

using Floater = FloaterOf<Real>;

BT_FLUID_INLINE float& laneOf(Real& lanes, std::size_t lane) {
    return reinterpret_cast<float*>(&lanes)[lane];
}

BT_FLUID_INLINE Vec3 laneOf(Vec3& lanes, std::size_t lane) {
    return {laneOf(lanes.x, lane), laneOf(lanes.y, lane), laneOf(lanes.z, lane)};
}

/// Gives each body the lanes in turn. Spare lanes repeat the last.
HWY_NOINLINE void sweepEach(const Flotilla::Member* members, std::size_t count,
                            Conditions& conditions, Sweep& sweep) {
    Padded<HullSumsOf<float>> sums[laneCount];
    for (std::size_t i = 0; i < laneCount; ++i) {
        const std::size_t source = HWY_MIN(i, count - 1);
        const Hull& hull = *members[source].hull;
        if (i == source) {
            const Vec6 velocity{laneOf(conditions.velocity.linear, i),
                                laneOf(conditions.velocity.angular, i)};
            sweepLevelFluid<PiecePerLane>(hull, laneOf(conditions.up, i),
                                          laneOf(conditions.depth, i), velocity, sweep);
            sumLanes(sweep.sums, sums[i]);
        }
        laneOf(conditions.deepest, i) = greatestLane(sweep.soundings.deepest);
        laneOf(conditions.shallowest, i) = leastLane(sweep.soundings.shallowest);
        laneOf(conditions.hullVolume, i) = hull.volume;
        laneOf(conditions.hullArea, i) = hull.area;
        laneOf(conditions.hullDiameter, i) = hull.diameter;
        laneOf(conditions.hullTurnRadius, i) = hull.turnRadius;
    }
    Places<HullSumsOf>(sums, count).load(sweep.sums);
}

/// A body in each lane takes as long for one as for all.
bool isQuickerTogether(const Hull& hull, std::size_t count) {
    const std::size_t pieces = hull.facetCount + hull.ballCount;
    return pieces <= count * (wholeRegisters(pieces) / laneCount + 1);
}

BT_FLUID_INLINE void sweepHulls(const Flotilla& flotilla, std::size_t first, std::size_t count,
                                const Floater& floater, Conditions& conditions, Sweep& sweep) {
    const Hull* hull = flotilla.hull;
    if (flotilla.liquid != nullptr) {
        // The hulls face every way, so each has its cell's mean.
        const Vec3Of<float>& cell = flotilla.grid->cellSize;
        const float edge = detail::dot(cell, cell) / 3;
        sweepMovingWater<BodyPerLane>({*flotilla.liquid,
                                       *flotilla.grid,
                                       flotilla.origin,
                                       floater.currentOrOffset,
                                       floater.basis,
                                       conditions.up,
                                       {edge, edge, edge, 0, 0, 0},
                                       0,
                                       hull->radius},
                                      conditions.velocity, sweep);
        conditions.velocity = sweep.velocity;
    } else {
        conditions.velocity.linear -= floater.currentOrOffset * floater.basis;
        if (hull == nullptr || !isQuickerTogether(*hull, count)) {
            return sweepEach(&flotilla.members[first], count, conditions, sweep);
        }
        sweepLevelFluid<BodyPerLane>(*hull, conditions.up, conditions.depth, conditions.velocity,
                                     sweep);
    }
    conditions.deepest = sweep.soundings.deepest;
    conditions.shallowest = sweep.soundings.shallowest;
    describeHull(*hull, conditions);
}

BT_FLUID_INLINE Vec6 momentumOf(const Motion& motion, const Vec6& velocity) {
    return {velocity.linear * motion.mass,
            motion.basis * times(motion.inertia, velocity.angular * motion.basis)};
}

BT_FLUID_INLINE Real speedOf(const Vec6& v, Real size) {
    return magnitude(v.linear.x) + magnitude(v.linear.y) + magnitude(v.linear.z) +
           size * (magnitude(v.angular.x) + magnitude(v.angular.y) + magnitude(v.angular.z));
}

BT_FLUID_INLINE void stride(const Floater& floater, const Conditions& conditions,
                            const ResponseOf<Real>& response, const Vec3Of<float>& up,
                            float timeStep, SteeringOf<Real>& steering) {
    const Vec3& yield = floater.inverseInertia;
    Motion motion;
    motion.basis = floater.basis;
    motion.velocity = floater.velocity;
    motion.mass = conditions.bodyMass;
    motion.inertia = {1.0F / yield.x, 1.0F / yield.y, 1.0F / yield.z};
    motion.load = floater.load;
    motion.impulse = momentumOf(motion, floater.damped - floater.velocity);
    motion.factors = {{1.0F, 1.0F, 1.0F}, {1.0F, 1.0F, 1.0F}};
    motion.up = broadcast(up);
    motion.gyroscopic = floater.gyroscopic;
    motion.pace = 0.0F;

    Vec6 change;
    Sym6 mobility;
    solveFor(motion, response, timeStep, change, mobility);
    steering.velocity = floater.velocity + change;
    steering.push =
        momentumOf(motion, steering.velocity - floater.damped) * (1 / timeStep) - floater.load;
    steering.gravity = length(floater.gravity);
    const Real size = conditions.hullDiameter;
    steering.rounding =
        roundingShare * (speedOf(steering.velocity, size) + speedOf(floater.damped, size) +
                         steering.gravity * timeStep);
    steering.gamesShare = gamesShare(floater.load, floater.gravity * motion.mass, size);
    steering.slack = lesser(response.limits.sink, response.limits.rise);

    // A NaN fails every comparison, and an axis that cannot be turned about makes one.
    const Mask sound =
        hn::And(speedOf(steering.push, 1.0F) < unlimited, floater.inverseMass > 0.0F);
    const Mask gentle = paceNeeded(motion, response.limits, change) * timeStep < 1.0F;
    steering.holds = choose(hn::And(sound, gentle), Real(1.0F), Real(0.0F));
}

}  // namespace

void steerFlotilla(Flotilla& flotilla, const Vec3Of<float>& up, float timeStep) {
    for (std::size_t first = 0; first < flotilla.count; first += laneCount) {
        const std::size_t count = HWY_MIN(flotilla.count - first, laneCount);
        Flotilla::Member* const members = &flotilla.members[first];
        InLanes<FloaterOf> floater;
        Places<FloaterOf>(&flotilla.floaters[first], count).load(floater);

        Conditions conditions;
        conditions.basis = floater.basis;
        conditions.up = broadcast(up) * floater.basis;
        conditions.velocity = {floater.velocity.linear * floater.basis,
                               floater.velocity.angular * floater.basis};
        conditions.gravity = floater.gravity;
        conditions.depth = floater.depth;
        conditions.density = floater.density;
        conditions.viscosity = floater.viscosity;
        conditions.bodyMass = 1.0F / floater.inverseMass;
        conditions.scales = floater.scales;
        conditions.sign = 1.0F;
        conditions.continuing = 0.0F;
        Sweep sweep;
        sweepHulls(flotilla, first, count, floater, conditions, sweep);

        Flow flow;
        const bool moving = flotilla.liquid != nullptr;
        if (moving) findFlow(sweep.flow, sweep.sums.wetted.layer, conditions.hullDiameter, flow);
        InLanes<EntrainedOf> entrained;
        InLanes<ReadOutOf> readOut;
        ResponseOf<Real> response;
        Places<EntrainedOf> memory(members, count, &Flotilla::Member::entrained);
        Places<ReadOutOf> readOuts(members, count, &Flotilla::Member::readOut);
        memory.load(entrained);
        respond(conditions, sweep.sums, moving ? &flow : nullptr, entrained, readOut, response);

        InLanes<SteeringOf> steering;
        stride(floater, conditions, response, up, timeStep, steering);
        Places<SteeringOf>(&flotilla.steerings[first], count).store(steering);

        Entrained unkept;
        ReadOut unread;
        for (std::size_t i = 0; i < laneCount && !all(steering.holds > 0.0F); ++i) {
            if (flotilla.steerings[first + HWY_MIN(i, count - 1)].holds > 0) continue;
            memory.set(i, unkept);
            readOuts.set(i, unread);
        }
        memory.store(entrained);
        readOuts.store(readOut);
    }
}

}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bt_fluid::detail {

HWY_EXPORT(steerFlotilla);

void steer(Flotilla& flotilla, const Vec3& up, float timeStep) {
    HWY_DYNAMIC_DISPATCH(steerFlotilla)(flotilla, up, timeStep);
}

}  // namespace bt_fluid::detail
#endif
