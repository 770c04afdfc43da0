// The arithmetic that the wave kernels share: sines, powers, and vectors on the level plane.

#if defined(BT_FLUID_FIELDS_WATER_WAVE_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BT_FLUID_FIELDS_WATER_WAVE_LANES_INL_H
#undef BT_FLUID_FIELDS_WATER_WAVE_LANES_INL_H
#else
#define BT_FLUID_FIELDS_WATER_WAVE_LANES_INL_H
#endif

#include "bt_fluid/core/simd/lanes-inl.h"
#include "bt_fluid/fields/water/probes.h"
#include "bt_fluid/fields/water/wave_bank.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {

inline constexpr int width = laneCount;
static_assert(WaveBank::padding % width == 0 && probeCapacity % width == 0);

/// Computes a · b + c in one instruction, which not every compiler does for the operators.
BT_FLUID_INLINE Real fused(Real a, Real b, Real c) {
    return hn::MulAdd(a.raw(), b.raw(), c.raw());
}
BT_FLUID_INLINE void accumulate(Real& sum, Real value, Real weight) {
    sum = fused(value, weight, sum);
}

template <class... Higher>
BT_FLUID_INLINE Real polynomial(Real x, float constant, Higher... higher) {
    if constexpr (sizeof...(higher) == 0) {
        return constant;
    } else {
        return fused(polynomial(x, higher...), x, constant);
    }
}

// These are minimax fits for angles in cycles from −½ to ½. Their errors are 8e-7 and 6e-6.
BT_FLUID_INLINE Real cosineOf(Real turns) {
    return polynomial(turns * turns, 0.999999226F, -19.7389829F, 64.9287357F, -85.2724806F,
                      58.7943749F, -21.077273F);
}
BT_FLUID_INLINE Real sineOf(Real turns) {
    return turns * polynomial(turns * turns, 6.28305582F, -41.3312152F, 81.3668266F, -74.4780599F,
                              32.7814935F);
}

/// Returns 2^x, with a relative error of 4e-6 and exactly at 0. It stops at 2^−40 to
/// avoid denormals. The 0.5% of roughExp2 would show in the pressure, which is a difference of
/// sums.
BT_FLUID_INLINE Real powerOfTwo(Real x) {
    const hn::RebindToSigned<Tag> integers;
    x = max(x, -40.0F);
    const auto whole = hn::NearestInt(x.raw());
    const Real rest = polynomial(x - Real(hn::ConvertTo(Tag{}, whole)), 1.0F, 0.693121461F,
                                 0.240220387F, 0.0559200068F, 0.00968110301F);
    return hn::BitCast(Tag{}, hn::BitCast(integers, rest.raw()) + hn::ShiftLeft<23>(whole));
}

/// A vector on the level plane.
struct Level {
    Real east, north;
};

BT_FLUID_INLINE Level operator+(const Level& a, const Level& b) {
    return {a.east + b.east, a.north + b.north};
}
BT_FLUID_INLINE Level operator-(const Level& a, const Level& b) {
    return {a.east - b.east, a.north - b.north};
}
BT_FLUID_INLINE Level operator*(const Level& a, Real factor) {
    return {a.east * factor, a.north * factor};
}
BT_FLUID_INLINE Real dot(const Level& a, const Level& b) {
    return a.east * b.east + a.north * b.north;
}
BT_FLUID_INLINE void accumulate(Level& sum, Real value, Real east, Real north) {
    accumulate(sum.east, value, east);
    accumulate(sum.north, value, north);
}

/// A symmetric matrix on the level plane.
struct LevelMatrix {
    template <class Term>
    BT_FLUID_INLINE void addFold(Real value, const Term& term) {
        accumulate(east, value, term.foldEast);
        accumulate(cross, value, term.foldCross);
        accumulate(north, value, term.foldNorth);
    }
    BT_FLUID_INLINE Level operator*(const Level& v) const {
        return {east * v.east + cross * v.north, cross * v.east + north * v.north};
    }
    /// For validated waves, the determinant of the sway's Jacobian is above the limit.
    BT_FLUID_INLINE Real perDeterminant() const {
        return 1.0F / max(east * north - cross * cross, 0.005F);
    }
    BT_FLUID_INLINE LevelMatrix inverse() const {
        const Real scale = perDeterminant();
        return {north * scale, -cross * scale, east * scale};
    }

    Real east, cross, north;
};

BT_FLUID_INLINE Real loadUsed(const ProbeColumn& column, int first, int count) {
    return select(hn::FirstN(Tag{}, static_cast<std::size_t>(count - first)),
                  loadFrom(&column[first]), 0.0F);
}

BT_FLUID_INLINE Vec3 loadUsed(const ProbeVectors& vectors, int first, int count) {
    return {loadUsed(vectors.x, first, count), loadUsed(vectors.y, first, count),
            loadUsed(vectors.z, first, count)};
}

BT_FLUID_INLINE void addTo(ProbeColumn& column, int first, int count, Real more) {
    storeTo(&column[first], loadUsed(column, first, count) + more);
}

BT_FLUID_INLINE void addTo(ProbeVectors& vectors, int first, int count, const Vec3& more) {
    addTo(vectors.x, first, count, more.x);
    addTo(vectors.y, first, count, more.y);
    addTo(vectors.z, first, count, more.z);
}

}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
