// A fitted function from some features to some coefficients.

#if defined(BT_FLUID_HYDRO_PERCEPTRON_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BT_FLUID_HYDRO_PERCEPTRON_INL_H
#undef BT_FLUID_HYDRO_PERCEPTRON_INL_H
#else
#define BT_FLUID_HYDRO_PERCEPTRON_INL_H
#endif

#include "bt_fluid/core/simd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {

/// A perceptron with one hidden layer. Each row of weights ends with its constant term. The hidden
/// values saturate, so the outputs are bounded for any features.
template <std::size_t inputCount, std::size_t hiddenCount, std::size_t outputCount>
struct Perceptron {
    HWY_NOINLINE void evaluate(const Real (&features)[inputCount],
                               Real (&outputs)[outputCount]) const {
        Real hidden[hiddenCount];
        for (std::size_t i = 0; i < hiddenCount; ++i) {
            const Real sum = clamped(weighted(inner[i], features), -2.0F, 2.0F);
            hidden[i] = sum * (1.0F - sum * sum * (1.0F / 12));
        }
        for (std::size_t i = 0; i < outputCount; ++i) outputs[i] = weighted(outer[i], hidden);
    }

    template <std::size_t count>
    static BT_FLUID_INLINE Real weighted(const float (&weights)[count + 1],
                                         const Real (&values)[count]) {
        Real sum = weights[count];
        HWY_UNROLL(16)
        for (std::size_t i = 0; i < count; ++i) sum += values[i] * weights[i];
        return sum;
    }

    float inner[hiddenCount][inputCount + 1];
    float outer[outputCount][hiddenCount + 1];
};

}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
