#include "bt_fluid/hydro/immersion.h"

#include <array>

#include "bt_fluid/core/archive.h"
#include "bt_fluid/core/simd/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bt_fluid/hydro/immersion.cpp"
#include <hwy/foreach_target.h>

#include "bt_fluid/hydro/flow_shape-inl.h"
#include "bt_fluid/hydro/hull_force-inl.h"
#include "bt_fluid/hydro/moving_water_sums-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {
namespace {

/// The records of the immersions that are in the lanes.
struct ImmersionLanes {
    InLanes<ConditionsOf> conditions;
    InLanes<FlowShapeOf> shape;
    InLanes<HydroStateOf> hydroState;
    InLanes<LinearizedForceOf> linearized;
    HullIntegrals integrals;
};

void integrateHull(Immersion& immersion, HullIntegrals& integrals, KernelScratch& scratch) {
    const Hull& hull = *immersion.hull;
    const FlowSource& flow = immersion.flow;
    ConditionsOf<float>& conditions = immersion.conditions;
    const Vec3 up = broadcast(conditions.up);
    const Vec6 velocity = broadcast(conditions.velocity);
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
             hull.radius,
             scratch},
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
    if (const GivenAddedMass& given = immersion.givenAddedMass; given.matrix != nullptr) {
        immersion.flowShape = hull.flowShape;
        immersion.flowShape.addedMass = detail::operator*(*given.matrix, 1 / given.density);
        immersion.flowShape.givenVolume = given.volume;
        immersion.flowShape.turns = 1;
    }
}

BT_FLUID_INLINE void prefetchHull(const Immersion& immersion) {
    prefetch<fieldsBeforeEdges * sizeof(float)>(immersion.hull->flowShape);
    if (immersion.flow.waterBody == nullptr) return;
    prefetch<sizeof(HullGrid::Cell)>(immersion.flow.grid->cells[0]);
    prefetch<sizeof(GridNodeOf<Column>)>(immersion.flow.grid->nodes[0]);
}

using Items = std::array<Immersion*, widestLaneCount>;

/// Returns true if `other` can be integrated beside `first`, with a body in each lane.
bool sharesLanes(const Immersion& first, const Immersion& other) {
    const FlowSource& flow = other.flow;
    if (other.hull != first.hull || flow.waterBody != first.flow.waterBody ||
        other.givenAddedMass.matrix != nullptr || !other.hull->tree.empty()) {
        return false;
    }
    if (flow.waterBody == nullptr) return true;
    // Every lane has one compensation for the size of its cells, which must suit every heading.
    const Vec3Of<float>& cell = flow.grid->cellSize;
    const float least = detail::min(cell.x, detail::min(cell.y, cell.z));
    const float middle = cell.x + cell.y + cell.z - least - flow.grid->spacing;
    return flow.elapsed == 0 && flow.grid->nodeCount <= HullGrid::maxNodesPerLane &&
           (3 * middle > 2 * flow.grid->spacing ||
            2 * flow.grid->spacing < flow.waterBody->spacing()) &&
           canShareOrigin(flow.origin - first.flow.origin,
                          flow.waterBody->waters().levelFrame().up);
}

BT_FLUID_INLINE void integrateTogether(Immersion* const* items, std::size_t count,
                                       Conditions& conditions, HullIntegrals& integrals,
                                       KernelScratch& scratch) {
    const Hull& hull = *items[0]->hull;
    const FlowSource& flow = items[0]->flow;
    describeHull(hull, conditions);
    if (flow.waterBody == nullptr) {
        integrateInLevelFluid<BodyPerLane>(hull, conditions.up, conditions.depth,
                                           conditions.velocity, integrals);
    } else {
        Vec3 offset{};
        Mat3 basis{};
        for (std::size_t i = 0; i < laneCount; ++i) {
            const auto set = [i](Vec3& lanes, const Vec3Of<float>& value) HWY_ATTR {
                setLane(lanes.x, i, value.x);
                setLane(lanes.y, i, value.y);
                setLane(lanes.z, i, value.z);
            };
            const FlowSource& own = items[HWY_MIN(i, count - 1)]->flow;
            set(offset, toVec3(own.origin - flow.origin));
            set(basis.x, own.basis.x);
            set(basis.y, own.basis.y);
            set(basis.z, own.basis.z);
        }
        integrateBodiesInMovingWater(hull, flow, offset, basis, conditions, integrals, scratch);
    }
    conditions.deepest = integrals.extremes.deepest;
    conditions.shallowest = integrals.extremes.shallowest;
}

enum class Integration { EachAlone, Together };

/// Fills in the conditions, the shape and the integrals. Returns true if any water moves.
HWY_NOINLINE bool integrateLanes(Immersion* const* items, std::size_t count,
                                 Integration integration, ImmersionLanes& lanes,
                                 KernelScratch& scratch) {
    InLanes<ConditionsOf>& conditions = lanes.conditions;
    InLanes<FlowShapeOf>& shape = lanes.shape;
    HullIntegrals& integrals = lanes.integrals;
    bool anyMoving = false;
    for (std::size_t i = 0; i < count; ++i) {
        Immersion& item = *items[i];
        if (integration == Integration::EachAlone) {
            prefetchHull(*items[HWY_MIN(i + 1, count - 1)]);
            integrateHull(item, integrals, scratch);
        }
        item.hydroState.entrained = *item.entrained;
        item.hydroState.memory = item.memory != nullptr ? *item.memory : Memory{};
        anyMoving = anyMoving || item.flow.waterBody != nullptr;
    }
    gather(placesOf<ConditionsOf>(items, count, &Immersion::conditions), conditions);
    if (integration == Integration::Together) {
        broadcastFlowShape(items[0]->hull->flowShape, shape);
        integrateTogether(items, count, conditions, integrals, scratch);
    } else {
        Places<FlowShapeOf> shapes;
        for (std::size_t i = 0; i < laneCount; ++i) {
            Immersion& item = *items[HWY_MIN(i, count - 1)];
            const bool isGiven = item.givenAddedMass.matrix != nullptr;
            shapes.setToRead(i, isGiven ? item.flowShape : item.hull->flowShape);
            if (anyMoving && item.flow.waterBody == nullptr) item.flowSums = {};
        }
        gatherFlowShapes(shapes, shape);
        gather(placesOf<HullSumsOf>(items, count, &Immersion::sums), integrals.sums);
        if (anyMoving)
            gather(placesOf<FlowSumsOf>(items, count, &Immersion::flowSums), integrals.flow);
    }
    return anyMoving;
}

/// This is not inlined, so that its many temporaries are not on the stack during the integration.
HWY_NOINLINE void evaluateIntegrals(Immersion* const* items, std::size_t count, bool anyMoving,
                                    ImmersionLanes& HWY_RESTRICT lanes) {
    auto& [conditions, shape, hydroState, linearized, integrals] = lanes;
    const auto hydroStates = placesOf<HydroStateOf>(items, count, &Immersion::hydroState);
    gather<fieldCount<MemoryOf> + fieldCount<EntrainedOf>>(hydroStates, hydroState);
    WaterMotion flow;
    if (anyMoving) {
        fitWaterMotion(integrals.flow, integrals.sums.wetted.faceAddedMass, conditions.hullDiameter,
                       flow);
    }
    evaluate(conditions, shape, conditions.basis, integrals.sums, anyMoving ? &flow : nullptr,
             hydroState, linearized);
    if (!anyMoving) clear(linearized.flow);
    scatter(hydroState, hydroStates);
    scatter(linearized, placesOf<LinearizedForceOf>(items, count, &Immersion::linearized));
    for (std::size_t i = 0; i < count; ++i) {
        const Immersion& item = *items[i];
        *item.entrained = item.hydroState.entrained;
        if (item.memory != nullptr) *item.memory = item.hydroState.memory;
        *item.readOut = item.hydroState.readOut;
    }
}

/// Takes up to a register's worth.
void evaluateLanes(Immersion* const* items, std::size_t count, Integration integration,
                   KernelScratch& scratch) {
    auto& lanes = scratch.bodies.make<ImmersionLanes>();
    evaluateIntegrals(items, count, integrateLanes(items, count, integration, lanes, scratch),
                      lanes);
}

}  // namespace

/// Equal hulls are integrated together where they fill most of a register.
void evaluateImmersions(Immersion* immersions, std::size_t count, KernelScratch& scratch) {
    Items waiting;
    Items alone;
    std::size_t aloneCount = 0;
    for (std::size_t i = 0; i < count; ++i) waiting[i] = immersions + i;
    while (count > 0) {
        const Immersion& first = *waiting[0];
        Items equal{waiting[0]};
        std::size_t equalCount = 1;
        std::size_t left = 0;
        const bool canShare = sharesLanes(first, first);
        for (std::size_t i = 1; i < count; ++i) {
            const bool joins =
                canShare && equalCount < laneCount && sharesLanes(first, *waiting[i]);
            (joins ? equal[equalCount++] : waiting[left++]) = waiting[i];
        }
        count = left;
        if (equalCount > 1 && 8 * equalCount >= 5 * laneCount &&
            prefersBodyPerLane(*first.hull, equalCount)) {
            evaluateLanes(equal.data(), equalCount, Integration::Together, scratch);
        } else {
            for (std::size_t i = 0; i < equalCount; ++i) alone[aloneCount++] = equal[i];
        }
    }
    for (std::size_t first = 0; first < aloneCount; first += laneCount)
        evaluateLanes(&alone[first], HWY_MIN(aloneCount - first, laneCount), Integration::EachAlone,
                      scratch);
}

}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bt_fluid::detail {

HWY_EXPORT(evaluateImmersions);

void evaluate(Immersion* immersions, std::size_t count, KernelScratch& scratch) {
    BT_FLUID_DISPATCH(evaluateImmersions)(immersions, count, scratch);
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
