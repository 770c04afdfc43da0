// The drag of flat faces that meet the flow at an angle.
//
// The sums over the faces take the pressure as the square of the cosine of a face's tilt, which
// suits a curved surface. On a face that ends in sharp edges it falls only with the cosine itself
// (Bobyleff's wedge), the suction behind the edges is uniform, and the centre of pressure moves
// toward the leading edge (Rayleigh's plate). This file adds the difference for the whole shape.

#if defined(BT_FLUID_HYDRO_OBLIQUE_DRAG_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BT_FLUID_HYDRO_OBLIQUE_DRAG_INL_H
#undef BT_FLUID_HYDRO_OBLIQUE_DRAG_INL_H
#else
#define BT_FLUID_HYDRO_OBLIQUE_DRAG_INL_H
#endif

#include "bt_fluid/hydro/wet_state-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {

/// Returns roughly the power that the shape's lift dissipates, over ½ρ.
BT_FLUID_INLINE Real powerOfLift(const FlowShape& shape, const Vec3& flow, Real speedSquare) {
    const Real across = dot(shape.plate.normal, flow);
    const Real along = dot(shape.rod.axis, flow);
    const Real inPlane = sqrt(max(speedSquare - across * across, 0.0F));
    return 2.0F * (shape.plate.meanSlope * inPlane * across * across +
                   shape.rod.mass * abs(along) * max(speedSquare - along * along, 0.0F));
}

/// Adds to `pressure`, which is in the units of the sums, and returns the power that this
/// dissipates. `across` is the part of the linear velocity that presses on the faces.
BT_FLUID_INLINE Real addObliqueDrag(const FlowShape& shape, const HullSumsOf<Real>& sums,
                                    const WetState& wet, const Vec3& up, const Vec3& across,
                                    Vec6& pressure) {
    const ObliqueDragOf<Real>& oblique = shape.oblique;
    const Vec3& spin = wet.ownVelocity.angular;
    const Vec3 motion = across + cross(spin, wet.ownCenter);
    // A hull that heaves at the surface has no wake above it.
    const Vec3 flow = motion - up * (dot(motion, up) * (1.0F - wet.submerged));
    const Real speedSquare = dot(flow, flow);
    const Real perSpeed = 1.0F / sqrt(speedSquare + 1e-18F);
    const Vec3 direction = flow * perSpeed;

    const Vec3 stretched = oblique.stretch * flow;
    const Real linear = dot(stretched, sums.wetted.faceAddedMass.linear * stretched) *
                        (1.0F + dot(oblique.bias, direction));
    const Real summed = max(-dot(sums.pressureDrag.linear, direction), 0.0F);
    // On flat faces, the frontal area over the linear law's is about that law's over the sums'.
    const Real suction = oblique.flatShare * (leewardSuction / (2 * meanPressure)) *
                         (clamped(ratio(linear, summed), 1.0F, 2.0F) - 1.0F);
    const Real missing =
        max(linear * (1.0F + suction) - summed - powerOfLift(shape, flow, speedSquare) * perSpeed,
            0.0F);
    pressure -= actingAt(wet.ownCenter, direction * missing);

    const Real arm = oblique.arm * wet.submerged * min(wet.liftScale, 1.0F);
    if (any(arm > 0.0F)) {
        const Vec3 torque = cross(direction, sums.pressureDrag.linear) * arm;
        // The torque may give the spin no more than half of what the pressure takes.
        const Real given = dot(torque, spin);
        const Real allowed = max(-0.5F * dot(pressure, Vec6{across, spin}), 0.0F);
        pressure.angular += torque * select(given > allowed, ratio(allowed, given), Real(1.0F));
    }
    return missing * dot(direction, motion);
}

}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
