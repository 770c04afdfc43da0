#pragma once

#include <array>

#include "bt_fluid/core/simd/algebra_types.h"
#include "bt_fluid/geometry/point.h"

namespace bt_fluid::detail {

/// The plane of the places r = s·alongS + t·alongT + offset·normal. Its axes are right-handed.
template <class T>
struct PlaneOf {
    Vec3Of<T> alongS, alongT, normal;
    T offset;
};

/// A place in a plane.
template <class T>
struct SpotOf {
    T s, t;
};

/// The integrals of 1, s, t and their products over some of a plane.
template <class T>
struct PlaneMomentsOf {
    T area, s, t, ss, st, tt;
};

/// Some of a plane as drag sees it.
template <class T>
struct FaceOf {
    T area;
    T s, t, ss, st, tt;  ///< Means.
    T gyration;          ///< The mean square of the distance from its centre.
};

/// A flat piece of surface: the triangles abc and acd. The second may have no area.
template <class T>
struct FacetOf {
    Vec3Of<T> a, b, c, d;
    PlaneOf<T> plane;
    T layer;  ///< Of fluid that moves with the facet, m.
    SpotOf<T> spotA, spotB, spotC;
    PlaneMomentsOf<T> first;
    SpotOf<T> spotD;
    PlaneMomentsOf<T> second;
    FaceOf<T> whole;
};

using Quad = std::array<Point, 4>;

/// A unit vector at right angles to one, which is on an axis if that is.
Point perpendicularTo(const Point& unit);

FacetOf<float> facetOf(const Quad& corners, const Point& normal, double layer);
Vec3Of<float> centerOf(const FacetOf<float>& facet);

inline Vec3Of<float> narrowed(const Point& p) {
    return {static_cast<float>(p.x), static_cast<float>(p.y), static_cast<float>(p.z)};
}
inline Point widened(const Vec3Of<float>& v) {
    return {v.x, v.y, v.z};
}

}  // namespace bt_fluid::detail
