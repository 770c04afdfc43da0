// Sums the wetted geometry, the drag and the water's motion over the cells of a hull's grid.

#if defined(BT_FLUID_HYDRO_MOVING_WATER_SUMS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BT_FLUID_HYDRO_MOVING_WATER_SUMS_INL_H
#undef BT_FLUID_HYDRO_MOVING_WATER_SUMS_INL_H
#else
#define BT_FLUID_HYDRO_MOVING_WATER_SUMS_INL_H
#endif

#include "bt_fluid/core/prefetch.h"
#include "bt_fluid/hydro/hull_sums-inl.h"
#include "bt_fluid/hydro/wave_reflection-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {

/// Adds the sums over the part of the waterplane that one cell's pieces give.
template <class Field>
BT_FLUID_INLINE void addSurfaceSums(const WaterplaneOf<Real>& plane, const Field& field,
                                    const Vec3& center, const SurfaceFrame& frame,
                                    SurfaceSumsOf<Real>& sums) {
    const auto onLevel = [&](FlowQuantity quantity) HWY_ATTR {
        const Vec3 gradient = field.gradient(quantity);
        return Linear{field.atCenter(quantity) - dot(gradient, center), dot(gradient, frame.x),
                      dot(gradient, frame.y)};
    };
    const auto inHullFrame = [&](Real x, Real y) HWY_ATTR { return frame.x * x + frame.y * y; };
    const PlaneMoments moments{plane.area, plane.x, plane.y, plane.xx, plane.xy, plane.yy};
    const Linear height = onLevel(Depth);
    const Linear rise = onLevel(SurfaceRise);
    const PressureMoments ofRise = moments * rise;
    sums.height += (moments * height).total;
    sums.slope += inHullFrame(height.perS, height.perT) * plane.area;
    sums.rise += ofRise.total;
    sums.riseMoment += inHullFrame(ofRise.s, ofRise.t);
    sums.riseGradient += inHullFrame(rise.perS, rise.perT) * plane.area;
    sums.radialRise += rise.perS * plane.x + rise.perT * plane.y;
}

template <class Layout>
BT_FLUID_INLINE Vec3 totalOf(const Vec3& v) {
    return {Layout::total(v.x), Layout::total(v.y), Layout::total(v.z)};
}

/// By Gauss's theorem, the force of the waves' pressure is the wet volume times the water's
/// acceleration. For a hull in one small cell this replaces the sum over the faces, whose slight
/// errors would make a body of the water's density leave the water round it.
template <class Layout>
BT_FLUID_INLINE void matchWaterAcceleration(const HullPlacement& placement,
                                            const CellField<Layout>& field,
                                            const Vec3& meanAcceleration,
                                            HullIntegrals& integrals) {
    const WettedOf<Real>& wetted = integrals.sums.wetted;
    const Real volume = max(Layout::total(wetted.volume), 0.0F);
    const Vec3 cell = broadcast(placement.grid.cellSize);
    // The centre of a tiny volume is mostly rounding error, so it is drawn toward the cell's.
    const Real least = 1e-5F * cell.x * cell.y * cell.z;
    const Vec3 center =
        (totalOf<Layout>(wetted.volumeMoment) + broadcast(placement.grid.cells[0].center) * least) *
        (1.0F / (volume + least));
    const Vec3 seen = meanAcceleration + field.vectorAt(Acceleration, center);
    const Vec3 through = integrals.velocity.linear + cross(integrals.velocity.angular, center) -
                         field.vectorAt(Velocity, center) - seen * (0.5F * placement.sinceLast);
    const Vec3 force = (seen - field.gradients(Velocity) * through) * volume;
    const Real share =
        1.0F - smoothStep(placement.grid.spacing / placement.waterBody.spacing(), 0.6F, 1.0F);
    Vec6& pressure = integrals.flow.pressure;
    pressure += actingAt(
        center, (force - totalOf<Layout>(pressure.linear)) * (share * (1.0F / Layout::stride)));
}

/// `velocity` is the hull's own. `integrals.velocity` becomes that minus the water's mean velocity.
template <class Layout>
HWY_NOINLINE void integrateInMovingWater(const Hull& hull, const HullPlacement& placement,
                                         const Vec6& velocity,
                                         HullIntegrals& HWY_RESTRICT integrals) {
    // Few bodies have this hull, so its facets are seldom in the cache. They come while the waves
    // are summed.
    if constexpr (std::is_same_v<Layout, PiecePerLane>) {
        const std::vector<FacetOf<Column>>& facets = placement.grid.cells[0].pieces.facets;
        for (std::size_t i = 0; i < HWY_MIN(facets.size(), std::size_t{2}); ++i)
            prefetch<sizeof(FacetOf<Column>)>(facets[i]);
    }
    auto& samples = placement.scratch.nodes.make<NodeSamples<Layout>>();
    sampleFlow(placement, velocity, samples);
    const Vec3& up = placement.up;
    start(integrals, streamliningOf(hull.flowShape), up,
          {velocity.linear - samples.meanVelocity, velocity.angular});
    FlowSumsOf<Real>& flow = integrals.flow;
    clear(flow);
    WettedOf<Real>& wetted = integrals.sums.wetted;
    WaterplaneOf<Real> whole{};
    const auto gravity = static_cast<float>(placement.waterBody.waters().gravity());
    const std::vector<HullGrid::Cell>& cells = placement.grid.cells;
    // The lanes are added up later, so each has its share of a value that is the same in all.
    constexpr float perLane = 1.0F / Layout::stride;
    for (const HullGrid::Cell& cell : cells) {
        const CellField<Layout> field(placement.grid, cell, samples);
        addAllFacets<Layout>(cell.pieces, field, integrals);
        addAllBalls<Layout>(cell.pieces, field, integrals);
        WaterplaneOf<Real>& plane = wetted.waterplane;
        addWaterplane(integrals.projection, integrals.frame, plane);
        addSurfaceSums(plane, field, broadcast(cell.center), integrals.frame, flow.surface);
        whole = {whole.area + plane.area,
                 whole.x + plane.x,
                 whole.y + plane.y,
                 whole.xx + plane.xx,
                 whole.yy + plane.yy,
                 whole.xy + plane.xy,
                 whole.perimeter + plane.perimeter};
        clear(plane);
        clear(integrals.projection);
        const Mat3 g = field.gradients(Velocity);
        flow.strainRate += Sym3{2.0F * g.x.x,  2.0F * g.y.y,  2.0F * g.z.z,
                                g.x.y + g.y.x, g.x.z + g.z.x, g.y.z + g.z.y} *
                           (0.5F * perLane / float(cells.size()));
        if (&cell != &cells.back()) continue;

        flow.pressure =
            (flow.pressure - Vec6{up * wetted.volume, cross(wetted.volumeMoment, up)}) * gravity;
        if (cells.size() == 1 && placement.waterBody.hasOnlyWaves())
            matchWaterAcceleration(placement, field, samples.meanAcceleration, integrals);
    }
    wetted.waterplane = whole;
    const Real volume = max(Layout::total(wetted.volume), 1e-3F * hull.volume);
    const Vec3 center = totalOf<Layout>(wetted.volumeMoment) * (1.0F / volume);
    flow.pressure +=
        actingAt(center, reflectionOf<Layout>(hull, placement, whole, integrals) * perLane);
    flow.slowness = broadcast(placement.waterBody.waveState().bank().slowness) * perLane;
    integrals.extremes.deepest += samples.depthLeftOut;
    integrals.extremes.shallowest += samples.depthLeftOut;
    flow.meanVelocity = samples.meanVelocity * perLane;
    flow.meanAcceleration = samples.meanAcceleration * perLane;
}

extern template void integrateInMovingWater<PiecePerLane>(const Hull&, const HullPlacement&,
                                                          const Vec6&, HullIntegrals&);
extern template void integrateInMovingWater<BodyPerLane>(const Hull&, const HullPlacement&,
                                                         const Vec6&, HullIntegrals&);

/// Integrates one hull in each lane, at the start of a substep, and updates the conditions'
/// velocity and depth. `offset` is from `flow.origin`, and `basis` takes the place of its own.
BT_FLUID_INLINE void integrateBodiesInMovingWater(const Hull& hull, const FlowSource& flow,
                                                  const Vec3& offset, const Mat3& basis,
                                                  ConditionsOf<Real>& conditions,
                                                  HullIntegrals& integrals,
                                                  KernelScratch& scratch) {
    // The hulls have different orientations. All are taken to lie on their cell's thinnest side,
    // as most floating things do, with the mean of the other two in each level direction.
    const Vec3Of<float> squares = detail::times(flow.grid->cellSize, flow.grid->cellSize);
    const float upright = detail::min(squares.x, detail::min(squares.y, squares.z));
    const float level = (squares.x + squares.y + squares.z - upright) / 2;
    const Sym3Of<float> cell = detail::plusDiagonal(
        detail::square(toVec3(flow.waterBody->waters().levelFrame().up), upright - level), level);
    integrateInMovingWater<BodyPerLane>(hull,
                                        {*flow.waterBody,
                                         *flow.grid,
                                         flow.origin,
                                         offset,
                                         basis,
                                         conditions.up,
                                         cell,
                                         0,
                                         {0, 0, 0},
                                         conditions.sinceLast,
                                         hull.radius,
                                         scratch},
                                        conditions.velocity, integrals);
    conditions.velocity = integrals.velocity;
    conditions.depth = 0.0F;
}

}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
