#include "bt_fluid/hydro/plane_cut.h"

#include "bt_fluid/core/simd/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bt_fluid/hydro/plane_cut.cpp"
#include <hwy/foreach_target.h>

#include "bt_fluid/hydro/flotation-inl.h"
#include "bt_fluid/hydro/hull_sums-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {

PlaneCut cutHull(const Hull& hull, const Vec3Of<float>& up, float depth) {
    HullIntegrals integrals;
    integrateInLevelFluid<PiecePerLane>(hull, broadcast(up), depth, {}, integrals);
    Padded<HullSumsOf<float>> sums;
    sumLanes(integrals.sums, sums);
    const WaterplaneOf<float>& plane = sums.wetted.waterplane;
    // Without a waterline, the section's area is only rounding error.
    const float area = plane.perimeter > 0 ? plane.area : 0;
    const Flotation section =
        flotationOf({area, plane.x, plane.y, plane.xx, plane.yy, plane.xy, plane.perimeter},
                    integrals.frame, hull.turnRadius, hull.diameter);
    const auto first = [](const Real& lanes) HWY_ATTR { return getLane(lanes, 0); };
    const Sym3& inertia = section.tilting;
    return {HWY_MAX(sums.wetted.volume, 0.0F),
            sums.wetted.volumeMoment,
            maxOfLanes(integrals.extremes.deepest),
            minOfLanes(integrals.extremes.shallowest),
            first(section.area),
            {first(section.center.x), first(section.center.y), first(section.center.z)},
            {first(inertia.xx), first(inertia.yy), first(inertia.zz), first(inertia.xy),
             first(inertia.xz), first(inertia.yz)}};
}

}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bt_fluid::detail {

HWY_EXPORT(cutHull);

PlaneCut cutByPlane(const Hull& hull, const Vec3& up, float depth) {
    return BT_FLUID_DISPATCH(cutHull)(hull, up, depth);
}

}  // namespace bt_fluid::detail
#endif
