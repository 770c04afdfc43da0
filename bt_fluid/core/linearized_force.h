#pragma once

#include "bt_fluid/core/simd/algebra.h"
#include "bt_fluid/core/simd/record.h"

namespace bt_fluid::detail {

/// The range in which a linearized force is valid. A step that would exceed it is subdivided.
template <class T>
struct LimitsOf {
    T sink;         ///< The greatest downward travel of any point of the body, m.
    T rise;         ///< The greatest upward travel, m.
    T turnRadius;   ///< The radius that converts a rotation to travel, m.
    T surfaceRise;  ///< The upward speed of the surface, relative to which travel is measured, m/s.
    T deviation;    ///< The greatest change of velocity times the step's length, m.
};

/// An added mass that turns with its body. The step needs it to keep the turn from adding energy.
template <class T>
struct TurningMassOf {
    Sym6Of<T> mass;
    Vec6Of<T> velocity;  ///< The body's, relative to the fluid.
    Vec6Of<T> load;      ///< Kirchhoff's terms, which are also part of the whole load.
    T tiltShare;         ///< 1 if the mass follows roll and pitch, and 0 if it follows only yaw.
    T stiffness;         ///< What sets the frequency of its fastest swing, N·m per radian.
    /// The weight of the step's end in `load`. It is 0 for a body that outweighs the mass.
    T implicitShare;
};

/// The impulse that a fluid's own acceleration gives in a step, as a polynomial in the step's
/// length. With it the matrices act on the body's change of velocity less the fluid's.
template <class T>
struct FlowImpulseOf {
    Vec6Of<T> constant, perSecond, perSquareSecond;
};

/// A fluid's load on a body and how it changes, in world space about the centre of mass. The
/// matrices are positive semi-definite. A step h changes the velocity by
/// (body + addedMass + h·damping + ½h²·stiffness)⁻¹ (h·load + impulse + the flow's impulse).
template <class T>
struct LinearizedForceOf {
    Vec6Of<T> load;
    Vec6Of<T> impulse;
    Sym6Of<T> addedMass;
    Sym6Of<T> damping;    ///< Approximately −∂load/∂velocity.
    Sym6Of<T> stiffness;  ///< Approximately −∂load/∂pose.
    LimitsOf<T> limits;
    TurningMassOf<T> turning;
    FlowImpulseOf<T> flow;
};

using LinearizedForce = Padded<LinearizedForceOf<float>>;

#include "bt_fluid/core/linearized_force.inc"

/// Returns a force with no load and no limits.
inline LinearizedForce zeroForce() {
    LinearizedForce linearized{};
    linearized.limits = {unlimited, unlimited, 0, 0, unlimited};
    return linearized;
}

inline void operator+=(LinearizedForce& sum, const LinearizedForce& other) {
    sum.load += other.load;
    sum.impulse += other.impulse;
    sum.addedMass += other.addedMass;
    sum.damping += other.damping;
    sum.stiffness += other.stiffness;
    sum.flow.constant += other.flow.constant;
    sum.flow.perSecond += other.flow.perSecond;
    sum.flow.perSquareSecond += other.flow.perSquareSecond;
    // Each fluid has a velocity of its own, so only the heaviest is kept.
    if (trace(other.turning.mass.linear) > trace(sum.turning.mass.linear))
        sum.turning = other.turning;
    LimitsOf<float>& limits = sum.limits;
    if (min(other.limits.sink, other.limits.rise) < min(limits.sink, limits.rise)) {
        limits.surfaceRise = other.limits.surfaceRise;
    }
    limits.sink = min(limits.sink, other.limits.sink);
    limits.rise = min(limits.rise, other.limits.rise);
    limits.turnRadius = max(limits.turnRadius, other.limits.turnRadius);
    limits.deviation = min(limits.deviation, other.limits.deviation);
}

}  // namespace bt_fluid::detail
