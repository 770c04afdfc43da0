#pragma once

// Single-precision algebra for the step. It holds only quantities that are relative to a body, so
// it serves Bullet's double-precision build as well.

#include <LinearMath/btMatrix3x3.h>
#include <LinearMath/btVector3.h>

#include <cmath>
#include <cstring>
#include <type_traits>

#include "bt_fluid/core/simd/algebra_types.h"

#if defined(_MSC_VER)
#define BT_FLUID_INLINE __forceinline
#elif defined(__OPTIMIZE__)
#define BT_FLUID_INLINE inline __attribute__((always_inline))
#else
#define BT_FLUID_INLINE inline
#endif

namespace bt_fluid::detail {

using Real = float;

/// Means "no limit". Its square is still finite.
inline constexpr float unlimited = 1e18F;
/// A lower limit for divisors.
inline constexpr float tiny = 1e-30F;
inline constexpr float piF = 3.14159265F;

BT_FLUID_INLINE Real sqrt(Real x) {
    return std::sqrt(x);
}
BT_FLUID_INLINE Real max(Real a, Real b) {
    return a > b ? a : b;
}
BT_FLUID_INLINE Real min(Real a, Real b) {
    return a < b ? a : b;
}
BT_FLUID_INLINE Real abs(Real x) {
    return std::abs(x);
}
BT_FLUID_INLINE Real select(bool condition, Real yes, Real no) {
    return condition ? yes : no;
}

#include "bt_fluid/core/simd/algebra_operations.inc"

BT_FLUID_INLINE Vec3 toVec3(const btVector3& v) {
    return {static_cast<float>(v.x()), static_cast<float>(v.y()), static_cast<float>(v.z())};
}
/// Use this for a vector that is only stored. It compiles to less code than assigning each
/// component.
template <class T>
BT_FLUID_INLINE void copy(const btVector3& from, Vec3Of<T>& to) {
    if constexpr (std::is_same_v<T, btScalar>) {
        std::memcpy(&to, from.m_floats, sizeof(to));
    } else {
        to = toVec3(from);
    }
}
BT_FLUID_INLINE Mat3 toMat3(const btMatrix3x3& m) {
    return {toVec3(m[0]), toVec3(m[1]), toVec3(m[2])};
}
template <class T = float>
BT_FLUID_INLINE btVector3 toBullet(const Vec3Of<T>& v) {
    return {v.x, v.y, v.z};
}

/// Returns false if any entry is NaN or infinite.
BT_FLUID_INLINE bool isFinite(const Vec6& v) {
    return std::isfinite(v.linear.x + v.linear.y + v.linear.z + v.angular.x + v.angular.y +
                         v.angular.z);
}

}  // namespace bt_fluid::detail
