// These functions are compiled both for one body and for a batch, with the `Real` of the namespace
// that includes this file.

/// Returns what a fluid adds to a body's mass in a step of this duration.
BT_FLUID_INLINE Sym6 massInStep(const LinearizedForceOf<Real>& fluid, Real duration) {
    return fluid.addedMass + fluid.damping * duration +
           fluid.stiffness * (0.5F * duration * duration);
}

BT_FLUID_INLINE Vec6 impulseInStep(const FlowImpulseOf<Real>& flow, Real duration) {
    return flow.constant + (flow.perSecond + flow.perSquareSecond * duration) * duration;
}
