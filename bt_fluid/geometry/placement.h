#pragma once

#include <LinearMath/btTransform.h>

#include <utility>

#include "bt_fluid/geometry/point.h"

namespace bt_fluid::detail {

/// A 3 × 3 matrix, stored as columns.
struct Matrix {
    Point x, y, z;

    static Matrix diagonal(const Point& d) { return {{d.x, 0, 0}, {0, d.y, 0}, {0, 0, d.z}}; }
    static Matrix scaling(double s) { return diagonal({s, s, s}); }
    static Matrix outer(const Point& a, const Point& b) { return {a * b.x, a * b.y, a * b.z}; }

    Point operator*(const Point& p) const { return x * p.x + y * p.y + z * p.z; }
    Matrix operator*(const Matrix& m) const { return {*this * m.x, *this * m.y, *this * m.z}; }
    Matrix operator*(double s) const { return {x * s, y * s, z * s}; }
    Matrix operator+(const Matrix& m) const { return {x + m.x, y + m.y, z + m.z}; }
    Matrix transposed() const { return {{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}}; }
    double determinant() const { return dot(x, cross(y, z)); }
    Matrix inverse() const {
        return Matrix{cross(y, z), cross(z, x), cross(x, y)}.transposed() * (1 / determinant());
    }
    double trace() const { return x.x + y.y + z.z; }
};

inline Matrix toMatrix(const btMatrix3x3& m) {
    return {toPoint(m.getColumn(0)), toPoint(m.getColumn(1)), toPoint(m.getColumn(2))};
}

/// Maps a child's frame to its parent's. Unlike a btTransform, it may stretch and mirror.
struct Placement {
    Matrix basis = Matrix::scaling(1);
    Point origin;

    Point operator()(const Point& p) const { return basis * p + origin; }
    Placement operator*(const Placement& child) const {
        return {basis * child.basis, (*this)(child.origin)};
    }
    Placement operator*(const Matrix& child) const { return {basis * child, origin}; }
};

inline Placement inverseOf(const Placement& placement) {
    const Matrix basis = placement.basis.inverse();
    return {basis, -(basis * placement.origin)};
}

inline Placement toPlacement(const btTransform& transform) {
    return {toMatrix(transform.getBasis()), toPoint(transform.getOrigin())};
}

inline void turnInsideOut(Surface& surface) {
    for (Triangle& triangle : surface) std::swap(triangle[1], triangle[2]);
}

/// Transforms a surface. Its triangles still face outward after a mirroring.
inline Surface placed(Surface surface, const Placement& placement) {
    for (Triangle& triangle : surface) {
        for (Point& corner : triangle) corner = placement(corner);
    }
    if (placement.basis.determinant() < 0) turnInsideOut(surface);
    return surface;
}

}  // namespace bt_fluid::detail
