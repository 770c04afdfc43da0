#include "bt_fluid/forces/buoyancy/body_batch.h"

#include "bt_fluid/core/simd/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bt_fluid/forces/buoyancy/body_batch.cpp"
#include <hwy/foreach_target.h>

#include "bt_fluid/hydro/flow_shape-inl.h"
#include "bt_fluid/hydro/hull_force-inl.h"
#include "bt_fluid/hydro/moving_water_sums-inl.h"
#include "bt_fluid/solver/implicit_step-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {
namespace {

using BatchInput = BatchInputOf<Real>;

/// The records of the bodies that are in the lanes.
struct BodyLanes {
    InLanes<FlowShapeOf> shape;  ///< Equal hulls keep it from one register to the next.
    InLanes<BatchInputOf> input;
    InLanes<SleepStateOf> sleepState;
    Conditions conditions;
    HullIntegrals integrals;
};

/// Copies one lane's vector to all lanes.
BT_FLUID_INLINE Vec3 broadcastLane(const Vec3& lanes, std::size_t lane) {
    return {getLane(lanes.x, lane), getLane(lanes.y, lane), getLane(lanes.z, lane)};
}

BT_FLUID_INLINE void describeHulls(const BodyBatch& batch, std::size_t first,
                                   Conditions& conditions, InLanes<FlowShapeOf>& shape) {
    if (batch.similarity == BodyBatch::Hulls::Same) {
        if (first == 0) broadcastFlowShape(batch.hull->flowShape, shape);
        return describeHull(*batch.hull, conditions);
    }
    Places<FlowShapeOf> shapes;
    for (std::size_t i = 0; i < laneCount; ++i) {
        const Hull& hull = *batch.hulls[first + i];
        setLane(conditions.hullVolume, i, hull.volume);
        setLane(conditions.hullArea, i, hull.area);
        setLane(conditions.hullDiameter, i, hull.diameter);
        setLane(conditions.hullTurnRadius, i, hull.turnRadius);
        shapes.setToRead(i, hull.flowShape);
    }
    gatherFlowShapes(shapes, shape);
}

/// Integrates one body at a time, with a piece in each lane. Spare lanes repeat the last body.
HWY_NOINLINE void integrateEach(const Hull* const* hulls, std::size_t count, Conditions& conditions,
                                HullIntegrals& integrals) {
    Padded<HullSumsOf<float>> sums[laneCount];
    Places<HullSumsOf> places;
    for (std::size_t i = 0; i < laneCount; ++i) {
        if (i < count) {
            const Vec6 velocity{broadcastLane(conditions.velocity.linear, i),
                                broadcastLane(conditions.velocity.angular, i)};
            integrateInLevelFluid<PiecePerLane>(*hulls[i], broadcastLane(conditions.up, i),
                                                getLane(conditions.depth, i), velocity, integrals);
            sumLanes(integrals.sums, sums[i]);
        }
        places.set(i, sums[HWY_MIN(i, count - 1)]);
        setLane(conditions.deepest, i, maxOfLanes(integrals.extremes.deepest));
        setLane(conditions.shallowest, i, minOfLanes(integrals.extremes.shallowest));
    }
    gather(places, integrals.sums);
}

BT_FLUID_INLINE void integrateHulls(const BodyBatch& batch, std::size_t first, std::size_t count,
                                    const BatchInput& input, const FlowShape& shape,
                                    Conditions& conditions, HullIntegrals& integrals,
                                    KernelScratch& scratch) {
    const Hull* hull = batch.hull;
    if (batch.waterBody != nullptr) {
        integrateBodiesInMovingWater(*hull, {batch.waterBody, batch.grid, batch.origin},
                                     input.currentOrOffset, input.basis, conditions, integrals,
                                     scratch);
    } else {
        conditions.velocity.linear -= input.currentOrOffset * input.basis;
        if (batch.similarity == BodyBatch::Hulls::Various || !prefersBodyPerLane(*hull, count)) {
            return integrateEach(&batch.hulls[first], count, conditions, integrals);
        }
        if (batch.similarity == BodyBatch::Hulls::Alike) {
            integrateAlikeHulls(&batch.hulls[first], shape, conditions, integrals);
        } else {
            integrateInLevelFluid<BodyPerLane>(*hull, conditions.up, conditions.depth,
                                               conditions.velocity, integrals);
        }
    }
    conditions.deepest = integrals.extremes.deepest;
    conditions.shallowest = integrals.extremes.shallowest;
}

/// `turns` is false for balls, whose `linearized.turning` is not set.
template <bool turns>
BT_FLUID_INLINE void step(const BatchInput& input, const Conditions& conditions,
                          const LinearizedForceOf<Real>& linearized, const Vec6& flowImpulse,
                          const Vec3Of<float>& up, float timeStep, SleepStateOf<Real>& sleepState,
                          StepResultOf<Real>& result) {
    const Vec3& inverseInertia = input.inverseInertia;
    Motion motion;
    motion.basis = input.basis;
    motion.velocity = sleepState.velocity;
    motion.mass = conditions.bodyMass;
    motion.inertia = {1.0F / inverseInertia.x, 1.0F / inverseInertia.y, 1.0F / inverseInertia.z};
    motion.load = input.load;
    motion.impulse =
        momentumOf(input.damped - motion.velocity, motion.mass, motion.inertia, motion.basis);
    motion.up = broadcast(up);
    motion.gyroscopic = input.gyroscopic;
    motion.stepRate = 0.0F;

    solveFor<Axes::Free>(motion, linearized, linearized.impulse + flowImpulse, timeStep,
                         result.change);
    if constexpr (turns) {
        const Vec3 free{1.0F, 1.0F, 1.0F};
        removeTurningGain(motion, linearized, timeStep, {free, free}, result.change);
        motion.stepRate = turningStepRate(motion, linearized);
    }
    result.reaction = flowImpulse - massInStep(linearized, timeStep) * result.change;
    const Vec6 velocity = motion.velocity + result.change;
    result.push = momentumOf(velocity - input.damped, motion.mass, motion.inertia, motion.basis) *
                      (1 / timeStep) -
                  input.load;

    const Real slack = min(linearized.limits.sink, linearized.limits.rise);
    const Vec3 moving = withRoundedRise(velocity.linear, motion.up, sleepState.height, timeStep);
    result.moving = max(
        updateSleepState({velocity, input.damped, motion.up, length(input.gravity), slack, 0.0F},
                         timeStep, sleepState),
        max(gameLoadExcess(input.load, input.gravity * motion.mass, sleepState.size),
            dragExcess(linearized.damping.linear * moving, input.gravity * motion.mass)));

    // A NaN fails every comparison. A locked axis, whose inertia is infinite, also gives a NaN.
    const Mask valid = hn::And(speedOf(result.push, 1.0F) < unlimited, input.inverseMass > 0.0F);
    const Mask withinLimits =
        stepRateNeeded(motion, linearized.limits, result.change) * timeStep < 1.0F;
    result.solved = select(hn::And(valid, withinLimits), Real(1.0F), Real(0.0F));
}

/// A ball in level water has its own code path, which saves a quarter of the work.
enum class HullKind { Any, Ball };

BT_FLUID_INLINE void gatherLanes(BodyBatch& batch, std::size_t first, float timeStep,
                                 BodyLanes& lanes) {
    auto& [shape, input, sleepState, conditions, integrals] = lanes;
    gather(placesIn<BatchInputOf>(&batch.inputs[first]), input);
    gather(batch.sleepStates, sleepState, first);
    const Mask immersed = input.immersed > 0.0F;
    sleepState.velocity = {select(immersed, sleepState.velocity.linear, input.damped.linear),
                           select(immersed, sleepState.velocity.angular, input.damped.angular)};

    conditions.gravity = input.gravity;
    conditions.depth = input.depth;
    conditions.density = input.density;
    conditions.viscosity = input.viscosity;
    conditions.bodyMass = 1.0F / input.inverseMass;
    conditions.scales = input.scales;
    conditions.sign = 1.0F;
    conditions.continuing = 0.0F;
    conditions.sinceLast = input.sinceLast;
    conditions.timeLeft = timeStep;
    describeHulls(batch, first, conditions, shape);
}

HWY_NOINLINE void integrateLanes(BodyBatch& batch, std::size_t first, const Vec3Of<float>& up,
                                 float timeStep, BodyLanes& lanes, KernelScratch& scratch) {
    gatherLanes(batch, first, timeStep, lanes);
    auto& [shape, input, sleepState, conditions, integrals] = lanes;
    conditions.up = broadcast(up) * input.basis;
    conditions.velocity = {sleepState.velocity.linear * input.basis,
                           sleepState.velocity.angular * input.basis};
    integrateHulls(batch, first, HWY_MIN(batch.count - first, laneCount), input, shape, conditions,
                   integrals, scratch);
}

/// Any hull but a ball must have been through integrateLanes. The two are apart so that the many
/// temporaries of this one are not on the stack during the integration.
template <HullKind kind>
HWY_NOINLINE void solveLanes(BodyBatch& batch, std::size_t first, const Vec3Of<float>& up,
                             float timeStep, BodyLanes& HWY_RESTRICT lanes) {
    if constexpr (kind == HullKind::Ball) gatherLanes(batch, first, timeStep, lanes);
    auto& [shape, input, sleepState, conditions, integrals] = lanes;
    InLanes<HydroStateOf> hydroState;
    LinearizedForceOf<Real> linearized;
    Vec6 flowImpulse{};
    const auto gatherHydroState = [&]() HWY_ATTR {
        gather<fieldCount<MemoryOf> + fieldCount<Sym6Of>>(batch.hydroStates, hydroState, first);
        clear(hydroState.entrained.slamImpulse);
    };
    if constexpr (kind == HullKind::Ball) {
        const Real radius = 0.5F * conditions.hullDiameter;
        gatherHydroState();
        conditions.up = broadcast(up);
        conditions.velocity = {sleepState.velocity.linear - input.currentOrOffset,
                               sleepState.velocity.angular};
        conditions.deepest = input.depth + radius;
        conditions.shallowest = input.depth - radius;
        HullSumsOf<Real> sums;
        integrateBall(radius, conditions.up, input.depth, conditions.velocity, sums);
        evaluate(conditions, shape, IdentityBasis{}, sums, nullptr, hydroState, linearized);
    } else {
        WaterMotion flow;
        const bool moving = batch.waterBody != nullptr;
        if (moving) {
            clear(linearized.flow);
            fitWaterMotion(integrals.flow, integrals.sums.wetted.faceAddedMass,
                           conditions.hullDiameter, flow);
        }
        gatherHydroState();
        evaluate(conditions, shape, input.basis, integrals.sums, moving ? &flow : nullptr,
                 hydroState, linearized);
        if (moving) flowImpulse = impulseInStep(linearized.flow, timeStep);
    }

    InLanes<StepResultOf> result;
    step<kind != HullKind::Ball>(input, conditions, linearized, flowImpulse, up, timeStep,
                                 sleepState, result);
    scatter(result, placesIn<StepResultOf>(&batch.results[first]));

    HydroStateOf<float> discardedHydroState;
    SleepStateOf<float> discardedSleepState;
    if (!all(result.solved > 0.0F)) {
        for (std::size_t i = first; i < first + laneCount; ++i) {
            if (batch.results[i].solved > 0) continue;
            batch.hydroStates.set(i, discardedHydroState);
            batch.sleepStates.set(i, discardedSleepState);
        }
    }
    scatter(hydroState, batch.hydroStates, first);
    scatter(sleepState, batch.sleepStates, first);
}

}  // namespace

void solveBodyBatch(BodyBatch& batch, const Vec3Of<float>& up, float timeStep,
                    KernelScratch& scratch) {
    // Spare lanes repeat the last body, so they write the same results.
    for (std::size_t i = batch.count; i < wholeRegisters(batch.count); ++i)
        batch.copyLane(batch, batch.count - 1, i);
    const bool balls = batch.waterBody == nullptr && batch.hull != nullptr && batch.hull->isBall();
    auto& lanes = scratch.bodies.make<BodyLanes>();
    for (std::size_t first = 0; first < batch.count; first += laneCount) {
        if (balls) {
            solveLanes<HullKind::Ball>(batch, first, up, timeStep, lanes);
        } else {
            integrateLanes(batch, first, up, timeStep, lanes, scratch);
            solveLanes<HullKind::Any>(batch, first, up, timeStep, lanes);
        }
    }
}

}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bt_fluid::detail {

HWY_EXPORT(solveBodyBatch);

void evaluateAndSolve(BodyBatch& batch, const Vec3& up, float timeStep, KernelScratch& scratch) {
    BT_FLUID_DISPATCH(solveBodyBatch)(batch, up, timeStep, scratch);
}

}  // namespace bt_fluid::detail
#endif
