// The fluid that moves with a hull, from the sums over its wet faces. docs/theory.md gives the
// sources of the coefficients.

#if defined(BT_FLUID_HYDRO_ADDED_MASS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BT_FLUID_HYDRO_ADDED_MASS_INL_H
#undef BT_FLUID_HYDRO_ADDED_MASS_INL_H
#else
#define BT_FLUID_HYDRO_ADDED_MASS_INL_H
#endif

#include "bt_fluid/hydro/wet_state-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {

/// Returns the added mass over the density, in heave at the natural frequency. The part below the
/// waterplane follows a formula in its shape. The part that has water above it keeps its deep-water
/// added mass.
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

/// Returns the effect of the free surface on the faces' added mass.
BT_FLUID_INLINE Real surfaceScaleOf(const WettedOf<Real>& wetted, const Flotation& flotation,
                                    const Vec3& up) {
    const Real faceMassInHeave = max(dot(up, wetted.faceAddedMass.linear * up), 0.0F);
    // A vertical fin has almost no added mass in heave. The margin keeps its scale near 1.
    const Real margin =
        max(0.03F * abs(trace(wetted.faceAddedMass.linear)) - faceMassInHeave, tiny);
    const Real scale =
        (heaveAddedMass(wetted, flotation, faceMassInHeave) + margin) / (faceMassInHeave + margin);
    return select(flotation.area > 0.0F, min(scale, 8.0F), Real(1.0F));
}

/// Returns the added mass of a hull in world space. It is the sum over the wet faces, times
/// `surfaceScale`, and changes to that of the whole shape as the hull goes under.
BT_FLUID_INLINE Sym6 movingFluidOf(const Mat3& basis, const FlowShape& shape,
                                   const WettedOf<Real>& wetted, Real density, Real surfaceScale,
                                   Real submerged) {
    const Real whole = submerged * shape.confidence;
    Sym6 mass = shape.addedMass * (density * whole);
    if (any(whole < 1.0F)) {
        mass += withSlipInTurns(wetted.faceAddedMass, wetted.area) *
                (density * surfaceScale * (1.0F - whole));
    }
    return turned(basis, mass);
}
BT_FLUID_INLINE Sym6 movingFluidOf(IdentityBasis /*basis*/, const FlowShape& shape,
                                   const WettedOf<Real>& wetted, Real density, Real surfaceScale,
                                   Real submerged) {
    return {wetted.faceAddedMass.linear * (density * surfaceScale * (1.0F - submerged)) +
                shape.addedMass.linear * (density * submerged),
            {},
            {}};
}

/// Returns the added mass that the step is to use: the game's own, or else the hull's.
template <class Basis>
BT_FLUID_INLINE Sym6 addedMassOf(const Conditions& conditions, const FlowShape& shape,
                                 const Basis& basis, Real volume, const Sym6& own) {
    const Real scale = conditions.scales.addedMass;
    const Mask isGiven = shape.givenVolume > 0.0F;
    if (!isAnyShape<Basis> || !any(isGiven)) return own * scale;
    const Real share = select(isGiven, min(ratio(volume, shape.givenVolume), 1.0F), Real(0.0F));
    return own * select(isGiven, Real(0.0F), scale) +
           turned(basis, shape.addedMass) * (scale * share * conditions.density);
}

}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
