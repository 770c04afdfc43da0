// Solves one linearly implicit Euler step, with a body in each SIMD lane:
//
//   (M + A + h·D + ½h²·K) Δv = h·F + J
//
// M is the body's mass, A its added mass, D the damping, K the stiffness, F the force and J the
// impulse. The step h is shortened if the body would leave the range in which they hold.

#if defined(BT_FLUID_SOLVER_IMPLICIT_STEP_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BT_FLUID_SOLVER_IMPLICIT_STEP_INL_H
#undef BT_FLUID_SOLVER_IMPLICIT_STEP_INL_H
#else
#define BT_FLUID_SOLVER_IMPLICIT_STEP_INL_H
#endif

#include "bt_fluid/core/simd/record-inl.h"
#include "bt_fluid/solver/implicit_step.h"
#include "bt_fluid/solver/sleep_state.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {

#include "bt_fluid/core/linearized_force.inc"
#include "bt_fluid/solver/gyroscopic.inc"
#include "bt_fluid/solver/sleep_state.inc"

using Motion = MotionOf<Real>;

/// Returns 1 for each axis that is free and 0 for each that is locked.
BT_FLUID_INLINE Vec3 freeAxes(const Vec3& factors) {
    const auto isFree = [](Real factor)
                            HWY_ATTR { return select(abs(factor) > 0.0F, Real(1.0F), Real(0.0F)); };
    return {isFree(factors.x), isFree(factors.y), isFree(factors.z)};
}

/// A factor f divides the body's own mass on its axis. Returns 1/√f, or 1 for a locked axis.
BT_FLUID_INLINE Vec3 massScales(const Vec3& factors) {
    const auto scale = [](Real factor) HWY_ATTR {
        return select(abs(factor) > 0.0F, 1.0F / sqrt(max(abs(factor), 1e-8F)), Real(1.0F));
    };
    return {scale(factors.x), scale(factors.y), scale(factors.z)};
}

/// Multiplies each row and each column by its element of `scales`.
BT_FLUID_INLINE Sym6 scaled(const Sym6& m, const Vec6& scales) {
    const Sym6 mask = square(scales, 1.0F);
    const Sym3 &a = m.linear, &p = mask.linear, &b = m.angular, &q = mask.angular;
    return {{a.xx * p.xx, a.yy * p.yy, a.zz * p.zz, a.xy * p.xy, a.xz * p.xz, a.yz * p.yz},
            {times(m.coupling.x, mask.coupling.x), times(m.coupling.y, mask.coupling.y),
             times(m.coupling.z, mask.coupling.z)},
            {b.xx * q.xx, b.yy * q.yy, b.zz * q.zz, b.xy * q.xy, b.xz * q.xz, b.yz * q.yz}};
}

/// Solves m·x = b by LDLᵀ and substitution. The error grows with the condition number, where that
/// of a product with the inverse grows with its square. `mass` and `inertia` bound the pivots from
/// below.
BT_FLUID_INLINE Vec6 solveLinear(const Sym6& m, const Vec6& b, Real mass, Real inertia) {
    const Sym3 &p = m.linear, &q = m.angular;
    const Mat3& c = m.coupling;
    // This is the upper triangle, row by row, and each row ends with its element of b.
    Real rows[] = {p.xx,       p.xy,       p.xz,        c.x.x,       c.x.y,      c.x.z,
                   b.linear.x,                                                                //
                   p.yy,       p.yz,       c.y.x,       c.y.y,       c.y.z,      b.linear.y,  //
                   p.zz,       c.z.x,      c.z.y,       c.z.z,       b.linear.z,              //
                   q.xx,       q.xy,       q.xz,        b.angular.x,                          //
                   q.yy,       q.yz,       b.angular.y,                                       //
                   q.zz,       b.angular.z};
    const auto at = [&](int row, int column)
                        HWY_ATTR -> Real& { return rows[row * (13 - row) / 2 + column]; };
    HWY_UNROLL(6)
    for (int i = 0; i < 6; ++i) {
        at(i, i) = 1.0F / max(at(i, i), i < 3 ? mass : inertia);
        HWY_UNROLL(6)
        for (int j = i + 1; j < 6; ++j) {
            const Real factor = at(i, j) * at(i, i);
            HWY_UNROLL(6)
            for (int k = j; k < 7; ++k) at(j, k) = at(j, k) - factor * at(i, k);
        }
    }
    HWY_UNROLL(6)
    for (int i = 5; i >= 0; --i) {
        HWY_UNROLL(6)
        for (int j = i + 1; j < 6; ++j) at(i, 6) = at(i, 6) - at(i, j) * at(j, 6);
        at(i, 6) = at(i, 6) * at(i, i);
    }
    return {{at(0, 6), at(1, 6), at(2, 6)}, {at(3, 6), at(4, 6), at(5, 6)}};
}

/// With `Free`, the motion's factors are not read.
enum class Axes { Free, ByFactors };

/// `impulse` is the whole of the fluid's impulse in the step.
template <Axes axes>
BT_FLUID_INLINE void solveFor(const Motion& motion, const LinearizedForceOf<Real>& fluid,
                              const Vec6& impulse, const Real& duration, Vec6& change) {
    const Vec3& inertia = motion.inertia;
    const Vec3 spin = motion.velocity.angular * motion.basis;
    const Vec3 momentum = times(inertia, spin);

    // The torque is limited past half a radian a step, where no step could follow it.
    const Real share = motion.gyroscopic * min(ratio(0.5F, duration * length(spin)), 1.0F);
    const GyroscopicTerm gyroscopic = gyroscopicTerm(inertia, spin, momentum, share, duration);

    Vec6 load = fluid.load;
    load.angular += motion.basis * gyroscopic.torque;
    Vec6 ownImpulse = motion.load * duration + motion.impulse;
    const Sym3 ownInertia =
        turnedDiagonal(motion.basis, inertia * (1.0F + gyroscopic.dampingRate * duration));
    Sym6 mass = massInStep(fluid, duration);
    mass.linear = plusDiagonal(mass.linear, motion.mass);
    mass.angular += ownInertia;
    const Real leastMass = motion.mass;
    const Real leastInertia = min(inertia.x, min(inertia.y, inertia.z));

    if constexpr (axes == Axes::ByFactors) {
        const Vec6 offOne = motion.factors - Vec6{{1.0F, 1.0F, 1.0F}, {1.0F, 1.0F, 1.0F}};
        if (any(dot(offOne, offOne) > 0.0F)) {
            const Vec6 scales{massScales(motion.factors.linear),
                              massScales(motion.factors.angular)};
            const Sym6 own{plusDiagonal(Sym3{}, motion.mass), {}, ownInertia};
            mass += scaled(own, scales) + own * -1.0F;
            // Without a fluid, the body's own loads must have the effect that they have in Bullet.
            const Vec3 local = ownImpulse.angular * motion.basis;
            const Vec6 unresisted{ownImpulse.linear * (1.0F / motion.mass),
                                  motion.basis * overInertia(local, inertia)};
            ownImpulse = times(
                scales, momentumOf(times(scales, unresisted), motion.mass, inertia, motion.basis));

            const Vec6 free{freeAxes(motion.factors.linear), freeAxes(motion.factors.angular)};
            mass = scaled(mass, free) +
                   scaled(own, Vec6{{1.0F, 1.0F, 1.0F}, {1.0F, 1.0F, 1.0F}} - free);
            // A factor above 1 lowers the mass, and with it the bounds on the pivots.
            const Vec6 squares = times(scales, scales);
            const auto least = [](const Vec3& v)
                                   HWY_ATTR { return min(min(v.x, v.y), min(v.z, 1.0F)); };
            change = solveLinear(mass, times(free, load * duration + impulse + ownImpulse),
                                 leastMass * least(squares.linear),
                                 leastInertia * least(squares.angular));
            return;
        }
    }
    change = solveLinear(mass, load * duration + impulse + ownImpulse, leastMass, leastInertia);
}

/// Corrects a step for how Kirchhoff's terms change during it, and adds that change to `load`.
///
/// A turn of a light plate moves momentum of its added mass into its plane, where it has almost no
/// mass, and the slip that results turns it back. That swing is far faster than the one under
/// Munk's moment alone, and grows in an explicit step. The part of the Jacobian that causes it is
/// skew, so to take it implicitly leaves the equations solvable for any step.
BT_FLUID_INLINE void takeTurningImplicitly(const Motion& motion,
                                           const LinearizedForceOf<Real>& fluid,
                                           const Real& duration, const Vec6& free, Vec6& change,
                                           Vec6& load) {
    const TurningMassOf<Real>& turning = fluid.turning;
    const auto masked = [&](const Vec3& rows, const Mat3& m) HWY_ATTR {
        const Vec3 scales = rows * turning.implicitShare;
        return Mat3{times(m.x, free.angular) * scales.x, times(m.y, free.angular) * scales.y,
                    times(m.z, free.angular) * scales.z};
    };
    // These give the force and the torque for a change of spin.
    const Vec6 momentum = turning.mass * turning.velocity;
    const Mat3 backward = crossMatrix(-turning.velocity.linear);
    const Mat3 offset = backward * turning.mass.coupling;
    const Mat3 force =
        masked(free.linear, crossMatrix(momentum.linear) + full(turning.mass.linear) * backward);
    const Mat3 torque =
        masked(free.angular, crossMatrix(momentum.angular) + offset + transposed(offset) * -1.0F);
    const auto loadOf = [&](const Vec6& v) HWY_ATTR {
        return Vec6{force * v.angular, torque * v.angular - v.linear * force};
    };

    Sym6 mass = scaled(fluid.addedMass + fluid.damping * duration, free);
    mass.angular += turnedDiagonal(motion.basis, motion.inertia);
    const Mat3 perMass = full(inverse(plusDiagonal(mass.linear, motion.mass), motion.mass));
    const Mat3 upper = mass.coupling + force * -duration;
    const Mat3 lower = transposed(mass.coupling + force * duration) * perMass;
    // The Schur complement is solved by Cramer's rule, at unit size and clear of rounding error.
    const Mat3 ofSlip = lower * upper * -1.0F;
    const Real size = trace(mass.angular) + abs(ofSlip.x.x + ofSlip.y.y + ofSlip.z.z);
    const Real perSize = 1.0F / size;
    const Mat3 schur =
        (full(plusDiagonal(mass.angular, 1e-4F * size)) + torque * -duration + ofSlip) * perSize;
    const Mat3 cofactors{cross(schur.y, schur.z), cross(schur.z, schur.x), cross(schur.x, schur.y)};
    const Vec6 impulse = loadOf(change) * duration;
    const Vec3 spin = (impulse.angular - lower * impulse.linear) * perSize * cofactors *
                      (1.0F / max(dot(schur.x, cofactors.x), 1e-9F));
    const Vec6 correction = times(free, Vec6{perMass * (impulse.linear - upper * spin), spin});
    const Mask acts = turning.implicitShare > 0.0F;
    change = {select(acts, change.linear + correction.linear, change.linear),
              select(acts, change.angular + correction.angular, change.angular)};
    load += loadOf(change);
}

/// Kirchhoff's terms are taken explicitly, and the added mass turns with the body only after the
/// step. The two cancel in the energy only to first order. This finds what they would add, less
/// what the implicit step takes away, and slows the body relative to the fluid by just that much.
/// `free` has 0 for an axis that is locked, and 1 for the others.
BT_FLUID_INLINE void removeTurningGain(const Motion& motion, const LinearizedForceOf<Real>& fluid,
                                       const Real& duration, const Vec6& free, Vec6& change) {
    const TurningMassOf<Real>& turning = fluid.turning;
    Vec6 load = turning.load;
    if (HWY_UNLIKELY(any(turning.implicitShare > 0.0F)))
        takeTurningImplicitly(motion, fluid, duration, free, change, load);
    const Vec6 velocity = turning.velocity + change;
    // To turn the mass is to turn the velocity back. The Gibbs vector has the length tan(θ/2). Past
    // an eighth of a turn, Bullet lets it grow only in proportion to the spin.
    const Vec3 turn = turningPartOf(velocity.angular, motion.up, turning.tiltShare) * duration;
    const Real angleSquare = min(dot(turn, turn), piF * piF / 16);
    const Vec3 gibbs = turn * (0.5F + angleSquare * (1.0F / 24 + angleSquare * (1.0F / 225)));
    const Real factor = 2.0F / (1.0F + dot(gibbs, gibbs));
    const auto shiftOf = [&](const Vec3& v) HWY_ATTR {
        const Vec3 aside = cross(gibbs, v);
        return (cross(gibbs, aside) - aside) * factor;
    };
    const Vec6 shift{shiftOf(velocity.linear), shiftOf(velocity.angular)};
    const Real byTurn = dot(shift, turning.mass * (velocity * 2.0F + shift));
    const auto twiceEnergyOf = [&](const Vec6& v) HWY_ATTR {
        const Vec3 spin = v.angular * motion.basis;
        return motion.mass * dot(v.linear, v.linear) + dot(spin, times(motion.inertia, spin)) +
               dot(v, fluid.addedMass * v);
    };
    // What a slam takes away is needed for the fluid that has joined.
    const Real taken =
        max(twiceEnergyOf(change) - 2.0F * max(dot(change, fluid.impulse), 0.0F), 0.0F);
    const Real gain = byTurn + 2.0F * duration * dot(load, velocity) - taken;
    if (!any(gain > 0.0F)) return;
    const Real share = clamped(ratio(gain, twiceEnergyOf(velocity) + byTurn), 0.0F, 1.0F);
    change -= times(velocity, free) * (share / (1.0F + sqrt(1.0F - share)));
}

/// Returns the fewest steps a second that follow the swing of a body under Munk's moment.
BT_FLUID_INLINE Real turningStepRate(const Motion& motion, const LinearizedForceOf<Real>& fluid) {
    const Vec3& torque = fluid.turning.load.angular;
    const Real size = length(torque);
    const Vec3 axis = torque * (1.0F / max(size, 1e-15F));
    const Vec3 ownAxis = axis * motion.basis;
    const Real inertia =
        dot(ownAxis, times(motion.inertia, ownAxis)) + dot(axis, fluid.addedMass.angular * axis);
    constexpr float stepsPerRadian = 3;
    const Real frequency = sqrt(ratio(max(fluid.turning.stiffness, 0.0F), inertia));
    return select(size > 1e-15F, stepsPerRadian * frequency, Real(0.0F));
}

/// This is not inlined, so that both calls share one copy.
inline HWY_NOINLINE void solveByFactors(const Motion& motion, const LinearizedForceOf<Real>& fluid,
                                        const Real& duration, Vec6& change) {
    solveFor<Axes::ByFactors>(motion, fluid, fluid.impulse + impulseInStep(fluid.flow, duration),
                              duration, change);
    removeTurningGain(motion, fluid, duration,
                      {freeAxes(motion.factors.linear), freeAxes(motion.factors.angular)}, change);
}

/// The speed of the body's fastest point as a multiple of the limit on its travel, 1/s.
BT_FLUID_INLINE Real travelRate(const Vec6& velocity, const Vec3& up,
                                const LimitsOf<Real>& limits) {
    const Real rise = dot(velocity.linear, up) - limits.surfaceRise;
    const Real turn = length(cross(velocity.angular, up)) * limits.turnRadius;
    return max((turn - rise) / limits.sink, (turn + rise) / limits.rise);
}

/// The fewest steps a second that keep a body within its limits, after a change of velocity.
BT_FLUID_INLINE Real stepRateNeeded(const Motion& motion, const LimitsOf<Real>& limits,
                                    const Vec6& change) {
    const Real swerving =
        (length(change.linear) + length(change.angular) * limits.turnRadius) / limits.deviation;
    return max(travelRate(motion.velocity + change, motion.up, limits),
               max(swerving, motion.stepRate));
}

BT_FLUID_INLINE void solve(const Motion& motion, const LinearizedForceOf<Real>& fluid,
                           OutcomeOf<Real>& outcome) {
    const LimitsOf<Real>& limits = fluid.limits;
    const Real whole = motion.timeLeft;
    solveByFactors(motion, fluid, whole, outcome.change);
    outcome.wholeChange = outcome.change;
    outcome.duration = whole;
    // A body whose rotation is locked cannot swing.
    const Mask swings = dot(motion.factors.angular, motion.factors.angular) > 0.0F;
    const Real atEnd = max(stepRateNeeded(motion, limits, outcome.change),
                           select(swings, turningStepRate(motion, fluid), Real(0.0F)));
    const Mask tooFar = atEnd * whole > 1.0F;
    if (!any(tooFar)) return;

    const Real fastest = max(atEnd, travelRate(motion.velocity, motion.up, limits));
    const Real allowed = min(max(ratio(1.0F, fastest), motion.shortest), whole);
    outcome.duration = select(tooFar, allowed, whole);
    solveByFactors(motion, fluid, outcome.duration, outcome.change);
}

}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
