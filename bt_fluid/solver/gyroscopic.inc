// The gyroscopic term of an implicit step, for the `Real` of the namespace that includes this file.

struct GyroscopicTerm {
    Vec3 torque;  ///< This includes the damping at the present spin.
    /// The damping matrix is the inertia times this rate, 1/s.
    Real dampingRate;
};

/// Divides by an inertia that is given by its principal moments.
BT_FLUID_INLINE Vec3 overInertia(const Vec3& torque, const Vec3& inertia) {
    return {torque.x / inertia.x, torque.y / inertia.y, torque.z / inertia.z};
}

/// Divides by an inertia tensor, which may be nearly singular.
BT_FLUID_INLINE Vec3 overInertia(const Vec3& torque, const Sym3& inertia) {
    const Real scale = 1.0F / trace(inertia);
    return inverse(inertia * scale, 1e-6F) * (torque * scale);
}

/// Returns `share` of the torque τ = L × ω. Applied explicitly over a step h, that torque adds
/// ½h²·τᵀI⁻¹τ of energy, so it comes with a damping that removes the same amount.
template <class Inertia>
BT_FLUID_INLINE GyroscopicTerm gyroscopicTerm(const Inertia& inertia, const Vec3& spin,
                                              const Vec3& momentum, Real share, Real duration) {
    const Vec3 torque = cross(momentum, spin) * share;
    const Real rate = 0.5F * duration *
                      (dot(torque, overInertia(torque, inertia)) / max(dot(spin, momentum), tiny));
    return {torque - momentum * rate, rate};
}
