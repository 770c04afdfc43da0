// The properties of a hull's waterplane.

#if defined(BT_FLUID_HYDRO_FLOTATION_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BT_FLUID_HYDRO_FLOTATION_INL_H
#undef BT_FLUID_HYDRO_FLOTATION_INL_H
#else
#define BT_FLUID_HYDRO_FLOTATION_INL_H
#endif

#include "bt_fluid/hydro/wetted-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {

/// The properties of a waterplane about its own centre.
struct Flotation {
    Real area;
    Real radius;     ///< The hydraulic radius: 2 · area / perimeter.
    Real roundness;  ///< 1 for a disc or a square, toward 0 for a strip.
    Vec3 center;
    Sym3 tilting;  ///< ∫ (r × up)(r × up)ᵀ dA
};

BT_FLUID_INLINE Flotation flotationOf(const WaterplaneOf<Real>& plane, const SurfaceFrame& frame,
                                      Real turnRadius, Real diameter) {
    const Real area = max(plane.area, 0.0F);
    const Real perArea = ratio(1.0F, area);
    // The clamps matter only for a tiny waterplane, or none, whose moments are mostly rounding
    // error. They keep a moment over the area finite.
    const Real x = clamped(plane.x * perArea, -turnRadius, turnRadius);
    const Real y = clamped(plane.y * perArea, -turnRadius, turnRadius);
    const Real greatest = area * diameter * diameter;
    const Real xx = clamped(plane.xx - area * x * x, 0.0F, greatest);
    const Real yy = clamped(plane.yy - area * y * y, 0.0F, greatest);
    const Real mean = sqrt(xx * yy);
    const Real xy = clamped(plane.xy - area * x * y, -mean, mean);
    const Real spread = sqrt(max((mean - xy) * (mean + xy), 0.0F));
    return {area, min(ratio(2.0F * area, plane.perimeter), sqrt(area * (1 / piF))),
            ratio(2.0F * spread, xx + yy), frame.x * x + frame.y * y,
            timesTransposed(outer(frame.x, {yy, -xy, 0.0F}) + outer(frame.y, {-xy, xx, 0.0F}),
                            transposed({frame.x, frame.y, {0.0F, 0.0F, 0.0F}}))};
}

/// Returns the share of the footprint that has no water above it.
BT_FLUID_INLINE Real openShare(const WettedOf<Real>& wetted, const Flotation& flotation) {
    return min(ratio(flotation.area, wetted.footprint), 1.0F);
}

}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
