#include "bt_fluid/geometry/round.h"

#include "bt_fluid/core/scalar.h"

namespace bt_fluid::detail {
namespace {

/// A circle about the axis. A list of them runs from the bottom pole to the top one.
struct Ring {
    double radius = 0;
    double z = 0;
};

/// Returns a regular polygon with the unit circle's area. `sides` must be even.
std::vector<Point> equalAreaPolygon(int sides) {
    const double step = 2 * pi / sides;
    const double radius = std::sqrt(step / std::sin(step));
    std::vector<Point> corners;
    for (int i = 0; i < sides; ++i) {
        corners.push_back({radius * std::cos(i * step), radius * std::sin(i * step), 0});
    }
    return corners;
}

Surface revolve(const std::vector<Ring>& rings, int sides) {
    const std::vector<Point> polygon = equalAreaPolygon(sides);
    const auto corner = [&](const Ring& ring, int side) {
        return polygon[side % sides] * ring.radius + Point{0, 0, ring.z};
    };
    Surface surface;
    for (std::size_t band = 0; band + 1 < rings.size(); ++band) {
        const Ring& low = rings[band];
        const Ring& high = rings[band + 1];
        for (int i = 0; i < sides; ++i) {
            if (low.radius > 0) {
                surface.push_back({corner(low, i), corner(low, i + 1), corner(high, i + 1)});
            }
            if (high.radius > 0) {
                surface.push_back({corner(low, i), corner(high, i + 1), corner(high, i)});
            }
        }
    }
    return surface;
}

/// Stretches a capsule's end, given from the cylinder to the pole, to half a unit sphere's volume.
std::vector<Ring> withTrueVolume(std::vector<Ring> rings) {
    double volume = 0;  // in units of π/3
    Ring low{1, 0};
    for (const Ring& high : rings) {
        const double a = low.radius;
        const double b = high.radius;
        volume += (a * a + a * b + b * b) * (high.z - low.z);
        low = high;
    }
    for (Ring& ring : rings) ring.z *= 2 / volume;
    return rings;
}

/// Returns rings at equal steps of latitude, moved outward to make up for the chords between them.
std::vector<Ring> evenEnd(int bands) {
    const double step = pi / (2 * bands + 1);
    const double radius = 1 + step * step / 12;
    std::vector<Ring> rings{{1, std::sin(step / 2)}};
    for (int i = 1; i < bands; ++i) {
        rings.push_back({radius * std::cos((i + 0.5) * step), radius * std::sin((i + 0.5) * step)});
    }
    rings.push_back({0, radius});
    return rings;
}

/// A longer capsule needs fewer facets on its ends. The coarse rings minimize the worst error in
/// volume and centroid over all cutting planes.
Surface capsuleFacets(double radius, double halfHeight, int refinement) {
    std::vector<Ring> end{{1, 0.191}, {0.747, 0.719}, {0, 1.095}};
    if (halfHeight < radius / 2) end = {{1, 0.149}, {0.843, 0.574}, {0.476, 0.907}, {0, 1.012}};
    if (refinement > 1) end = evenEnd(3 * refinement);
    end = withTrueVolume(end);

    std::vector<Ring> rings;
    for (auto ring = end.rbegin(); ring != end.rend(); ++ring) {
        rings.push_back({radius * ring->radius, -halfHeight - radius * ring->z});
    }
    for (const Ring& ring : end) {
        rings.push_back({radius * ring.radius, halfHeight + radius * ring.z});
    }
    return revolve(rings, refinement == 1 && halfHeight >= radius ? 10 : 12 * refinement);
}

Moments axialMoments(double volume, double firstAlong, double across, double along) {
    return Moments{1, {0, 0, firstAlong}, Matrix::diagonal({across, across, along})} * volume;
}

}  // namespace

Moments volumeMoments(const Round& round) {
    const double r = round.radius;
    const double h = round.halfHeight;
    const double barrel = 2 * pi * r * r * h;
    if (round.kind == Round::Kind::Cone) {
        return axialMoments(barrel / 3, -h / 2, 3 * r * r / 20, 2 * h * h / 5);
    }
    const Moments cylinder = axialMoments(barrel, 0, r * r / 4, h * h / 3);
    if (round.kind == Round::Kind::Cylinder) return cylinder;
    const double ends = 4 * pi * r * r * r / 3;
    return cylinder + axialMoments(ends, 0, r * r / 5, r * r / 5 + 3 * r * h / 4 + h * h);
}

Surface facetsOf(const Round& round, int refinement) {
    const double r = round.radius;
    const double h = round.halfHeight;
    if (round.kind == Round::Kind::Capsule) return capsuleFacets(r, h, refinement);
    const int sides = 16 * refinement;
    if (round.kind == Round::Kind::Cone) return revolve({{0, -h}, {r, -h}, {0, h}}, sides);
    return revolve({{0, -h}, {r, -h}, {r, h}, {0, h}}, sides);
}

Moments volumeMoments(const Ball& ball) {
    return placed(volumeMoments(Round{Round::Kind::Capsule, ball.radius, 0}),
                  {Matrix::scaling(1), ball.center});
}

Surface facetsOf(const Ball& ball, int refinement) {
    return placed(facetsOf(Round{Round::Kind::Capsule, ball.radius, 0}, refinement),
                  {Matrix::scaling(1), ball.center});
}

}  // namespace bt_fluid::detail
