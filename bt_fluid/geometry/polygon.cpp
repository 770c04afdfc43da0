#include "bt_fluid/geometry/polygon.h"

namespace bt_fluid::detail {
namespace {

/// Appends the corners of `side`, from `start` to the one before the shared edge. `start` is
/// omitted if the outline is straight there. Returns false if the outline would be concave there.
bool appendSide(const Polygon& side, std::size_t start, const Point& before, const Point& normal,
                double tolerance, Polygon& outline) {
    const Point chord = side[(start + 1) % side.size()] - before;
    const double bulge = dot(cross(side[start] - before, normalized(chord)), normal);
    if (bulge < -tolerance) return false;
    for (std::size_t i = bulge > tolerance ? 0 : 1; i + 1 < side.size(); ++i) {
        outline.push_back(side[(start + i) % side.size()]);
    }
    return true;
}

}  // namespace

Point middleOf(const Polygon& polygon) {
    Point sum;
    for (const Point& corner : polygon) sum += corner;
    return sum / double(polygon.size());
}

std::optional<std::pair<Polygon, Polygon>> split(const Polygon& polygon, const Plane& plane,
                                                 double tolerance) {
    Polygon below;
    Polygon above;
    bool reachesBelow = false;
    bool reachesAbove = false;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Point& a = polygon[i];
        const Point& b = polygon[(i + 1) % polygon.size()];
        const double heightA = plane.heightOf(a);
        const double heightB = plane.heightOf(b);
        reachesBelow = reachesBelow || heightA < -tolerance;
        reachesAbove = reachesAbove || heightA > tolerance;
        if (heightA <= tolerance) below.push_back(a);
        if (heightA >= -tolerance) above.push_back(a);
        if (heightA * heightB < 0 && std::abs(heightA) > tolerance &&
            std::abs(heightB) > tolerance) {
            below.push_back(zeroCrossing(a, heightA, b, heightB));
            above.push_back(below.back());
        }
    }
    if (!reachesBelow || !reachesAbove) return {};
    return std::pair{std::move(below), std::move(above)};
}

std::optional<Polygon> joined(const Polygon& a, const Polygon& b, const Point& normal,
                              double tolerance) {
    const auto same = [tolerance](const Point& p, const Point& q) {
        return dot(p - q, p - q) <= tolerance * tolerance;
    };
    for (std::size_t i = 0; i < a.size(); ++i) {
        const std::size_t afterI = (i + 1) % a.size();
        for (std::size_t j = 0; j < b.size(); ++j) {
            const std::size_t afterJ = (j + 1) % b.size();
            if (!same(a[i], b[afterJ]) || !same(a[afterI], b[j])) continue;
            const Point& beforeI = a[(i + a.size() - 1) % a.size()];
            const Point& beforeJ = b[(j + b.size() - 1) % b.size()];
            Polygon outline;
            if (appendSide(a, afterI, beforeJ, normal, tolerance, outline) &&
                appendSide(b, afterJ, beforeI, normal, tolerance, outline) && outline.size() > 2) {
                return outline;
            }
            return {};
        }
    }
    return {};
}

void appendFan(const Polygon& polygon, Surface& surface) {
    for (std::size_t i = 2; i < polygon.size(); ++i) {
        surface.push_back({polygon[0], polygon[i - 1], polygon[i]});
    }
}

}  // namespace bt_fluid::detail
