#pragma once

#include <optional>
#include <utility>

#include "bt_fluid/geometry/point.h"

namespace bt_fluid::detail {

/// A flat, convex polygon whose corners are anticlockwise, seen from outside.
using Polygon = std::vector<Point>;

struct Plane {
    Point normal;  ///< A unit vector.
    Point point;

    double heightOf(const Point& p) const { return dot(p - point, normal); }
};

/// Returns the point between `a` and `b` at which the linearly interpolated height is zero.
inline Point zeroCrossing(const Point& a, double heightA, const Point& b, double heightB) {
    return a + (b - a) * (heightA / (heightA - heightB));
}

/// Returns the mean of the corners.
Point middleOf(const Polygon& polygon);

/// Returns the parts below and above the plane, or no value unless both extend beyond `tolerance`.
std::optional<std::pair<Polygon, Polygon>> split(const Polygon& polygon, const Plane& plane,
                                                 double tolerance);

/// Joins two polygons in the same plane, if they share a whole edge and the result is convex.
std::optional<Polygon> joined(const Polygon& a, const Polygon& b, const Point& normal,
                              double tolerance);

void appendFan(const Polygon& polygon, Surface& surface);

}  // namespace bt_fluid::detail
