// The mean force of waves on a hull, beyond that of their undisturbed pressure.
//
// The fluid that moves with a hull has the momentum P. By Lagrange's equations it pushes on the
// hull with −dP/dt, whose mean is zero, and with −P · ∂u/∂x, where u is the water's motion. The
// second term is the drift force. The step has the first only while the wet part keeps its shape,
// so in waves it loses momentum in every period. That is counted here, and returned.

#if defined(BT_FLUID_HYDRO_MEAN_DRIFT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BT_FLUID_HYDRO_MEAN_DRIFT_INL_H
#undef BT_FLUID_HYDRO_MEAN_DRIFT_INL_H
#else
#define BT_FLUID_HYDRO_MEAN_DRIFT_INL_H
#endif

#include "bt_fluid/hydro/radiation-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {

/// Along the surface, half of the lost momentum is returned and half of Lagrange's force is added.
/// The momentum that is lost there is itself a rough drift force, whose errors tend to be the
/// opposite.
inline constexpr float lagrangianShare = 0.5F;

/// Returns the linear part of mass · velocity.
BT_FLUID_INLINE Vec3 linearMomentumOf(const Sym6& mass, const Vec6& velocity) {
    return mass.linear * velocity.linear + mass.coupling * velocity.angular;
}

/// What the fluid that moves with a hull has and does at one evaluation, in world space.
struct FluidMomentum {
    Vec6 water;         ///< The water's velocity.
    Vec6 acceleration;  ///< The water's.
    /// The momentum that the last evaluation's added mass would have at the hull's present
    /// velocity.
    Vec3 ofLastMass;
    Vec6 whole;        ///< Relative to the water, and with what the memory holds.
    Real excessPower;  ///< As in Radiation.
    Vec3 force;        ///< Of the memory, and of the added mass as it turns.
};

/// Returns 1 for a hull that lies in waves, and 0 in calm water or at planing speeds, where spray
/// does carry momentum away.
BT_FLUID_INLINE Real driftingShareOf(const Conditions& conditions, const WetState& wet) {
    const Real froudeSquare =
        ratio(dot(wet.velocity.linear, wet.velocity.linear), wet.gravity * conditions.hullDiameter);
    return (1.0F - wet.calm) * (1.0F - smoothStep(min(froudeSquare, 1.0F), 0.1F, 0.4F));
}

/// Returns the force that gives back the lost momentum, within about the time of a slow bob.
/// Without it, the water that leaves a light raft as a wave passes would pull the raft down.
BT_FLUID_INLINE Vec3 returnLostMomentum(const Conditions& conditions, const FluidMomentum& fluid,
                                        const EntrainedOf<Real>& entrained, const Vec3& slam,
                                        const WetState& wet, MemoryOf<Real>& memory) {
    const Real lag = 0.5F * conditions.sinceLast;
    const Real frequency = 0.3F * sqrt(wet.gravity / conditions.hullDiameter);
    // A hull that is new or was just placed has not come from its last state.
    const Mask counts = hn::And(lag > 0.0F, conditions.scales.slamming > 0.0F);
    const Vec3 lost = select(counts,
                             memory.momentumBalance - memory.momentumRate * lag + fluid.ofLastMass -
                                 fluid.whole.linear - slam,
                             memory.lostMomentum) *
                      (1.0F / (1.0F + frequency * conditions.sinceLast));
    memory.lostMomentum = lost;
    const Vec3 ofWater = linearMomentumOf(entrained.addedMass, fluid.acceleration);
    memory.momentumRate = ofWater + fluid.force * 2.0F;
    memory.momentumBalance = lost + fluid.whole.linear -
                             linearMomentumOf(entrained.addedMass, fluid.water + wet.velocity) -
                             ofWater * lag;

    // Only water that touches the hull can push it, so the force in each direction is limited by
    // the added mass there.
    const Vec3 force = lost * frequency;
    const Sym3& mass = entrained.addedMass.linear;
    const Real most = 0.3F * wet.gravity;
    const Real rising = dot(force, wet.up);
    const Real mostRising = most * max(dot(wet.up, mass * wet.up), 0.0F);
    const Vec3 level = force - wet.up * rising;
    const Real mostLevel = max(most * trace(mass) - mostRising, 0.0F);
    return wet.up * clamped(rising, -mostRising, mostRising) +
           level * (lagrangianShare * min(ratio(mostLevel, length(level)), 1.0F));
}

/// Returns −P · ∂u/∂x for a hull at the surface. A wave's motion changes along its way by its
/// slowness times its rate at a fixed place, which differs from the rate that a moving hull sees.
///
/// Waves bring their momentum at the group velocity, which is half of the phase velocity. The force
/// ends as a hull drifts that fast, and at first it falls by 4 U / c (Aranha's drift damping).
BT_FLUID_INLINE Vec3 driftForceOf(const FluidMomentum& fluid, const Vec3& slowness,
                                  const WetState& wet) {
    const Real following = dot(slowness, wet.velocity.linear);
    const Real overtaking = clamped(1.0F - 2.0F * following, 0.0F, 1.0F);
    return slowness *
           (lagrangianShare * (dot(fluid.whole, fluid.acceleration) + fluid.excessPower) *
            (1.0F - wet.submerged) * overtaking * overtaking / max(1.0F - following, 0.5F));
}

}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
