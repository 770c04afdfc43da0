// Defines `Real` as a float in every lane of a register, so that SIMD code reads like scalar code.
// Like every -inl.h, this is compiled once for each instruction set (Highway's foreach_target.h).

#if defined(BT_FLUID_CORE_SIMD_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BT_FLUID_CORE_SIMD_LANES_INL_H
#undef BT_FLUID_CORE_SIMD_LANES_INL_H
#else
#define BT_FLUID_CORE_SIMD_LANES_INL_H
#endif

#include "bt_fluid/core/simd/targets.h"

#include <hwy/highway.h>

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "bt_fluid/core/simd/algebra.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, 16>;
using Register = hn::Vec<Tag>;
using Mask = hn::Mask<Tag>;
inline constexpr std::size_t laneCount = hn::MaxLanes(Tag{});

constexpr std::size_t wholeRegisters(std::size_t count) {
    return (count + laneCount - 1) / laneCount * laneCount;
}

// On NEON, Highway's vector has an empty default constructor. GCC takes a constructor to end the
// life of whatever the object held, and so drops the zeros that `{}` has just written to a struct
// of such vectors. `Real` therefore holds the processor's own type there, which has no constructor.
#if HWY_ARCH_ARM && HWY_TARGET != HWY_SCALAR
using StoredRegister = decltype(Register::raw);
BT_FLUID_INLINE StoredRegister toStored(Register value) {
    return value.raw;
}
#else
using StoredRegister = Register;
BT_FLUID_INLINE StoredRegister toStored(Register value) {
    return value;
}
#endif

/// Like a float, it is zero after `{}` and has no value without an initializer.
class Real {
public:
    Real() = default;
    // NOLINTBEGIN(google-explicit-constructor): constants stand in formulas as they are.
    BT_FLUID_INLINE Real(float value) : stored_(toStored(hn::Set(Tag{}, value))) {}
    BT_FLUID_INLINE Real(Register value) : stored_(toStored(value)) {}
    // NOLINTEND(google-explicit-constructor)

    BT_FLUID_INLINE Register raw() const { return Register(stored_); }

private:
    StoredRegister stored_;
};

static_assert(std::is_trivially_default_constructible_v<Real>);
static_assert(std::is_trivially_copyable_v<Real> && sizeof(Real) == laneCount * sizeof(float));

BT_FLUID_INLINE Real operator+(Real a, Real b) {
    return hn::Add(a.raw(), b.raw());
}
BT_FLUID_INLINE Real operator-(Real a, Real b) {
    return hn::Sub(a.raw(), b.raw());
}
BT_FLUID_INLINE Real operator*(Real a, Real b) {
    return hn::Mul(a.raw(), b.raw());
}
BT_FLUID_INLINE Real operator/(Real a, Real b) {
    return hn::Div(a.raw(), b.raw());
}
BT_FLUID_INLINE Real operator-(Real a) {
    return hn::Neg(a.raw());
}
BT_FLUID_INLINE void operator+=(Real& a, Real b) {
    a = a + b;
}
BT_FLUID_INLINE Mask operator<(Real a, Real b) {
    return hn::Lt(a.raw(), b.raw());
}
BT_FLUID_INLINE Mask operator>(Real a, Real b) {
    return hn::Gt(a.raw(), b.raw());
}

BT_FLUID_INLINE Real sqrt(Real x) {
    return hn::Sqrt(x.raw());
}
// These two return b if a is NaN. If b is NaN, instruction sets differ.
BT_FLUID_INLINE Real max(Real a, Real b) {
    return hn::Max(a.raw(), b.raw());
}
BT_FLUID_INLINE Real min(Real a, Real b) {
    return hn::Min(a.raw(), b.raw());
}
BT_FLUID_INLINE Real abs(Real x) {
    return hn::Abs(x.raw());
}
BT_FLUID_INLINE Real clamped(Real x, Real low, Real high) {
    return min(max(x, low), high);
}
/// Returns a / b for b ≥ 0, and 0 if both are zero.
BT_FLUID_INLINE Real ratio(Real a, Real b) {
    return a / max(b, tiny);
}
BT_FLUID_INLINE Real select(Mask mask, Real yes, Real no) {
    return hn::IfThenElse(mask, yes.raw(), no.raw());
}
BT_FLUID_INLINE bool any(Mask mask) {
    return !hn::AllFalse(Tag{}, mask);
}
BT_FLUID_INLINE bool all(Mask mask) {
    return hn::AllTrue(Tag{}, mask);
}
BT_FLUID_INLINE Real loadFrom(const float* values) {
    return hn::LoadU(Tag{}, values);
}
BT_FLUID_INLINE void storeTo(float* values, Real lanes) {
    hn::StoreU(lanes.raw(), Tag{}, values);
}
BT_FLUID_INLINE float maxOfLanes(Real x) {
    return hn::GetLane(hn::MaxOfLanes(Tag{}, x.raw()));
}
BT_FLUID_INLINE float minOfLanes(Real x) {
    return hn::GetLane(hn::MinOfLanes(Tag{}, x.raw()));
}
BT_FLUID_INLINE float sumOfLanes(Real x) {
    return hn::GetLane(hn::SumOfLanes(Tag{}, x.raw()));
}

/// Returns a continuous approximation within 0.01: the exponent plus a parabola in the mantissa.
BT_FLUID_INLINE Real roughLog2(Real x) {
    const Real bits = hn::ConvertTo(Tag{}, hn::BitCast(hn::RebindToSigned<Tag>{}, x.raw()));
    const Real straight = bits * (1.0F / 8388608) - 127.0F;
    const Real mantissa = straight - Real(hn::Floor(straight.raw()));
    return straight + 0.346F * mantissa * (1.0F - mantissa);
}

/// The inverse of roughLog2, within 0.5%, for an x from −126 to 127.
BT_FLUID_INLINE Real roughExp2(Real x) {
    const Real fraction = x - Real(hn::Floor(x.raw()));
    const Real bits = (x + 127.0F - 0.34F * fraction * (1.0F - fraction)) * 8388608.0F;
    return hn::BitCast(Tag{}, hn::ConvertTo(hn::RebindToSigned<Tag>{}, bits.raw()));
}

/// Returns atan2(y, x) within 2e-6, by the series on an angle of at most π/8.
BT_FLUID_INLINE Real arcTangent(Real y, Real x) {
    const Real low = min(abs(x), abs(y));
    const Real high = max(abs(x), abs(y));
    const Mask isWide = low > 0.41421356F * high;
    const Real t = ratio(select(isWide, low - high, low), select(isWide, low + high, high));
    const Real tt = t * t;
    const Real tail = 1.0F / 5 + tt * (-1.0F / 7 + tt * (1.0F / 9 + tt * (-1.0F / 11)));
    Real angle = t + t * tt * (-1.0F / 3 + tt * tail) + select(isWide, Real(piF / 4), Real(0.0F));
    angle = select(abs(y) > abs(x), piF / 2 - angle, angle);
    angle = select(x < 0.0F, piF - angle, angle);
    return hn::CopySign(angle.raw(), y.raw());
}

/// Returns a for a share of 0, and b for a share of 1.
BT_FLUID_INLINE Real mix(Real a, Real b, Real share) {
    return a + (b - a) * share;
}

/// Rises smoothly from 0 at `low` to 1 at `high`.
BT_FLUID_INLINE Real smoothStep(Real x, float low, float high) {
    const Real t = clamped((x - low) * (1 / (high - low)), 0.0F, 1.0F);
    return t * t * (3.0F - 2.0F * t);
}

#include "bt_fluid/core/simd/algebra_operations.inc"

BT_FLUID_INLINE Vec3 select(Mask mask, const Vec3& yes, const Vec3& no) {
    return {select(mask, yes.x, no.x), select(mask, yes.y, no.y), select(mask, yes.z, no.z)};
}
BT_FLUID_INLINE Vec3 broadcast(const Vec3Of<float>& v) {
    return {v.x, v.y, v.z};
}
BT_FLUID_INLINE Mat3 broadcast(const Mat3Of<float>& m) {
    return {broadcast(m.x), broadcast(m.y), broadcast(m.z)};
}
BT_FLUID_INLINE Sym3 broadcast(const Sym3Of<float>& m) {
    return {m.xx, m.yy, m.zz, m.xy, m.xz, m.yz};
}
BT_FLUID_INLINE Vec6 broadcast(const Vec6Of<float>& v) {
    return {broadcast(v.linear), broadcast(v.angular)};
}

}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
