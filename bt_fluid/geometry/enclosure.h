#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "bt_fluid/geometry/box_tree.h"

namespace bt_fluid::detail {

/// The number of triangles that may still be examined. Without a limit, tangled geometry could take
/// hours.
struct WorkBudget {
    std::int64_t left = 0;

    /// Allows a few seconds of work, and more for a large shape.
    static WorkBudget forTriangles(std::size_t count) {
        return {50'000'000 + 400 * std::int64_t(count)};
    }
    bool exhausted() const { return left < 0; }
};

/// Returns how many times a closed surface winds round a point. `tree` holds its triangles.
int windingNumberAt(const Point& point, const Surface& surface, const BoxTree& tree);

/// Containment and distance queries against a closed surface, which must outlive this object.
class Enclosure {
public:
    Enclosure(const Surface& surface, WorkBudget& budget)
        : surface_(&surface), budget_(&budget), bounds_(boundsOf(surface)) {}

    const Bounds& bounds() const { return bounds_; }
    WorkBudget& budget() const { return *budget_; }
    bool contains(const Point& point);
    bool comesWithin(double distance, const Point& point);

    template <class Visit>
    void forEachTriangleNear(const Bounds& place, Visit visit) {
        tree().forEachNear(place, [&](int index) {
            --budget_->left;
            visit((*surface_)[index]);
        });
    }

    /// Calls `visit` with each triangle on a ray from the point: with 1 where the ray leaves
    /// through it, and −1 where it enters.
    void forEachCrossing(const Point& point,
                         const std::function<void(const Triangle&, int)>& visit);

private:
    /// The tree is built on first use, because most surfaces have nothing near them.
    const BoxTree& tree();

    const Surface* surface_;
    WorkBudget* budget_;
    Bounds bounds_;
    std::optional<BoxTree> tree_;
};

}  // namespace bt_fluid::detail
