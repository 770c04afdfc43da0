#pragma once

#include <array>

#include "bt_fluid/core/simd/algebra_types.h"
#include "bt_fluid/geometry/point.h"

namespace bt_fluid::detail {

/// The plane of the points r = s·alongS + t·alongT + offset·normal. Its axes are right-handed.
template <class T>
struct PlaneOf {
    Vec3Of<T> alongS, alongT, normal;
    T offset;
};

/// A point in a plane's coordinates.
template <class T>
struct PlanePointOf {
    T s, t;
};

/// The integrals of 1, s, t and their products over a region of a plane.
template <class T>
struct PlaneMomentsOf {
    T area, s, t, ss, st, tt;
};

/// A region of a plane, in the form that the drag formulas use.
template <class T>
struct FaceOf {
    T area;
    T s, t, ss, st, tt;  ///< The means over the region.
    T gyration;          ///< The mean square of the distance from its centre.
};

/// A flat piece of surface: the triangles abc and acd. The second may have no area.
template <class T>
struct FacetOf {
    Vec3Of<T> a, b, c, d;
    PlaneOf<T> plane;
    T addedThickness;  ///< The added mass per unit area and density, m; see AddedMassThickness.
    PlanePointOf<T> pointA, pointB, pointC;
    PlaneMomentsOf<T> first;
    PlanePointOf<T> pointD;
    PlaneMomentsOf<T> second;
    FaceOf<T> whole;
};

using Quad = std::array<Point, 4>;

/// Returns a unit vector perpendicular to `unit`. If `unit` is along an axis, so is the result.
Point perpendicularTo(const Point& unit);

FacetOf<float> facetOf(const Quad& corners, const Point& normal, double addedThickness);
Vec3Of<float> centerOf(const FacetOf<float>& facet);

/// Returns a facet of no area, with which a block of facets is padded.
inline FacetOf<float> pointFacet(const Vec3Of<float>& point) {
    FacetOf<float> facet{};
    facet.a = facet.b = facet.c = facet.d = point;
    return facet;
}

inline Vec3Of<float> narrowed(const Point& p) {
    return {static_cast<float>(p.x), static_cast<float>(p.y), static_cast<float>(p.z)};
}
inline Point widened(const Vec3Of<float>& v) {
    return {v.x, v.y, v.z};
}

}  // namespace bt_fluid::detail
