// The loads of an added mass that turns with its body.

#if defined(BT_FLUID_HYDRO_KIRCHHOFF_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BT_FLUID_HYDRO_KIRCHHOFF_INL_H
#undef BT_FLUID_HYDRO_KIRCHHOFF_INL_H
#else
#define BT_FLUID_HYDRO_KIRCHHOFF_INL_H
#endif

#include "bt_fluid/hydro/wet_state-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {

/// Returns the terms of Kirchhoff's equations that are quadratic in the velocity, which include
/// Munk's moment. Their work is exactly the energy that the added mass loses by turning.
///
/// Under water the added mass turns with the body. At the surface it does so only in yaw, and
/// `tiltShare` is 0: roll and pitch change what is wet instead. `momentum` is mass · velocity.
BT_FLUID_INLINE Vec6 kirchhoffLoadOf(const Sym6& mass, const Vec6& velocity, const Vec6& momentum,
                                     const Vec3& up, Real tiltShare) {
    const Vec3& spin = velocity.angular;
    const Vec3 turning = turningPartOf(spin, up, tiltShare);
    const Vec3 gyroscopic = cross(momentum.angular, spin);
    const Vec3 moment =
        turningPartOf(cross(momentum.linear, velocity.linear) + gyroscopic, up, tiltShare);
    return mass * Vec6{cross(turning, velocity.linear), cross(turning, spin)} +
           Vec6{cross(momentum.linear, turning),
                cross(momentum.angular, turning) + moment - gyroscopic};
}

/// Returns 1 for a thin plate that is under the surface, and 0 for any other shape.
BT_FLUID_INLINE Real plateShareOf(const FlowShape& shape, const WetState& wet) {
    return wet.submerged * smoothStep(shape.flatness, 0.93F, 0.98F);
}

/// Returns the share of the added mass that turns with the hull. At the surface that needs a steady
/// waterline, so it fades for a hull that heaves and rocks more than it travels.
BT_FLUID_INLINE Real turningShareOf(const Conditions& conditions, const WetState& wet) {
    const Real rocking =
        abs(dot(wet.velocity.linear, wet.up)) +
        0.5F * conditions.hullDiameter * length(cross(wet.velocity.angular, wet.up));
    const Real unsteady = smoothStep(ratio(rocking, wet.speed), 0.2F, 0.5F);
    return min(wet.liftScale, 1.0F) * (1.0F - unsteady * (1.0F - wet.submerged));
}

/// Returns the lift of the circulation round a tumbling plate, which does no work. It is twice the
/// added mass times ω × v (Pesavento and Wang). The limit is for a light plate, which that much
/// lift would hold on an edgewise course.
BT_FLUID_INLINE Vec3 tumblingLiftOf(const Sym3& mass, Real liftingMass, Real bodyMass,
                                    const Vec6& velocity) {
    const Vec3 tumbling = velocity.angular - mass * velocity.angular * ratio(1.0F, trace(mass));
    return cross(tumbling, velocity.linear) * min(2.0F * liftingMass, 0.45F * bodyMass);
}

/// Adds Kirchhoff's terms for a `share` of the added mass. `momentum` is that of the whole.
BT_FLUID_INLINE void addTurningMass(const Conditions& conditions, const FlowShape& shape,
                                    Real share, const Vec6& momentum, const WetState& wet,
                                    ReadOutOf<Real>& readOut, LinearizedForceOf<Real>& linearized) {
    TurningMassOf<Real>& turning = linearized.turning;
    turning.mass = linearized.addedMass * share;
    turning.velocity = wet.velocity;
    turning.load =
        kirchhoffLoadOf(turning.mass, wet.velocity, momentum * share, wet.up, wet.submerged);
    turning.tiltShare = wet.submerged;
    const Sym3& mass = turning.mass.linear;
    const Real density = conditions.density * conditions.scales.addedMass * share;
    const Real liftingMass = shape.greatestLiftingMass * density;
    const Real leastMass =
        max(trace(mass) - 2.0F * liftingMass + shape.plate.mass * density, 0.0F) * (1.0F / 3);
    // This is the mass that the body has broadside and not edgewise, over what it has edgewise.
    const Real lightness = ratio(liftingMass * wet.submerged, conditions.bodyMass + leastMass);
    // The body's own mass already turns with the spin at the step's end. With this weight for the
    // added mass, the step neither damps the swing nor drives it.
    turning.implicitShare =
        lightness / (2.0F * lightness + 1.0F) * smoothStep(lightness, 1.0F, 2.0F);
    // A light body swings faster by the root of its lightness. That swing is implicit, and needs
    // fewer steps.
    turning.stiffness = dot(wet.velocity.linear, wet.velocity.linear) *
                        max(0.5F * lightness, 1.0F) *
                        mix(trace(mass) - dot(wet.up, mass * wet.up), liftingMass, wet.submerged);
    const Real plate = plateShareOf(shape, wet);
    if (HWY_UNLIKELY(any(plate > 0.0F))) {
        turning.load.linear +=
            tumblingLiftOf(mass, liftingMass, conditions.bodyMass, wet.velocity) * plate;
    }
    readOut.underWay += turning.load;
}

}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
