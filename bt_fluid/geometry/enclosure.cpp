#include "bt_fluid/geometry/enclosure.h"

namespace bt_fluid::detail {
namespace {

/// No modelled edge is likely to be parallel to this, so a ray along it meets faces in their
/// interior.
constexpr Point ray{0.5377193, 0.3183099, 0.7807353};

bool rayMeets(const Bounds& box, const Point& from) {
    constexpr Point inverseRay{1 / ray.x, 1 / ray.y, 1 / ray.z};
    const Point low = box.low - from;
    const Point high = box.high - from;
    const double enters =
        std::max({0.0, low.x * inverseRay.x, low.y * inverseRay.y, low.z * inverseRay.z});
    return enters <=
           std::min({high.x * inverseRay.x, high.y * inverseRay.y, high.z * inverseRay.z});
}

/// Returns 1 if the ray leaves through the triangle, −1 if it enters and 0 if it misses.
int crossing(const Triangle& triangle, const Point& from) {
    const Point a = triangle[0] - from;
    const Point b = triangle[1] - from;
    const Point c = triangle[2] - from;
    const std::array<double, 4> turns{dot(ray, cross(a, b)), dot(ray, cross(b, c)),
                                      dot(ray, cross(c, a)), dot(a, cross(b, c))};
    const auto [least, most] = std::minmax_element(turns.begin(), turns.end());
    return *least > 0 ? 1 : *most < 0 ? -1 : 0;
}

double distanceTo(const Triangle& triangle, const Point& point) {
    const Point normal = normalized(areaVector(triangle));
    bool overFace = true;
    double toEdges = Bounds::huge;
    for (int i = 0; i < 3; ++i) {
        const Point edge = triangle[(i + 1) % 3] - triangle[i];
        const Point offset = point - triangle[i];
        overFace = overFace && dot(cross(edge, offset), normal) > 0;
        toEdges = std::min(toEdges, distanceToSegment(point, triangle[i], triangle[(i + 1) % 3]));
    }
    return overFace ? std::abs(dot(point - triangle[0], normal)) : toEdges;
}

}  // namespace

int windingNumberAt(const Point& point, const Surface& surface, const BoxTree& tree) {
    int winding = 0;
    tree.search([&](const Bounds& box) { return rayMeets(box, point); },
                [&](int index) { winding += crossing(surface[index], point); });
    return winding;
}

const BoxTree& Enclosure::tree() {
    if (!tree_) tree_ = treeOf(*surface_);
    return *tree_;
}

void Enclosure::forEachCrossing(const Point& point,
                                const std::function<void(const Triangle&, int)>& visit) {
    if (!bounds_.overlaps({point, point})) return;
    tree().search([&](const Bounds& box) { return rayMeets(box, point); },
                  [&](int index) {
                      --budget_->left;
                      const Triangle& triangle = (*surface_)[index];
                      if (const int sign = crossing(triangle, point)) visit(triangle, sign);
                  });
}

bool Enclosure::contains(const Point& point) {
    int winding = 0;
    forEachCrossing(point, [&](const Triangle& /*triangle*/, int sign) { winding += sign; });
    return winding > 0;
}

bool Enclosure::comesWithin(double distance, const Point& point) {
    bool found = false;
    forEachTriangleNear(Bounds{point, point}.grown(distance), [&](const Triangle& triangle) {
        found = found || distanceTo(triangle, point) < distance;
    });
    return found;
}

}  // namespace bt_fluid::detail
