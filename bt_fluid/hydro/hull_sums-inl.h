// Sums the wetted geometry and the drag over the pieces of a hull.

#if defined(BT_FLUID_HYDRO_HULL_SUMS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BT_FLUID_HYDRO_HULL_SUMS_INL_H
#undef BT_FLUID_HYDRO_HULL_SUMS_INL_H
#else
#define BT_FLUID_HYDRO_HULL_SUMS_INL_H
#endif

#include "bt_fluid/hydro/cluster_sums-inl.h"
#include "bt_fluid/hydro/facet_sums-inl.h"
#include "bt_fluid/hydro/round_sums-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {

template <class Field>
BT_FLUID_INLINE void addBalls(const BallOf<Real>& ball, const Field& field,
                              HullIntegrals& integrals) {
    const Vec3& up = integrals.frame.up;
    const Real depth = field.depthAt(ball.center);
    integrals.extremes.add(depth + ball.radius, depth - ball.radius);
    const Cap cap = capOf(ball.radius, depth, up);
    addCap(ball.radius, cap, up, integrals.sums.wetted);
    moveCap(ball.center, cap, integrals.frame, integrals.sums.wetted);
    const Sym6 faceAddedMass = actingAt(ball.center, faceAddedMassOf(ball.radius, cap));
    integrals.sums.wetted.faceAddedMass += faceAddedMass;

    Vec6 velocity = integrals.velocity;
    if constexpr (Field::flows) {
        const Vec3 center =
            ball.center - up * ratio(cap.section * cap.section * (0.25F / piF), cap.volume);
        const Vec6 flow{field.vectorAt(Velocity, center), {}};
        velocity -= flow;
        integrals.flow.velocity += faceAddedMass * flow;
        integrals.flow.acceleration +=
            faceAddedMass * Vec6{field.vectorAt(Acceleration, center), {}};
        // Pressure acts through a ball's centre. By Gauss's theorem, the force is minus the
        // pressure gradient times the volume.
        integrals.flow.pressure -= actingAt(
            ball.center,
            (field.gradient(Depth) + field.about(ExtraHead, center).gradient) * cap.volume);
    }
    const Vec3 through = velocity.linear + cross(velocity.angular, ball.center);
    Vec6 friction = skinFriction(ball.radius, cap, up, through, velocity.angular);
    friction.angular += cross(ball.center, friction.linear);
    const Vec3 across = through + integrals.crossFlow - integrals.velocity.linear;
    addDrag<Field>(actingAt(ball.center, pressureDrag(cap, up, across)), friction, velocity,
                   integrals);
    // These are the means of |w|, |w|³ and |w|⁹ over a sphere.
    integrals.sums.axial.first += 0.5F * cap.area;
    integrals.sums.axial.cube += 0.25F * cap.area;
    integrals.sums.axial.ninth += 0.1F * cap.area;
}

template <class Layout, class Field>
BT_FLUID_INLINE void addAllBalls(const HullPieces& pieces, const Field& field,
                                 HullIntegrals& integrals) {
    for (std::size_t i = 0; i < pieces.ballCount; i += Layout::stride) {
        const BallOf<Column>& block = pieces.balls[i / widestLaneCount];
        const Reader<Layout> read(i);
        addBalls({read(block.center), read(block.radius)}, field, integrals);
    }
}

/// This is not inlined, so that its FacetRun is not on the stack while the waves are sampled.
template <class Layout, class Field>
HWY_NOINLINE void addAllFacets(const HullPieces& pieces, const Field& field,
                               HullIntegrals& integrals) {
    if (pieces.tree.empty()) {
        return addFacets<Layout, Facets::Single>(pieces.facets.data(), pieces.facetCount,
                                                 pieces.quadCount, field, integrals);
    }
    if constexpr (std::is_same_v<Layout, PiecePerLane>) {
        FacetRun<Layout, Field, Facets::Single> run(field, integrals);
        // In a hull with a tree, the quads are not sorted to the front, so each block is checked.
        addTree(pieces, field, integrals, [&](const FacetOf<Column>& block) HWY_ATTR {
            Real second = 0.0F;
            for (std::size_t i = 0; i < widestLaneCount; i += laneCount)
                second += load(block.second.area, i);
            run.add(&block, widestLaneCount, any(second > 0.0F) ? widestLaneCount : 0);
        });
        run.finish();
    }
}

/// Twins are used only with a body in each lane. A symmetric hull has so few facets that half of
/// them would leave lanes idle.
template <class Layout>
inline constexpr bool usesTwins = std::is_same_v<Layout, BodyPerLane>;

template <class Layout>
BT_FLUID_INLINE void addLevelFacets(const Hull& hull, const LevelField& field,
                                    HullIntegrals& integrals) {
    if constexpr (usesTwins<Layout>) {
        if (!hull.half.empty()) {
            return addFacets<BodyPerLaneInRows, Facets::Twinned>(
                hull.half.data(), hull.half.size(), hull.quadCount / 2, field, integrals);
        }
    }
    addAllFacets<Layout>(hull, field, integrals);
}

template <class Layout>
BT_FLUID_INLINE void addWholeFacets(const Hull& hull, const LevelField& field,
                                    HullIntegrals& integrals) {
    if (usesTwins<Layout> && !hull.half.empty()) {
        addWholeDrag<BodyPerLaneInRows, Facets::Twinned>(hull.half.data(), hull.half.size(),
                                                         integrals);
    } else {
        addWholeDrag<Layout, Facets::Single>(hull.facets.data(), hull.facetCount, integrals);
    }
    DepthExtremes extremes = integrals.extremes;
    for (std::size_t i = 0; i < hull.cornerCount; i += Layout::stride) {
        const Real depth = field.depthAt(Reader<Layout>(i)(hull.corners[i / widestLaneCount]));
        extremes.add(depth, depth);
    }
    integrals.extremes = extremes;

    WettedOf<Real>& wetted = integrals.sums.wetted;
    const Real once = select(hn::FirstN(Tag{}, laneCount / Layout::stride), Real(1.0F), Real(0.0F));
    const Sym6Of<float>& faceAddedMass = hull.facetAddedMass;
    wetted.faceAddedMass += Sym6{broadcast(faceAddedMass.linear), broadcast(faceAddedMass.coupling),
                                 broadcast(faceAddedMass.angular)} *
                            once;
    wetted.volume = once * hull.volume;
    wetted.volumeMoment = broadcast(hull.volumeMoment) * once;
    wetted.area = once * hull.area;
    AxialSumsOf<Real>& axial = integrals.sums.axial;
    axial.first += once * hull.facetAxialSums.first;
    axial.cube += once * hull.facetAxialSums.cube;
    axial.ninth += once * hull.facetAxialSums.ninth;
    axial.signedCube += once * hull.facetAxialSums.signedCube;
    axial.signedNinth += once * hull.facetAxialSums.signedNinth;
}

BT_FLUID_INLINE void start(HullIntegrals& integrals, const Streamlining& shape, const Vec3& up,
                           const Vec6& velocity) {
    integrals.frame = frameAround(up);
    integrals.velocity = velocity;
    integrals.crossFlow = shape.crossFlow * velocity.linear;
    integrals.axis = shape.axis;
    integrals.sense = select(dot(shape.axis, velocity.linear) < 0.0F, Real(-1.0F), Real(1.0F));
    integrals.hasAxis = any(shape.axialShare > 0.0F);
    integrals.extremes.deepest = -unlimited;
    integrals.extremes.shallowest = unlimited;
    clear(integrals.projection);
    clear<HullSumsOf<Real>>(integrals.sums);
}

/// Derives the waterplane and the volume from the projection. A hull that is `under` gets its exact
/// volume, so that a neutrally buoyant body stays neutral. Its centroid must be its origin.
BT_FLUID_INLINE void finishSymmetric(const LevelField& field, Real depth, Mask under, Real volume,
                                     HullIntegrals& integrals) {
    WettedOf<Real>& wetted = integrals.sums.wetted;
    addWaterplane(integrals.projection, integrals.frame, wetted.waterplane);
    addColumns(integrals.projection, field.up, field.depth, wetted);
    wetted.volume = select(under, volume, wetted.volume);
    wetted.volumeMoment = select(under, Vec3{0.0F, 0.0F, 0.0F}, wetted.volumeMoment);
    integrals.extremes.deepest += depth - field.depth;
    integrals.extremes.shallowest += depth - field.depth;
}

/// `up` and `velocity` are in the hull's frame, and `depth` is the depth of its origin.
template <class Layout>
HWY_NOINLINE void integrateInLevelFluid(const Hull& hull, const Vec3& up, const Real& depth,
                                        const Vec6& velocity,
                                        HullIntegrals& HWY_RESTRICT integrals) {
    start(integrals, streamliningOf(hull.flowShape), up, velocity);
    // A greater depth gives the same result, but with more rounding error.
    const LevelField field{up, min(depth, 1.01F * hull.radius)};
    if (hull.round) {
        const RoundHull& own = *hull.round;
        addRoundHull<Layout>(
            {broadcast(own.axis), broadcast(own.across), own.radius, own.halfLength,
             own.barrelThickness, own.endThickness, own.areaScale, own.ninthOverCube},
            own.isCapsule, field.depth, integrals);
        return finishSymmetric(field, depth, depth > hull.radius, hull.volume / Layout::stride,
                               integrals);
    }
    if (all(depth > hull.radius) && hull.tree.empty()) {
        addAllBalls<Layout>(hull, field, integrals);
        addWholeFacets<Layout>(hull, field, integrals);
    } else {
        addLevelFacets<Layout>(hull, field, integrals);
        addAllBalls<Layout>(hull, field, integrals);
        WettedOf<Real>& wetted = integrals.sums.wetted;
        if (all(depth > hull.radius)) {
            // The exact volume avoids rounding error, so that a neutrally buoyant body stays
            // neutral.
            wetted.volume = hull.volume / Layout::stride;
            wetted.volumeMoment = broadcast(hull.volumeMoment) * (1.0F / Layout::stride);
        } else if (hull.facetCount > 0) {
            addWaterplane(integrals.projection, integrals.frame, wetted.waterplane);
            addColumns(integrals.projection, up, field.depth, wetted);
        }
    }
    integrals.extremes.deepest += depth - field.depth;
    integrals.extremes.shallowest += depth - field.depth;
}

/// Integrates a different hull in each lane. The hulls must be alike (Hull::isAlike), and all their
/// facets must have twins.
inline HWY_NOINLINE void integrateAlikeHulls(const Hull* const* hulls,
                                             const FlowShapeOf<Real>& shape,
                                             const ConditionsOf<Real>& conditions,
                                             HullIntegrals& HWY_RESTRICT integrals) {
    start(integrals, {shape.crossFlow, shape.axis, shape.axialShare}, conditions.up,
          conditions.velocity);
    const Real radius = conditions.hullTurnRadius;
    const LevelField field{conditions.up, min(conditions.depth, 1.01F * radius)};
    if (const std::optional<RoundHull>& first = hulls[0]->round) {
        RoundHullOf<Real> rounds;
        for (std::size_t lane = 0; lane < laneCount; ++lane) {
            const RoundHullOf<float> own = hulls[lane]->round.value_or(*first);
            for (std::size_t i = 0; i < fieldCount<RoundHullOf>; ++i)
                std::memcpy(bytesOf(rounds) + (i * laneCount + lane) * sizeof(float),
                            bytesOf(own) + i * sizeof(float), sizeof(float));
        }
        addRoundHull<BodyPerLane>(rounds, first->isCapsule, field.depth, integrals);
    }
    const std::size_t count = hulls[0]->round ? 0 : hulls[0]->half.size();
    const std::size_t quadCount = hulls[0]->quadCount / 2;
    // Three facets cover a box, and are few enough to stay in the cache.
    constexpr std::size_t groupSize = 3;
    for (std::size_t first = 0; first < count; first += groupSize) {
        InLanes<FacetOf> facets[groupSize];
        const std::size_t gathered = HWY_MIN(count - first, groupSize);
        for (std::size_t i = 0; i < gathered; ++i) {
            Places<FacetOf> places;
            for (std::size_t lane = 0; lane < laneCount; ++lane)
                places.setToRead(lane, hulls[lane]->half[first + i]);
            gather(places, facets[i]);
        }
        addFacets<OwnPiecePerLane, Facets::Twinned>(
            facets, gathered, quadCount - HWY_MIN(first, quadCount), field, integrals);
    }

    finishSymmetric(field, conditions.depth, conditions.depth > radius, conditions.hullVolume,
                    integrals);
}

/// Integrates a hull that is one ball at its origin. The vectors may be in any frame.
BT_FLUID_INLINE void integrateBall(Real radius, const Vec3& up, Real depth, const Vec6& velocity,
                                   HullSumsOf<Real>& sums) {
    const Cap cap = capOf(radius, depth, up);
    sums.wetted = {};
    addCap(radius, cap, up, sums.wetted);
    sums.wetted.faceAddedMass.linear = faceAddedMassOf(radius, cap);
    sums.pressureDrag = {pressureDrag(cap, up, velocity.linear), {}};
    sums.suction = {};
    sums.axial = {};
    sums.bow = {};
    sums.friction = skinFriction(radius, cap, up, velocity.linear, velocity.angular);
}

extern template void integrateInLevelFluid<PiecePerLane>(const Hull&, const Vec3&, const Real&,
                                                         const Vec6&, HullIntegrals&);
extern template void integrateInLevelFluid<BodyPerLane>(const Hull&, const Vec3&, const Real&,
                                                        const Vec6&, HullIntegrals&);

/// Returns true if a body in each lane is faster than a piece in each lane. The first takes the
/// same time for any number of bodies.
inline bool prefersBodyPerLane(const Hull& hull, std::size_t count) {
    const std::size_t pieces = hull.facetCount + hull.ballCount;
    return pieces <= count * (wholeRegisters(pieces) / laneCount + 1);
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
