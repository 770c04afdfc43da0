// Sums the wetted geometry and the drag over the pieces of a hull.

#if defined(BT_FLUID_HYDRO_HULL_SUMS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BT_FLUID_HYDRO_HULL_SUMS_INL_H
#undef BT_FLUID_HYDRO_HULL_SUMS_INL_H
#else
#define BT_FLUID_HYDRO_HULL_SUMS_INL_H
#endif

#include "bt_fluid/hydro/cluster_sums-inl.h"
#include "bt_fluid/hydro/facet_sums-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {

template <class Field>
BT_FLUID_INLINE void addBalls(const BallOf<Real>& ball, const Field& field,
                              HullIntegrals& integrals) {
    const Vec3& up = integrals.frame.up;
    const Real depth = field.depthAt(ball.center);
    integrals.soundings.add(depth + ball.radius, depth - ball.radius);
    const Cap cap = capOf(ball.radius, depth, up);
    addCap(ball.radius, cap, up, integrals.sums.wetted);
    moveCap(ball.center, cap, integrals.frame, integrals.sums.wetted);
    const Sym6 layer = actingAt(ball.center, layerOf(ball.radius, cap));
    integrals.sums.wetted.layer += layer;

    Vec6 velocity = integrals.velocity;
    if constexpr (Field::flows) {
        const Vec3 center =
            ball.center - up * ratio(cap.section * cap.section * (0.25F / piF), cap.volume);
        const Vec6 flow{field.vectorAt(Velocity, center), {}};
        velocity -= flow;
        integrals.flow.velocity += layer * flow;
        integrals.flow.acceleration += layer * Vec6{field.vectorAt(Acceleration, center), {}};
        addLead(ball.center, cap.volume, field, integrals);
        // Pressure on a ball passes through its centre, and by Gauss is its gradient's.
        integrals.flow.pressure -=
            actingAt(ball.center, (field.gradient(Depth) + field.gradient(ExtraHead)) * cap.volume);
    }
    const Vec3 through = velocity.linear + cross(velocity.angular, ball.center);
    Vec6 friction = skinFriction(ball.radius, cap, up, through, velocity.angular);
    friction.angular += cross(ball.center, friction.linear);
    addDrag<Field>(actingAt(ball.center, pressureDrag(cap, up, through)), friction, velocity,
                   integrals);
}

template <class Way, class Field>
BT_FLUID_INLINE void addAllBalls(const HullPieces& pieces, const Field& field,
                                 HullIntegrals& integrals) {
    for (std::size_t i = 0; i < pieces.ballCount; i += Way::stride) {
        const BallOf<Column>& block = pieces.balls[i / widestLaneCount];
        const Reader<Way> read(i);
        addBalls({read(block.center), read(block.radius)}, field, integrals);
    }
}

/// Not inlined, so that its run is not on the stack while the waves are read.
template <class Way, class Field>
HWY_NOINLINE void addAllFacets(const HullPieces& pieces, const Field& field,
                               HullIntegrals& integrals) {
    if (pieces.tree.empty()) {
        return addFacets<Way, Facets::Single>(pieces.facets.data(), pieces.facetCount,
                                              pieces.quadCount, field, integrals);
    }
    if constexpr (std::is_same_v<Way, PiecePerLane>) {
        FacetRun<Way, Field, Facets::Single> run(field, integrals);
        // A tree's facets of two triangles may be anywhere.
        addTree(pieces, field, integrals, [&](const FacetOf<Column>& block) HWY_ATTR {
            Real second = 0.0F;
            for (std::size_t i = 0; i < widestLaneCount; i += laneCount)
                second += load(block.second.area, i);
            run.add(&block, widestLaneCount, any(second > 0.0F) ? widestLaneCount : 0);
        });
        run.finish();
    }
}

/// With a piece in each lane, the few facets that have twins would leave lanes idle.
template <class Way>
inline constexpr bool usesTwins = std::is_same_v<Way, BodyPerLane>;

template <class Way>
BT_FLUID_INLINE void addLevelFacets(const Hull& hull, const LevelField& field,
                                    HullIntegrals& integrals) {
    if constexpr (usesTwins<Way>) {
        if (!hull.half.empty()) {
            return addFacets<BodyPerLaneInRows, Facets::Twinned>(
                hull.half.data(), hull.half.size(), hull.quadCount / 2, field, integrals);
        }
    }
    addAllFacets<Way>(hull, field, integrals);
}

template <class Way>
BT_FLUID_INLINE void addWholeFacets(const Hull& hull, const LevelField& field,
                                    HullIntegrals& integrals) {
    if (usesTwins<Way> && !hull.half.empty()) {
        addWholeDrag<BodyPerLaneInRows, Facets::Twinned>(hull.half.data(), hull.half.size(),
                                                         integrals);
    } else {
        addWholeDrag<Way, Facets::Single>(hull.facets.data(), hull.facetCount, integrals);
    }
    Soundings soundings = integrals.soundings;
    for (std::size_t i = 0; i < hull.cornerCount; i += Way::stride) {
        const Real depth = field.depthAt(Reader<Way>(i)(hull.corners[i / widestLaneCount]));
        soundings.add(depth, depth);
    }
    integrals.soundings = soundings;

    WettedOf<Real>& wetted = integrals.sums.wetted;
    const Real once = select(hn::FirstN(Tag{}, laneCount / Way::stride), Real(1.0F), Real(0.0F));
    const Sym6Of<float>& layer = hull.facetLayer;
    wetted.layer +=
        Sym6{broadcast(layer.linear), broadcast(layer.coupling), broadcast(layer.angular)} * once;
    wetted.volume = once * hull.volume;
    wetted.volumeMoment = broadcast(hull.volumeMoment) * once;
    wetted.area = once * hull.area;
}

BT_FLUID_INLINE void start(HullIntegrals& integrals, const Vec3& up, const Vec6& velocity) {
    integrals.frame = frameAround(up);
    integrals.velocity = velocity;
    integrals.soundings.deepest = -unlimited;
    integrals.soundings.shallowest = unlimited;
    clear(integrals.shadow);
    clear<HullSumsOf<Real>>(integrals.sums);
}

/// `up` and `velocity` are in the hull's frame, and `depth` is its origin's.
template <class Way>
HWY_NOINLINE void integrateInLevelFluid(const Hull& hull, const Vec3& up, const Real& depth,
                                        const Vec6& velocity,
                                        HullIntegrals& HWY_RESTRICT integrals) {
    start(integrals, up, velocity);
    // Any deeper changes nothing but the number of digits lost.
    const LevelField field{up, min(depth, 1.01F * hull.radius)};
    if (all(depth > hull.radius) && hull.tree.empty()) {
        addAllBalls<Way>(hull, field, integrals);
        addWholeFacets<Way>(hull, field, integrals);
    } else {
        addLevelFacets<Way>(hull, field, integrals);
        addAllBalls<Way>(hull, field, integrals);
        WettedOf<Real>& wetted = integrals.sums.wetted;
        if (all(depth > hull.radius)) {
            // Free of the rounding in long columns, so that a neutral body stays neutral.
            wetted.volume = hull.volume / Way::stride;
            wetted.volumeMoment = broadcast(hull.volumeMoment) * (1.0F / Way::stride);
        } else if (hull.facetCount > 0) {
            addWaterplane(integrals.shadow, integrals.frame, wetted.waterplane);
            addColumns(integrals.shadow, up, field.depth, wetted);
        }
    }
    integrals.soundings.deepest += depth - field.depth;
    integrals.soundings.shallowest += depth - field.depth;
}

/// The same for a hull of its own in each lane. They are alike, and all their pieces have twins.
inline HWY_NOINLINE void integrateAlikeHulls(const Hull* const* hulls,
                                             const ConditionsOf<Real>& conditions,
                                             HullIntegrals& HWY_RESTRICT integrals) {
    start(integrals, conditions.up, conditions.velocity);
    const Real radius = conditions.hullTurnRadius;
    const LevelField field{conditions.up, min(conditions.depth, 1.01F * radius)};
    const std::size_t count = hulls[0]->half.size();
    const std::size_t quadCount = hulls[0]->quadCount / 2;
    constexpr std::size_t most =
        3;  // Gathered at once: a box's, and few enough to stay in the cache.
    for (std::size_t first = 0; first < count; first += most) {
        InLanes<FacetOf> facets[most];
        const std::size_t gathered = HWY_MIN(count - first, most);
        for (std::size_t i = 0; i < gathered; ++i) {
            Places<FacetOf> places;
            for (std::size_t lane = 0; lane < laneCount; ++lane)
                places.setToRead(lane, hulls[lane]->half[first + i]);
            gather(places, facets[i]);
        }
        addFacets<OwnPiecePerLane, Facets::Twinned>(
            facets, gathered, quadCount - HWY_MIN(first, quadCount), field, integrals);
    }

    WettedOf<Real>& wetted = integrals.sums.wetted;
    addWaterplane(integrals.shadow, integrals.frame, wetted.waterplane);
    addColumns(integrals.shadow, field.up, field.depth, wetted);
    const Mask under = conditions.depth > radius;
    wetted.volume = select(under, conditions.hullVolume, wetted.volume);
    wetted.volumeMoment = select(under, Vec3{0.0F, 0.0F, 0.0F}, wetted.volumeMoment);
    integrals.soundings.deepest += conditions.depth - field.depth;
    integrals.soundings.shallowest += conditions.depth - field.depth;
}

/// The same for a hull that is one ball at its origin, which may be taken on any axes.
BT_FLUID_INLINE void integrateBall(Real radius, const Vec3& up, Real depth, const Vec6& velocity,
                                   HullSumsOf<Real>& sums) {
    const Cap cap = capOf(radius, depth, up);
    sums.wetted = {};
    addCap(radius, cap, up, sums.wetted);
    sums.wetted.layer.linear = layerOf(radius, cap);
    sums.pressureDrag = {pressureDrag(cap, up, velocity.linear), {}};
    sums.suction = {};
    sums.friction = skinFriction(radius, cap, up, velocity.linear, velocity.angular);
}

/// `velocity` is the hull's own. The sweep's is that less the water's mean.
template <class Way>
HWY_NOINLINE void integrateInMovingWater(const Placing& placing, const Vec6& velocity,
                                         HullIntegrals& HWY_RESTRICT integrals) {
    NodeReadings<Way> readings;
    readFlow(placing, readings);
    start(integrals, placing.up, {velocity.linear - readings.meanVelocity, velocity.angular});
    clear<FlowSumsOf<Real>>(integrals.flow);
    for (const HullGrid::Cell& cell : placing.grid.cells) {
        const CellField<Way> field(placing.grid, cell, readings);
        addAllFacets<Way>(cell.pieces, field, integrals);
        addAllBalls<Way>(cell.pieces, field, integrals);
    }
    integrals.soundings.deepest += readings.depthLeftOut;
    integrals.soundings.shallowest += readings.depthLeftOut;

    WettedOf<Real>& wetted = integrals.sums.wetted;
    addWaterplane(integrals.shadow, integrals.frame, wetted.waterplane);
    const Vec3& up = placing.up;
    const auto gravity = static_cast<float>(placing.waterBody.waters().gravity());
    integrals.flow.pressure =
        (integrals.flow.pressure - Vec6{up * wetted.volume, cross(wetted.volumeMoment, up)}) *
        gravity;
    integrals.flow.meanRise = dot(readings.meanVelocity, up) * (1.0F / Way::stride);
}

template <class Conditions>
BT_FLUID_INLINE void describeHull(const Hull& hull, Conditions& conditions) {
    conditions.hullVolume = hull.volume;
    conditions.hullArea = hull.area;
    conditions.hullDiameter = hull.diameter;
    conditions.hullTurnRadius = hull.turnRadius;
}

}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
