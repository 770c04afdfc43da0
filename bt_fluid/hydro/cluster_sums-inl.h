// Sums over a detailed hull by its tree (hull_tree.h), with a cluster in each lane. A dry cluster
// is passed over. Over a wet one the depth is linear, so its volume and moment are polynomials in
// the plane, with coefficients that were summed beforehand. Only the rest are opened.

#if defined(BT_FLUID_HYDRO_CLUSTER_SUMS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BT_FLUID_HYDRO_CLUSTER_SUMS_INL_H
#undef BT_FLUID_HYDRO_CLUSTER_SUMS_INL_H
#else
#define BT_FLUID_HYDRO_CLUSTER_SUMS_INL_H
#endif

#include <hwy/cache_control.h>

#include <algorithm>

#include "bt_fluid/hydro/drag-inl.h"
#include "bt_fluid/hydro/hull_integrals-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {

/// One register's worth of a block of clusters.
struct Clusters {
    BT_FLUID_INLINE Mat3 matrix(const Mat3Of<Column>& m) const {
        return {read(m.x), read(m.y), read(m.z)};
    }
    BT_FLUID_INLINE Sym6 matrix(const Sym6Of<Column>& m) const {
        return {read(m.linear), matrix(m.coupling), read(m.angular)};
    }

    const ClusterOf<Column>& block;
    Reader<PiecePerLane> read;
};

BT_FLUID_INLINE Vec3 magnitudes(const Vec3& v) {
    return {abs(v.x), abs(v.y), abs(v.z)};
}

/// The depth of every point of a cluster is within `reach` of `middle`.
struct DepthRange {
    Real middle, reach;
};

template <class Field>
BT_FLUID_INLINE DepthRange depthRangeOf(const Clusters& clusters, const Field& field) {
    const Vec3 center = clusters.read(clusters.block.boxCenter);
    const Mat3 edges = clusters.matrix(clusters.block.boxHalfEdges);
    if constexpr (Field::flows) {
        const Expansion depth = field.about(Depth, center);
        const Vec3 along = magnitudes(edges * depth.gradient);
        const Vec3 e = magnitudes(edges.x) + magnitudes(edges.y) + magnitudes(edges.z);
        const Real bend = dot(magnitudes(depth.twist), {e.y * e.z, e.x * e.z, e.x * e.y}) +
                          abs(depth.warp) * e.x * e.y * e.z;
        return {depth.value, along.x + along.y + along.z + bend};
    } else {
        const Vec3 along = magnitudes(edges * field.up);
        return {field.depthAt(center), along.x + along.y + along.z};
    }
}

/// A head of water that is linear over a cluster.
struct Head {
    Real mean;
    Vec3 gradient;
};

BT_FLUID_INLINE Head headOf(Reading reading, const Clusters& clusters,
                            const CellField<PiecePerLane>& field) {
    const Sym3 spread = clusters.read(clusters.block.spread);
    const Expansion head = field.about(reading, clusters.read(clusters.block.center));
    return {head.value + dot(head.twist, {spread.yz, spread.xz, spread.xy}), head.gradient};
}

/// With h a head and s the place from a cluster's centre.
struct ClusterPressureMoments {
    Vec3 total;   ///< ∫ h n
    Mat3 moment;  ///< ∫ h n sᵀ
};

BT_FLUID_INLINE ClusterPressureMoments thrustOf(const Head& head, const Clusters& clusters,
                                                Real weight) {
    const auto& [block, read] = clusters;
    const Real mean = head.mean * weight;
    const Vec3 gradient = head.gradient * weight;
    const Mat3 first = clusters.matrix(block.normalMoment);
    const auto& second = block.normalSecondMoment;
    return {read(block.facing.linear) * (read(block.area) * mean) + first * gradient,
            first * mean + Mat3{read(second.x) * gradient, read(second.y) * gradient,
                                read(second.z) * gradient}};
}

/// The moments of the faces about the origin, each weighted by its normal along `down`.
BT_FLUID_INLINE void addShadowOf(const Clusters& clusters, const Vec3& down, Shadow& shadow) {
    const auto& [block, read] = clusters;
    const Vec3 c = read(block.center);
    const Real area = dot(down, read(block.facing.linear)) * read(block.area);
    const Vec3 own = down * clusters.matrix(block.normalMoment);
    const Vec3 first = own + c * area;
    const Mat3 shift = outer(c, first) + outer(own, c);
    const auto& second = block.normalSecondMoment;
    shadow.area += area;
    shadow.first += first;
    shadow.second += read(second.x) * down.x + read(second.y) * down.y + read(second.z) * down.z +
                     Sym3{shift.x.x, shift.y.y, shift.z.z, shift.x.y, shift.x.z, shift.y.z};
}

// Two means over a cluster of an x that is known by its mean and variance. Each is exact where x
// keeps its sign well, and where it does not lies between an even and a normal distribution's.

/// Of |x|.
BT_FLUID_INLINE Real meanMagnitude(Real mean, Real variance) {
    const Real square = mean * mean;
    const Real half = 0.5F * variance;
    return sqrt(square + half * ratio(half, square + half));
}

/// Of x·|x|.
BT_FLUID_INLINE Real meanSignedSquare(Real mean, Real variance) {
    const Real square = mean * mean;
    return mean * sqrt(square + variance * (2.0F + 0.75F * ratio(variance, square + variance)));
}

struct ClusterDrag {
    Vec6 pressure, suction, friction;
};

/// In the units of drag-inl.h. The normal flow u is linear in N = (n, s × n), so the mean of a
/// pressure p(u)·N is that of p times that of N, plus that of p′ times the covariance of u and N
/// (Stein's lemma). Friction takes the root mean square of the sliding, as a face's does.
BT_FLUID_INLINE ClusterDrag dragOf(const Clusters& clusters, Real area, const Vec6& velocity) {
    const auto& [block, read] = clusters;
    const Vec3 center = read(block.center);
    const Vec3& spin = velocity.angular;
    const Vec6 motion{velocity.linear + cross(spin, center), spin};
    const Vec6 facing{read(block.facing.linear), read(block.facing.angular)};
    const Vec6 covariance = clusters.matrix(block.facingCovariance) * motion;
    const Real flow = dot(facing, motion);
    const Real variance = max(dot(covariance, motion), 0.0F);

    const Real signedSquare = meanSignedSquare(flow, variance);
    const Real meanSquare = flow * flow + variance;
    const Real size = meanMagnitude(flow, variance);
    const Real push = meanPressure * signedSquare + pressureBias * meanSquare;
    const Real slope = 2.0F * (meanPressure * size + pressureBias * flow);
    const Vec6 suction =
        (facing * (0.5F * (signedSquare - meanSquare)) + covariance * (size - flow)) *
        (-leewardSuction * area);
    const Vec6 pressure = (facing * push + covariance * slope) * -area;

    const Sym3 spread = read(block.spread);
    const Vec6 slide =
        Vec6{motion.linear, spin * trace(spread) - spread * spin} - facing * flow - covariance;
    const Vec6 friction = slide * (-area * sqrt(max(dot(slide, motion), 0.0F)));
    return {{pressure.linear, pressure.angular + cross(center, pressure.linear)},
            {suction.linear, suction.angular + cross(center, suction.linear)},
            {friction.linear, friction.angular + cross(center, friction.linear)}};
}

/// The sums of facet_sums-inl.h for the clusters whose weight is 1, which are all wet.
template <class Field>
BT_FLUID_INLINE void addWetClusters(const Clusters& clusters, Real weight, const Field& field,
                                    HullIntegrals& integrals) {
    const auto& [block, read] = clusters;
    const Vec3& up = integrals.frame.up;
    const Vec3 center = read(block.center);
    const Vec3 normal = read(block.facing.linear);
    const Real area = read(block.area) * weight;
    const Sym6 layer = clusters.matrix(block.layer) * weight;

    WettedOf<Real>& wetted = integrals.sums.wetted;
    wetted.area += area;
    wetted.layer += layer;
    addShadowOf(clusters, up * -weight, integrals.shadow);
    const Real downward = -dot(normal, up);
    const Real variance = max(dot(up, read(block.facingCovariance.linear) * up), 0.0F);
    wetted.footprint += 0.5F * area * (meanMagnitude(downward, variance) + downward);
    wetted.flatFootprint +=
        0.5F * area * (meanSignedSquare(downward, variance) + downward * downward + variance);

    Vec6 velocity = integrals.velocity;
    if constexpr (Field::flows) {
        const Head depth = headOf(Depth, clusters, field);
        const ClusterPressureMoments columns = thrustOf(depth, clusters, weight);
        const Real volume = -dot(up, columns.total);
        const Vec3 moment = -(up * columns.moment);
        wetted.volume += volume;
        wetted.volumeMoment += center * volume + moment +
                               up * (0.5F * (depth.mean * volume + dot(depth.gradient, moment)));

        const Vec3 unit = normal * ratio(1.0F, length(normal));
        const Vec6 flow = field.motionAt(Velocity, center, unit);
        velocity -= flow;
        integrals.flow.velocity += layer * flow;
        integrals.flow.acceleration += layer * field.motionAt(Acceleration, center, unit);
        addLead(center, volume, field, integrals);
        const ClusterPressureMoments extra =
            thrustOf(headOf(ExtraHead, clusters, field), clusters, weight);
        const Vec3 force = columns.total + extra.total;
        const Mat3 m = columns.moment + extra.moment;
        integrals.flow.pressure -=
            Vec6{force, cross(center, force) + Vec3{m.z.y - m.y.z, m.x.z - m.z.x, m.y.x - m.x.y}};
    }
    const ClusterDrag drag = dragOf(clusters, area, velocity);
    integrals.sums.suction += drag.suction;
    addDrag<Field>(drag.pressure, drag.friction, velocity, integrals);
}

template <class First, class... Rest>
BT_FLUID_INLINE void fetchColumns(const First& first, const Rest&... rest) {
    constexpr std::size_t size = sizeof(First);
    for (std::size_t byte = 0; byte < size; byte += sizeof(Column)) {
        hwy::Prefetch(bytesOf(first) + byte);
    }
    (fetchColumns(rest), ...);
}

BT_FLUID_INLINE std::size_t clustersIn(const ClusterLevel& level, std::size_t block) {
    return HWY_MIN(level.count - block * widestLaneCount, widestLaneCount);
}

/// Adds one block of a level, and calls `open` with each block of facets that it cannot stand for.
template <class Field, class Open>
HWY_NOINLINE void addClusters(const ClusterLevel* first, const ClusterLevel* level,
                              std::size_t block, const Field& field, HullIntegrals& integrals,
                              const Open& open) {
    const std::size_t count = clustersIn(*level, block);
    fetchColumns(level->blocks[block]);
    Column opened;
    for (std::size_t i = 0; i < count; i += laneCount) {
        const Clusters clusters{level->blocks[block], Reader<PiecePerLane>(i)};
        const auto [middle, reach] = depthRangeOf(clusters, field);
        const Real whole = select(middle > reach, clusters.read(clusters.block.standsIn), 0.0F);
        if (any(whole > 0.0F)) addWetClusters(clusters, whole, field, integrals);
        hn::Store(select(middle > -reach, 1.0F - whole, 0.0F).raw(), Tag{}, opened.lane + i);
    }
    for (std::size_t i = 0; i < count; ++i) {
        if (opened.lane[i] == 0) continue;
        if (level == first) {
            open(block * widestLaneCount + i);
        } else {
            addClusters(first, level - 1, block * widestLaneCount + i, field, integrals, open);
        }
    }
}

/// The greatest of `best` and of `sign` times the depth of each corner under one block of a level.
/// It opens the most promising cluster first, and none that cannot do better.
template <class Field>
HWY_NOINLINE float farthestCorner(const HullPieces& pieces, std::size_t level, std::size_t block,
                                  const Field& field, float sign, float best) {
    // Of a cluster's size. Without it, rounding would open every cluster of a level bottom.
    constexpr float slack = 1e-5F;
    const std::size_t count = clustersIn(pieces.tree[level], block);
    Column promise;
    for (std::size_t i = 0; i < count; i += laneCount) {
        const Clusters clusters{pieces.tree[level].blocks[block], Reader<PiecePerLane>(i)};
        const auto [middle, reach] = depthRangeOf(clusters, field);
        const Mat3 edges = clusters.matrix(clusters.block.boxHalfEdges);
        const Real margin = slack * length(edges.x + edges.y + edges.z);
        hn::Store((sign * middle + reach - margin).raw(), Tag{}, promise.lane + i);
    }
    for (;;) {
        float* const next = std::max_element(promise.lane, promise.lane + count);
        if (!(*next > best)) return best;
        *next = -unlimited;
        const std::size_t child = block * widestLaneCount + std::size_t(next - promise.lane);
        if (level > 0) {
            best = farthestCorner(pieces, level - 1, child, field, sign, best);
            continue;
        }
        const FacetOf<Column>& facets = pieces.facets[child];
        Real farthest = best;
        for (std::size_t i = 0; i < widestLaneCount; i += laneCount) {
            for (const auto* corner : {&facets.a, &facets.b, &facets.c, &facets.d}) {
                farthest = max(farthest, sign * field.depthAt(Reader<PiecePerLane>(i)(*corner)));
            }
        }
        best = maxOfLanes(farthest);
    }
}

/// The columns that clipping reads of triangles.
BT_FLUID_INLINE void fetchFacets(const FacetOf<Column>& block) {
    fetchColumns(block.a, block.b, block.c, block.plane, block.layer, block.spotA, block.spotB,
                 block.spotC, block.first, block.second.area);
}

/// `add` adds a block of facets. The blocks along a waterline are scattered in memory, so each is
/// fetched while the one before it is added.
template <class Field, class Add>
BT_FLUID_INLINE void addTree(const HullPieces& pieces, const Field& field, HullIntegrals& integrals,
                             const Add& add) {
    const FacetOf<Column>* waiting = nullptr;
    const auto open = [&](std::size_t block) HWY_ATTR {
        fetchFacets(pieces.facets[block]);
        if (waiting != nullptr) add(*waiting);
        waiting = &pieces.facets[block];
    };
    addClusters(&pieces.tree.front(), &pieces.tree.back(), 0, field, integrals, open);
    if (waiting != nullptr) add(*waiting);

    const std::size_t top = pieces.tree.size() - 1;
    integrals.soundings.deepest =
        farthestCorner(pieces, top, 0, field, 1, maxOfLanes(integrals.soundings.deepest));
    integrals.soundings.shallowest =
        -farthestCorner(pieces, top, 0, field, -1, -minOfLanes(integrals.soundings.shallowest));
}

}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
