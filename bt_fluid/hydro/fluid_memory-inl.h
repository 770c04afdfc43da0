// Advances the oscillators that stand for the waves which a hull has made. With the rates x, the
// offsets y, the frequencies Ω, the damping matrix R and the inputs u:
//
//   dx/dt = Ω (u − y) − R x,   dy/dt = Ω x
//
// The force against each input is Ω x. So the energy (x² + y²) / 2 gains exactly the work that the
// hull does, less what R takes, however the coefficients change.

#if defined(BT_FLUID_HYDRO_FLUID_MEMORY_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BT_FLUID_HYDRO_FLUID_MEMORY_INL_H
#undef BT_FLUID_HYDRO_FLUID_MEMORY_INL_H
#else
#define BT_FLUID_HYDRO_FLUID_MEMORY_INL_H
#endif

#include "bt_fluid/core/simd/lanes-inl.h"
#include "bt_fluid/hydro/immersion.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {

using Oscillators = OscillatorsOf<Real>;

/// One number for each oscillator of a pair.
struct Pair {
    Real first, second;
};

struct OscillatorLaw {
    Pair frequency;  ///< rad/s
    /// R is √Ω (L Lᵀ + leastOscillatorDamping) √Ω, where L is lower triangular with these elements.
    Real firstLoss, sharedLoss, secondLoss;
};

inline constexpr float leastOscillatorDamping = 0.03F;

/// Takes a step by the trapezium rule, and returns the forces at its end. A step of no length
/// starts the oscillators as if the inputs had always been the same.
BT_FLUID_INLINE Pair advance(const OscillatorLaw& law, const Pair& input, Real duration,
                             Oscillators& state) {
    const Real p = 0.5F * duration * law.frequency.first;
    const Real q = 0.5F * duration * law.frequency.second;
    const Real one = 1.0F + p * (p + law.firstLoss * law.firstLoss + leastOscillatorDamping);
    const Real other = 1.0F + q * (q + law.sharedLoss * law.sharedLoss +
                                   law.secondLoss * law.secondLoss + leastOscillatorDamping);
    const Real both = sqrt(p * q) * law.firstLoss * law.sharedLoss;
    const Real a = state.firstRate + p * (input.first - state.firstOffset);
    const Real b = state.secondRate + q * (input.second - state.secondOffset);
    const Real scale = 2.0F / (one * other - both * both);
    const Pair twiceMean{(other * a - both * b) * scale, (one * b - both * a) * scale};
    const Mask runs = duration > 0.0F;
    state = {select(runs, twiceMean.first - state.firstRate, 0.0F),
             select(runs, twiceMean.second - state.secondRate, 0.0F),
             select(runs, state.firstOffset + p * twiceMean.first, input.first),
             select(runs, state.secondOffset + q * twiceMean.second, input.second)};
    return {law.frequency.first * state.firstRate, law.frequency.second * state.secondRate};
}

/// Returns a · x + b · y. It sets what is too small to matter to zero, since denormals are slow.
BT_FLUID_INLINE Oscillators combined(const Oscillators& x, Real a, const Oscillators& y, Real b) {
    const auto sum = [&](Real p, Real q) HWY_ATTR {
        const Real value = p * a + q * b;
        return select(abs(value) > 1e-15F, value, 0.0F);
    };
    return {sum(x.firstRate, y.firstRate), sum(x.secondRate, y.secondRate),
            sum(x.firstOffset, y.firstOffset), sum(x.secondOffset, y.secondOffset)};
}

/// Multiplies the states of all oscillators.
BT_FLUID_INLINE void keepWaves(Real share, MemoryOf<Real>& memory) {
    for (Oscillators* state : {&memory.heave, &memory.alongX, &memory.alongY})
        *state = {state->firstRate * share, state->secondRate * share, state->firstOffset * share,
                  state->secondOffset * share};
    memory.yawRate = memory.yawRate * share;
    memory.yawOffset = memory.yawOffset * share;
}

}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
