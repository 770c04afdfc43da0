#include "bt_fluid/geometry/facet.h"

#include <algorithm>
#include <cmath>

#include "bt_fluid/core/simd/algebra.h"

namespace bt_fluid::detail {
namespace {

using PlanePoint = PlanePointOf<double>;
using PlaneMoments = PlaneMomentsOf<double>;

/// The midpoints of the edges integrate a quadratic exactly.
PlaneMoments momentsOf(const std::array<PlanePoint, 3>& corners, double area) {
    const double third = area / 3;
    PlaneMoments sum{area};
    for (std::size_t i = 0; i < 3; ++i) {
        const double s = (corners[i].s + corners[(i + 1) % 3].s) / 2;
        const double t = (corners[i].t + corners[(i + 1) % 3].t) / 2;
        sum.s += third * s;
        sum.t += third * t;
        sum.ss += third * s * s;
        sum.st += third * s * t;
        sum.tt += third * t * t;
    }
    return sum;
}

float narrowed(double x) {
    return static_cast<float>(x);
}

PlanePointOf<float> narrowed(const PlanePoint& point) {
    return {narrowed(point.s), narrowed(point.t)};
}

PlaneMomentsOf<float> narrowed(const PlaneMoments& m, double scale = 1) {
    return {narrowed(m.area * scale), narrowed(m.s * scale),  narrowed(m.t * scale),
            narrowed(m.ss * scale),   narrowed(m.st * scale), narrowed(m.tt * scale)};
}

FaceOf<float> faceOf(const PlaneMoments& m) {
    const double perArea = 1 / std::max<double>(m.area, tiny);
    const PlaneMomentsOf<float> mean = narrowed(m, perArea);
    const double gyration = (m.ss + m.tt - (m.s * m.s + m.t * m.t) * perArea) * perArea;
    return {narrowed(m.area),
            mean.s,
            mean.t,
            mean.ss,
            mean.st,
            mean.tt,
            narrowed(std::max(gyration, 0.0))};
}

}  // namespace

Point perpendicularTo(const Point& unit) {
    return normalized(cross(unit, std::abs(unit.x) < 0.6 ? Point{1, 0, 0} : Point{0, 1, 0}));
}

FacetOf<float> facetOf(const Quad& corners, const Point& normal, double addedThickness) {
    const auto& [a, b, c, d] = corners;
    const Point alongS = perpendicularTo(normal);
    const Point alongT = cross(normal, alongS);
    const auto point = [&](const Point& r) { return PlanePoint{dot(r, alongS), dot(r, alongT)}; };

    const PlaneMoments first =
        momentsOf({point(a), point(b), point(c)}, length(areaVector({a, b, c})));
    const PlaneMoments second =
        momentsOf({point(a), point(c), point(d)}, c == d ? 0 : length(areaVector({a, c, d})));
    const PlaneMoments whole{first.area + second.area, first.s + second.s,   first.t + second.t,
                             first.ss + second.ss,     first.st + second.st, first.tt + second.tt};
    return {
        narrowed(a),
        narrowed(b),
        narrowed(c),
        narrowed(d),
        {narrowed(alongS), narrowed(alongT), narrowed(normal), narrowed(dot(a + c, normal) / 2)},
        narrowed(addedThickness),
        narrowed(point(a)),
        narrowed(point(b)),
        narrowed(point(c)),
        narrowed(first),
        narrowed(point(d)),
        narrowed(second),
        faceOf(whole)};
}

Vec3 centerOf(const FacetOf<float>& facet) {
    const PlaneOf<float>& plane = facet.plane;
    return plane.alongS * facet.whole.s + plane.alongT * facet.whole.t +
           plane.normal * plane.offset;
}

}  // namespace bt_fluid::detail
