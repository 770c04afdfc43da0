// Integrates a detailed hull through its tree (hull_tree.h), with a cluster in each lane. A dry
// cluster is skipped. Over a submerged cluster the depth is linear, so its volume and moment follow
// from precomputed sums. Only the remaining clusters are opened to visit their children.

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

/// As many clusters of a block as fit in one register.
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

BT_FLUID_INLINE Vec3 absolute(const Vec3& v) {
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
    const Vec3 along = absolute(edges * field.depthGradient());
    return {field.depthAt(center), along.x + along.y + along.z};
}

/// A pressure head that is linear over a cluster.
struct Head {
    Real mean;
    Vec3 gradient;
};

BT_FLUID_INLINE Head headOf(FlowQuantity quantity, const Clusters& clusters,
                            const CellField<PiecePerLane>& field) {
    const Sym3 spread = clusters.read(clusters.block.spread);
    const Expansion head = field.about(quantity, clusters.read(clusters.block.center));
    return {head.value + dot(head.twist, {spread.yz, spread.xz, spread.xy}), head.gradient};
}

/// Here h is a pressure head and s is the position relative to the cluster's centre.
struct ClusterPressureMoments {
    Vec3 total;   ///< ∫ h n
    Mat3 moment;  ///< ∫ h n sᵀ
};

BT_FLUID_INLINE ClusterPressureMoments pressureMomentsOf(const Head& head, const Clusters& clusters,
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

/// Adds the moments of the faces about the origin, each weighted by its normal along `down`.
BT_FLUID_INLINE void addProjectionOf(const Clusters& clusters, const Vec3& down,
                                     Projection& projection) {
    const auto& [block, read] = clusters;
    const Vec3 c = read(block.center);
    const Real area = dot(down, read(block.facing.linear)) * read(block.area);
    const Vec3 own = down * clusters.matrix(block.normalMoment);
    const Vec3 first = own + c * area;
    const Mat3 shift = outer(c, first) + outer(own, c);
    const auto& second = block.normalSecondMoment;
    projection.area += area;
    projection.first += first;
    projection.second += read(second.x) * down.x + read(second.y) * down.y +
                         read(second.z) * down.z +
                         Sym3{shift.x.x, shift.y.y, shift.z.z, shift.x.y, shift.x.z, shift.y.z};
}

// The next two functions estimate a mean over a cluster from the mean and variance of x. They are
// exact if x stays far from zero. Otherwise they lie between the values for a uniform and a normal
// distribution.

/// Returns the mean of |x|.
BT_FLUID_INLINE Real meanMagnitude(Real mean, Real variance) {
    const Real square = mean * mean;
    const Real half = 0.5F * variance;
    return sqrt(square + half * ratio(half, square + half));
}

/// Returns the mean of x·|x|.
BT_FLUID_INLINE Real meanSignedSquare(Real mean, Real variance) {
    const Real square = mean * mean;
    return mean * sqrt(square + variance * (2.0F + 0.75F * ratio(variance, square + variance)));
}

struct ClusterDrag {
    Vec6 pressure, suction, friction;
};

/// Returns the drag in the units of drag-inl.h. The normal flow u is linear in N = (n, s × n), so
/// by Stein's lemma mean(p(u)·N) = mean(p)·mean(N) + mean(p′)·cov(u, N) for a pressure p. Friction
/// uses the root mean square of the sliding speed, as on a face. `closingFlow` is the part of the
/// velocity that does not press on the faces.
BT_FLUID_INLINE ClusterDrag dragOf(const Clusters& clusters, Real area, const Vec6& velocity,
                                   const Vec3& closingFlow) {
    const auto& [block, read] = clusters;
    const Vec3 center = read(block.center);
    const Vec3& spin = velocity.angular;
    const Vec6 motion{velocity.linear + cross(spin, center), spin};
    const Vec6 facing{read(block.facing.linear), read(block.facing.angular)};
    const Sym6 facingCovariance = clusters.matrix(block.facingCovariance);
    const Vec6 crossFlow{motion.linear - closingFlow, spin};
    const Vec6 covariance = facingCovariance * crossFlow;
    const Real flow = dot(facing, crossFlow);
    const Real variance = max(dot(covariance, crossFlow), 0.0F);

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
        Vec6{motion.linear, spin * trace(spread) - spread * spin} - facing * dot(facing, motion) -
        covariance -
        Vec6{facingCovariance.linear * closingFlow, closingFlow * facingCovariance.coupling};
    const Vec6 friction = slide * (-area * sqrt(max(dot(slide, motion), 0.0F)));
    return {{pressure.linear, pressure.angular + cross(center, pressure.linear)},
            {suction.linear, suction.angular + cross(center, suction.linear)},
            {friction.linear, friction.angular + cross(center, friction.linear)}};
}

/// Adds the axial sums, from the mean and the variance of the normals along the axis.
BT_FLUID_INLINE void addAxialOfCluster(Real mean, Real variance, Real area,
                                       AxialSumsOf<Real>& sums) {
    const Real square = mean * mean;
    const Real first = meanMagnitude(mean, variance) * area;
    const Real spread = variance * (3.0F - ratio(variance, square + variance));
    const Real signedCube = mean * (square + 3.0F * variance) * area;
    const Real raised = clamped(square + 3.0F * spread * (1.0F - square), 1e-3F, 1.0F);
    const Real sixth = raised * raised * raised;
    sums.first += first;
    sums.cube += first * (square + spread);
    sums.ninth += abs(signedCube) * sixth;
    sums.signedCube += signedCube;
    sums.signedNinth += signedCube * sixth;
}

/// Adds the sums of facet_sums-inl.h for the clusters whose weight is 1, which must be submerged.
template <class Field>
BT_FLUID_INLINE void addWetClusters(const Clusters& clusters, Real weight, const Field& field,
                                    HullIntegrals& integrals) {
    const auto& [block, read] = clusters;
    const Vec3& up = integrals.frame.up;
    const Vec3 center = read(block.center);
    const Vec3 normal = read(block.facing.linear);
    const Real area = read(block.area) * weight;
    const Sym6 faceAddedMass = clusters.matrix(block.faceAddedMass) * weight;

    WettedOf<Real>& wetted = integrals.sums.wetted;
    wetted.area += area;
    wetted.faceAddedMass += faceAddedMass;
    addProjectionOf(clusters, up * -weight, integrals.projection);
    const Real downward = -dot(normal, up);
    const Real variance = max(dot(up, read(block.facingCovariance.linear) * up), 0.0F);
    wetted.footprint += 0.5F * area * (meanMagnitude(downward, variance) + downward);
    wetted.flatFootprint +=
        0.5F * area * (meanSignedSquare(downward, variance) + downward * downward + variance);

    if (integrals.hasAxis) {
        const Vec3 ahead = integrals.axis * integrals.sense;
        const Vec6 covariance{read(block.facingCovariance.linear) * ahead,
                              ahead * clusters.matrix(block.facingCovariance.coupling)};
        const Real mean = dot(normal, ahead);
        const Real spread = max(dot(covariance.linear, ahead), 0.0F);
        addAxialOfCluster(mean * integrals.sense, spread, area, integrals.sums.axial);
        const Real push = 0.5F * (meanSignedSquare(mean, spread) + mean * mean + spread);
        const Vec6 bow = (Vec6{normal, read(block.facing.angular)} * push +
                          covariance * (meanMagnitude(mean, spread) + mean)) *
                         area;
        integrals.sums.bow += Vec6{bow.linear, bow.angular + cross(center, bow.linear)};
    }

    Vec6 velocity = integrals.velocity;
    if constexpr (Field::flows) {
        const Head depth = headOf(Depth, clusters, field);
        const ClusterPressureMoments columns = pressureMomentsOf(depth, clusters, weight);
        const Real volume = -dot(up, columns.total);
        const Vec3 moment = -(up * columns.moment);
        wetted.volume += volume;
        wetted.volumeMoment += center * volume + moment +
                               up * (0.5F * (depth.mean * volume + dot(depth.gradient, moment)));

        const Vec3 unit = normal * ratio(1.0F, length(normal));
        const Vec6 flow = field.motionAt(Velocity, center, unit);
        velocity -= flow;
        integrals.flow.velocity += faceAddedMass * flow;
        integrals.flow.acceleration += faceAddedMass * field.motionAt(Acceleration, center, unit);
        const ClusterPressureMoments extra =
            pressureMomentsOf(headOf(ExtraHead, clusters, field), clusters, weight);
        const Vec3 force = columns.total + extra.total;
        const Mat3 m = columns.moment + extra.moment;
        integrals.flow.pressure -=
            Vec6{force, cross(center, force) + Vec3{m.z.y - m.y.z, m.x.z - m.z.x, m.y.x - m.x.y}};
    }
    const ClusterDrag drag =
        dragOf(clusters, area, velocity, integrals.velocity.linear - integrals.crossFlow);
    integrals.sums.suction += drag.suction;
    addDrag<Field>(drag.pressure, drag.friction, velocity, integrals);
}

template <class First, class... Rest>
BT_FLUID_INLINE void prefetchColumns(const First& first, const Rest&... rest) {
    constexpr std::size_t size = sizeof(First);
    for (std::size_t byte = 0; byte < size; byte += sizeof(Column)) {
        hwy::Prefetch(bytesOf(first) + byte);
    }
    (prefetchColumns(rest), ...);
}

BT_FLUID_INLINE std::size_t clustersIn(const ClusterLevel& level, std::size_t block) {
    return HWY_MIN(level.count - block * widestLaneCount, widestLaneCount);
}

/// Adds one block of a level, and calls `open` for each block of facets that no cluster can
/// replace.
template <class Field, class Open>
HWY_NOINLINE void addClusters(const ClusterLevel* first, const ClusterLevel* level,
                              std::size_t block, const Field& field, HullIntegrals& integrals,
                              const Open& open) {
    const std::size_t count = clustersIn(*level, block);
    prefetchColumns(level->blocks[block]);
    Column opened;
    for (std::size_t i = 0; i < count; i += laneCount) {
        const Clusters clusters{level->blocks[block], Reader<PiecePerLane>(i)};
        const auto [middle, reach] = depthRangeOf(clusters, field);
        const Real whole =
            select(middle > reach, clusters.read(clusters.block.replacesFacets), 0.0F);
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

/// Returns the maximum of `best` and of `sign` times the depth of each corner in one block of a
/// level. The search is by branch and bound, and opens the cluster with the greatest bound first.
template <class Field>
HWY_NOINLINE float farthestCorner(const HullPieces& pieces, std::size_t level, std::size_t block,
                                  const Field& field, float sign, float best) {
    // This is a share of a cluster's size. Without it, rounding would open every cluster of a level
    // bottom.
    constexpr float slack = 1e-5F;
    const std::size_t count = clustersIn(pieces.tree[level], block);
    Column bounds;
    for (std::size_t i = 0; i < count; i += laneCount) {
        const Clusters clusters{pieces.tree[level].blocks[block], Reader<PiecePerLane>(i)};
        const auto [middle, reach] = depthRangeOf(clusters, field);
        const Mat3 edges = clusters.matrix(clusters.block.boxHalfEdges);
        const Real margin = slack * length(edges.x + edges.y + edges.z);
        hn::Store((sign * middle + reach - margin).raw(), Tag{}, bounds.lane + i);
    }
    for (;;) {
        float* const next = std::max_element(bounds.lane, bounds.lane + count);
        if (!(*next > best)) return best;
        *next = -unlimited;
        const std::size_t child = block * widestLaneCount + std::size_t(next - bounds.lane);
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

/// Prefetches the columns that are read when triangles are clipped.
BT_FLUID_INLINE void prefetchFacets(const FacetOf<Column>& block) {
    prefetchColumns(block.a, block.b, block.c, block.plane, block.addedThickness, block.pointA,
                    block.pointB, block.pointC, block.first, block.second.area);
}

/// `add` adds a block of facets. The blocks along a waterline are scattered in memory, so each is
/// prefetched while the one before it is added.
template <class Field, class Add>
BT_FLUID_INLINE void addTree(const HullPieces& pieces, const Field& field, HullIntegrals& integrals,
                             const Add& add) {
    const FacetOf<Column>* waiting = nullptr;
    const auto open = [&](std::size_t block) HWY_ATTR {
        prefetchFacets(pieces.facets[block]);
        if (waiting != nullptr) add(*waiting);
        waiting = &pieces.facets[block];
    };
    addClusters(&pieces.tree.front(), &pieces.tree.back(), 0, field, integrals, open);
    if (waiting != nullptr) add(*waiting);

    const std::size_t top = pieces.tree.size() - 1;
    integrals.extremes.deepest =
        farthestCorner(pieces, top, 0, field, 1, maxOfLanes(integrals.extremes.deepest));
    integrals.extremes.shallowest =
        -farthestCorner(pieces, top, 0, field, -1, -minOfLanes(integrals.extremes.shallowest));
}

}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
