#include "bt_fluid/geometry/hull_tree.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "bt_fluid/core/eigensystem.h"
#include "bt_fluid/core/simd/algebra.h"
#include "bt_fluid/geometry/facet.h"

// A sum over a million facets needs more digits than its result does.
namespace bt_fluid::detail::in_double {

using Real = double;

inline Real sqrt(Real x) {
    return std::sqrt(x);
}
inline Real max(Real a, Real b) {
    return std::max(a, b);
}

#include "bt_fluid/core/simd/algebra_operations.inc"

namespace {

using Facet = FacetOf<float>;

/// The least length of a cluster's mean normal: that of a cone of 37° about it.
constexpr double minFlatness = 0.9;
/// The limit on the normals' kurtosis. A normal distribution has 3 on a line and 2 in a plane.
constexpr double maxKurtosis = 3.5;
/// A cluster's greatest share of the hull's area, and of the hull's mean square radius.
constexpr double maxShare = 1.0 / 24;

Vec3 wide(const Vec3Of<float>& v) {
    return {v.x, v.y, v.z};
}

ClusterOf<float> narrow(const ClusterOf<double>& cluster) {
    std::array<double, sizeof(cluster) / sizeof(double)> from{};
    std::array<float, sizeof(cluster) / sizeof(double)> to{};
    std::memcpy(from.data(), &cluster, sizeof(cluster));
    std::transform(from.begin(), from.end(), to.begin(), [](double x) { return float(x); });
    ClusterOf<float> narrowed{};
    std::memcpy(&narrowed, to.data(), sizeof(narrowed));
    return narrowed;
}

/// A facet's sort key.
struct Key {
    std::array<float, 6> place;  ///< Its centre, then its normal.
    float area;
    std::size_t index;
};

/// A direction along which facets are sorted and divided.
struct Split {
    float of(const Key& key) const {
        return key.place[placeAxis] + normalWeight * key.place[normalAxis];
    }

    std::size_t placeAxis, normalAxis;
    float normalWeight;  ///< m
};

/// Facets whose normals differ widely are split by normal, and the others by position.
Split splitOf(const Key* keys, std::size_t count) {
    std::array<double, 6> sums{};
    std::array<double, 6> squares{};
    double area = tiny;
    for (const Key* key = keys; key != keys + count; ++key) {
        area += key->area;
        for (std::size_t axis = 0; axis < 6; ++axis) {
            const double x = key->place[axis];
            sums[axis] += key->area * x;
            squares[axis] += key->area * x * x;
        }
    }
    const auto variance = [&](std::size_t k) { return squares[k] - sums[k] * sums[k] / area; };
    const bool flat = length(Vec3{sums[3], sums[4], sums[5]}) > minFlatness * area;
    const auto widest = [&](std::size_t first) {
        return std::max({first, first + 1, first + 2},
                        [&](std::size_t a, std::size_t b) { return variance(a) < variance(b); });
    };
    const double width = sqrt(max(variance(widest(0)) / area, 0));
    return {widest(0), widest(3), flat ? 0 : static_cast<float>(10 * width)};
}

/// Sorts the keys into a k-d tree whose splits fall between the clusters of every level.
void order(Key* keys, std::size_t count) {
    if (count <= widestLaneCount) return;
    std::size_t unit = widestLaneCount;
    while (unit * widestLaneCount < count) unit *= widestLaneCount;
    const std::size_t half = ((count - 1) / unit + 1) / 2 * unit;
    const Split split = splitOf(keys, count);
    std::nth_element(keys, keys + half, keys + count,
                     [split](const Key& a, const Key& b) { return split.of(a) < split.of(b); });
    order(keys, half);
    order(keys + half, count - half);
}

void order(std::vector<Facet>& facets) {
    std::vector<Key> keys;
    keys.reserve(facets.size());
    for (const Facet& f : facets) {
        const Vec3Of<float> center = centerOf(f);
        const Vec3Of<float>& n = f.plane.normal;
        keys.push_back({{center.x, center.y, center.z, n.x, n.y, n.z}, f.whole.area, keys.size()});
    }
    order(keys.data(), keys.size());
    std::vector<Facet> ordered;
    ordered.reserve(facets.size());
    for (const Key& key : keys) ordered.push_back(facets[key.index]);
    facets = std::move(ordered);
}

/// ∫ 1, ∫ r and ∫ r rᵀ over some surface.
struct AreaMoments {
    void add(const Vec3& a, const Vec3& b, const Vec3& c, double size) {
        const Vec3 sum = a + b + c;
        const double twelfth = size / 12;
        area += size;
        first += sum * (size / 3);
        second +=
            square(a, twelfth) + square(b, twelfth) + square(c, twelfth) + square(sum, twelfth);
    }
    void add(const AreaMoments& other, double weight) {
        area += other.area * weight;
        first += other.first * weight;
        second += other.second * weight;
    }
    AreaMoments about(const Vec3& center) const {
        const Vec3 moved = first - center * area;
        const Mat3 m = full(second) + outer(first, -center) + outer(-center, moved);
        return {area, moved, {m.x.x, m.y.y, m.z.z, m.x.y, m.x.z, m.y.z}};
    }

    double area = 0;
    Vec3 first{};
    Sym3 second{};
};

/// These are taken about the origin, so that a cluster's sums are the total of its children's.
struct Sums {
    void add(const Facet& f) {
        AreaMoments own;
        own.add(wide(f.a), wide(f.b), wide(f.c), f.first.area);
        if (f.second.area > 0) own.add(wide(f.a), wide(f.c), wide(f.d), f.second.area);
        const Vec3 n = wide(f.plane.normal);
        surface.add(own, 1);
        byNormal.x.add(own, n.x);
        byNormal.y.add(own, n.y);
        byNormal.z.add(own, n.z);
        const Sym6 squares{square(n, own.area), outer(n, cross(own.first, n)),
                           turned(crossMatrix(n), own.second)};
        facingSquares += squares;
        faceAddedMass += squares * f.addedThickness;
    }
    void add(const Sums& other) {
        surface.add(other.surface, 1);
        byNormal.x.add(other.byNormal.x, 1);
        byNormal.y.add(other.byNormal.y, 1);
        byNormal.z.add(other.byNormal.z, 1);
        facingSquares += other.facingSquares;
        faceAddedMass += other.faceAddedMass;
    }

    AreaMoments surface;
    Vec3Of<AreaMoments> byNormal;  ///< Weighted by each component of the normal.
    Sym6 facingSquares{};          ///< ∫ N Nᵀ, with N = (n, r × n).
    Sym6 faceAddedMass{};
};

/// Converts a matrix from N = (n, r × n) to (n, r × n − center × n).
Sym6 about(const Vec3& center, const Sym6& m) {
    const Mat3 turn = crossMatrix(-center);
    const Mat3 coupling = m.coupling + full(m.linear) * transposed(turn);
    const Mat3 a = full(m.angular) + turn * coupling + transposed(turn * m.coupling);
    return {m.linear, coupling, {a.x.x, a.y.y, a.z.z, a.x.y, a.x.z, a.y.z}};
}

ClusterOf<double> clusterOf(const Sums& sums) {
    ClusterOf<double> cluster{};
    cluster.area = sums.surface.area;
    const double perArea = 1 / max(cluster.area, tiny);
    cluster.center = sums.surface.first * perArea;
    cluster.spread = sums.surface.about(cluster.center).second * perArea;
    const AreaMoments x = sums.byNormal.x.about(cluster.center);
    const AreaMoments y = sums.byNormal.y.about(cluster.center);
    const AreaMoments z = sums.byNormal.z.about(cluster.center);
    cluster.normalMoment = {x.first, y.first, z.first};
    cluster.normalSecondMoment = {x.second, y.second, z.second};
    const Vec3 arm{z.first.y - y.first.z, x.first.z - z.first.x, y.first.x - x.first.y};
    cluster.facing = Vec6{{x.area, y.area, z.area}, arm} * perArea;
    cluster.facingCovariance =
        about(cluster.center, sums.facingSquares) * perArea + square(cluster.facing, -1);
    cluster.faceAddedMass = sums.faceAddedMass;
    return cluster;
}

/// Fits a box along the principal axes, so that a flat cluster has a thin box in any orientation.
void enclose(const Facet* facets, std::size_t count, ClusterOf<double>& cluster) {
    const Sym3& m = cluster.spread;
    const auto [x, y, z] =
        Eigensystem<3>({{{m.xx, m.xy, m.xz}, {m.xy, m.yy, m.yz}, {m.xz, m.yz, m.zz}}}).vectors;
    const Mat3 axes{{x[0], x[1], x[2]}, {y[0], y[1], y[2]}, {z[0], z[1], z[2]}};

    Vec3 low = axes * (wide(facets->a) - cluster.center);
    Vec3 high = low;
    for (const Facet* f = facets; f != facets + count; ++f) {
        for (const Vec3Of<float>& corner : {f->a, f->b, f->c, f->d}) {
            const Vec3 p = axes * (wide(corner) - cluster.center);
            low = {std::min(low.x, p.x), std::min(low.y, p.y), std::min(low.z, p.z)};
            high = {std::max(high.x, p.x), std::max(high.y, p.y), std::max(high.z, p.z)};
        }
    }
    const Vec3 half = (high - low) * 0.5;
    cluster.boxCenter = cluster.center + (low + half) * axes;
    cluster.boxHalfEdges = {axes.x * half.x, axes.y * half.y, axes.z * half.z};
}

/// Returns true if a few normals differ greatly from the rest. A mean and a variance describe that
/// badly, and in a flow along the other facets those few have all the drag.
bool hasCrease(const Facet* facets, std::size_t count, const ClusterOf<double>& cluster) {
    double fourthPowers = 0;
    for (const Facet* f = facets; f != facets + count; ++f) {
        const Vec3 deviation = wide(f->plane.normal) - cluster.facing.linear;
        fourthPowers += f->whole.area * dot(deviation, deviation) * dot(deviation, deviation);
    }
    const double variance = trace(cluster.facingCovariance.linear);
    return fourthPowers > cluster.area * (maxKurtosis * variance * variance + 1e-5);
}

bool isFlatAndSmall(const ClusterOf<double>& cluster, const ClusterOf<double>& whole) {
    return length(cluster.facing.linear) > minFlatness && cluster.area < maxShare * whole.area &&
           trace(cluster.spread) < maxShare * trace(whole.spread);
}

template <class Item>
std::vector<Sums> sumsOfBlocks(const std::vector<Item>& items) {
    std::vector<Sums> sums((items.size() + widestLaneCount - 1) / widestLaneCount);
    for (std::size_t i = 0; i < items.size(); ++i) sums[i / widestLaneCount].add(items[i]);
    return sums;
}

HullTree treeOverOrdered(const std::vector<Facet>& facets) {
    std::vector<Sums> level = sumsOfBlocks(facets);
    Sums total;
    for (const Sums& sums : level) total.add(sums);
    const ClusterOf<double> whole = clusterOf(total);

    HullTree tree;
    for (std::size_t span = widestLaneCount; level.size() > 1; span *= widestLaneCount) {
        std::vector<ClusterOf<float>> clusters;
        clusters.reserve(level.size());
        for (std::size_t i = 0; i < level.size(); ++i) {
            ClusterOf<double> cluster = clusterOf(level[i]);
            const Facet* const first = &facets[i * span];
            const std::size_t count = std::min(span, facets.size() - i * span);
            enclose(first, count, cluster);
            cluster.replacesFacets =
                isFlatAndSmall(cluster, whole) && !hasCrease(first, count, cluster) ? 1 : 0;
            clusters.push_back(narrow(cluster));
        }
        tree.push_back({inColumns(clusters, {}), clusters.size()});
        level = sumsOfBlocks(level);
    }
    return tree;
}

}  // namespace
}  // namespace bt_fluid::detail::in_double

namespace bt_fluid::detail {

HullTree treeOver(std::vector<FacetOf<float>>& facets) {
    in_double::order(facets);
    return in_double::treeOverOrdered(facets);
}

}  // namespace bt_fluid::detail
