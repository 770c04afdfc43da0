#pragma once

#include "bt_fluid/core/simd/algebra.h"
#include "bt_fluid/core/simd/record.h"

namespace bt_fluid::detail {

/// How far a response holds. A step that would go further is cut into shorter ones.
template <class T>
struct LimitsOf {
    T sink;         ///< Travel of any point of the body against up, m.
    T rise;         ///< The same along up.
    T turnRadius;   ///< Makes travel of a turn, m.
    T surfaceRise;  ///< The speed along up that travel is measured from, m/s.
    T swerve;       ///< Change of velocity times the step, m.
};

/// A fluid's load on a body and how it changes, in world space about the centre of mass. The
/// matrices are positive semi-definite. A step h changes the velocity by
/// (body + addedMass + h·damping + ½h²·stiffness)⁻¹ (h·load + impulse).
template <class T>
struct LinearizedForceOf {
    Vec6Of<T> load;
    Vec6Of<T> impulse;
    Sym6Of<T> addedMass;
    Sym6Of<T> damping;    ///< About −∂load/∂velocity.
    Sym6Of<T> stiffness;  ///< About −∂load/∂pose.
    LimitsOf<T> limits;
};

using LinearizedForce = Padded<LinearizedForceOf<float>>;

/// No load and no limits.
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
    LimitsOf<float>& limits = sum.limits;
    if (min(other.limits.sink, other.limits.rise) < min(limits.sink, limits.rise)) {
        limits.surfaceRise = other.limits.surfaceRise;
    }
    limits.sink = min(limits.sink, other.limits.sink);
    limits.rise = min(limits.rise, other.limits.rise);
    limits.turnRadius = max(limits.turnRadius, other.limits.turnRadius);
    limits.swerve = min(limits.swerve, other.limits.swerve);
}

}  // namespace bt_fluid::detail
