// Sums the wetted geometry and the drag over the pieces of a hull.

#if defined(BT_FLUID_WATER_HULL_SUMS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BT_FLUID_WATER_HULL_SUMS_INL_H
#undef BT_FLUID_WATER_HULL_SUMS_INL_H
#else
#define BT_FLUID_WATER_HULL_SUMS_INL_H
#endif

#include "bt_fluid/water/cluster_sums-inl.h"
#include "bt_fluid/water/facet_sums-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {

template <class Field>
BT_FLUID_INLINE void addBalls(const BallOf<Real>& ball, const Field& field, Sweep& sweep) {
    const Vec3& up = sweep.frame.up;
    const Real depth = field.depthAt(ball.center);
    sweep.soundings.add(depth + ball.radius);
    sweep.soundings.add(depth - ball.radius);
    const Cap cap = capOf(ball.radius, depth, up);
    addCap(ball, cap, sweep.frame, sweep.sums.wetted);
    const Sym6 layer = layerOf(ball, cap);
    sweep.sums.wetted.layer += layer;

    Vec6 velocity = sweep.velocity;
    if constexpr (Field::flows) {
        const Vec3 center =
            ball.center - up * ratio(cap.section * cap.section * (0.25F / piF), cap.volume);
        const Vec6 flow{field.vectorAt(Velocity, center), {}};
        velocity -= flow;
        sweep.flow.velocity += layer * flow;
        sweep.flow.acceleration += layer * Vec6{field.vectorAt(Acceleration, center), {}};
        addLead(ball.center, cap.volume, field, sweep);
        // Pressure on a ball passes through its centre, and by Gauss is its gradient's.
        sweep.flow.pressure -=
            actingAt(ball.center, (field.gradient(Depth) + field.gradient(ExtraHead)) * cap.volume);
    }
    addDrag<Field>(pressureDrag(ball, cap, up, velocity), skinFriction(ball, cap, up, velocity),
                   velocity, sweep);
}

template <class Way, class Field>
BT_FLUID_INLINE void addAllBalls(const HullPieces& pieces, const Field& field, Sweep& sweep) {
    for (std::size_t i = 0; i < pieces.ballCount; i += Way::stride) {
        const BallOf<Column>& block = pieces.balls[i / widestLaneCount];
        const Reader<Way> read(i);
        addBalls({read(block.center), read(block.radius)}, field, sweep);
    }
}

template <class Way, class Field>
BT_FLUID_INLINE void addPieces(const HullPieces& pieces, const Field& field, Sweep& sweep) {
    FacetRun<Way, Field> run(field, sweep);
    if (pieces.tree.empty()) {
        for (std::size_t i = 0; i < pieces.facetCount; i += widestLaneCount) {
            run.add(pieces.facets[i / widestLaneCount],
                    HWY_MIN(pieces.facetCount - i, widestLaneCount),
                    pieces.quadCount - HWY_MIN(i, pieces.quadCount));
        }
    } else if constexpr (std::is_same_v<Way, PiecePerLane>) {
        // A tree's facets of two triangles may be anywhere.
        addTree(pieces, field, sweep, [&](const FacetOf<Column>& block) HWY_ATTR {
            Real second = 0.0F;
            for (std::size_t i = 0; i < widestLaneCount; i += laneCount)
                second += load(block.second.area, i);
            run.add(block, widestLaneCount, any(second > 0.0F) ? widestLaneCount : 0);
        });
    }
    run.finish();
    addAllBalls<Way>(pieces, field, sweep);
}

/// Wholly under, only the drag is not known beforehand.
template <class Way>
BT_FLUID_INLINE void addWholeFacets(const Hull& hull, const LevelField& field, Sweep& sweep) {
    Vec6 pressure = sweep.sums.pressureDrag;
    Vec6 friction = sweep.sums.friction;
    for (std::size_t i = 0; i < hull.facetCount; i += Way::stride) {
        const FacetOf<Column>& block = hull.facets[i / widestLaneCount];
        const Reader<Way> read(i);
        const Plane plane = planeOf(block.plane, read);
        const Face face = faceOf(block.whole, read);
        const FaceMotion motion = motionOf(plane, face, sweep.velocity);
        addThrust(plane, pressureDrag(face, motion.outward).thrust, pressure);
        addSkinFriction(plane, face, motion, friction);
    }
    sweep.sums.pressureDrag = pressure;
    sweep.sums.friction = friction;
    Soundings soundings = sweep.soundings;
    for (std::size_t i = 0; i < hull.cornerCount; i += Way::stride)
        soundings.add(field.depthAt(Reader<Way>(i)(hull.corners[i / widestLaneCount])));
    sweep.soundings = soundings;

    WettedOf<Real>& wetted = sweep.sums.wetted;
    const Real once = choose(hn::FirstN(Tag{}, laneCount / Way::stride), Real(1.0F), Real(0.0F));
    const Sym6Of<float>& layer = hull.facetLayer;
    wetted.layer +=
        Sym6{broadcast(layer.linear), broadcast(layer.coupling), broadcast(layer.angular)} * once;
    wetted.volume = once * hull.volume;
    wetted.volumeMoment = broadcast(hull.volumeMoment) * once;
    wetted.area = once * hull.area;
}

BT_FLUID_INLINE void start(Sweep& sweep, const Vec3& up, const Vec6& velocity) {
    sweep.frame = frameAround(up);
    sweep.velocity = velocity;
    sweep.soundings.deepest = -unlimited;
    sweep.soundings.shallowest = unlimited;
    clear(sweep.shadow);
    clear<HullSumsOf<Real>>(sweep.sums);
}

/// `up` and `velocity` are in the hull's frame, and `depth` is its origin's.
template <class Way>
HWY_NOINLINE void sweepLevelFluid(const Hull& hull, const Vec3& up, const Real& depth,
                                  const Vec6& velocity, Sweep& HWY_RESTRICT sweep) {
    start(sweep, up, velocity);
    // Any deeper changes nothing but the number of digits lost.
    const LevelField field{up, lesser(depth, 1.01F * hull.radius)};
    if (all(depth > hull.radius) && hull.tree.empty()) {
        addAllBalls<Way>(hull, field, sweep);
        addWholeFacets<Way>(hull, field, sweep);
    } else {
        addPieces<Way>(hull, field, sweep);
        WettedOf<Real>& wetted = sweep.sums.wetted;
        if (all(depth > hull.radius)) {
            // Free of the rounding in long columns, so that a neutral body stays neutral.
            wetted.volume = hull.volume / Way::stride;
            wetted.volumeMoment = broadcast(hull.volumeMoment) * (1.0F / Way::stride);
        } else if (hull.facetCount > 0) {
            addWaterplane(sweep.shadow, sweep.frame, wetted.waterplane);
            addColumns(sweep.shadow, up, field.depth, wetted);
        }
    }
    sweep.soundings.deepest += depth - field.depth;
    sweep.soundings.shallowest += depth - field.depth;
}

/// `velocity` is the hull's own. The sweep's is that less the water's mean.
template <class Way>
HWY_NOINLINE void sweepMovingWater(const Placing& placing, const Vec6& velocity,
                                   Sweep& HWY_RESTRICT sweep) {
    NodeReadings<Way> readings;
    readFlow(placing, readings);
    start(sweep, placing.up, {velocity.linear - readings.meanVelocity, velocity.angular});
    clear<FlowSumsOf<Real>>(sweep.flow);
    for (const HullGrid::Cell& cell : placing.grid.cells) {
        addPieces<Way>(cell.pieces, CellField<Way>(placing.grid, cell, readings), sweep);
    }
    sweep.soundings.deepest += readings.depthLeftOut;
    sweep.soundings.shallowest += readings.depthLeftOut;

    WettedOf<Real>& wetted = sweep.sums.wetted;
    addWaterplane(sweep.shadow, sweep.frame, wetted.waterplane);
    const Vec3& up = placing.up;
    const auto gravity = static_cast<float>(placing.liquid.waters().gravity());
    sweep.flow.pressure =
        (sweep.flow.pressure - Vec6{up * wetted.volume, cross(wetted.volumeMoment, up)}) * gravity;
    sweep.flow.meanRise = dot(readings.meanVelocity, up) * (1.0F / Way::stride);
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
