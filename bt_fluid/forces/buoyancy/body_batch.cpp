#include "bt_fluid/forces/buoyancy/body_batch.h"

#include "bt_fluid/core/simd/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bt_fluid/forces/buoyancy/body_batch.cpp"
#include <hwy/foreach_target.h>

#include "bt_fluid/solver/implicit_step-inl.h"
#include "bt_fluid/hydro/hull_force-inl.h"
#include "bt_fluid/hydro/hull_sums-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {
namespace {

using Floater = FloaterOf<Real>;

/// One body's vector, in every lane.
BT_FLUID_INLINE Vec3 broadcastLane(const Vec3& lanes, std::size_t lane) {
    return {getLane(lanes.x, lane), getLane(lanes.y, lane), getLane(lanes.z, lane)};
}

BT_FLUID_INLINE void describeHulls(const Flotilla& flotilla, std::size_t first,
                                   Conditions& conditions) {
    if (flotilla.kinship == Flotilla::Hulls::Same) return describeHull(*flotilla.hull, conditions);
    for (std::size_t i = 0; i < laneCount; ++i) {
        const Hull& hull = *flotilla.hulls[first + i];
        setLane(conditions.hullVolume, i, hull.volume);
        setLane(conditions.hullArea, i, hull.area);
        setLane(conditions.hullDiameter, i, hull.diameter);
        setLane(conditions.hullTurnRadius, i, hull.turnRadius);
    }
}

/// Gives each body the lanes in turn. Spare lanes repeat the last.
HWY_NOINLINE void sweepEach(const Hull* const* hulls, std::size_t count, Conditions& conditions,
                            Sweep& sweep) {
    Padded<HullSumsOf<float>> sums[laneCount];
    Places<HullSumsOf> places;
    for (std::size_t i = 0; i < laneCount; ++i) {
        if (i < count) {
            const Vec6 velocity{broadcastLane(conditions.velocity.linear, i),
                                broadcastLane(conditions.velocity.angular, i)};
            sweepLevelFluid<PiecePerLane>(*hulls[i], broadcastLane(conditions.up, i),
                                          getLane(conditions.depth, i), velocity, sweep);
            sumLanes(sweep.sums, sums[i]);
        }
        places.set(i, sums[HWY_MIN(i, count - 1)]);
        setLane(conditions.deepest, i, greatestLane(sweep.soundings.deepest));
        setLane(conditions.shallowest, i, leastLane(sweep.soundings.shallowest));
    }
    gather(places, sweep.sums);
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
        if (flotilla.kinship == Flotilla::Hulls::Various || !isQuickerTogether(*hull, count)) {
            return sweepEach(&flotilla.hulls[first], count, conditions, sweep);
        }
        if (flotilla.kinship == Flotilla::Hulls::Alike) {
            sweepAlikeHulls(&flotilla.hulls[first], conditions, sweep);
        } else {
            sweepLevelFluid<BodyPerLane>(*hull, conditions.up, conditions.depth,
                                         conditions.velocity, sweep);
        }
    }
    conditions.deepest = sweep.soundings.deepest;
    conditions.shallowest = sweep.soundings.shallowest;
}

BT_FLUID_INLINE void stride(const Floater& floater, const Conditions& conditions,
                            const ResponseOf<Real>& response, const Vec3Of<float>& up,
                            float timeStep, TrackOf<Real>& track, SteeringOf<Real>& steering) {
    const Vec3& yield = floater.inverseInertia;
    Motion motion;
    motion.basis = floater.basis;
    motion.velocity = track.velocity;
    motion.mass = conditions.bodyMass;
    motion.inertia = {1.0F / yield.x, 1.0F / yield.y, 1.0F / yield.z};
    motion.load = floater.load;
    motion.impulse =
        momentumOf(floater.damped - motion.velocity, motion.mass, motion.inertia, motion.basis);
    motion.up = broadcast(up);
    motion.gyroscopic = floater.gyroscopic;
    motion.pace = 0.0F;

    Sym6 mobility;
    solveFor<Axes::Free>(motion, response, timeStep, steering.change, mobility);
    const Vec6 velocity = motion.velocity + steering.change;
    steering.push =
        momentumOf(velocity - floater.damped, motion.mass, motion.inertia, motion.basis) *
            (1 / timeStep) -
        floater.load;

    const Real stayed = 1.0F - floater.arrived;
    track.drift = track.drift * stayed;
    track.stillFor = track.stillFor * stayed;
    track.size = conditions.hullDiameter;
    const Real slack = lesser(response.limits.sink, response.limits.rise);
    steering.restless =
        greater(follow({velocity, floater.damped, motion.up, length(floater.gravity), slack, 0.0F},
                       timeStep, track),
                gamesShare(floater.load, floater.gravity * motion.mass, track.size));

    // A NaN fails every comparison, and an axis that cannot be turned about makes one.
    const Mask sound =
        hn::And(speedOf(steering.push, 1.0F) < unlimited, floater.inverseMass > 0.0F);
    const Mask gentle = paceNeeded(motion, response.limits, steering.change) * timeStep < 1.0F;
    steering.holds = choose(hn::And(sound, gentle), Real(1.0F), Real(0.0F));
}

/// A ball in level water is spared a quarter of the work.
enum class Figure { Any, Ball };

template <Figure figure>
HWY_NOINLINE void steerLanes(Flotilla& flotilla, std::size_t first, const Vec3Of<float>& up,
                             float timeStep) {
    InLanes<FloaterOf> floater;
    InLanes<TrackOf> track;
    gather(placesIn<FloaterOf>(&flotilla.floaters[first]), floater);
    gather(flotilla.tracks, track, first);
    const Mask tracked = floater.tracked > 0.0F;
    track.velocity = {choose(tracked, track.velocity.linear, floater.damped.linear),
                      choose(tracked, track.velocity.angular, floater.damped.angular)};

    Conditions conditions;
    conditions.gravity = floater.gravity;
    conditions.depth = floater.depth;
    conditions.density = floater.density;
    conditions.viscosity = floater.viscosity;
    conditions.bodyMass = 1.0F / floater.inverseMass;
    conditions.scales = floater.scales;
    conditions.sign = 1.0F;
    conditions.continuing = 0.0F;
    describeHulls(flotilla, first, conditions);

    InLanes<SoakOf> soak;
    ResponseOf<Real> response;
    const auto recall = [&]() HWY_ATTR {
        gather<sizeof(Sym6Of<float>) / sizeof(float)>(flotilla.soaks, soak, first);
        clear(soak.entrained.slamImpulse);
        soak.unused = 0.0F;
    };
    if constexpr (figure == Figure::Ball) {
        const Real radius = 0.5F * conditions.hullDiameter;
        recall();
        conditions.up = broadcast(up);
        conditions.velocity = {track.velocity.linear - floater.currentOrOffset,
                               track.velocity.angular};
        conditions.deepest = floater.depth + radius;
        conditions.shallowest = floater.depth - radius;
        HullSumsOf<Real> sums;
        sweepBall(radius, conditions.up, floater.depth, conditions.velocity, sums);
        respond(conditions, BallsBasis{}, sums, nullptr, soak.entrained, soak.readOut, response);
    } else {
        conditions.up = broadcast(up) * floater.basis;
        conditions.velocity = {track.velocity.linear * floater.basis,
                               track.velocity.angular * floater.basis};
        Sweep sweep;
        sweepHulls(flotilla, first, HWY_MIN(flotilla.count - first, laneCount), floater, conditions,
                   sweep);
        Flow flow;
        const bool moving = flotilla.liquid != nullptr;
        if (moving) findFlow(sweep.flow, sweep.sums.wetted.layer, conditions.hullDiameter, flow);
        recall();
        respond(conditions, floater.basis, sweep.sums, moving ? &flow : nullptr, soak.entrained,
                soak.readOut, response);
    }

    InLanes<SteeringOf> steering;
    stride(floater, conditions, response, up, timeStep, track, steering);
    scatter(steering, placesIn<SteeringOf>(&flotilla.steerings[first]));

    SoakOf<float> unkeptSoak;
    TrackOf<float> unkeptTrack;
    if (!all(steering.holds > 0.0F)) {
        for (std::size_t i = first; i < first + laneCount; ++i) {
            if (flotilla.steerings[i].holds > 0) continue;
            flotilla.soaks.set(i, unkeptSoak);
            flotilla.tracks.set(i, unkeptTrack);
        }
    }
    scatter(soak, flotilla.soaks, first);
    scatter(track, flotilla.tracks, first);
}

}  // namespace

void steerFlotilla(Flotilla& flotilla, const Vec3Of<float>& up, float timeStep) {
    // Spare lanes repeat the last body, and so write what it does.
    for (std::size_t i = flotilla.count; i < wholeRegisters(flotilla.count); ++i)
        flotilla.copyLane(flotilla, flotilla.count - 1, i);
    const bool balls =
        flotilla.liquid == nullptr && flotilla.hull != nullptr && flotilla.hull->isBall();
    for (std::size_t first = 0; first < flotilla.count; first += laneCount) {
        if (balls) {
            steerLanes<Figure::Ball>(flotilla, first, up, timeStep);
        } else {
            steerLanes<Figure::Any>(flotilla, first, up, timeStep);
        }
    }
}

}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bt_fluid::detail {

HWY_EXPORT(steerFlotilla);

void steer(Flotilla& flotilla, const Vec3& up, float timeStep) {
    BT_FLUID_DISPATCH(steerFlotilla)(flotilla, up, timeStep);
}

}  // namespace bt_fluid::detail
#endif
