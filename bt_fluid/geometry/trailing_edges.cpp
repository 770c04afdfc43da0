#include "bt_fluid/geometry/trailing_edges.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "bt_fluid/core/scalar.h"

namespace bt_fluid::detail {
namespace {

/// The added mass of a plate's section, over the square of its width and the density.
constexpr double plateSectionMass = double(piF) / 4;

/// A piece of a section's outline, anticlockwise about the axis.
using OutlinePiece = std::array<Point, 2>;

/// A section, for motion in one direction across the axis.
struct CrossSection {
    Point center;     ///< Of the added mass.
    double mass;      ///< The added mass of a unit of length, over the density.
    double gyration;  ///< The added inertia in roll over `mass`.
    double area;
};

/// Cuts the facets by planes across the axis, the first of which is at `start`.
std::vector<std::vector<OutlinePiece>> outlinesOf(const std::vector<FacetOf<float>>& facets,
                                                  const SlenderBody& body, double start,
                                                  double spacing) {
    std::vector<std::vector<OutlinePiece>> outlines(body.stations);
    const auto cut = [&](const Triangle& triangle) {
        std::array<double, 3> places{};
        for (std::size_t i = 0; i < 3; ++i)
            places[i] = (dot(triangle[i], body.axis) - start) / spacing;
        const auto [low, high] = std::minmax({places[0], places[1], places[2]});
        for (auto station = std::size_t(std::max(std::ceil(low), 0.0));
             station < body.stations && double(station) < high; ++station) {
            OutlinePiece& piece = outlines[station].emplace_back();
            for (std::size_t i = 0; i < 3; ++i) {
                const std::size_t j = (i + 1) % 3;
                const double from = places[i] - double(station);
                const double to = places[j] - double(station);
                if ((from > 0) == (to > 0)) continue;
                piece[to > 0 ? 1 : 0] =
                    triangle[i] + (triangle[j] - triangle[i]) * (from / (from - to));
            }
        }
    };
    for (const FacetOf<float>& f : facets) {
        cut({widened(f.a), widened(f.b), widened(f.c)});
        if (f.second.area > 0) cut({widened(f.a), widened(f.c), widened(f.d)});
    }
    return outlines;
}

/// Takes each unbroken stretch of an outline's projection on `span` as a plate, which is exact for
/// an ellipse. Stretches that are less than `gap` apart are joined.
CrossSection asPlates(const std::vector<OutlinePiece>& outline, const Point& span, double gap,
                      std::vector<std::pair<double, double>>& stretches) {
    stretches.clear();
    for (const auto& [from, to] : outline) {
        const double a = dot(from, span);
        const double b = dot(to, span);
        // A stretch that meets the one before it is joined at once, which leaves little to sort.
        const std::pair stretch{std::min(a, b), std::max(a, b)};
        if (stretches.empty() || stretch.first >= stretches.back().second + gap ||
            stretches.back().first >= stretch.second + gap) {
            stretches.push_back(stretch);
            continue;
        }
        auto& [low, high] = stretches.back();
        low = std::min(low, stretch.first);
        high = std::max(high, stretch.second);
    }
    std::sort(stretches.begin(), stretches.end());
    double mass = 1e-60;
    double first = 0;
    double second = 0;
    for (std::size_t i = 0; i < stretches.size();) {
        auto [low, high] = stretches[i];
        while (++i < stretches.size() && stretches[i].first < high + gap)
            high = std::max(high, stretches[i].second);
        const double widthSquare = (high - low) * (high - low);
        const double middle = (low + high) / 2;
        const double own = plateSectionMass * widthSquare;
        mass += own;
        first += own * middle;
        second += own * (middle * middle + widthSquare / 32);
    }
    const double center = first / mass;
    return {span * center, mass, std::max(second / mass - center * center, 0.0), 0};
}

/// Returns a section for motion along each of two `normals`, which are right-handed with the axis.
std::array<CrossSection, 2> crossSectionsOf(const std::vector<OutlinePiece>& outline,
                                            const std::array<Point, 2>& normals, double gap) {
    constexpr std::size_t count = 8;
    constexpr std::array<double, count> cosines{1, 0.92388,  0.70711,  0.38268,
                                                0, -0.38268, -0.70711, -0.92388};
    std::array<CrossSection, count> plates{};
    std::array<Point, count> harmonics;  // The cosine and the sine of twice the angle.
    std::vector<std::pair<double, double>> stretches;
    stretches.reserve(outline.size());
    Point deviator;
    for (std::size_t i = 0; i < count; ++i) {
        const double cosine = cosines[i];
        const double sine = std::abs(cosines[(i + count / 2) % count]);
        plates[i] = asPlates(outline, normals[1] * cosine - normals[0] * sine, gap, stretches);
        harmonics[i] = {cosine * cosine - sine * sine, 2 * cosine * sine, 0};
        deviator += harmonics[i] * (2 * plates[i].mass / count);
    }
    // Three or four fins have in every direction the added mass of their widest projection.
    double mean = 0;
    for (std::size_t i = 0; i < count; ++i)
        mean = std::max(mean, plates[i].mass - dot(deviator, harmonics[i]));
    double area = 0;
    const Point axis = cross(normals[0], normals[1]);
    for (const auto& [from, to] : outline) area += dot(cross(from, to), axis) / 2;
    area = std::max(area, 0.0);
    // Fins that reach to s on a body of radius r have π (s² − r² + r⁴/s²).
    if (const double least = mean - length(deviator); least > area)
        mean -= area * (1 - area / least);

    std::array<CrossSection, 2> sections{plates[0], plates[count / 2]};
    sections[0].mass = std::max(mean + deviator.x, 0.0);
    sections[1].mass = std::max(mean - deviator.x, 0.0);
    sections[0].area = sections[1].area = area;
    return sections;
}

double widthOf(const CrossSection& section) {
    return std::sqrt(section.mass / plateSectionMass);
}

/// Returns the length over which the shape is at least half as wide as at `widest`.
double chordAround(const std::vector<CrossSection>& sections, std::size_t widest, double spacing) {
    const auto isWide = [&](std::size_t i) { return 4 * sections[i].mass > sections[widest].mass; };
    std::size_t first = widest;
    std::size_t last = widest;
    while (first > 0 && isWide(first - 1)) --first;
    while (last + 1 < sections.size() && isWide(last + 1)) ++last;
    return double(last - first + 1) * spacing;
}

/// The sections run from the nose, which points `ahead`, to the tail.
Sym6 dampingOfSections(std::vector<CrossSection> sections, const SlenderBody& body,
                       const Point& ahead, const Point& normal, double spacing) {
    sections.push_back({sections.back().center, 0, 0, 0});
    Sym6 damping{};
    const auto addLift = [&](const Point& point, double mass) {
        damping += square(actingAt(narrowed(point), narrowed(normal)), static_cast<float>(mass));
    };
    double inWake = 0;
    double fromBase = 0;
    for (std::size_t end = 0; end + 1 < sections.size();) {
        // A lifting surface runs from its widest section to where the shape widens again.
        const auto grows = [&](double share) {
            return sections[end + 1].mass >= share * sections[end].mass;
        };
        while (end + 1 < sections.size() && grows(0.999)) ++end;
        const std::size_t widest = end;
        while (end + 1 < sections.size() && !grows(1.001)) ++end;
        if (!(sections[end].mass < 0.95 * sections[widest].mass)) continue;

        const double chord = chordAround(sections, widest, spacing);
        const double aspectRatio = widthOf(sections[widest]) / chord;
        // Helmbold's lift slope over Jones's, halved in the downwash of an equal surface ahead.
        const double efficiency = 2 / (1 + std::sqrt(1 + aspectRatio * aspectRatio / 4)) *
                                  (1 - 0.5 * std::min(inWake / sections[widest].mass, 1.0));
        // With Munk's moment, this puts the centre of pressure of a wide fin at its quarter chord.
        const Point shift = ahead * (0.5 * chord * aspectRatio / (1 + aspectRatio));
        for (std::size_t i = widest; i < end; ++i) {
            const CrossSection& before = sections[i];
            const CrossSection& after = sections[i + 1];
            const double lost = std::max(before.mass - after.mass, 0.0);
            // A body's added mass goes with its area, and the flow follows it unless it ends
            // abruptly. A square section has 1.2 times its area. The rest is that of fins.
            const double ofFins = std::clamp(lost - 1.2 * (before.area - after.area), 0.0, lost);
            const double slope = (widthOf(before) - widthOf(after)) / (2 * spacing);
            const double abrupt = i + 2 == sections.size() ? 1 : smoothStep(slope, 1, 2);
            const double shed = efficiency * (ofFins + (lost - ofFins) * abrupt);
            const double halfway = dot(after.center - before.center, ahead) / 2;
            addLift(before.center + ahead * halfway + shift, shed);
            damping.angular +=
                square(narrowed(ahead), static_cast<float>(efficiency * ofFins * before.gyration));
            inWake += shed;
            fromBase += shed - efficiency * ofFins;
        }
    }
    addLift(body.centroid - ahead * (body.length / 2), std::max(body.bareLift - fromBase, 0.0));
    return damping;
}

}  // namespace

std::array<Sym6, 2> trailingEdgeDampingOf(const std::vector<FacetOf<float>>& facets,
                                          const SlenderBody& body) {
    double low = dot(body.centroid, body.axis);
    double high = low;
    for (const FacetOf<float>& facet : facets) {
        for (const Vec3& corner : {facet.a, facet.b, facet.c, facet.d}) {
            low = std::min(low, dot(widened(corner), body.axis));
            high = std::max(high, dot(widened(corner), body.axis));
        }
    }
    if (!(high > low)) return {};
    const double margin = 1e-3 * (high - low);
    const double spacing = (high - low - 2 * margin) / double(body.stations - 1);
    const Point side = cross(body.axis, body.broadside);
    const Point second = length(side) > 0.1 ? normalized(side) : perpendicularTo(body.axis);
    const std::array normals{cross(second, body.axis), second};

    std::array<std::vector<CrossSection>, 2> sections;
    double place = low + margin;
    for (const std::vector<OutlinePiece>& outline : outlinesOf(facets, body, place, spacing)) {
        const std::array both = crossSectionsOf(outline, normals, 0.01 * margin);
        for (std::size_t i = 0; i < 2; ++i)
            sections[i].emplace_back(both[i]).center += body.axis * place;
        place += spacing;
    }
    std::array<Sym6, 2> damping{};
    for (std::size_t i = 0; i < 2; ++i) {
        damping[0] += dampingOfSections({sections[i].rbegin(), sections[i].rend()}, body, body.axis,
                                        normals[i], spacing);
        damping[1] += dampingOfSections(sections[i], body, -body.axis, normals[i], spacing);
    }
    return damping;
}

}  // namespace bt_fluid::detail
