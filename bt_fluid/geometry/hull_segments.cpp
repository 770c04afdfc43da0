#include "bt_fluid/geometry/hull_segments.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "bt_fluid/core/hash.h"

namespace bt_fluid::detail {
namespace {

/// Parallel rays through a hull's box. Points are in the rays' frame, where they run along z and
/// the ray (i, j) is at x = i, y = j.
class RayLattice {
public:
    struct Ray {
        float low = unlimited, high = -unlimited;
        float inside = 0;  ///< The length of it that is inside the hull.
    };

    RayLattice(const Hull& hull, int axis) {
        const Vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
        axes_ = {axes[(axis + 1) % 3], axes[(axis + 2) % 3], axes[axis]};
        const Vec3 size = axes_ * hull.boxHalfExtents * 2.0F;
        const float across = std::sqrt(HullSegments::capacity * size.x / max(size.y, tiny));
        columns_ = static_cast<int>(std::clamp(across, 6.0F, HullSegments::capacity / 6.0F));
        rows_ = static_cast<int>(HullSegments::capacity) / columns_;
        spacing_ = {max(size.x / float(columns_), tiny), max(size.y / float(rows_), tiny), 1};
        // The slight offsets keep the rays off the edges of a regular mesh.
        first_ = axes_ * hull.boxCenter - Vec3{size.x, size.y, 0} * 0.5F +
                 times(spacing_, {0.5013F, 0.5029F, 0});
    }

    void addTriangle(const Vec3& first, const Vec3& second, const Vec3& third) {
        const Vec3 a = inLattice(first);
        const Vec3 ab = inLattice(second) - a;
        const Vec3 ac = inLattice(third) - a;
        const float twiceArea = ab.x * ac.y - ab.y * ac.x;
        if (twiceArea == 0) return;
        forEachRayIn(a + Vec3{min(min(ab.x, ac.x), 0), min(min(ab.y, ac.y), 0), 0},
                     a + Vec3{max(max(ab.x, ac.x), 0), max(max(ab.y, ac.y), 0), 0},
                     [&](float x, float y, Ray& ray) {
                         const float s = ((x - a.x) * ac.y - (y - a.y) * ac.x) / twiceArea;
                         const float t = ((y - a.y) * ab.x - (x - a.x) * ab.y) / twiceArea;
                         if (s >= 0 && t >= 0 && s + t <= 1)
                             meet(ray, a.z + s * ab.z + t * ac.z, twiceArea > 0);
                     });
    }

    void addBall(const BallOf<float>& ball) {
        const Vec3 center = inLattice(ball.center);
        const Vec3 reach{ball.radius / spacing_.x, ball.radius / spacing_.y, 0};
        forEachRayIn(center - reach, center + reach, [&](float x, float y, Ray& ray) {
            const Vec3 offset = times({x - center.x, y - center.y, 0}, spacing_);
            const float square = ball.radius * ball.radius - dot(offset, offset);
            if (!(square > 0)) return;
            meet(ray, center.z - sqrt(square), false);
            meet(ray, center.z + sqrt(square), true);
        });
    }

    /// Returns how many rays met the hull.
    std::size_t write(HullSegments::Segment* segments) {
        std::size_t count = 0;
        forEachRayIn(
            {0, 0, 0}, {float(columns_), float(rows_), 0}, [&](float x, float y, Ray& ray) {
                if (!(ray.high > ray.low && ray.inside > 0)) return;
                const auto at = [&](float z) {
                    return (first_ + times({x, y, z}, spacing_)) * axes_;
                };
                segments[count++] = {at(ray.low), at(ray.high),
                                     min(ray.inside, ray.high - ray.low) * spacing_.x * spacing_.y};
            });
        return count;
    }

private:
    Vec3 inLattice(const Vec3& point) const {
        const Vec3 offset = axes_ * point - first_;
        return {offset.x / spacing_.x, offset.y / spacing_.y, offset.z};
    }

    static void meet(Ray& ray, float z, bool leaves) {
        ray = {min(ray.low, z), max(ray.high, z), ray.inside + (leaves ? z : -z)};
    }

    template <class Visit>
    void forEachRayIn(const Vec3& low, const Vec3& high, const Visit& visit) {
        const auto bounded = [](float x, int count) { return min(max(x, -1), float(count)); };
        const auto firstFrom = [&](float x, int count) {
            return std::max(static_cast<int>(std::ceil(bounded(x, count))), 0);
        };
        for (int j = firstFrom(low.y, rows_); j < rows_ && float(j) <= high.y; ++j) {
            for (int i = firstFrom(low.x, columns_); i < columns_ && float(i) <= high.x; ++i)
                visit(float(i), float(j), rays_[j * columns_ + i]);
        }
    }

    Mat3 axes_{};
    Vec3 first_{}, spacing_{};
    int columns_ = 0, rows_ = 0;
    std::array<Ray, HullSegments::capacity> rays_{};
};

}  // namespace

void HullSegments::follow(const Hull& hull, const Vec3& up) {
    const int axis = toBullet(up).closestAxis();
    // Another hull may have the address of one that is gone, so the key is made of its measures.
    Hash key;
    key.add(hull.volume).add(hull.area).add(toBullet(hull.volumeMoment)).add(hull.radius);
    key.add(toBullet(hull.boxCenter)).add(toBullet(hull.boxHalfExtents)).add(axis);
    if (std::exchange(key_, key.value()) == key.value()) return;

    RayLattice lattice(hull, axis);
    for (std::size_t i = 0; i < hull.facetCount; ++i) {
        const FacetOf<float> facet = hull.facet(i);
        lattice.addTriangle(facet.a, facet.b, facet.c);
        lattice.addTriangle(facet.a, facet.c, facet.d);
    }
    for (std::size_t i = 0; i < hull.ballCount; ++i) lattice.addBall(hull.ball(i));
    count_ = lattice.write(segments_.data());

    float total = 0;
    for (const Segment& segment : *this) total += segment.volume;
    for (std::size_t i = 0; i < count_; ++i) segments_[i].volume *= hull.volume / max(total, tiny);
}

}  // namespace bt_fluid::detail
