// How drag depends on the Reynolds number, and on whether the flow closes behind a hull.

#if defined(BT_FLUID_HYDRO_RESISTANCE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BT_FLUID_HYDRO_RESISTANCE_INL_H
#undef BT_FLUID_HYDRO_RESISTANCE_INL_H
#else
#define BT_FLUID_HYDRO_RESISTANCE_INL_H
#endif

#include "bt_fluid/hydro/drag-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {

/// The ITTC 1957 friction line, or the friction of a laminar boundary layer where that is greater.
/// The laminar law is Blasius's, times the 1.6 by which a thick body's exceeds a plate's.
BT_FLUID_INLINE Real frictionCoefficient(Real reynolds) {
    const Real decades = 0.30103F * roughLog2(clamped(reynolds, 1e3F, 1e12F)) - 2.0F;
    return max(0.075F / (decades * decades), 2.1F / sqrt(max(reynolds, 1e-6F)));
}

/// Returns the friction that the roughness of a painted hull adds, by Townsin's formula with the
/// ITTC's standard height of 0.15 mm. It is zero for a towing tank's model.
BT_FLUID_INLINE Real roughnessAllowance(Real reynolds, Real length) {
    const auto perCubeRoot = [](Real x) HWY_ATTR {
        return roughExp2(roughLog2(clamped(x, 1.0F, 1e12F)) * (-1.0F / 3));
    };
    const Real excess = perCubeRoot(length * (1 / 150e-6F)) - 10.0F * perCubeRoot(reynolds);
    return max(0.044F * excess + 0.000125F, 0.0F);
}

/// Rises from 0 to 1 as the boundary layer turns turbulent before it separates: the drag crisis.
/// It is just gentle enough that drag still grows with speed, so a ball has one terminal speed.
BT_FLUID_INLINE Real turbulentShare(Real reynolds) {
    const Real x = min(reynolds * (1 / 2.7e5F), 10.0F);
    const Real fourth = (x * x) * (x * x);
    return fourth * fourth / (1.0F + fourth * fourth);
}

/// Returns a sphere's pressure drag over what the coefficients of its faces give. With friction and
/// Stokes's drag it follows the standard drag curve.
BT_FLUID_INLINE Real roundBodyFactor(Real reynolds) {
    const Real laminar = 0.47F - 0.18F * 1.2e4F / (reynolds + 1.2e4F);
    return mix(laminar, 0.21F, turbulentShare(reynolds)) * (1 / meanPressure);
}

/// The wet ends of a hull, as the flow along its long axis meets them.
struct Ends {
    Real frontArea, rearArea;  ///< Seen along the axis.
    /// The same areas, with each face weighted by the square of its normal along the axis.
    Real bluntFront, bluntRear;
    Real base;  ///< The part of the rear area that is almost square to the axis, such as a transom.
    Real flatFront;                    ///< The same part of the front area.
    Real straightFront, straightRear;  ///< As FlowShapeOf::straightHead.
};

/// `way` is the speed along the axis. `excess` is how much more area faces along the axis than
/// against it.
BT_FLUID_INLINE Ends endsOf(const FlowShapeOf<Real>& shape, const AxialSumsOf<Real>& sums, Real way,
                            Real excess) {
    const Mask astern = way < 0.0F;
    const Real sense = select(astern, Real(-1.0F), Real(1.0F));
    const auto half = [](Real both, Real more) HWY_ATTR { return max(0.5F * (both + more), 0.0F); };
    const Real bluntFront = half(sums.cube, sense * sums.signedCube);
    const Real bluntRear = half(sums.cube, -sense * sums.signedCube);
    return {max(half(sums.first, sense * excess), bluntFront),
            max(half(sums.first, -sense * excess), bluntRear),
            bluntFront,
            bluntRear,
            half(sums.ninth, -sense * sums.signedNinth),
            half(sums.ninth, sense * sums.signedNinth),
            select(astern, shape.straightTail, shape.straightHead),
            select(astern, shape.straightHead, shape.straightTail)};
}

/// Returns the pressure drag along a long body over ½ρU², as the sum of Hoerner's forebody and base
/// drag. A round front has almost none, but a flat part of a fine one has its own. The flow leaves
/// a rear that is about as blunt as a ball's, and any base. A short body with a laminar boundary
/// layer recovers no pressure. `wetFront` is the share of the flow that passes the front under
/// water, and `wetBase` is the share of the suction that air does not break.
BT_FLUID_INLINE Real axialDragArea(const Ends& ends, Real thicknessRatio, Real reynolds,
                                   Real wetFront, Real wetBase) {
    const Real bluntness = ratio(ends.bluntFront, ends.frontArea);
    // On a round front, the flat part is less than the square of the bluntness.
    Real blunt = max(ends.bluntFront * smoothStep(bluntness, 0.3F, 1.0F),
                     ends.flatFront - ends.bluntFront * bluntness);
    Real separated = max(
        ends.base, ends.rearArea * smoothStep(ratio(ends.bluntRear, ends.rearArea), 0.25F, 0.8F));
    if (any(ends.straightFront + ends.straightRear > 0.0F)) {
        // A straight flank meets the side at a knuckle, which the flow follows up to about 15°. It
        // has left a rear at 30°, and recovers nothing behind a front of 45°. The limits are the
        // squares of the sines.
        const Real flanks = ends.bluntFront - ends.flatFront;
        const Real frontSlope = ratio(flanks, ends.frontArea - ends.flatFront);
        const Real rearFlanks = ends.rearArea - ends.base;
        const Real rearSlope = ratio(ends.bluntRear - ends.base, rearFlanks);
        blunt = max(blunt, ends.straightFront *
                               (ends.flatFront + flanks * smoothStep(frontSlope, 0.07F, 0.5F)));
        separated =
            max(separated,
                ends.straightRear * (ends.base + rearFlanks * smoothStep(rearSlope, 0.07F, 0.25F)));
    }
    const Real front = forebodyPressure * wetFront * blunt;
    const Real suction = leewardSuction * wetBase;
    const Real unrecovered =
        windwardPressure * wetFront * ends.bluntFront + suction * ends.bluntRear;
    return mix(front + suction * separated, unrecovered,
               (1.0F - turbulentShare(reynolds)) * smoothStep(thicknessRatio, 0.25F, 0.7F));
}

/// Returns the share by which the thickness of a body of revolution raises its friction (Hoerner).
BT_FLUID_INLINE Real bodyFormFactor(Real thicknessRatio) {
    const Real x = min(thicknessRatio, 0.5F);
    return 1.5F * x * sqrt(x) + 7.0F * x * x * x;
}

/// The same for a ship, by Watanabe's formula. It is capped at the value of the fullest ships.
BT_FLUID_INLINE Real shipFormFactor(Real volume, Real length, Real beamOverDraft) {
    return min(25.6F * ratio(volume, length * length * length) * sqrt(beamOverDraft) - 0.095F,
               0.4F);
}

}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
