#include "bt_fluid/geometry/support.h"

#include <algorithm>

#include "bt_fluid/geometry/convex.h"
#include "bt_fluid/geometry/polygon.h"

namespace bt_fluid::detail {
namespace {

/// Facets are added until the volume below every test plane is right to this share of the whole.
constexpr double cutTolerance = 0.0013;
constexpr std::size_t minFacets = 48;
constexpr std::size_t maxFacets = 600;

/// Returns the lower triangular L with L Lᵀ = m (Cholesky).
Matrix cholesky(const Matrix& m) {
    const Point x = m.x / std::sqrt(m.x.x);
    const Point rest = m.y - x * x.y;
    const Point y = Point{0, rest.y, rest.z} / std::sqrt(rest.y);
    return {x, y, {0, 0, std::sqrt(m.z.z - x.z * x.z - y.z * y.z)}};
}

/// Stretches and shifts a surface to the wanted volume, centroid and ratios of second moments.
Surface fitted(const Surface& surface, const Moments& wanted) {
    const Moments own = volumeMoments(surface);
    Matrix stretch = cholesky(wanted.spread()) * cholesky(own.spread()).inverse();
    stretch = stretch * std::cbrt(wanted.amount / own.amount / stretch.determinant());
    return placed(surface, {stretch, wanted.centroid() - stretch * own.centroid()});
}

/// Returns the closed surface through the support points for directions on a cube, with `cells`
/// cells along an edge. `warp` spreads the directions to suit a long or flat shape.
Surface sampled(const Support& support, const Matrix& warp, int cells) {
    std::vector<double> ticks;
    for (int i = 0; i <= cells; ++i)
        ticks.push_back(std::tan(SIMD_PI * (2 * i - cells) / (4 * cells)));
    // Neighbouring sides of the cube must use exactly the same directions along their edge.
    ticks.front() = -1;
    ticks.back() = 1;
    for (int i = 0; i < cells / 2; ++i) ticks[i] = -ticks[cells - i];

    Surface surface;
    Matrix axes = Matrix::scaling(1);
    for (int side = 0; side < 6; ++side, axes = {axes.y, axes.z, axes.x}) {
        const double sign = side < 3 ? 1 : -1;
        std::vector<Point> grid;
        for (const double v : ticks) {
            for (const double u : ticks) {
                grid.push_back(support(normalized(warp * (axes * Point{u * sign, v, sign}))));
            }
        }
        for (int row = 0; row < cells; ++row) {
            for (int column = 0; column < cells; ++column) {
                const Point* low = &grid[row * (cells + 1) + column];
                const Point* high = low + cells + 1;
                surface.push_back({low[0], low[1], high[1]});
                surface.push_back({low[0], high[1], high[0]});
            }
        }
    }
    return surface;
}

/// An egg is best sampled with stretched directions, and a slab with rounded edges with even ones.
/// The better choice is the one that encloses more volume.
Matrix bestWarp(const Support& support, const Surface& rough) {
    const Matrix even = Matrix::scaling(1);
    const Matrix stretched = cholesky(volumeMoments(rough).spread()).inverse().transposed();
    const auto volumeWith = [&](const Matrix& warp) {
        return volumeMoments(sampled(support, warp, 12)).amount;
    };
    return volumeWith(stretched) > volumeWith(even) ? stretched : even;
}

double volumeBelow(const Surface& surface, const Plane& plane) {
    double volume = 0;
    for (const Triangle& t : surface) {
        std::array<double, 3> h{plane.heightOf(t[0]), plane.heightOf(t[1]), plane.heightOf(t[2])};
        std::sort(h.begin(), h.end());
        if (h[0] >= 0) continue;
        // The mean over the triangle of the height, where that is negative.
        double mean = h[0] + h[1] + h[2];
        if (h[1] >= 0) {
            mean = h[0] * h[0] * h[0] / ((h[0] - h[1]) * (h[0] - h[2]));
        } else if (h[2] > 0) {
            mean -= h[2] * h[2] * h[2] / ((h[2] - h[0]) * (h[2] - h[1]));
        }
        volume += dot(areaVector(t), plane.normal) * mean / 3;
    }
    return volume;
}

/// Planes through a shape, each with the true volume below it.
class TestPlanes {
public:
    TestPlanes(const Support& support, const Matrix& warp, const Moments& exact)
        : tolerance_(cutTolerance * exact.amount) {
        const Surface reference = fitted(sampled(support, warp, 12), exact);
        for (const Point& direction : latticeDirections()) {
            const Point normal = normalized(warp * direction);
            const Point top = support(normal);
            for (const double depth : {0.02, 0.1, 0.25, 0.45, 0.7}) {
                const Plane plane{-normal, top + (exact.centroid() - top) * depth};
                points_.emplace_back(plane, volumeBelow(reference, plane));
            }
        }
    }

    bool passedBy(const Surface& surface) const {
        return std::all_of(points_.begin(), points_.end(), [&](const auto& cut) {
            return std::abs(volumeBelow(surface, cut.first) - cut.second) <= tolerance_;
        });
    }

    /// Returns the directions to the 26 neighbours of a cell in a cubic lattice.
    static std::vector<Point> latticeDirections() {
        std::vector<Point> directions;
        for (const double x : {-1, 0, 1}) {
            for (const double y : {-1, 0, 1}) {
                for (const double z : {-1, 0, 1}) {
                    if (x != 0 || y != 0 || z != 0) directions.push_back(normalized({x, y, z}));
                }
            }
        }
        return directions;
    }

private:
    double tolerance_;
    std::vector<std::pair<Plane, double>> points_;
};

/// A hull of support points that grows toward the shape.
class GrowingHull {
public:
    explicit GrowingHull(const Support& support) : support_(support) {
        for (const Point& direction : TestPlanes::latticeDirections()) {
            points_.push_back(support(direction));
        }
        if (std::all_of(points_.begin(), points_.end(), [](const Point& p) { return isFinite(p); }))
            surface_ = convexHull(points_);
    }

    const Surface& surface() const { return surface_; }

    /// Adds a point over each of the faces that miss the most volume. Returns false if none misses
    /// any.
    bool grow() {
        std::vector<std::pair<double, Point>> gains;
        double most = 0;
        for (const Triangle& triangle : surface_) {
            const Point area = areaVector(triangle);
            if (length(area) == 0) continue;
            const Point point = support_(normalized(area));
            if (!isFinite(point)) return false;
            gains.emplace_back(dot(point - triangle[0], area) / 3, point);
            most = std::max(most, gains.back().first);
        }
        if (most < 1e-7 * volumeMoments(surface_).amount) return false;
        for (const auto& [gain, point] : gains) {
            if (gain > 0.6 * most) points_.push_back(point);
        }
        const std::size_t before = surface_.size();
        surface_ = convexHull(points_);
        return surface_.size() > before || ++stalls_ < 8;
    }

private:
    const Support& support_;
    std::vector<Point> points_;
    Surface surface_;
    int stalls_ = 0;  ///< The number of rounds whose points were lost to the hull's rounding.
};

}  // namespace

Piece pieceOf(const Support& support, int refinement) {
    GrowingHull hull(support);
    if (hull.surface().empty()) return {};
    while (hull.surface().size() < minFacets) {
        if (!hull.grow()) return {hull.surface(), {}, {}};  // It is a polyhedron.
    }

    // The error of a sampled surface goes with the square of its spacing, so two spacings give the
    // limit by Richardson extrapolation.
    const Matrix warp = bestWarp(support, hull.surface());
    const Moments exact = volumeMoments(sampled(support, warp, 96)) * (4.0 / 3) -
                          volumeMoments(sampled(support, warp, 48)) * (1.0 / 3);

    const TestPlanes testPlanes(support, warp, exact);
    bool growing = true;
    while (growing && hull.surface().size() < maxFacets &&
           !testPlanes.passedBy(fitted(hull.surface(), exact))) {
        growing = hull.grow();
    }
    const std::size_t wanted = hull.surface().size() * std::size_t(std::min(refinement, 4));
    while (growing && hull.surface().size() < wanted) growing = hull.grow();
    return {fitted(hull.surface(), exact), exact, {}};
}

}  // namespace bt_fluid::detail
