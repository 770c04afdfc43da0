#include "bt_fluid/hydro/footprint.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace bt_fluid::detail {

void Footprint::reset(const HullBox& box, const LevelFrame& levelFrame) {
    outlines_.clear();
    for (int axis = 0; axis < 3; ++axis) {
        // A hull's box can stick out through a wall that the hull only touches, so half is used.
        const MapPoint edge =
            levelFrame.onMap(box.basis.getColumn(axis) * box.halfExtents[axis] / 2);
        halfEdges_[axis] = {edge.east, edge.north};
    }
}

bool Footprint::bound(Outline& outline, double inset, const MapPoint& inward) const {
    double reach = 0;
    double size = 0;
    for (const Corner& edge : halfEdges_) {
        reach += std::abs(dot({edge.east, edge.north}, inward));
        size += std::abs(edge.east) + std::abs(edge.north);
    }
    if (inset >= reach) return true;
    if (!(inset > -reach)) return false;
    outline.sides[outline.count++] = {inset, inward.east, inward.north, 1e-4 * reach + 1e-9 * size};
    return true;
}

/// Seen from above, a box's outline is its three edges in the order of their directions, followed
/// by the same edges reversed.
void Footprint::addCorners() {
    std::array<Corner, 3> edges = halfEdges_;
    Corner corner{0, 0};
    for (Corner& edge : edges) {
        if (edge.north < 0 || (edge.north == 0 && edge.east < 0)) edge = {-edge.east, -edge.north};
        corner = {corner.east - edge.east, corner.north - edge.north};
    }
    // The cosine of an edge's direction falls as the direction turns from east to west.
    const auto cosine = [](const Corner& edge) {
        return edge.east / std::max(length({edge.east, edge.north}), 1e-300);
    };
    for (const std::size_t i : {0, 1, 0}) {
        if (cosine(edges[i]) < cosine(edges[i + 1])) std::swap(edges[i], edges[i + 1]);
    }
    for (const double way : {2.0, -2.0}) {
        for (const Corner& edge : edges) {
            corners_.add(corner);
            corner = {corner.east + way * edge.east, corner.north + way * edge.north};
        }
    }
}

void Footprint::forEachCell(CellVisitor& visitor) {
    corners_.clear();
    addCorners();
    area_ = areaFrom(0);
    if (!(area_ > 0)) return;
    candidates_.clear();
    for (std::uint32_t i = 0; i < outlines_.size(); ++i) candidates_.add(i);
    divide(0, 0, visitor);
}

double Footprint::areaFrom(std::size_t firstCorner) const {
    double twice = 0;
    const Corner* last = corners_.end() - 1;
    for (const Corner* next = &corners_[firstCorner]; next != corners_.end(); last = next++) {
        twice += last->east * next->north - last->north * next->east;
    }
    return twice / 2;
}

void Footprint::addClipped(std::size_t first, std::size_t last, const Side& side, double sign) {
    const auto insetOf = [&](const Corner& corner) {
        return sign * (side.inset + side.east * corner.east + side.north * corner.north);
    };
    Corner from = corners_[last - 1];
    for (std::size_t i = first; i < last; ++i) {
        const Corner to = corners_[i];
        if ((insetOf(from) > 0) != (insetOf(to) > 0)) {
            const double along = insetOf(from) / (insetOf(from) - insetOf(to));
            corners_.add({from.east + along * (to.east - from.east),
                          from.north + along * (to.north - from.north)});
        }
        if (insetOf(to) > 0) corners_.add(to);
        from = to;
    }
}

const Footprint::Side* Footprint::chooseCut(std::size_t firstCorner, std::size_t firstCandidate) {
    const Side* cut = nullptr;
    double widest = 0;  // The width of the narrower of the two parts that the cut leaves.
    std::size_t kept = firstCandidate;
    for (std::size_t i = firstCandidate; i < candidates_.size(); ++i) {
        const Outline& outline = outlines_[candidates_[i]];
        const Side* best = cut;
        double bestWidth = widest;
        bool outside = false;
        for (std::size_t j = 0; j < outline.count && !outside; ++j) {
            const Side& side = outline.sides[j];
            double least = HUGE_VAL;
            double most = -HUGE_VAL;
            for (std::size_t k = firstCorner; k < corners_.size(); ++k) {
                const double inset =
                    side.inset + side.east * corners_[k].east + side.north * corners_[k].north;
                least = std::min(least, inset);
                most = std::max(most, inset);
            }
            if (least >= -side.tolerance) continue;
            outside = most <= side.tolerance;
            if (std::min(most, -least) <= bestWidth) continue;
            best = &side;
            bestWidth = std::min(most, -least);
        }
        if (outside) continue;
        candidates_[kept++] = candidates_[i];
        cut = best;
        widest = bestWidth;
    }
    candidates_.resize(kept);
    return cut;
}

void Footprint::divide(std::size_t firstCorner, std::size_t firstCandidate, CellVisitor& visitor) {
    // Only the smaller part of each cut takes a recursive call, which keeps the recursion shallow.
    while (const Side* cut = chooseCut(firstCorner, firstCandidate)) {
        const double area = areaFrom(firstCorner);
        const std::size_t lastCorner = corners_.size();
        const std::size_t lastCandidate = candidates_.size();
        addClipped(firstCorner, lastCorner, *cut, 1);
        const double smaller = 2 * areaFrom(lastCorner) <= area ? 1 : -1;
        if (smaller < 0) {
            corners_.resize(lastCorner);
            addClipped(firstCorner, lastCorner, *cut, smaller);
        }
        for (std::size_t i = firstCandidate; i < lastCandidate; ++i)
            candidates_.add(candidates_[i]);
        divide(lastCorner, lastCandidate, visitor);

        candidates_.resize(lastCandidate);
        corners_.resize(lastCorner);
        addClipped(firstCorner, lastCorner, *cut, -smaller);
        std::copy(&corners_[lastCorner], corners_.end(), &corners_[firstCorner]);
        corners_.resize(corners_.size() - (lastCorner - firstCorner));
    }
    if (firstCandidate == candidates_.size()) return;
    visitor.visit(areaFrom(firstCorner) / area_, &candidates_[firstCandidate], candidates_.end());
}

}  // namespace bt_fluid::detail
