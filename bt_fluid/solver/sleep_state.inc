// These functions are compiled both for one body and for a batch, with the `Real` of the namespace
// that includes this file.

/// `inertia` is on the body's axes.
BT_FLUID_INLINE Vec6 momentumOf(const Vec6& velocity, Real mass, const Vec3& inertia,
                                const Mat3& basis) {
    return {velocity.linear * mass, basis * times(inertia, velocity.angular * basis)};
}

/// Returns roughly the speed of the fastest point of a body of this size.
BT_FLUID_INLINE Real speedOf(const Vec6& v, Real size) {
    return abs(v.linear.x) + abs(v.linear.y) + abs(v.linear.z) +
           size * (abs(v.angular.x) + abs(v.angular.y) + abs(v.angular.z));
}

/// Returns a value above 0 if the game's own forces exceed a thousandth of the weight. A body must
/// not fall asleep under them, because nothing would wake it when they end.
BT_FLUID_INLINE Real gameLoadExcess(const Vec6& load, const Vec3& weight, Real size) {
    const Vec3 force = load.linear - weight;
    return (dot(force, force) - 1e-6F * dot(weight, weight)) * size * size +
           dot(load.angular, load.angular);
}

/// Returns a value above 0 if drag carries more than a hundredth of a free body's weight. Such a
/// body is not at rest, however slowly a thick liquid lets it sink or rise.
BT_FLUID_INLINE Real dragExcess(const Vec3& drag, const Vec3& weight) {
    return abs(dot(drag, weight)) - 0.01F * dot(weight, weight);
}

/// Returns the velocity at which a body really moves. Far from height 0, a rise of less than half
/// the spacing of floats is lost, so a body can stay just off its waterline with a steady velocity.
BT_FLUID_INLINE Vec3 withRoundedRise(const Vec3& velocity, const Vec3& up, Real height,
                                     float timeStep) {
    const Real rise = dot(velocity, up) * timeStep;
    const Real lost = rise - ((height + rise) - height);
    return velocity - up * (lost * (1 / timeStep));
}

/// Adds a substep's motion to the sleep state. Returns a value above 0 if the body must stay awake.
///
/// Bullet looks only at speed, against a threshold that a bobbing or drifting body stays under.
/// This test compares the distance moved with the body's size and draft, over the time that a body
/// of that size takes to bob.
BT_FLUID_INLINE Real updateSleepState(const StepTargetOf<Real>& target, float timeStep,
                                      SleepStateOf<Real>& sleepState) {
    constexpr float roundingShare = 4e-6F;
    sleepState.velocity = target.velocity;
    sleepState.rounding =
        roundingShare * (speedOf(target.velocity, sleepState.size) +
                         speedOf(target.damped, sleepState.size) + target.gravity * timeStep);

    const Vec6 moving{
        withRoundedRise(target.velocity.linear, target.up, sleepState.height, timeStep),
        target.velocity.angular};
    const Vec6 drift = sleepState.drift + moving * timeStep;
    // A body whose waterline lies between two floats may go back and forth between them.
    const Real jitter =
        max(target.jitter, 2 * std::numeric_limits<float>::epsilon() * abs(sleepState.height));
    const Real radius = 0.5F * sleepState.size;
    const Real mostAside = max(1e-3F * sleepState.size, jitter);
    const Real mostUp = max(min(8e-3F * target.slack, mostAside), jitter);
    const Real aside =
        dot(drift.linear, drift.linear) + dot(drift.angular, drift.angular) * radius * radius;
    const Real moved =
        max(abs(dot(drift.linear, target.up)) - mostUp, aside - mostAside * mostAside);
    const Real still = select(moved > 0.0F, Real(0.0F), Real(1.0F));
    sleepState.drift = drift * still;
    sleepState.stillFor = (sleepState.stillFor + timeStep) * still;

    const Real atSleep = sleepState.stillFor + static_cast<float>(gDeactivationTime);
    const Real toBob = 4 * piF * piF * radius - atSleep * atSleep * target.gravity;
    // A balloon swings far more slowly than that, and at each end is still but not in balance.
    constexpr float steadyShare = 1e-4F;  // Of gravity.
    const Real gained =
        dot(target.velocity.linear * sleepState.stillFor - sleepState.drift.linear, target.up);
    const Real unsteady = abs(gained) - 0.5F * steadyShare * target.gravity * sleepState.stillFor *
                                            sleepState.stillFor;
    return max(moved, select(target.gravity > 0.0F, max(toBob, unsteady), Real(0.0F)));
}
