#include "bt_fluid/geometry/basins/rim.h"

namespace bt_fluid::detail {
namespace {

/// Follows a wall up from the lid to the first height at which a level ray passes over it.
Point crestAbove(const Point& foot, const Point& outward, const SurfaceGraph& graph,
                 const Point& up, double depth) {
    const double standOff = 16 * graph.tolerance();
    Point crest = foot;
    const auto isBlocked = [&](double rise) {
        const Point from = foot - outward * standOff + up * rise;
        if (graph.surface().contains(from)) {
            crest = from;
            return true;
        }
        // The reach allows for a flared wall, but not for another wall further away.
        const auto hit = graph.surface().firstHit(from, outward, 0.3 * depth + 2 * rise);
        if (hit) crest = from + outward * hit->distance;
        return hit.has_value();
    };
    double low = 0;
    double high = 4 * graph.tolerance();
    while (high < graph.size() && isBlocked(high)) {
        low = high;
        high = 1.2 * high + depth / 32;
    }
    for (int halving = 0; low > 0 && halving < 6; ++halving) {
        const double middle = (low + high) / 2;
        (isBlocked(middle) ? low : high) = middle;
    }
    return crest;
}

/// Merges neighbours of about the same height, up to a length of `span`.
std::vector<Weir> mergedWeirs(const std::vector<Weir>& pieces, const Point& up, double span,
                              double heightRange) {
    std::vector<Weir> weirs;
    for (const Weir& piece : pieces) {
        const auto joined = std::find_if(weirs.begin(), weirs.end(), [&](const Weir& weir) {
            const Point offset = piece.crest - weir.crest;
            return length(offset) < 0.75 * span && std::abs(dot(offset, up)) < heightRange;
        });
        if (joined == weirs.end()) {
            weirs.push_back(piece);
            continue;
        }
        joined->length += piece.length;
        joined->crest += (piece.crest - joined->crest) * (piece.length / joined->length);
    }
    return weirs;
}

}  // namespace

std::vector<Weir> rimAround(const std::vector<Lid::Segment>& boundary, const SurfaceGraph& graph,
                            const Point& up, double depth) {
    double perimeter = 0;
    for (const Lid::Segment& segment : boundary) perimeter += length(segment.to - segment.from);
    double span = perimeter / 32;

    std::vector<Weir> pieces;
    for (const Lid::Segment& segment : boundary) {
        const Point run = segment.to - segment.from;
        if (length(run) <= graph.tolerance()) continue;
        const int count = int(std::ceil(length(run) / span));
        for (int i = 0; i < count; ++i) {
            const Point foot = segment.from + run * ((i + 0.5) / count);
            pieces.push_back({crestAbove(foot, normalized(cross(run, up)), graph, up, depth),
                              length(run) / count});
        }
    }
    for (double heightRange = 0.05 * depth;; heightRange *= 1.3, span *= 1.2) {
        std::vector<Weir> weirs = mergedWeirs(pieces, up, span, heightRange);
        if (weirs.size() <= Basin::maxWeirs) return weirs;
    }
}

}  // namespace bt_fluid::detail
