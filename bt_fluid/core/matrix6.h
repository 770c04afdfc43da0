#pragma once

// Dense six-dimensional algebra in double precision. A light body's fluid can outweigh it a million
// times in one direction and not at all in another, which single precision cannot factorize.

#include <LinearMath/btMatrix3x3.h>

#include <array>

#include "bt_fluid/core/simd/algebra.h"

namespace bt_fluid::detail {

/// The linear part comes first, then the angular part.
struct Vector6 : std::array<double, 6> {
    btVector3 linear() const { return {btScalar(at(0)), btScalar(at(1)), btScalar(at(2))}; }
    btVector3 angular() const { return {btScalar(at(3)), btScalar(at(4)), btScalar(at(5))}; }
};

/// The elements are rows.
struct Matrix6 : std::array<Vector6, 6> {};

inline Vector6 toVector6(const btVector3& linear, const btVector3& angular) {
    return {{linear.x(), linear.y(), linear.z(), angular.x(), angular.y(), angular.z()}};
}
inline Vector6 toVector6(const Vec6& v) {
    return {{v.linear.x, v.linear.y, v.linear.z, v.angular.x, v.angular.y, v.angular.z}};
}
inline Vec6 toVec6(const Vector6& v) {
    return {toVec3(v.linear()), toVec3(v.angular())};
}
Matrix6 toMatrix6(const Sym6& m);
Sym6 toSym6(const Matrix6& symmetric);
Matrix6 blockDiagonal(const btMatrix3x3& linear, const btMatrix3x3& angular);

inline Vector6 operator+(Vector6 a, const Vector6& b) {
    for (int i = 0; i < 6; ++i) a[i] += b[i];
    return a;
}
inline Vector6 operator-(Vector6 a, const Vector6& b) {
    for (int i = 0; i < 6; ++i) a[i] -= b[i];
    return a;
}
inline Vector6 operator*(Vector6 a, double scale) {
    for (double& element : a) element *= scale;
    return a;
}
inline double dot(const Vector6& a, const Vector6& b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3] + a[4] * b[4] + a[5] * b[5];
}

inline Vector6 operator*(const Matrix6& m, const Vector6& v) {
    return {{dot(m[0], v), dot(m[1], v), dot(m[2], v), dot(m[3], v), dot(m[4], v), dot(m[5], v)}};
}
/// Returns vᵀm, which is also mᵀv.
inline Vector6 operator*(const Vector6& v, const Matrix6& m) {
    return m[0] * v[0] + m[1] * v[1] + m[2] * v[2] + m[3] * v[3] + m[4] * v[4] + m[5] * v[5];
}
Matrix6 operator*(const Matrix6& a, const Matrix6& b);
Matrix6 operator*(Matrix6 m, double scale);
Matrix6 operator+(Matrix6 a, const Matrix6& b);
Matrix6 transposed(const Matrix6& m);

/// Returns the upper triangular S for which S·Sᵀ is the inverse of a symmetric matrix, by
/// Cholesky's method. A pivot is raised to `leastPivot`, so that rounding cannot make the result
/// indefinite.
Matrix6 inverseFactor(const Matrix6& symmetric, double leastPivot);

struct Eigensystem6 {
    Vector6 values;
    Matrix6 vectors;  ///< Each row is a unit eigenvector.
};

/// Uses Jacobi's method.
Eigensystem6 eigensystemOf(Matrix6 symmetric);

}  // namespace bt_fluid::detail
