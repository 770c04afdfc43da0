// The lift of the vortices that a submerged shape sheds.
//
// The lift is κ · U / chord times the added mass times the velocity across the shape. A slender
// plate has κ = 1 (Jones), and an endless one 4 (thin-aerofoil theory) until it stalls. A body
// without sharp edges sheds only 0.4. The lift acts behind the centre, and so cancels some of
// Munk's moment: half for a slender plate, none for an endless one and a fifth for a round body.
// What is left puts the centre of pressure ahead of the middle.

#if defined(BT_FLUID_HYDRO_SHEDDING_LIFT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BT_FLUID_HYDRO_SHEDDING_LIFT_INL_H
#undef BT_FLUID_HYDRO_SHEDDING_LIFT_INL_H
#else
#define BT_FLUID_HYDRO_SHEDDING_LIFT_INL_H
#endif

#include "bt_fluid/hydro/wet_state-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {

// Each function adds to a damping matrix in world space. `scale` includes the density.

/// Adds the lift from the flow in the plane of a shape.
BT_FLUID_INLINE void addPlateLift(const FlowShape& shape, const Mat3& basis, const WetState& wet,
                                  Real scale, Sym6& damping) {
    const PlateLiftOf<Real>& plate = shape.plate;
    const Vec3 motion = wet.ownVelocity.linear + cross(wet.ownVelocity.angular, plate.center);
    const Real across = dot(plate.normal, motion);
    const Vec3 along = motion - plate.normal * across;
    const Real speedSquare = dot(along, along);
    const Real speed = sqrt(speedSquare);
    const Vec3 ahead = along * (1.0F / max(speed, 1e-9F));

    // The lengths are those of a box with the shape's covariance.
    const Real allSquares = 0.6F * trace(shape.lengthSquares);
    const Real chordSquare =
        max(0.6F * dot(ahead, shape.lengthSquares * ahead), 1e-4F * allSquares + 1e-18F);
    const Real spanSquare = max(allSquares - chordSquare, 0.0F);
    const Real chord = sqrt(chordSquare);
    const Real span = sqrt(spanSquare);
    const Real wide = span / (span + 4.0F * chord);
    constexpr float stallSlope = 0.3F;
    const Real attached =
        ratio(speedSquare, speedSquare + across * across * (1 / (stallSlope * stallSlope)));
    const Real kappa = plate.slenderKappa + shape.flatness * 3.0F * attached * wide;
    const Real arm = chord * min((4.0F - kappa) / (6.0F * kappa), 0.5F);
    // Along the long axis, the trailing edges take over.
    const Real axial = dot(ahead, shape.axis);
    const Real slope = scale * plate.mass * kappa * speed / chord *
                       max(1.0F - shape.edgeShare * axial * axial, 0.0F);

    const Vec6 lifting = turned(basis, actingAt(plate.center - ahead * arm, plate.normal));
    damping += square(lifting, slope);
    // The lift is spread over the span, which damps roll. The square of its arm is span² / 12 by
    // strip theory. In attached flow the downwash lowers that to span² · (Λ + 2) / 16 (Λ + 4), for
    // an aspect ratio Λ. Pitch is damped by the arm along the chord.
    const Real spread = mix(1.0F / 12, (1.0F + wide) * (1.0F / 32), attached);
    damping.angular += square(basis * ahead, slope * spanSquare * spread);
}

/// Adds the lift from the flow along a shape, which is the same in all directions across it.
BT_FLUID_INLINE void addRodLift(const RodLiftOf<Real>& rod, const Mat3& basis, const WetState& wet,
                                Real scale, Sym6& damping) {
    const Real way = dot(actingAt(wet.ownCenter, rod.axis), wet.ownVelocity);
    const Real flux = scale * abs(way);
    const Real slope = flux * rod.mass;
    const Vec3 axis = basis * rod.axis;
    const Vec3 tail = basis * wet.ownCenter - axis * select(way < 0.0F, -rod.arm, rod.arm);
    damping += actingAt(tail, plusDiagonal(square(axis, -slope), slope));
    damping.angular += square(axis, flux * rod.inertia);
}

/// Adds the lift of the fins and the base of a long shape.
BT_FLUID_INLINE void addEdgeLift(const FlowShape& shape, const Mat3& basis, const WetState& wet,
                                 Real scale, Sym6& damping) {
    const Real flux = scale * dot(actingAt(wet.ownCenter, shape.axis), wet.ownVelocity);
    damping += turned(basis, shape.edgeDampingAhead * max(flux, 0.0F) +
                                 shape.edgeDampingAstern * max(-flux, 0.0F));
}

/// The whole matrix goes into the damping, so the lift is stable in any fluid.
BT_FLUID_INLINE void addSheddingLift(const Conditions& conditions, const FlowShape& shape,
                                     const Mat3& basis, const WetState& wet,
                                     ReadOutOf<Real>& readOut,
                                     LinearizedForceOf<Real>& linearized) {
    const Real scale = conditions.density * wet.submerged * wet.liftScale;
    if (!any(scale * (shape.greatestLiftingMass + shape.edgeShare) > 0.0F)) return;
    Sym6 damping{};
    if (any(shape.plate.mass > 0.0F)) addPlateLift(shape, basis, wet, scale, damping);
    if (any(shape.rod.mass > 0.0F)) addRodLift(shape.rod, basis, wet, scale, damping);
    if (HWY_UNLIKELY(any(shape.edgeShare > 0.0F))) addEdgeLift(shape, basis, wet, scale, damping);
    readOut.underWay -= damping * wet.velocity;
    linearized.damping += damping;
}

}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
