// The separable Hartley transform of a square grid. It is real and is its own inverse, and any
// function of the wave number's size acts on it element by element, as on Fourier's transform.
//
// Each pass takes a strip of columns, with one column in each lane. Two registers of columns are
// the real and imaginary parts of one fast Fourier transform down the strip, whose result gives
// the Hartley transforms of both. The pass writes them transposed, so two passes do both axes.

#if defined(BT_FLUID_FIELDS_WAKES_HARTLEY_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BT_FLUID_FIELDS_WAKES_HARTLEY_INL_H
#undef BT_FLUID_FIELDS_WAKES_HARTLEY_INL_H
#else
#define BT_FLUID_FIELDS_WAKES_HARTLEY_INL_H
#endif

#include "bt_fluid/core/simd/record-inl.h"
#include "bt_fluid/fields/wakes/patch_kernel.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {

struct Complex {
    Real re, im;
};

BT_FLUID_INLINE Complex operator+(const Complex& a, const Complex& b) {
    return {a.re + b.re, a.im + b.im};
}
BT_FLUID_INLINE Complex operator-(const Complex& a, const Complex& b) {
    return {a.re - b.re, a.im - b.im};
}
BT_FLUID_INLINE Complex operator*(const Complex& a, const FourierTables::Root& b) {
    return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

/// Complex numbers that lie a fixed number of floats apart.
struct Strip {
    BT_FLUID_INLINE Complex operator[](std::size_t i) const {
        return {loadFrom(values + i * stride), loadFrom(values + i * stride + laneCount)};
    }
    BT_FLUID_INLINE void set(std::size_t i, const Complex& z) const {
        storeTo(values + i * stride, z.re);
        storeTo(values + i * stride + laneCount, z.im);
    }

    float* values;
    std::size_t stride;
};

/// Does two stages of decimation in frequency on each run of `length` numbers.
template <bool isLast>
BT_FLUID_INLINE void radix4Stage(const Strip& from, const Strip& to, std::size_t size,
                                 std::size_t length, const FourierTables& tables) {
    const std::size_t quarter = length / 4;
    const std::size_t rootStep = maxPatchSize / length;
    for (std::size_t j = 0; j < quarter; ++j) {
        const FourierTables::Root first = tables.roots[j * rootStep];
        const FourierTables::Root second = tables.roots[2 * j * rootStep];
        const FourierTables::Root third = tables.roots[3 * j * rootStep];
        for (std::size_t i = j; i < size; i += length) {
            const Complex a = from[i];
            const Complex b = from[i + quarter];
            const Complex c = from[i + 2 * quarter];
            const Complex d = from[i + 3 * quarter];
            const Complex turned{b.im - d.im, d.re - b.re};
            const Complex even = (a + c) - (b + d);
            to.set(i, (a + c) + (b + d));
            to.set(i + quarter, isLast ? even : even * second);
            to.set(i + 2 * quarter, isLast ? (a - c) + turned : ((a - c) + turned) * first);
            to.set(i + 3 * quarter, isLast ? (a - c) - turned : ((a - c) - turned) * third);
        }
    }
}

/// Leaves the result in `work`, in the order of its indices with their bits reversed.
BT_FLUID_INLINE void fourierTransform(const Strip& from, const Strip& work, std::size_t size,
                                      const FourierTables& tables) {
    std::size_t length = size / 4;
    constexpr std::size_t powersOfFour = 0x5555;
    if ((size & powersOfFour) != 0) {
        radix4Stage<false>(from, work, size, size, tables);
    } else {
        length = size / 2;
        for (std::size_t i = 0; i < length; ++i) {
            const Complex a = from[i];
            const Complex b = from[i + length];
            work.set(i, a + b);
            work.set(i + length, (a - b) * tables.roots[i * (maxPatchSize / size)]);
        }
    }
    for (; length > 4; length /= 4) radix4Stage<false>(work, work, size, length, tables);
    radix4Stage<true>(work, work, size, 4, tables);
}

inline HWY_NOINLINE void hartleyPass(float* from, float* to, std::size_t size, float* strip) {
    const FourierTables& tables = fourierTables();
    const Strip work{strip, 2 * laneCount};
    const float scale = 0.5F / std::sqrt(static_cast<float>(size));
    const std::size_t indexStep = maxPatchSize / size;
    for (std::size_t column = 0; column < size; column += 2 * laneCount) {
        fourierTransform({from + column, size}, work, size, tables);
        for (std::size_t first = 0; first < size; first += laneCount) {
            Register left[laneCount];
            Register right[laneCount];
            HWY_UNROLL(16)
            for (std::size_t i = 0; i < laneCount; ++i) {
                const std::size_t k = (first + i) * indexStep;
                const Complex z = work[tables.reversed[k]];
                const Complex opposite = work[tables.reversed[(maxPatchSize - k) % maxPatchSize]];
                const Complex sum = z + opposite;
                const Complex difference = z - opposite;
                left[i] = ((sum.re - difference.im) * scale).raw();
                right[i] = ((sum.im + difference.re) * scale).raw();
            }
            transpose(left);
            transpose(right);
            HWY_UNROLL(16)
            for (std::size_t i = 0; i < laneCount; ++i) {
                storeTo(to + (column + i) * size + first, left[i]);
                storeTo(to + (column + laneCount + i) * size + first, right[i]);
            }
        }
    }
}

/// `from` and `to` may be the same. It overwrites `fields.scratch`.
BT_FLUID_INLINE void hartley(float* from, float* to, const PatchFields& fields) {
    hartleyPass(from, fields.scratch, fields.size, fields.strip);
    hartleyPass(fields.scratch, to, fields.size, fields.strip);
}

}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
