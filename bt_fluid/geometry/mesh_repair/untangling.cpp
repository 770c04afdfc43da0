#include "bt_fluid/geometry/mesh_repair/untangling.h"

#include "bt_fluid/geometry/face_cutter.h"

namespace bt_fluid::detail {
namespace {

/// Whether the triangle is over or under the point, seen along `normal`. Its edges count.
bool spans(const Triangle& triangle, const Point& point, const Point& normal) {
    const auto turn = [&](int from, int to) {
        return dot(cross(triangle[to] - triangle[from], point - triangle[from]), normal);
    };
    const auto [least, most] = std::minmax({turn(0, 1), turn(1, 2), turn(2, 0)});
    return least >= 0 || most <= 0;
}

/// Whether an edge of `spike` passes right through `target`.
bool pierces(const Triangle& spike, const Triangle& target, const Plane& plane, double tolerance) {
    for (int i = 0; i < 3; ++i) {
        const Point& a = spike[i];
        const Point& b = spike[(i + 1) % 3];
        const double heightA = plane.heightOf(a);
        const double heightB = plane.heightOf(b);
        if (std::min(heightA, heightB) > -tolerance || std::max(heightA, heightB) < tolerance)
            continue;
        if (spans(target, zeroCrossing(a, heightA, b, heightB), plane.normal)) return true;
    }
    return false;
}

/// Whether one of its own edges keeps `other` out of a triangle in the same plane.
bool fencesOff(const Triangle& triangle, const Triangle& other, double tolerance) {
    const Point area = areaVector(triangle);
    for (int i = 0; i < 3; ++i) {
        const Plane fence{normalized(cross(triangle[(i + 1) % 3] - triangle[i], area)),
                          triangle[i]};
        const auto isOut = [&](const Point& p) { return fence.heightOf(p) > -tolerance; };
        if (std::all_of(other.begin(), other.end(), isOut)) return true;
    }
    return false;
}

bool liesOn(const Triangle& other, const Triangle& target, const Plane& plane, double tolerance) {
    const auto isFlush = [&](const Point& p) { return std::abs(plane.heightOf(p)) < tolerance; };
    return &other != &target && std::all_of(other.begin(), other.end(), isFlush) &&
           !fencesOff(target, other, tolerance) && !fencesOff(other, target, tolerance);
}

class Untangler {
public:
    Untangler(const Surface& surface, const std::vector<Residue>& weights, Effort& effort)
        : surface_(surface), weights_(weights), enclosure_(surface, effort) {}

    void appendBoundaryOn(const Triangle& triangle, Surface& boundary) {
        using Fate = FaceCutter::Fate;
        const Polygon face(triangle.begin(), triangle.end());
        const Point normal = normalized(areaVector(triangle));
        FaceCutter cutter(face, normal, tolerance_);
        // Of faces that lie on each other, the first stays.
        std::vector<const Triangle*> rivals;
        enclosure_.forEachTriangleNear(boundsOf(face).grown(tolerance_),
                                       [&](const Triangle& other) {
                                           cutter.cutInFront(other);
                                           cutter.cutBehind(other);
                                           if (&other >= &triangle || !isParallel(other, normal))
                                               return;
                                           cutter.cutAround(other);
                                           rivals.push_back(&other);
                                       });
        const auto fateAt = [&](const Point& p) {
            const bool behind = isSolidAt(p - normal * tolerance_);
            if (behind == isSolidAt(p + normal * tolerance_)) return Fate::Dropped;
            enclosure_.effort().left -= std::int64_t(rivals.size());
            const auto liesHere = [&](const Triangle* rival) { return touches(*rival, p, normal); };
            if (std::any_of(rivals.begin(), rivals.end(), liesHere)) return Fate::Dropped;
            return behind ? Fate::Kept : Fate::Reversed;
        };
        std::vector<Polygon> fragments;
        std::move(cutter).sort(fateAt, enclosure_.effort(), fragments);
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
    Effort effort{400 * std::int64_t(surface.size())};
    Enclosure enclosure(surface, effort);
    const double tolerance = enclosure.bounds().noise();
    return std::any_of(surface.begin(), surface.end(), [&](const Triangle& target) {
        if (effort.exhausted()) return false;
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
                                 Effort& effort) {
    Untangler untangler(surface, weights, effort);
    Surface boundary;
    double area = 0;
    for (const Triangle& triangle : surface) {
        untangler.appendBoundaryOn(triangle, boundary);
        if (effort.exhausted()) return {};
        area += length(areaVector(triangle));
    }
    Point gap;
    for (const Triangle& triangle : boundary) gap += areaVector(triangle);
    if (length(gap) > 1e-4 * area) return {};
    return boundary;
}

}  // namespace bt_fluid::detail
