// What the fast lane and the general way both work out, for the `Real` of the namespace that
// includes this file.

/// `inertia` is on the body's axes.
BT_FLUID_INLINE Vec6 momentumOf(const Vec6& velocity, Real mass, const Vec3& inertia,
                                const Mat3& basis) {
    return {velocity.linear * mass, basis * times(inertia, velocity.angular * basis)};
}

/// Of the fastest point of a body of this size, roughly.
BT_FLUID_INLINE Real speedOf(const Vec6& v, Real size) {
    return magnitude(v.linear.x) + magnitude(v.linear.y) + magnitude(v.linear.z) +
           size * (magnitude(v.angular.x) + magnitude(v.angular.y) + magnitude(v.angular.z));
}

/// Above 0 if the game's own forces are more than a trace of the weight. A body must not fall
/// asleep under them, since their ending would not wake it.
BT_FLUID_INLINE Real gamesShare(const Vec6& load, const Vec3& weight, Real size) {
    const Vec3 force = load.linear - weight;
    return (dot(force, force) - 1e-6F * dot(weight, weight)) * size * size +
           dot(load.angular, load.angular);
}

/// Puts a substep's aim on a track, and gives more than 0 if the body is to be kept awake.
///
/// Bullet looks only at speed, against a threshold that a bobbing or drifting body stays under.
/// This looks at how far the body has got, against its size and draft, for as long as a body of
/// that size takes to bob.
BT_FLUID_INLINE Real follow(const AimOf<Real>& aim, float timeStep, TrackOf<Real>& track) {
    constexpr float roundingShare = 4e-6F;
    track.velocity = aim.velocity;
    track.rounding = roundingShare * (speedOf(aim.velocity, track.size) +
                                      speedOf(aim.damped, track.size) + aim.gravity * timeStep);

    const Vec6 drift = track.drift + aim.velocity * timeStep;
    const Real radius = 0.5F * track.size;
    const Real mostAside = greater(1e-3F * track.size, aim.jitter);
    const Real mostUp = greater(lesser(8e-3F * aim.slack, mostAside), aim.jitter);
    const Real aside =
        dot(drift.linear, drift.linear) + dot(drift.angular, drift.angular) * radius * radius;
    const Real moved =
        greater(magnitude(dot(drift.linear, aim.up)) - mostUp, aside - mostAside * mostAside);
    const Real still = choose(moved > 0.0F, Real(0.0F), Real(1.0F));
    track.drift = drift * still;
    track.stillFor = (track.stillFor + timeStep) * still;

    const Real atSleep = track.stillFor + static_cast<float>(gDeactivationTime);
    const Real toBob = 4 * piF * piF * radius - atSleep * atSleep * aim.gravity;
    // A balloon swings far more slowly than that, and at each end is still but not in balance.
    constexpr float steadyShare = 1e-4F;  // Of gravity.
    const Real gained = dot(aim.velocity.linear * track.stillFor - track.drift.linear, aim.up);
    const Real unsteady =
        magnitude(gained) - 0.5F * steadyShare * aim.gravity * track.stillFor * track.stillFor;
    return greater(moved, choose(aim.gravity > 0.0F, greater(toBob, unsteady), Real(0.0F)));
}
