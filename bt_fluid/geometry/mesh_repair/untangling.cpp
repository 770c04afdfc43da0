#include "bt_fluid/geometry/mesh_repair/untangling.h"

#include "bt_fluid/geometry/face_cutter.h"

namespace bt_fluid::detail {
namespace {

/// Returns true if the line through the point along `normal` meets the triangle or its edges.
bool spans(const Triangle& triangle, const Point& point, const Point& normal) {
    const auto turn = [&](int from, int to) {
        return dot(cross(triangle[to] - triangle[from], point - triangle[from]), normal);
    };
    const auto [least, most] = std::minmax({turn(0, 1), turn(1, 2), turn(2, 0)});
    return least >= 0 || most <= 0;
}

/// Returns true if an edge of `piercing` passes completely through `target`.
bool pierces(const Triangle& piercing, const Triangle& target, const Plane& plane,
             double tolerance) {
    for (int i = 0; i < 3; ++i) {
        const Point& a = piercing[i];
        const Point& b = piercing[(i + 1) % 3];
        const double heightA = plane.heightOf(a);
        const double heightB = plane.heightOf(b);
        if (std::min(heightA, heightB) > -tolerance || std::max(heightA, heightB) < tolerance)
            continue;
        if (spans(target, zeroCrossing(a, heightA, b, heightB), plane.normal)) return true;
    }
    return false;
}

/// Returns true if an edge of `triangle` separates it from `other`, which is in the same plane.
bool hasSeparatingEdge(const Triangle& triangle, const Triangle& other, double tolerance) {
    const Point area = areaVector(triangle);
    for (int i = 0; i < 3; ++i) {
        const Plane separator{normalized(cross(triangle[(i + 1) % 3] - triangle[i], area)),
                              triangle[i]};
        const auto isOut = [&](const Point& p) { return separator.heightOf(p) > -tolerance; };
        if (std::all_of(other.begin(), other.end(), isOut)) return true;
    }
    return false;
}

bool liesOn(const Triangle& other, const Triangle& target, const Plane& plane, double tolerance) {
    const auto isFlush = [&](const Point& p) { return std::abs(plane.heightOf(p)) < tolerance; };
    return &other != &target && std::all_of(other.begin(), other.end(), isFlush) &&
           !hasSeparatingEdge(target, other, tolerance) &&
           !hasSeparatingEdge(other, target, tolerance);
}

class Untangler {
public:
    Untangler(const Surface& surface, const std::vector<Residue>& weights, WorkBudget& budget)
        : surface_(surface), weights_(weights), enclosure_(surface, budget) {}

    void appendBoundaryOn(const Triangle& triangle, Surface& boundary) {
        using Outcome = FaceCutter::Outcome;
        const Polygon face(triangle.begin(), triangle.end());
        const Point normal = normalized(areaVector(triangle));
        FaceCutter cutter(face, normal, tolerance_);
        // Of several coincident faces, only the first is kept.
        std::vector<const Triangle*> coincident;
        enclosure_.forEachTriangleNear(boundsOf(face).grown(tolerance_),
                                       [&](const Triangle& other) {
                                           cutter.cutInFront(other);
                                           cutter.cutBehind(other);
                                           if (&other >= &triangle || !isParallel(other, normal))
                                               return;
                                           cutter.cutAround(other);
                                           coincident.push_back(&other);
                                       });
        const auto outcomeAt = [&](const Point& p) {
            const bool behind = isSolidAt(p - normal * tolerance_);
            if (behind == isSolidAt(p + normal * tolerance_)) return Outcome::Dropped;
            enclosure_.budget().left -= std::int64_t(coincident.size());
            const auto liesHere = [&](const Triangle* earlier) {
                return touches(*earlier, p, normal);
            };
            if (std::any_of(coincident.begin(), coincident.end(), liesHere))
                return Outcome::Dropped;
            return behind ? Outcome::Kept : Outcome::Reversed;
        };
        std::vector<Polygon> fragments;
        std::move(cutter).classify(outcomeAt, enclosure_.budget(), fragments);
        for (const Polygon& fragment : fragments) appendFan(fragment, boundary);
    }

private:
    static bool isParallel(const Triangle& triangle, const Point& normal) {
        return length(cross(normalized(areaVector(triangle)), normal)) <= FaceCutter::flushSine;
    }

    bool touches(const Triangle& triangle, const Point& point, const Point& normal) const {
        const Point area = areaVector(triangle);
        return std::abs(dot(point - triangle[0], area)) <
                   tolerance_ * std::abs(dot(normal, area)) &&
               spans(triangle, point, normal);
    }

    bool isSolidAt(const Point& point) {
        Residue winding;
        enclosure_.forEachCrossing(point, [&](const Triangle& triangle, int sign) {
            winding = winding + weights_[std::size_t(&triangle - surface_.data())] * Residue(sign);
        });
        return !winding.isZero();
    }

    const Surface& surface_;
    const std::vector<Residue>& weights_;
    Enclosure enclosure_;
    double tolerance_ = enclosure_.bounds().noise();
};

}  // namespace

bool crossesItself(const Surface& surface) {
    WorkBudget budget{400 * std::int64_t(surface.size())};
    Enclosure enclosure(surface, budget);
    const double tolerance = enclosure.bounds().noise();
    return std::any_of(surface.begin(), surface.end(), [&](const Triangle& target) {
        if (budget.exhausted()) return false;
        const Plane plane{normalized(areaVector(target)), target[0]};
        bool met = false;
        enclosure.forEachTriangleNear(boundsOf(target).grown(tolerance),
                                      [&](const Triangle& other) {
                                          met = met || pierces(other, target, plane, tolerance) ||
                                                liesOn(other, target, plane, tolerance);
                                      });
        return met;
    });
}

std::optional<Surface> untangled(const Surface& surface, const std::vector<Residue>& weights,
                                 WorkBudget& budget) {
    Untangler untangler(surface, weights, budget);
    Surface boundary;
    double area = 0;
    for (const Triangle& triangle : surface) {
        untangler.appendBoundaryOn(triangle, boundary);
        if (budget.exhausted()) return {};
        area += length(areaVector(triangle));
    }
    Point gap;
    for (const Triangle& triangle : boundary) gap += areaVector(triangle);
    if (length(gap) > 1e-4 * area) return {};
    return boundary;
}

}  // namespace bt_fluid::detail
