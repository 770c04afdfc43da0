// Momentum theory for a disc or an annulus, for the `Real` of the namespace that includes this
// file. It is compiled both for one disc and for a register of annuli.

/// A disc of area A that adds the velocity v to the flow through it has the thrust 2ρA·v·speed.
struct DiscFlow {
    Real speed;
    Real slope;  ///< The derivative of v·speed by v. It is never negative.
    Real along;  ///< The part of `speed` that is along the axis.
};

/// `axial` is the disc's speed through the fluid along its axis, and `induced` is positive when the
/// thrust is along that axis. `edgewiseSquare` is the square of its speed in its own plane.
///
/// This is Glauert's rule, except where the disc descends into its own wake. There momentum theory
/// has no solution, and a curve takes its place that follows measured rotors through the vortex
/// ring and the turbulent wake. It has no flow through the disc at a descent of 1.79 times the
/// hover's induced velocity.
BT_FLUID_INLINE DiscFlow discFlow(Real induced, Real axial, Real edgewiseSquare) {
    const Real added = abs(induced);
    const Real descent = select(induced < 0.0F, axial, -axial);
    const auto inOwnWake = min(descent, added - 0.5F * descent) > 0.0F;
    const Real through = max(added - descent, 0.0F);
    const Real inWake = descent * (0.1875F * descent + 0.125F * added) + through * through;
    const Real along = select(inOwnWake, inWake / max(added, 1e-15F), abs(added - descent));
    const Real alongSlope =
        select(inOwnWake, 0.125F * descent + 2.0F * through, abs(2.0F * added - descent));
    const Real speed = sqrt(along * along + edgewiseSquare);
    return {speed, (along * alongSlope + edgewiseSquare) / max(speed, 1e-15F), along};
}
