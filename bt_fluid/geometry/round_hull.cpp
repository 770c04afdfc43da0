#include "bt_fluid/geometry/round_hull.h"

#include <cmath>

namespace bt_fluid::detail {

std::optional<RoundHull> roundHullOf(const CenteredRound& solid,
                                     const std::vector<FacetOf<float>>& facets,
                                     const FlowShapeOf<float>& flowShape) {
    const Vec3 axis = narrowed(solid.axis);
    if (flowShape.axialShare > 0 && abs(dot(flowShape.axis, axis)) < 0.999F) return std::nullopt;

    double area = 0, alongAxis = 0, acrossAxis = 0, cube = 0, ninth = 0;
    for (const FacetOf<float>& facet : facets) {
        const double w = std::abs(dot(facet.plane.normal, axis));
        const double own = facet.whole.area;
        area += own;
        alongAxis += own * facet.addedThickness * w * w;
        acrossAxis += own * facet.addedThickness * (1 - w * w);
        cube += own * std::pow(w, 3);
        ninth += own * std::pow(w, 9);
    }

    // The thickness is linear in w². It is chosen to give the facets' added mass in both
    // directions.
    const bool isCapsule = solid.shape.kind == Round::Kind::Capsule;
    const double radius = solid.shape.radius;
    const double barrel = 4 * double{SIMD_PI} * radius * solid.shape.halfHeight;
    const double ends = (isCapsule ? 4 : 2) * double{SIMD_PI} * radius * radius;
    // These are the integrals over the ends of w⁴, w² (1 − w²) and (1 − w²)².
    const double along = isCapsule ? ends / 5 : ends;
    const double mixed = isCapsule ? ends * 2 / 15 : 0;
    const double across = barrel + (isCapsule ? ends * 8 / 15 : 0);
    const double determinant = along * across - mixed * mixed;
    return RoundHull{{axis, narrowed(perpendicularTo(solid.axis)), static_cast<float>(radius),
                      static_cast<float>(solid.shape.halfHeight),
                      static_cast<float>((along * acrossAxis - mixed * alongAxis) / determinant),
                      static_cast<float>((across * alongAxis - mixed * acrossAxis) / determinant),
                      static_cast<float>(area / (barrel + ends)), static_cast<float>(ninth / cube)},
                     isCapsule};
}

}  // namespace bt_fluid::detail
