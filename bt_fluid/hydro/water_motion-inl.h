// The motion of the water round a hull, and the impulse that its acceleration gives.

#if defined(BT_FLUID_HYDRO_WATER_MOTION_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BT_FLUID_HYDRO_WATER_MOTION_INL_H
#undef BT_FLUID_HYDRO_WATER_MOTION_INL_H
#else
#define BT_FLUID_HYDRO_WATER_MOTION_INL_H
#endif

#include "bt_fluid/hydro/wet_state-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {

/// The rigid motion that best matches the flow on a hull's faces, in its frame.
struct WaterMotion {
    Vec6 velocity;  ///< Relative to the water's mean.
    Vec6 acceleration;
    const FlowSumsOf<Real>* sums;
};

inline HWY_NOINLINE void fitWaterMotion(const FlowSumsOf<Real>& sums, const Sym6& faceAddedMass,
                                        const Real& diameter, WaterMotion& flow) {
    // The small diagonal terms give zero for a motion that no face resists, such as a ball's spin.
    const Real mass = 3e-4F * abs(trace(faceAddedMass.linear)) + 1e-15F;
    const Real inertia = 0.01F * mass * diameter * diameter;
    const Sym6 inverseMass =
        inverse({plusDiagonal(faceAddedMass.linear, mass), faceAddedMass.coupling,
                 plusDiagonal(faceAddedMass.angular, inertia)},
                mass, inertia);
    flow = {inverseMass * sums.velocity,
            inverseMass * sums.acceleration + Vec6{sums.meanAcceleration, {}}, &sums};
}

/// Sets the impulse with which the step follows the water.
///
/// Velocities belong to the middles of steps. So the water's changes by its acceleration times the
/// mean of the last step's length and this one's. The pressure in the load already gives the
/// displaced water its share, for this step's length.
template <class Basis>
BT_FLUID_INLINE void setFlowImpulse(const Conditions& conditions, const Basis& basis,
                                    const WaterMotion& flow, Real volume, const WetState& wet,
                                    LinearizedForceOf<Real>& linearized) {
    const Vec6 acceleration = turned(basis, flow.acceleration);
    const Vec6 displaced =
        actingAt(basis * wet.ownCenter,
                 acceleration.linear * (conditions.density * conditions.sign * volume));
    const Vec6 ofMass = linearized.addedMass * acceleration;
    const Vec6 ofDamping =
        (linearized.damping + linearized.stiffness * (0.5F * conditions.timeLeft)) * acceleration;
    const Real lag = 0.5F * conditions.sinceLast;
    // The acceleration is the one that the hull sees. Under water, potential flow takes away the
    // part that is due to the hull's passing through a strained flow.
    const Vec3 momentum =
        linearized.addedMass.linear * (wet.velocity.linear - acceleration.linear * lag);
    const Vec3 ofStrain = turned(basis, flow.sums->strainRate) * momentum * wet.submerged;
    linearized.flow = {
        (ofMass + displaced) * lag,
        (ofMass - displaced) * 0.5F + ofDamping * lag - actingAt(basis * wet.ownCenter, ofStrain),
        ofDamping * 0.5F};
}

}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
