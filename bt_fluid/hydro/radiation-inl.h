// The added mass of a hull, and the damping caused by the waves that it radiates. All values are
// per unit density. docs/theory.md gives the sources of the coefficients.

#if defined(BT_FLUID_HYDRO_RADIATION_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BT_FLUID_HYDRO_RADIATION_INL_H
#undef BT_FLUID_HYDRO_RADIATION_INL_H
#else
#define BT_FLUID_HYDRO_RADIATION_INL_H
#endif

#include "bt_fluid/hydro/flotation-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {

/// Returns the added mass in heave at the natural frequency. The part below the waterplane follows
/// a formula in its shape. The part that has water above it keeps its deep-water added mass.
BT_FLUID_INLINE Real heaveAddedMass(const WettedOf<Real>& wetted, const Flotation& flotation,
                                    Real faceMassInHeave) {
    const Real column = flotation.area * flotation.radius;
    const Real flatness = min(ratio(wetted.flatFootprint, wetted.footprint), 1.0F);
    const Real ofPlate =
        (0.34F + 0.09F * flotation.roundness) * flatness * flatness * sqrt(flatness);
    const Real ofDraft = 0.73F * ratio(wetted.volume, wetted.volume + 4.3F * column);
    return column * (ofPlate + ofDraft) + (1.0F - openShare(wetted, flotation)) * faceMassInHeave;
}

/// When a body rotates, fluid slips from the advancing side of a face to the retreating side. So
/// the faces' added inertia counts for 35% on a compact body, and in full only on a slender one.
BT_FLUID_INLINE Sym6 withSlipInTurns(const Sym6& faceAddedMass, Real area) {
    const Real mass = max(trace(faceAddedMass.linear), 0.0F);
    const Real least = 1e-4F * mass + 1e-20F;
    const Mat3 arms = transposed(faceAddedMass.coupling);
    const Sym3 aboutOwnCenter =
        faceAddedMass.angular -
        turned(arms, inverse(plusDiagonal(faceAddedMass.linear, least), least));
    const Real thickness = ratio(mass, area);
    const Real compact = 6.0F * mass * thickness * thickness + 1e-25F;
    const Sym3 fading = inverse(plusDiagonal(aboutOwnCenter, compact), compact) * compact;
    return {faceAddedMass.linear, faceAddedMass.coupling,
            faceAddedMass.angular + plusDiagonal(fading, -1.0F) * (0.65F * compact)};
}

struct Radiation {
    Real addedMassScale;  ///< The effect of the free surface on the faces' added mass.
    Real heaveDamping;    ///< Per unit area of the waterplane, m/s.
};

BT_FLUID_INLINE Radiation radiationOf(const WettedOf<Real>& wetted, const Flotation& flotation,
                                      const Vec3& up, Real gravity) {
    const Real faceMassInHeave = max(dot(up, wetted.faceAddedMass.linear * up), 0.0F);
    const Real heaveMass = heaveAddedMass(wetted, flotation, faceMassInHeave);
    const Real depthOfMass = ratio(wetted.volume + heaveMass, flotation.area);
    const Real kR = min(ratio(flotation.radius, depthOfMass), 2.5F);
    const Real root = sqrt(kR);
    const Real dampingRatio = (0.097F - 0.025F * flotation.roundness) * kR * root * sqrt(root);

    // Damping lengthens the observed period. This factor keeps it near the natural period.
    const Real bobbingMass = heaveMass * (1.0F - 0.6F * dampingRatio * dampingRatio);
    // A vertical fin has almost no added mass in heave. The margin keeps its scale near 1.
    const Real margin =
        max(0.03F * abs(trace(wetted.faceAddedMass.linear)) - faceMassInHeave, tiny);
    const Real nearSurface = min((bobbingMass + margin) / (faceMassInHeave + margin), 8.0F);
    return {select(flotation.area > 0.0F, nearSurface, Real(1.0F)),
            2.0F * dampingRatio * sqrt(gravity * min(depthOfMass, unlimited))};
}

}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
