// The fluid that a hull sets moving: its added mass, and the damping of the waves that it makes.
// All is per unit density. docs/theory.md gives the sources of the coefficients.

#if defined(BT_FLUID_HYDRO_RADIATION_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BT_FLUID_HYDRO_RADIATION_INL_H
#undef BT_FLUID_HYDRO_RADIATION_INL_H
#else
#define BT_FLUID_HYDRO_RADIATION_INL_H
#endif

#include "bt_fluid/geometry/wetted-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {

/// A waterplane about its own centre.
struct Flotation {
    Real area;
    Real radius;     ///< Hydraulic: 2 · area / perimeter.
    Real roundness;  ///< 1 for a disc or a square, toward 0 for a strip.
    Vec3 center;
    Sym3 tilting;  ///< ∫ (r × up)(r × up)ᵀ dA
};

BT_FLUID_INLINE Flotation flotationOf(const WaterplaneOf<Real>& plane, const SurfaceFrame& frame,
                                      Real turnRadius) {
    const Real area = max(plane.area, 0.0F);
    const Real perArea = ratio(1.0F, area);
    // The clamps matter only for a speck of a waterplane, whose moments are mostly rounding.
    const Real x = clamped(plane.x * perArea, -turnRadius, turnRadius);
    const Real y = clamped(plane.y * perArea, -turnRadius, turnRadius);
    const Real xx = max(plane.xx - area * x * x, 0.0F);
    const Real yy = max(plane.yy - area * y * y, 0.0F);
    const Real mean = sqrt(xx * yy);
    const Real xy = clamped(plane.xy - area * x * y, -mean, mean);
    const Real spread = sqrt(max((mean - xy) * (mean + xy), 0.0F));
    return {area, min(ratio(2.0F * area, plane.perimeter), sqrt(area * (1 / piF))),
            ratio(2.0F * spread, xx + yy), frame.x * x + frame.y * y,
            timesTransposed(outer(frame.x, {yy, -xy, 0.0F}) + outer(frame.y, {-xy, xx, 0.0F}),
                            transposed({frame.x, frame.y, {0.0F, 0.0F, 0.0F}}))};
}

/// The share of the footprint that has no water above it.
BT_FLUID_INLINE Real openShare(const WettedOf<Real>& wetted, const Flotation& flotation) {
    return min(ratio(flotation.area, wetted.footprint), 1.0F);
}

/// In heave at the natural frequency: what lies under the waterplane follows a law in its shape,
/// and what has water above it keeps the layer that it has at depth.
BT_FLUID_INLINE Real heaveAddedMass(const WettedOf<Real>& wetted, const Flotation& flotation,
                                    Real layerInHeave) {
    const Real column = flotation.area * flotation.radius;
    const Real flatness = min(ratio(wetted.flatFootprint, wetted.footprint), 1.0F);
    const Real ofPlate =
        (0.34F + 0.09F * flotation.roundness) * flatness * flatness * sqrt(flatness);
    const Real ofDraft = 0.73F * ratio(wetted.volume, wetted.volume + 4.3F * column);
    return column * (ofPlate + ofDraft) + (1.0F - openShare(wetted, flotation)) * layerInHeave;
}

/// In a turn, fluid slips from the side of a face that advances to the side that retreats, so the
/// layer counts for 35% on a compact body, and in full only on one much longer than it is thick.
BT_FLUID_INLINE Sym6 withSlipInTurns(const Sym6& layer, Real area) {
    const Real mass = max(trace(layer.linear), 0.0F);
    const Real least = 1e-4F * mass + 1e-20F;
    const Mat3 arms = transposed(layer.coupling);
    const Sym3 aboutOwnCenter =
        layer.angular - turned(arms, inverse(plusDiagonal(layer.linear, least), least));
    const Real thickness = ratio(mass, area);
    const Real compact = 6.0F * mass * thickness * thickness + 1e-25F;
    const Sym3 fading = inverse(plusDiagonal(aboutOwnCenter, compact), compact) * compact;
    return {layer.linear, layer.coupling,
            layer.angular + plusDiagonal(fading, -1.0F) * (0.65F * compact)};
}

struct Radiation {
    Real layerScale;    ///< What the surface makes of the layer on the faces.
    Real heaveDamping;  ///< Per unit area of the waterplane, m/s.
};

BT_FLUID_INLINE Radiation radiationOf(const WettedOf<Real>& wetted, const Flotation& flotation,
                                      const Vec3& up, Real gravity) {
    const Real layerInHeave = max(dot(up, wetted.layer.linear * up), 0.0F);
    const Real heaveMass = heaveAddedMass(wetted, flotation, layerInHeave);
    const Real depthOfMass = ratio(wetted.volume + heaveMass, flotation.area);
    const Real kR = min(ratio(flotation.radius, depthOfMass), 2.5F);
    const Real root = sqrt(kR);
    const Real dampingRatio = (0.097F - 0.025F * flotation.roundness) * kR * root * sqrt(root);

    // Damping lengthens the period that is seen; this keeps it near the natural one.
    const Real bobbingMass = heaveMass * (1.0F - 0.6F * dampingRatio * dampingRatio);
    // A fin has no heave to speak of, and keeps its layer.
    const Real margin = max(0.03F * abs(trace(wetted.layer.linear)) - layerInHeave, tiny);
    const Real nearSurface = min((bobbingMass + margin) / (layerInHeave + margin), 8.0F);
    return {select(flotation.area > 0.0F, nearSurface, Real(1.0F)),
            2.0F * dampingRatio * sqrt(gravity * min(depthOfMass, unlimited))};
}

}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
