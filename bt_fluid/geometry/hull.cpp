#include "bt_fluid/geometry/hull.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <tuple>

#include "bt_fluid/geometry/added_mass_thickness.h"
#include "bt_fluid/geometry/moments.h"

namespace bt_fluid::detail {
namespace {

using Facet = FacetOf<float>;

#include "bt_fluid/geometry/plane_sums.inc"

/// Returns the corners abcd, if the two triangles are abc and acd in one plane.
std::optional<Quad> quadOf(const Triangle& first, const Triangle& second) {
    if (!haveSameNormal(first, second)) return std::nullopt;
    for (std::size_t i = 0; i < 3; ++i) {
        const Point& a = first[i];
        const Point& c = first[(i + 2) % 3];
        for (std::size_t j = 0; j < 3; ++j) {
            if (second[j] == a && second[(j + 1) % 3] == c) {
                return Quad{a, first[(i + 1) % 3], c, second[(j + 2) % 3]};
            }
        }
    }
    return std::nullopt;
}

std::vector<Facet> facetsOf(const Solid& solid) {
    std::vector<Facet> facets;
    AddedMassThickness thickness(solid);
    for (const Part& part : solid.parts) {
        const std::vector<Triangle>& triangles = part.triangles;
        for (std::size_t i = 0; i < triangles.size(); ++i) {
            const Triangle& t = triangles[i];
            if (length(areaVector(t)) == 0) continue;
            const auto quad = i + 1 < triangles.size() ? quadOf(t, triangles[i + 1]) : std::nullopt;
            const Point normal =
                normalized(areaVector(t) + (quad ? areaVector(triangles[i + 1]) : Point{}));
            facets.push_back(facetOf(quad.value_or(Quad{t[0], t[1], t[2], t[2]}), normal,
                                     thickness.along(normal)));
            if (quad) ++i;
        }
    }
    return facets;
}

void measure(const Solid& solid, const Moments& moments, Hull& hull) {
    double area = 0;
    for (const Ball& ball : solid.balls) area += 4 * SIMD_PI * ball.radius * ball.radius;
    for (const Part& part : solid.parts) {
        for (const Triangle& triangle : part.triangles) area += length(areaVector(triangle));
    }
    hull.volume = static_cast<float>(moments.amount);
    hull.volumeMoment = narrowed(moments.first);
    hull.area = static_cast<float>(area);

    const Point centroid = moments.centroid();
    btVector3 low = toVector(centroid);
    btVector3 high = low;
    forEachExtreme(solid, [&](const Point& center, double radius) {
        const auto distance = static_cast<float>(length(center));
        const auto r = static_cast<float>(radius);
        hull.turnRadius = std::max(hull.turnRadius, distance);
        hull.radius = std::max(hull.radius, distance + r);
        hull.diameter = std::max(hull.diameter, 2 * (length(narrowed(center - centroid)) + r));
        low.setMin(toBullet(narrowed(center) - Vec3{r, r, r}));
        high.setMax(toBullet(narrowed(center) + Vec3{r, r, r}));
    });
    hull.boxCenter = toVec3(low + high) * 0.5F;
    hull.boxHalfExtents = toVec3(high - low) * 0.5F;
}

/// Precomputes the added mass and the corners, which a fully submerged hull needs.
void precomputeSubmergedSums(const std::vector<Facet>& facets, Hull& hull) {
    std::vector<Vec3> corners;
    for (const Facet& f : facets) {
        hull.facetAddedMass += faceAddedMassOf(f.plane, f.whole, f.addedThickness * f.whole.area);
        corners.insert(corners.end(), {f.a, f.b, f.c, f.d});
    }
    const auto key = [](const Vec3& v) { return std::tie(v.x, v.y, v.z); };
    std::sort(corners.begin(), corners.end(),
              [&](const Vec3& a, const Vec3& b) { return key(a) < key(b); });
    corners.erase(std::unique(corners.begin(), corners.end(),
                              [&](const Vec3& a, const Vec3& b) { return key(a) == key(b); }),
                  corners.end());
    hull.cornerCount = corners.size();
    if (!corners.empty()) hull.corners = inColumns(corners, corners.back());
}

bool areTwins(const Facet& f, const Facet& g, float tolerance) {
    const auto hasImage = [&](const Vec3& corner) {
        return std::min({length(corner + g.a), length(corner + g.b), length(corner + g.c),
                         length(corner + g.d)}) <= tolerance;
    };
    return dot(f.plane.normal, g.plane.normal) < -0.999F &&
           (f.second.area > 0) == (g.second.area > 0) && hasImage(f.a) && hasImage(f.b) &&
           hasImage(f.c) && hasImage(f.d) &&
           std::abs(f.addedThickness - g.addedThickness) <= 1e-4F * f.addedThickness;
}

/// Returns the value of Hull::half. The tolerance allows for float rounding.
std::vector<Padded<Facet>> halfOf(std::vector<Facet> facets, float radius) {
    std::vector<Padded<Facet>> half;
    half.reserve(facets.size() / 2);
    while (!facets.empty()) {
        const Facet& facet = half.emplace_back(Padded<Facet>{facets.back()});
        facets.pop_back();
        const auto twin = std::find_if(facets.begin(), facets.end(), [&](const Facet& other) {
            return areTwins(facet, other, 1e-7F * radius);
        });
        if (twin == facets.end()) return {};
        *twin = facets.back();
        facets.pop_back();
    }
    std::partition(half.begin(), half.end(), [](const Facet& f) { return f.second.area > 0; });
    return half;
}

}  // namespace

Vec3 Hull::lowestPoint(const Vec3& down) const {
    Vec3 lowest = volumeMoment * (1 / volume);
    const auto consider = [&](const Vec3& point) {
        if (dot(point - lowest, down) > 0) lowest = point;
    };
    constexpr std::size_t enoughCorners = 256;
    for (std::size_t i = 0; i < cornerCount; i += cornerCount / enoughCorners + 1)
        consider(fromColumns(corners, i));
    for (std::size_t i = 0; i < ballCount; ++i) consider(ball(i).center + down * ball(i).radius);
    return lowest;
}

Hull hullOf(const Solid& solid, FlowAround flow) {
    Hull hull;
    const Moments moments = volumeMoments(solid);
    measure(solid, moments, hull);
    std::vector<BallOf<float>> balls;
    balls.reserve(solid.balls.size());
    for (const Ball& ball : solid.balls) {
        balls.push_back({narrowed(ball.center), static_cast<float>(ball.radius)});
    }
    std::vector<Facet> facets = facetsOf(solid);
    precomputeSubmergedSums(facets, hull);
    if (flow == FlowAround::Needed) {
        hull.flowShape = {flowShapeOf(facets, solid.balls, moments, hull.facetAddedMass)};
        for (const Facet& f : facets) {
            addAxial(dot(f.plane.normal, hull.flowShape.axis), f.whole.area, f.whole.area,
                     hull.facetAxialSums);
        }
        if (solid.round) hull.round = roundHullOf(*solid.round, facets, hull.flowShape);
    }
    hull.flowShape.metersPerUnit = 1;
    if (facets.size() < minFacetsInTree) hull.half = halfOf(facets, hull.radius);
    hull.pack(std::move(facets), balls);
    return hull;
}

}  // namespace bt_fluid::detail
