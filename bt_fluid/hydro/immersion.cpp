#include "bt_fluid/hydro/immersion.h"

#include "bt_fluid/core/archive.h"
#include "bt_fluid/core/simd/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bt_fluid/hydro/immersion.cpp"
#include <hwy/foreach_target.h>

#include "bt_fluid/hydro/flow_shape-inl.h"
#include "bt_fluid/hydro/hull_force-inl.h"
#include "bt_fluid/hydro/hull_sums-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {
namespace {

void integrateHull(Immersion& immersion) {
    const Hull& hull = *immersion.hull;
    const FlowSource& flow = immersion.flow;
    ConditionsOf<float>& conditions = immersion.conditions;
    const Vec3 up = broadcast(conditions.up);
    const Vec6 velocity = broadcast(conditions.velocity);
    HullIntegrals integrals;
    if (flow.waterBody == nullptr) {
        integrateInLevelFluid<PiecePerLane>(hull, up, conditions.depth, velocity, integrals);
    } else {
        const Vec3Of<float>& cell = flow.grid->cellSize;
        integrateInMovingWater<PiecePerLane>(
            hull,
            {*flow.waterBody,
             *flow.grid,
             flow.origin,
             {0.0F, 0.0F, 0.0F},
             broadcast(flow.basis),
             up,
             detail::turnedDiagonal(flow.basis, detail::times(cell, cell)),
             flow.elapsed,
             flow.travel,
             conditions.sinceLast,
             hull.radius},
            velocity, integrals);
        sumLanes(integrals.flow, immersion.flowSums);
        const Vec3& through = integrals.velocity.linear;
        conditions.velocity.linear = {hn::GetLane(through.x.raw()), hn::GetLane(through.y.raw()),
                                      hn::GetLane(through.z.raw())};
    }
    sumLanes(integrals.sums, immersion.sums);
    conditions.deepest = maxOfLanes(integrals.extremes.deepest);
    conditions.shallowest = minOfLanes(integrals.extremes.shallowest);
    describeHull(hull, conditions);
    immersion.flowShape = hull.flowShape;
    if (const GivenAddedMass& given = immersion.givenAddedMass; given.matrix != nullptr) {
        immersion.flowShape.addedMass = detail::operator*(*given.matrix, 1 / given.density);
        immersion.flowShape.givenVolume = given.volume;
        immersion.flowShape.turns = 1;
    }
}

}  // namespace

void evaluateImmersions(Immersion* immersions, std::size_t count) {
    bool anyMoving = false;
    for (std::size_t i = 0; i < count; ++i) {
        integrateHull(immersions[i]);
        immersions[i].hydroState.entrained = *immersions[i].entrained;
        const Memory* const memory = immersions[i].memory;
        immersions[i].hydroState.memory = memory != nullptr ? *memory : Memory{};
        anyMoving = anyMoving || immersions[i].flow.waterBody != nullptr;
    }
    for (std::size_t i = 0; anyMoving && i < count; ++i) {
        if (immersions[i].flow.waterBody == nullptr) immersions[i].flowSums = {};
    }
    for (std::size_t first = 0; first < count; first += laneCount) {
        Immersion* const items = immersions + first;
        const std::size_t left = count - first;
        InLanes<ConditionsOf> conditions;
        InLanes<FlowShapeOf> shape;
        InLanes<HullSumsOf> sums;
        InLanes<HydroStateOf> hydroState;
        InLanes<LinearizedForceOf> linearized;
        const auto hydroStates = placesOf<HydroStateOf>(items, left, &Immersion::hydroState);
        gather(placesOf<ConditionsOf>(items, left, &Immersion::conditions), conditions);
        gatherFlowShapes(placesOf<FlowShapeOf>(items, left, &Immersion::flowShape), shape);
        gather(placesOf<HullSumsOf>(items, left, &Immersion::sums), sums);
        gather<fieldCount<MemoryOf> + fieldCount<EntrainedOf>>(hydroStates, hydroState);
        InLanes<FlowSumsOf> flowSums;
        WaterMotion flow;
        if (anyMoving) {
            gather(placesOf<FlowSumsOf>(items, left, &Immersion::flowSums), flowSums);
            fitWaterMotion(flowSums, sums.wetted.faceAddedMass, conditions.hullDiameter, flow);
        }
        evaluate(conditions, shape, conditions.basis, sums, anyMoving ? &flow : nullptr, hydroState,
                 linearized);
        if (!anyMoving) clear(linearized.flow);
        scatter(hydroState, hydroStates);
        scatter(linearized, placesOf<LinearizedForceOf>(items, left, &Immersion::linearized));
    }
    for (std::size_t i = 0; i < count; ++i) {
        *immersions[i].entrained = immersions[i].hydroState.entrained;
        if (immersions[i].memory != nullptr)
            *immersions[i].memory = immersions[i].hydroState.memory;
        *immersions[i].readOut = immersions[i].hydroState.readOut;
    }
}

}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bt_fluid::detail {

HWY_EXPORT(evaluateImmersions);

void evaluate(Immersion* immersions, std::size_t count) {
    BT_FLUID_DISPATCH(evaluateImmersions)(immersions, count);
    for (std::size_t i = 0; i < count; ++i) {
        const FrameMotion& frame = immersions[i].frame;
        if (!frame.moves) continue;
        // The matrices act on the body's change of velocity less the frame's.
        LinearizedForce& linearized = *immersions[i].linearized;
        const Sym6 damping =
            linearized.damping + linearized.stiffness * (immersions[i].conditions.timeLeft / 2);
        linearized.flow.perSecond += linearized.addedMass * frame.acceleration;
        linearized.flow.perSquareSecond += damping * frame.acceleration;
        linearized.limits.surfaceRise += frame.rise;
    }
}

void serializeParts(Archive& archive, Entrained& entrained) {
    Sym6& mass = entrained.addedMass;
    archive.parts(mass.linear, mass.coupling.x, mass.coupling.y, mass.coupling.z, mass.angular,
                  entrained.slamImpulse);
}

void serializeParts(Archive& archive, Memory& memory) {
    for (OscillatorsOf<float>* pair : {&memory.heave, &memory.alongX, &memory.alongY})
        archive.parts(pair->firstRate, pair->secondRate, pair->firstOffset, pair->secondOffset);
    archive.parts(memory.yawRate, memory.yawOffset, memory.lostMomentum, memory.momentumBalance,
                  memory.momentumRate, memory.timeLeft);
}

void serializeParts(Archive& archive, ReadOut& readOut) {
    archive.parts(readOut.buoyancy, readOut.pressureDrag, readOut.friction, readOut.waveDamping,
                  readOut.underWay, readOut.volume, readOut.volumeMoment, readOut.area,
                  readOut.deepest);
}

}  // namespace bt_fluid::detail
#endif
