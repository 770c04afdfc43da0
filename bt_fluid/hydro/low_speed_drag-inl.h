// The linear drag that brings a body to rest in calm water.

#if defined(BT_FLUID_HYDRO_LOW_SPEED_DRAG_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BT_FLUID_HYDRO_LOW_SPEED_DRAG_INL_H
#undef BT_FLUID_HYDRO_LOW_SPEED_DRAG_INL_H
#else
#define BT_FLUID_HYDRO_LOW_SPEED_DRAG_INL_H
#endif

#include "bt_fluid/hydro/wet_state-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {

/// Returns the share of the low-speed drag that acts. A submerged body that only translates through
/// calm water has the drag of its Reynolds number instead. A long hull that moves along the surface
/// has its resistance instead, from a Froude number of 0.02 or from where its boundary layer turns
/// turbulent.
BT_FLUID_INLINE Real lowSpeedShareOf(const Conditions& conditions, const FlowShape& shape,
                                     const WetState& wet) {
    const Real spinning = ratio(wet.spinSpeed, wet.speed);
    const Real way = (length(cross(wet.velocity.linear, wet.up)) +
                      0.5F * conditions.hullDiameter * abs(dot(wet.velocity.angular, wet.up))) *
                     smoothStep(shape.axialShare, 0.3F, 0.7F);
    const Real reynolds =
        min(ratio(way * conditions.hullDiameter, 5e5F * conditions.viscosity), 1e3F);
    const Real froudeSquare =
        min(ratio(way * way, 0.02F * 0.02F * wet.gravity * conditions.hullDiameter), 1e6F);
    const Real underWay = reynolds * reynolds + froudeSquare;
    return mix(1.0F, spinning * spinning, wet.submerged * wet.calm) / (1.0F + underWay * underWay);
}

BT_FLUID_INLINE LowSpeedDrag lowSpeedDragOf(const Conditions& conditions, const FlowShape& shape,
                                            const WetState& wet) {
    const Real frequency = sqrt(wet.gravity / conditions.hullDiameter);
    const Real froude = min(ratio(wet.speed, frequency * conditions.hullDiameter + 1e-9F), 1e3F);
    const Real fast = froude * froude * 6.25F;
    const Real scale = conditions.scales.waveDamping * lowSpeedShareOf(conditions, shape, wet) /
                       (1.0F + fast * fast);
    const Real rate = 0.12F * frequency * scale;
    // A body at the surface of waves does not come to rest, and needs none. Long hulls get more in
    // heave and less in a turn, which gives a ship's roll the damping ratio of about 0.01 that
    // models show.
    const Real slow = rate * max(wet.calm, wet.submerged) / (1.0F + 100.0F * froude * froude);
    return {slow * 0.6F * shape.axialShare, slow * mix(1.3F, 0.35F, shape.axialShare),
            slow * mix(0.6F, 0.45F, shape.axialShare),
            rate * wet.drifting / (1.0F + 4e4F * froude * froude),
            2.0F * scale * sqrt(conditions.viscosity * frequency) /
                (max(wet.speed, 1e-6F) * (1.0F + 100.0F * froude * froude))};
}

/// Half of a linear damping goes into the matrix, which gives the trapezium rule.
BT_FLUID_INLINE void addLowSpeedDrag(const Conditions& conditions, Real volume, const WetState& wet,
                                     const Vec6& momentum, ReadOutOf<Real>& readOut,
                                     LinearizedForceOf<Real>& linearized) {
    const Real displaced = conditions.density * volume;
    // Exact for a ball.
    const Real equivalentRadius = 3.0F * conditions.hullVolume / conditions.hullArea;
    const Real turning =
        wet.lowSpeedDrag.spinRate * displaced * 0.4F * equivalentRadius * equivalentRadius;
    const Real drift = wet.lowSpeedDrag.driftRate * displaced;
    const Sym3 drifting =
        plusDiagonal(square(wet.up, wet.lowSpeedDrag.heaveRate * displaced - drift), drift);
    readOut.waveDamping = momentum * -wet.lowSpeedDrag.rate -
                          Vec6{drifting * wet.velocity.linear, wet.velocity.angular * turning};
    linearized.damping.linear += drifting * 0.5F;
    linearized.damping.angular = plusDiagonal(linearized.damping.angular, 0.5F * turning);
}

}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
