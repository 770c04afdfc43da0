#include "bt_fluid/geometry/basins/lid.h"

#include <map>

#include "bt_fluid/core/scalar.h"
#include "bt_fluid/geometry/facet.h"
#include "bt_fluid/geometry/polygon.h"

namespace bt_fluid::detail {
namespace {

/// Returns the level direction in which a depression's vertices spread furthest.
Point longAxisOf(const PriorityFlood& flood, const Depression& depression) {
    const Point first = perpendicularTo(flood.up());
    const Point second = cross(flood.up(), first);
    // The narrowest width is across the hull, and unlike a covariance it ignores how finely each
    // part is meshed.
    constexpr int directionCount = 36;
    Point best = first;
    double narrowest = Bounds::huge;
    for (int i = 0; i < directionCount; ++i) {
        const double angle = pi * i / directionCount;
        const Point across = first * std::cos(angle) + second * std::sin(angle);
        double low = Bounds::huge;
        double high = -Bounds::huge;
        for (const int face : depression.faces) {
            for (const Point& corner : flood.graph().triangle(face)) {
                low = std::min(low, dot(corner, across));
                high = std::max(high, dot(corner, across));
            }
        }
        if (high - low >= 0.999 * narrowest) continue;
        narrowest = high - low;
        best = cross(across, flood.up());
    }
    return best;
}

/// A segment in the lid's coordinates, ordered along the hull.
struct SweptSegment {
    double acrossAt(double along) const {
        const double share = (along - start) / (end - start);
        return startAcross + (endAcross - startAcross) * std::clamp(share, 0.0, 1.0);
    }

    double start, end, startAcross, endAcross;
    int winding;
};

/// Finds the faces under a trial lid, or that water would pass under it.
class LeakTest {
public:
    LeakTest(const PriorityFlood& flood, const std::vector<CoveredDepression>& covered)
        : flood_(flood),
          owners_(std::size_t(flood.graph().faceCount()), nullptr),
          seenIn_(owners_.size()) {
        for (const CoveredDepression& each : covered) own(each);
    }

    /// Gives a depression the lid and its faces, unless that lid leaks.
    bool tryLid(CoveredDepression& covered, const Lid& lid) {
        const SurfaceGraph& graph = flood_.graph();
        std::vector<int> faces = covered.depression.faces;
        ++trial_;
        for (const int face : faces) seenIn_[face] = trial_;
        bool leaks = false;
        const auto isWet = [&](int vertex) {
            return !leaks && lid.clearanceOf(graph.vertices()[vertex]) < -graph.tolerance();
        };
        flood_.spread(faces, isWet, [&](int face) {
            if (std::exchange(seenIn_[face], trial_) == trial_) return false;
            leaks = leaks || owners_[face] != nullptr ||
                    flood_.spillLevelOf(face) < covered.depression.level - graph.tolerance();
            return true;
        });
        if (leaks) return false;
        covered.depression.faces = std::move(faces);
        covered.lid = lid;
        own(covered);
        return true;
    }

private:
    void own(const CoveredDepression& covered) {
        for (const int face : covered.depression.faces) owners_[face] = &covered;
    }

    const PriorityFlood& flood_;
    std::vector<const CoveredDepression*> owners_;
    std::vector<int> seenIn_;
    int trial_ = 0;
};

}  // namespace

Lid::Lid(const PriorityFlood& flood, const std::vector<Depression>& depressions)
    : up_(flood.up()), along_(longAxisOf(flood, depressions.front())), start_(Bounds::huge) {
    double end = -Bounds::huge;
    for (const Depression& depression : depressions) {
        for (const int face : depression.faces) {
            for (const Point& corner : flood.graph().triangle(face)) {
                start_ = std::min(start_, dot(corner, along_));
                end = std::max(end, dot(corner, along_));
            }
        }
    }
    spacing_ = (end - start_) / (stationCount - 1);
}

double Lid::heightAt(double along) const {
    const double place = std::clamp((along - start_) / spacing_, 0.0, stationCount - 1.0);
    const int station = std::min(int(place), stationCount - 2);
    return heights_[station] + (heights_[station + 1] - heights_[station]) * (place - station);
}

Surface Lid::cutAtStations(const SurfaceGraph& graph, double level) const {
    Surface cut;
    for (int face = 0; face < graph.faceCount(); ++face) {
        const Triangle triangle = graph.triangle(face);
        Polygon rest(triangle.begin(), triangle.end());
        const auto isHigh = [&](const Point& p) { return dot(p, up_) > level - graph.tolerance(); };
        const bool reachesLid = std::any_of(rest.begin(), rest.end(), isHigh);
        for (int station = 0; reachesLid && station < stationCount; ++station) {
            const Plane plane{along_, along_ * (start_ + station * spacing_)};
            auto halves = split(rest, plane, graph.tolerance());
            if (!halves) continue;
            appendFan(halves->first, cut);
            rest = std::move(halves->second);
        }
        appendFan(rest, cut);
    }
    return cut;
}

/// This is a sweep along the hull. Between two ends of segments, the inside is found by the winding
/// number.
Surface Lid::within(const std::vector<Segment>& boundary, double tolerance) const {
    const Point across = cross(up_, along_);
    std::vector<SweptSegment> segments;
    std::vector<double> stops;
    for (const Segment& segment : boundary) {
        const bool forward = dot(segment.to - segment.from, along_) > 0;
        const Point& a = forward ? segment.from : segment.to;
        const Point& b = forward ? segment.to : segment.from;
        segments.push_back(
            {dot(a, along_), dot(b, along_), dot(a, across), dot(b, across), forward ? 1 : -1});
        stops.insert(stops.end(), {segments.back().start, segments.back().end});
    }
    std::stable_sort(
        segments.begin(), segments.end(),
        [](const SweptSegment& a, const SweptSegment& b) { return a.start < b.start; });
    std::sort(stops.begin(), stops.end());

    struct Trapezoid {
        const SweptSegment* low;
        const SweptSegment* high;
        double start, end;
    };
    std::vector<Trapezoid> trapezoids;
    // Two segments bound one trapezoid for as long as nothing comes between them.
    std::map<std::pair<const SweptSegment*, const SweptSegment*>, std::size_t> latest;
    std::vector<const SweptSegment*> active;
    std::size_t waiting = 0;
    double start = stops.empty() ? 0 : stops.front();
    for (const double end : stops) {
        if (end - start <= tolerance) continue;
        const double middle = (start + end) / 2;
        for (; waiting < segments.size() && segments[waiting].start < middle; ++waiting)
            active.push_back(&segments[waiting]);
        const auto isPassed = [&](const SweptSegment* segment) { return segment->end <= middle; };
        active.erase(std::remove_if(active.begin(), active.end(), isPassed), active.end());
        std::stable_sort(active.begin(), active.end(), [&](const auto* a, const auto* b) {
            return a->acrossAt(middle) < b->acrossAt(middle);
        });
        int winding = 0;
        for (std::size_t i = 0; i + 1 < active.size(); ++i) {
            winding += active[i]->winding;
            const double width = active[i + 1]->acrossAt(middle) - active[i]->acrossAt(middle);
            if (winding <= 0 || width <= tolerance) continue;
            const auto [entry, isNew] = latest.try_emplace({active[i], active[i + 1]});
            if (isNew || trapezoids[entry->second].end != start) {
                entry->second = trapezoids.size();
                trapezoids.push_back({active[i], active[i + 1], start, end});
            }
            trapezoids[entry->second].end = end;
        }
        start = end;
    }

    Surface lid;
    const auto pointOn = [&](const SweptSegment* side, double along) {
        return along_ * along + across * side->acrossAt(along) + up_ * heightAt(along);
    };
    for (const Trapezoid& t : trapezoids) {
        appendFan({pointOn(t.low, t.start), pointOn(t.low, t.end), pointOn(t.high, t.end),
                   pointOn(t.high, t.start)},
                  lid);
    }
    const auto isSliver = [&](const Triangle& t) {
        return dot(areaVector(t), up_) <= tolerance * tolerance;
    };
    lid.erase(std::remove_if(lid.begin(), lid.end(), isSliver), lid.end());
    return lid;
}

/// All stations rise together in small steps, and each stops where the lid would leak.
bool raiseLids(const PriorityFlood& flood, std::vector<CoveredDepression>& covered) {
    constexpr int stepsPerDepth = 12;
    constexpr int maxSteps = 24;
    LeakTest test(flood, covered);
    bool anyRose = false;
    for (CoveredDepression& each : covered) {
        if (each.depression.sealed) continue;
        const double step = each.depression.depth / stepsPerDepth;
        std::vector<int> rising(Lid::stationCount);
        std::iota(rising.begin(), rising.end(), 0);
        for (int round = 0; round < maxSteps && !rising.empty(); ++round) {
            Lid all = each.lid;
            for (const int station : rising) all.raise(step, station);
            if (!test.tryLid(each, all)) {
                std::vector<int> free;
                for (const int station : rising) {
                    Lid one = each.lid;
                    one.raise(step, station);
                    if (test.tryLid(each, one)) free.push_back(station);
                }
                rising = std::move(free);
            }
            anyRose = anyRose || !rising.empty();
        }
    }
    return anyRose;
}

}  // namespace bt_fluid::detail
