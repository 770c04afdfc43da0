#pragma once

#include <LinearMath/btVector3.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace bt_fluid::detail {

/// A point in the shape's frame, m. It is double in both builds of Bullet, since geometry is
/// computed only once.
struct Point {
    double x = 0, y = 0, z = 0;

    double operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
};

constexpr Point operator+(const Point& a, const Point& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
constexpr Point operator-(const Point& a, const Point& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}
constexpr Point operator-(const Point& a) {
    return {-a.x, -a.y, -a.z};
}
constexpr Point operator*(const Point& a, double s) {
    return {a.x * s, a.y * s, a.z * s};
}
constexpr Point operator*(double s, const Point& a) {
    return a * s;
}
constexpr Point operator/(const Point& a, double s) {
    return {a.x / s, a.y / s, a.z / s};
}
constexpr Point& operator+=(Point& a, const Point& b) {
    return a = a + b;
}
constexpr Point& operator-=(Point& a, const Point& b) {
    return a = a - b;
}
constexpr bool operator==(const Point& a, const Point& b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}
constexpr double dot(const Point& a, const Point& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
constexpr Point cross(const Point& a, const Point& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline double length(const Point& a) {
    return std::sqrt(dot(a, a));
}

/// Returns zero for a zero vector.
inline Point normalized(const Point& a) {
    const double size = length(a);
    return size > 0 ? a / size : a;
}

inline double distanceToSegment(const Point& point, const Point& from, const Point& to) {
    const Point run = to - from;
    return length(point - from -
                  run * std::clamp(dot(point - from, run) / dot(run, run), 0.0, 1.0));
}

inline bool isFinite(const Point& a) {
    return std::isfinite(a.x + a.y + a.z);
}
inline Point toPoint(const btVector3& v) {
    return {v.x(), v.y(), v.z()};
}
inline btVector3 toVector(const Point& p) {
    return {btScalar(p.x), btScalar(p.y), btScalar(p.z)};
}

/// The corners are anticlockwise, seen from outside.
using Triangle = std::array<Point, 3>;

using Surface = std::vector<Triangle>;

/// Returns the outward normal times the triangle's area.
constexpr Point areaVector(const Triangle& t) {
    return cross(t[1] - t[0], t[2] - t[0]) * 0.5;
}

/// Returns true if two triangles face the same way, to within single-precision rounding.
inline bool haveSameNormal(const Triangle& a, const Triangle& b) {
    const Point one = areaVector(a);
    const Point other = areaVector(b);
    return length(cross(one, other)) < 1e-6 * dot(one, other);
}

}  // namespace bt_fluid::detail
