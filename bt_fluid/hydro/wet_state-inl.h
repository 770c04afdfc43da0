// What the force laws of a hull share, with a body in each lane.

#if defined(BT_FLUID_HYDRO_WET_STATE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BT_FLUID_HYDRO_WET_STATE_INL_H
#undef BT_FLUID_HYDRO_WET_STATE_INL_H
#else
#define BT_FLUID_HYDRO_WET_STATE_INL_H
#endif

#include "bt_fluid/hydro/flotation-inl.h"
#include "bt_fluid/hydro/immersion.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {

using Conditions = ConditionsOf<Real>;
using FlowShape = FlowShapeOf<Real>;

/// The basis of a ball at its origin, which is integrated in world axes and needs no rotation.
struct IdentityBasis {};

BT_FLUID_INLINE const Vec3& operator*(IdentityBasis /*basis*/, const Vec3& vector) {
    return vector;
}
template <class Quantity>
BT_FLUID_INLINE const Quantity& turned(IdentityBasis /*basis*/, const Quantity& quantity) {
    return quantity;
}

/// A ball at its origin has no long axis, no lift and no Kirchhoff terms.
template <class Basis>
inline constexpr bool isAnyShape = !std::is_same_v<Basis, IdentityBasis>;

/// Quadratic drag never brings a body to rest. Near rest, real flow is ruled by boundary layers
/// and small eddies, whose drag is linear; this is that drag, and it fades as the speed grows.
struct LowSpeedDrag {
    Real heaveRate;  ///< The decay rate of the displaced fluid's rise, 1/s.
    Real spinRate;   ///< The decay rate of the displaced fluid's spin, 1/s.
    Real rate;       ///< The decay rate of the added mass's momentum, 1/s.
    /// The decay rate of a very slow horizontal drift, on the displaced mass, 1/s.
    Real driftRate;
    Real friction;  ///< The shear of a Stokes boundary layer, as a friction coefficient.
};

/// The values that all force terms share, in world space about the centre of mass.
struct WetState {
    Vec3 up;
    Vec3 normal;    ///< The mean normal of the surface over the waterplane.
    Vec6 velocity;  ///< Relative to the fluid.
    Real speed;     ///< The approximate speed of the hull's fastest point.
    Real gravity;
    Sym6 moving;  ///< The added mass, before the game's scale is applied.
    LowSpeedDrag lowSpeedDrag;
    Vec6 ownVelocity;  ///< `velocity` in the hull's frame.
    Vec3 ownCenter;    ///< The centre of buoyancy in the hull's frame.
    Vec3 ownAxis;      ///< The hull's long axis in its frame.
    Real spinSpeed;    ///< The part of `speed` that is due to the spin.
    /// 1 in calm water, and toward 0 in water that oscillates.
    Real calm;
    /// The same, but also 1 for a hull that is so much shorter than the waves that it drifts with
    /// them.
    Real drifting;
    /// 1 for a hull at the surface that rises or sinks slowly, so that gravity keeps the water
    /// level round it. It is 0 for an impact.
    Real gentle;
    Real open;       ///< The share of the footprint that has no water above it.
    Real submerged;  ///< 1 if the fluid closes over the hull, and 0 at the surface.
    Real dry;        ///< The share of the leeward suction that air breaks.
    Real planing;    ///< As RunningHull::planing.
    Real liftScale;  ///< ScalesOf::lift, less what wings or fins take the place of.
};

/// Returns twice the kinetic energy of a mass that moves with the hull.
BT_FLUID_INLINE Real twiceEnergyOf(const Sym6& mass, const Vec6& momentum, const WetState& wet) {
    // The Cauchy–Schwarz bound holds the energy up where rounding has left too little.
    const Real whole = abs(trace(mass.linear));
    const Real least = dot(momentum.linear, momentum.linear * (1.0F / (whole + 1e-18F)));
    return max(max(dot(wet.velocity, momentum), least),
               1e-5F * (whole * wet.speed * wet.speed) + 1e-18F);
}

}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
