#pragma once

#include <algorithm>
#include <limits>

#include "bt_fluid/geometry/point.h"

namespace bt_fluid::detail {

/// An axis-aligned box, which is empty by default.
struct Bounds {
    static constexpr double huge = std::numeric_limits<double>::max();

    Point low{huge, huge, huge};
    Point high{-huge, -huge, -huge};

    void add(const Point& p) { add(Bounds{p, p}); }
    void add(const Bounds& b) {
        low = {std::min(low.x, b.low.x), std::min(low.y, b.low.y), std::min(low.z, b.low.z)};
        high = {std::max(high.x, b.high.x), std::max(high.y, b.high.y), std::max(high.z, b.high.z)};
    }
    void add(const Triangle& triangle) {
        for (const Point& corner : triangle) add(corner);
    }
    Bounds grown(double by) const { return {low - Point{by, by, by}, high + Point{by, by, by}}; }
    bool overlaps(const Bounds& b) const {
        return low.x <= b.high.x && b.low.x <= high.x && low.y <= b.high.y && b.low.y <= high.y &&
               low.z <= b.high.z && b.low.z <= high.z;
    }
    Point center() const { return (low + high) * 0.5; }
    double diagonal() const { return length(high - low); }

    /// Returns a distance well above the single-precision rounding error of points in the box.
    double noise() const { return 1.3e-6 * diagonal() + 3e-7 * length(center()); }
};

template <class Range>
Bounds boundsOf(const Range& range) {
    Bounds bounds;
    for (const auto& item : range) bounds.add(item);
    return bounds;
}

/// A bounding volume hierarchy of boxes. Bullet's own trees use btScalar, and are slow to build.
class BoxTree {
public:
    explicit BoxTree(const std::vector<Bounds>& boxes);

    /// Calls `visit(index)` for each box that passes `test`. If a box passes, any box that contains
    /// it must pass too.
    template <class Test, class Visit>
    void search(Test test, Visit visit) const {
        for (std::size_t i = 0; i < nodes_.size();) {
            const Node& node = nodes_[i];
            const bool passes = test(node.bounds);
            if (passes && node.leaves == 1) visit(node.index);
            i += passes ? 1 : 2 * std::size_t(node.leaves) - 1;
        }
    }

    template <class Visit>
    void forEachNear(const Bounds& place, Visit visit) const {
        search([&](const Bounds& bounds) { return bounds.overlaps(place); }, visit);
    }

private:
    /// Nodes are stored depth first, so a branch can be skipped by its size.
    struct Node {
        Bounds bounds;
        int leaves = 1;
        int index = 0;
    };
    struct Leaf {
        Point center;
        int index = 0;
    };

    Bounds build(Leaf* first, Leaf* last, const std::vector<Bounds>& boxes);

    std::vector<Node> nodes_;
};

BoxTree treeOf(const std::vector<Point>& points);
BoxTree treeOf(const Surface& surface);

}  // namespace bt_fluid::detail
