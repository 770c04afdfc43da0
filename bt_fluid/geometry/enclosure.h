#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "bt_fluid/geometry/box_tree.h"

namespace bt_fluid::detail {

/// How many more triangles may be looked at. Tangled geometry would otherwise take hours.
struct Effort {
    std::int64_t left = 0;

    /// Some seconds' work, and more for a large shape.
    static Effort forTriangles(std::size_t count) {
        return {50'000'000 + 400 * std::int64_t(count)};
    }
    bool exhausted() const { return left < 0; }
};

/// Answers where things lie against a closed surface, which must outlive it.
class Enclosure {
public:
    Enclosure(const Surface& surface, Effort& effort)
        : surface_(&surface), effort_(&effort), bounds_(boundsOf(surface)) {}

    const Bounds& bounds() const { return bounds_; }
    Effort& effort() const { return *effort_; }
    bool contains(const Point& point);
    bool comesWithin(double distance, const Point& point);

    template <class Visit>
    void forEachTriangleNear(const Bounds& place, Visit visit) {
        tree().forEachNear(place, [&](int index) {
            --effort_->left;
            visit((*surface_)[index]);
        });
    }

    /// Calls `visit` with each triangle on a ray from the point: with 1 where the ray leaves
    /// through it, and −1 where it enters.
    void forEachCrossing(const Point& point,
                         const std::function<void(const Triangle&, int)>& visit);

private:
    /// Built on first use: most surfaces have nothing near them.
    const BoxTree& tree();

    const Surface* surface_;
    Effort* effort_;
    Bounds bounds_;
    std::optional<BoxTree> tree_;
};

}  // namespace bt_fluid::detail
