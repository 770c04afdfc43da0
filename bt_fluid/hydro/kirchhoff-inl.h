// The loads of an added mass that turns with its body, and the lift of a submerged shape.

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

/// A force of −resistance · (the velocity of a point), which acts at that point.
struct PointResistance {
    Vec3 point;
    Sym3 resistance;

    BT_FLUID_INLINE Vec6 loadAt(const Vec6& velocity) const {
        return actingAt(point, -(resistance * (velocity.linear + cross(velocity.angular, point))));
    }
};

/// Returns the lift of the vortices that a submerged shape sheds, over the density, in its frame.
///
/// The lift is κ · U / chord times the added mass times the velocity across the shape. A slender
/// plate has κ = 1 (Jones), and an endless one 4 (thin-aerofoil theory) until it stalls. A body
/// without sharp edges sheds only 0.4. The lift acts behind the centre, and so cancels some of
/// Munk's moment: half for a slender plate, none for an endless one and a fifth for a round body.
/// What is left puts the centre of pressure ahead of the middle.
BT_FLUID_INLINE PointResistance sheddingLiftOf(const FlowShape& shape, const Vec3& center,
                                               const Vec6& velocity, Real scale) {
    const Vec3 motion = velocity.linear + cross(velocity.angular, center);
    const Vec3 across =
        shape.liftingMass * motion * ratio(1.0F, shape.greatestLiftingMass + 1e-20F);
    const Vec3 along = motion - across;
    const Real speedSquare = dot(along, along);
    const Real speed = sqrt(speedSquare);
    const Vec3 ahead = along * (1.0F / max(speed, 1e-9F));

    // The lengths are those of a box with the shape's covariance.
    const Real allSquares = 0.6F * trace(shape.lengthSquares);
    const Real chordSquare =
        max(0.6F * dot(ahead, shape.lengthSquares * ahead), 1e-4F * allSquares + 1e-18F);
    const Real chord = sqrt(chordSquare);
    const Real span = sqrt(max(allSquares - chordSquare, 0.0F));
    constexpr float stallSlope = 0.3F;
    const Real attached =
        ratio(speedSquare, speedSquare + dot(across, across) * (1 / (stallSlope * stallSlope)));
    const Real sharp = max(shape.flatness, 1.0F - smoothStep(trace(shape.roundness), 0.0F, 0.3F));
    const Real kappa =
        mix(0.4F, 1.0F, sharp) + shape.flatness * 3.0F * attached * span / (span + 4.0F * chord);
    const Real arm = chord * min((4.0F - kappa) / (6.0F * kappa), 0.5F);
    return {center - ahead * arm, shape.liftingMass * (scale * kappa * speed / chord)};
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

/// Adds Kirchhoff's terms for a `share` of the added mass. `momentum` is that of the whole.
BT_FLUID_INLINE void addTurningMass(Real share, const Vec6& momentum, const WetState& wet,
                                    Real liftingMass, ReadOutOf<Real>& readOut,
                                    LinearizedForceOf<Real>& linearized) {
    TurningMassOf<Real>& turning = linearized.turning;
    turning.mass = linearized.addedMass * share;
    turning.velocity = wet.velocity;
    turning.load =
        kirchhoffLoadOf(turning.mass, wet.velocity, momentum * share, wet.up, wet.submerged);
    turning.tiltShare = wet.submerged;
    const Sym3& mass = turning.mass.linear;
    turning.stiffness =
        dot(wet.velocity.linear, wet.velocity.linear) *
        mix(trace(mass) - dot(wet.up, mass * wet.up), liftingMass * share, wet.submerged);
    readOut.underWay += turning.load;
}

}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
