// A basin is what a solid would hold if it were filled from some direction. The faces under its lid
// and the lid bound the basin, and the other faces and the lid bound the envelope. So the envelope
// less its basins is always the solid, wherever the lid lies.

#include "bt_fluid/geometry/basins/basin_search.h"

#include "bt_fluid/geometry/basins/rim.h"
#include "bt_fluid/geometry/polygon.h"
#include "bt_fluid/geometry/principal_axes.h"

namespace bt_fluid::detail {
namespace {

/// Depressions that together hold less than this share of the solid's volume are only dents.
constexpr double leastHeldShare = 0.05;
/// So is a depression with less than this share of the largest one's volume.
constexpr double leastShareOfLargest = 0.02;

/// Returns the directions that a shape's maker may have meant as up: its frame's axes, the normals
/// of its largest flat areas, and its principal axes.
std::vector<Point> likelyUps(const SurfaceGraph& graph, const Moments& moments) {
    std::vector<Point> ups;
    const auto add = [&](const Point& up, double leastSine) {
        const auto isSame = [&](const Point& known) {
            return length(cross(known, up)) < leastSine;
        };
        if (std::none_of(ups.begin(), ups.end(), isSame)) ups.insert(ups.end(), {up, -up});
    };
    for (const Point& axis : {Point{0, 1, 0}, Point{0, 0, 1}, Point{1, 0, 0}}) add(axis, 1e-5);

    std::vector<Point> areas;
    for (int face = 0; face < graph.faceCount(); ++face)
        areas.push_back(areaVector(graph.triangle(face)));
    constexpr std::size_t largeFaceCount = 24;
    std::vector<Point> large(std::min(largeFaceCount, areas.size()));
    std::partial_sort_copy(areas.begin(), areas.end(), large.begin(), large.end(),
                           [](const Point& a, const Point& b) { return dot(a, a) > dot(b, b); });
    double wholeArea = 0;
    for (const Point& area : areas) wholeArea += length(area);
    for (const Point& candidate : large) {
        const Point normal = normalized(candidate);
        double flatArea = 0;
        for (const Point& area : areas) {
            const Point aside = cross(area, normal);
            if (dot(aside, aside) < 1e-8 * dot(area, area)) flatArea += std::abs(dot(area, normal));
        }
        if (flatArea > 0.1 * wholeArea) add(normal, 1e-5);
    }
    for (const Point& axis : PrincipalAxes(moments.spread()).axes) add(axis, 0.02);
    return ups;
}

std::vector<Depression> largeDepressionsOf(const PriorityFlood& flood) {
    std::vector<Depression> large;
    for (const Depression& depression : flood.depressions()) {
        if (depression.volume >= leastShareOfLargest * flood.depressions().front().volume)
            large.push_back(depression);
    }
    return large;
}

/// Returns the direction in which the solid holds most, unless that is too little.
std::optional<PriorityFlood> fullestFlood(const SurfaceGraph& graph, const Moments& moments) {
    std::optional<PriorityFlood> fullest;
    double most = leastHeldShare * moments.amount;
    for (const Point& up : likelyUps(graph, moments)) {
        PriorityFlood flood(graph, up);
        double held = 0;
        for (const Depression& depression : largeDepressionsOf(flood)) held += depression.volume;
        if (held <= 1.001 * most) continue;
        most = held;
        fullest = std::move(flood);
    }
    return fullest;
}

/// Divides a face at a lid, which is flat over it.
class LidCut {
public:
    LidCut(const Lid& lid, double tolerance) : lid_(lid), tolerance_(tolerance) {}

    void add(const Triangle& face) {
        Polygon below;
        Polygon above;
        std::vector<bool> onLid;
        for (std::size_t i = 0; i < 3; ++i) {
            const Point& next = face[(i + 1) % 3];
            const double height = heightOf(face[i]);
            if (height >= 0) above.push_back(face[i]);
            if (height <= 0) {
                below.push_back(face[i]);
                onLid.push_back(height == 0);
            }
            if (height * heightOf(next) >= 0) continue;
            above.push_back(zeroCrossing(face[i], height, next, heightOf(next)));
            below.push_back(above.back());
            onLid.push_back(true);
        }
        if (std::all_of(onLid.begin(), onLid.end(), [](bool is) { return is; })) {
            return outer.push_back(face);
        }
        appendFan(below, inner);
        appendFan(above, outer);
        for (std::size_t i = 0; i < below.size(); ++i) {
            const std::size_t next = (i + 1) % below.size();
            if (onLid[i] && onLid[next]) boundary.push_back({below[i], below[next]});
        }
    }

    Surface inner, outer;
    std::vector<Lid::Segment> boundary;

private:
    double heightOf(const Point& point) const {
        const double clearance = lid_.clearanceOf(point);
        return std::abs(clearance) > tolerance_ ? clearance : 0;
    }

    const Lid& lid_;
    double tolerance_;
};

/// Closes the depressions. Returns no value if a lid does not fit, because the surface has cracks.
std::optional<Envelope> closedBy(const std::vector<CoveredDepression>& covered,
                                 const SurfaceGraph& graph) {
    Envelope envelope;
    Surface outer;
    std::vector<bool> isInner(std::size_t(graph.faceCount()));
    for (const CoveredDepression& each : covered) {
        LidCut cut(each.lid, graph.tolerance());
        std::vector<int> faces = each.depression.faces;
        std::sort(faces.begin(), faces.end());  // This keeps the halves of a quad together.
        for (const int face : faces) {
            isInner[face] = true;
            cut.add(graph.triangle(face));
        }
        const Surface lid = each.lid.within(cut.boundary, graph.tolerance());
        Basin basin;
        basin.facing = each.lid.up();
        for (const Triangle& t : lid) basin.openArea += length(areaVector(t));
        turnInsideOut(cut.inner);
        cut.inner.insert(cut.inner.end(), lid.begin(), lid.end());
        Point gap;
        double area = 0;
        for (const Triangle& t : cut.inner) {
            gap += areaVector(t);
            area += length(areaVector(t));
        }
        if (length(gap) > 5e-4 * area || !(volumeMoments(cut.inner).amount > 0)) return {};

        basin.rim = rimAround(cut.boundary, graph, each.lid.up(), each.depression.depth);
        basin.space.parts.push_back({std::move(cut.inner)});
        envelope.basins.push_back(std::move(basin));
        outer.insert(outer.end(), cut.outer.begin(), cut.outer.end());
        outer.insert(outer.end(), lid.begin(), lid.end());
    }
    for (int face = 0; face < graph.faceCount(); ++face) {
        if (!isInner[face]) outer.push_back(graph.triangle(face));
    }
    envelope.solid.parts.push_back({std::move(outer)});
    return envelope;
}

/// `drop` lowers each lid by that share of its depression's depth.
std::vector<CoveredDepression> underLevelLids(std::vector<Depression> depressions, Lid lid,
                                              double drop) {
    std::vector<CoveredDepression> covered;
    for (Depression& depression : depressions) {
        lid.setLevel(depression.level - drop * depression.depth);
        covered.push_back({std::move(depression), lid});
    }
    return covered;
}

std::optional<Envelope> closedDepressions(const PriorityFlood& flood) {
    const std::vector<Depression> depressions = largeDepressionsOf(flood);
    const Lid lid(flood, depressions);
    double lowestLevel = Bounds::huge;
    for (const Depression& each : depressions) lowestLevel = std::min(lowestLevel, each.level);

    const SurfaceGraph cutGraph(lid.cutAtStations(flood.graph(), lowestLevel));
    const PriorityFlood cutFlood(cutGraph, flood.up());
    std::vector<CoveredDepression> sheered = underLevelLids(largeDepressionsOf(cutFlood), lid, 0);
    if (sheered.size() == depressions.size() && raiseLids(cutFlood, sheered)) {
        if (std::optional<Envelope> envelope = closedBy(sheered, cutGraph)) return envelope;
    }
    // A rim that is almost level may meet a lid at its own height in an unclear line.
    for (const double drop : {0.0, 0.003, 0.03}) {
        if (auto envelope = closedBy(underLevelLids(depressions, lid, drop), flood.graph()))
            return envelope;
    }
    return {};
}

}  // namespace

Envelope withBasins(Solid solid) {
    Envelope envelope;
    envelope.solid = solid;
    // Each round closes the basins that open in one direction.
    constexpr int maxRounds = 3;
    for (int round = 0; round < maxRounds; ++round) {
        const Surface surface = surfaceOf(envelope.solid);
        if (surface.empty()) break;
        const SurfaceGraph graph(surface);
        const std::optional<PriorityFlood> flood = fullestFlood(graph, volumeMoments(surface));
        if (!flood) break;
        const std::size_t count = envelope.basins.size() + largeDepressionsOf(*flood).size();
        if (count > maxBasins) {
            return {std::move(solid),
                    {},
                    false,
                    "it has " + std::to_string(count) + " basins, and the limit is " +
                        std::to_string(maxBasins)};
        }
        std::optional<Envelope> closed = closedDepressions(*flood);
        if (!closed && round > 0) break;
        if (!closed) return {std::move(solid), {}, false, "its surface has cracks inside a basin"};
        envelope.solid.parts = std::move(closed->solid.parts);
        for (Basin& basin : closed->basins) envelope.basins.push_back(std::move(basin));
    }
    return envelope;
}

}  // namespace bt_fluid::detail
