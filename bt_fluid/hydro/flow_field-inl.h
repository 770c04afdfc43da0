// Moving water is sampled at the nodes of a hull's grid, and interpolated within each cell.

#if defined(BT_FLUID_HYDRO_FLOW_FIELD_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BT_FLUID_HYDRO_FLOW_FIELD_INL_H
#undef BT_FLUID_HYDRO_FLOW_FIELD_INL_H
#else
#define BT_FLUID_HYDRO_FLOW_FIELD_INL_H
#endif

#include <type_traits>

#include "bt_fluid/core/simd/record-inl.h"
#include "bt_fluid/fields/water/waters.h"
#include "bt_fluid/geometry/hull_grid.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {

/// The quantities that are sampled at a node, in the hull's frame. A vector takes three entries.
enum FlowQuantity : std::size_t {
    Depth = 0,
    ExtraHead = 1,     ///< Pressure divided by ρg, minus the depth.
    Velocity = 2,      ///< Relative to the mean over the nodes.
    Acceleration = 5,  ///< As Probes::acceleration, and relative to its mean.
    SurfaceRise = 8,   ///< The upward speed of the surface over the node, less the mean.
    FlowQuantityCount = 9
};

/// The position and orientation of hulls in a moving water.
struct HullPlacement {
    const WaterBody& waterBody;
    const HullGrid& grid;
    const btVector3& origin;
    Vec3 offset;  ///< The hull's position relative to `origin`, in world axes.
    const Mat3& basis;
    const Vec3& up;        ///< In the hull's frame.
    Sym3Of<float> cell;    ///< As NodeMotion::cell.
    float elapsed;         ///< The time since the water's current time, s.
    Vec3Of<float> travel;  ///< How far the hulls have moved in that time, m.
    Real sinceLast;        ///< As in the conditions.
    float hullRadius;
    KernelScratch& scratch;
};

template <class Layout>
struct NodeSamples {
    static constexpr std::size_t maxNodes =
        std::is_same_v<Layout, PiecePerLane> ? HullGrid::maxNodes : HullGrid::maxNodesPerLane;

    Real values[FlowQuantityCount][maxNodes / Layout::stride];
    Vec3 meanVelocity, meanAcceleration;
    Real depthLeftOut;  ///< Subtracted from the depths of a deep hull, to keep their precision.
};

template <class Layout>
BT_FLUID_INLINE Vec3 nodeAt(const HullGrid& grid, std::size_t group) {
    const std::size_t node = group * Layout::stride;
    return Reader<Layout>(node)(grid.nodes[node / widestLaneCount].position);
}

/// Samples the water at the nodes of hulls that move at `hullVelocity`, in their frames.
///
/// A body's velocity is the mean over its last step, and so belongs to the middle of that step. The
/// water's velocity is taken back to the same moment.
template <class Layout>
BT_FLUID_INLINE void probeNodes(const HullPlacement& placement, const Vec6& hullVelocity,
                                std::size_t groups, NodeSamples<Layout>& samples) {
    constexpr std::size_t groupsPerCall = probeCapacity / laneCount;
    const auto get = [](const ProbeColumn& column, std::size_t i)
                         HWY_ATTR { return Real(hn::Load(Tag{}, &column[i * laneCount])); };
    const auto put = [](Real value, ProbeColumn& column, std::size_t i)
                         HWY_ATTR { hn::Store(value.raw(), Tag{}, &column[i * laneCount]); };

    NodeMotion motion;
    motion.cell = placement.cell;
    motion.elapsed = placement.elapsed;
    motion.travel = placement.travel;
    motion.scratch = &placement.scratch;
    const Vec6 inWorld = turned(placement.basis, hullVelocity);
    Probes probes;
    probes.nodes = &motion;
    for (std::size_t first = 0; first < groups; first += groupsPerCall) {
        const std::size_t count = HWY_MIN(groups - first, groupsPerCall);
        probes.count = static_cast<int>(count * laneCount);
        for (std::size_t i = 0; i < count; ++i) {
            const Vec3 arm = placement.basis * nodeAt<Layout>(placement.grid, first + i);
            const Vec3 offset = placement.offset + arm;
            const Vec3 velocity = inWorld.linear + cross(inWorld.angular, arm);
            put(offset.x, probes.offset.x, i);
            put(offset.y, probes.offset.y, i);
            put(offset.z, probes.offset.z, i);
            put(velocity.x, motion.velocity.x, i);
            put(velocity.y, motion.velocity.y, i);
            put(velocity.z, motion.velocity.z, i);
        }
        placement.waterBody.probe(placement.origin, probes);
        for (std::size_t i = 0; i < count; ++i) {
            const auto inHullFrame = [&](const ProbeVectors& v) HWY_ATTR {
                return Vec3{get(v.x, i), get(v.y, i), get(v.z, i)} * placement.basis;
            };
            const Vec3 acceleration = inHullFrame(probes.acceleration);
            const Vec3 velocity =
                inHullFrame(probes.velocity) - acceleration * (0.5F * placement.sinceLast);
            const Real depth = get(probes.depth, i);
            const Real values[FlowQuantityCount] = {
                depth,
                get(probes.head, i) - depth,
                velocity.x,
                velocity.y,
                velocity.z,
                acceleration.x,
                acceleration.y,
                acceleration.z,
                dot(velocity, placement.up) + get(probes.riseExcess, i)};
            for (std::size_t k = 0; k < FlowQuantityCount; ++k)
                samples.values[k][first + i] = values[k];
        }
    }
}

template <class Layout>
BT_FLUID_INLINE void sampleFlow(const HullPlacement& placement, const Vec6& hullVelocity,
                                NodeSamples<Layout>& samples) {
    const HullGrid& grid = placement.grid;
    const std::size_t groups = (grid.nodeCount + Layout::stride - 1) / Layout::stride;
    probeNodes(placement, hullVelocity, groups, samples);
    auto& values = samples.values;

    constexpr std::size_t averaged = SurfaceRise - Velocity;
    Real mean[averaged] = {};
    Real weights = 0.0F;
    Real head = 0.0F;
    Real shallowest = unlimited;
    for (std::size_t i = 0; i < groups; ++i) {
        const std::size_t node = i * Layout::stride;
        const Real share = Reader<Layout>(node)(grid.nodes[node / widestLaneCount].share);
        // The motion's mean leaves out the nodes that are a cell or more above the water.
        const Real weight =
            share * clamped(1.0F + values[Depth][i] * (1 / grid.spacing), 1e-4F, 1.0F);
        for (std::size_t k = 0; k < averaged; ++k) mean[k] += values[Velocity + k][i] * weight;
        weights += weight;
        head += (values[Depth][i] + values[ExtraHead][i]) * share;
        shallowest = min(shallowest, values[Depth][i]);
    }
    const Real perWeight = 1.0F / Layout::total(weights);
    for (std::size_t k = 0; k < averaged; ++k) {
        mean[k] = Layout::total(mean[k]) * perWeight;
        for (std::size_t i = 0; i < groups; ++i) values[Velocity + k][i] += -mean[k];
    }
    samples.meanVelocity = {mean[0], mean[1], mean[2]};
    samples.meanAcceleration = {mean[3], mean[4], mean[5]};
    const Real meanRise = dot(samples.meanVelocity, placement.up);
    for (std::size_t i = 0; i < groups; ++i) values[SurfaceRise][i] += -meanRise;
    samples.depthLeftOut = 0.0F;
    const Real cover = Layout::least(shallowest);
    const Mask under = cover > 0.0F;
    if (!any(under)) return;

    // The shape of the surface must not affect a fully submerged hull, so it is replaced by a level
    // surface just above the hull.
    const Real meanHead = Layout::total(head);
    Real least = unlimited;
    for (std::size_t i = 0; i < groups; ++i) {
        const Real height = dot(nodeAt<Layout>(grid, i), placement.up);
        const Real level = 2 * placement.hullRadius - height;
        least = min(least, level);
        values[ExtraHead][i] += select(under, values[Depth][i] - meanHead + height, Real(0.0F));
        values[Depth][i] = select(under, level, values[Depth][i]);
    }
    samples.depthLeftOut = select(under, cover - Layout::least(least), Real(0.0F));
}

/// The Taylor expansion of a trilinear field about a point.
struct Expansion {
    Real value;
    Vec3 gradient;
    Vec3 twist;  ///< The coefficients of yz, xz and xy.
};

/// The trilinear interpolation of the samples over one cell. The depth is only linear, so that the
/// volume under it is exact however thin the hull is. The rest of it is in the extra head.
template <class Layout>
class CellField {
public:
    static constexpr bool flows = true;

    BT_FLUID_INLINE CellField(const HullGrid& grid, const HullGrid::Cell& cell,
                              const NodeSamples<Layout>& samples)
        : center_(cell.center) {
        for (std::size_t corner = 0; corner < 8; ++corner) {
            for (std::size_t k = 0; k < FlowQuantityCount; ++k) {
                terms_[corner][k] = Layout::valueOf(samples.values[k], cell.nodes[corner]);
            }
        }
        // Along each axis in turn, pairs of values are replaced by their mean and slope.
        const float perSide[] = {1 / grid.cellSize.x, 1 / grid.cellSize.y, 1 / grid.cellSize.z};
        HWY_UNROLL(3)
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const std::size_t bit = std::size_t{1} << axis;
            HWY_UNROLL(8)
            for (std::size_t low = 0; low < 8; ++low) {
                if ((low & bit) == 0) meanAndSlope(terms_[low], terms_[low | bit], perSide[axis]);
            }
        }
        for (const std::size_t term : {3, 5, 6, 7}) {
            terms_[term][ExtraHead] += terms_[term][Depth];
            terms_[term][Depth] = 0.0F;
        }
    }

    BT_FLUID_INLINE Real at(std::size_t k, const Vec3& position) const {
        const Vec3 r = position - broadcast(center_);
        const auto alongX = [&](std::size_t term)
                                HWY_ATTR { return terms_[term][k] + terms_[term + 1][k] * r.x; };
        return alongX(0) + alongX(2) * r.y + (alongX(4) + alongX(6) * r.y) * r.z;
    }
    BT_FLUID_INLINE Real depthAt(const Vec3& position) const {
        return atCenter(Depth) + dot(gradient(Depth), position - broadcast(center_));
    }

    BT_FLUID_INLINE Vec3 depthGradient() const { return gradient(Depth); }

    BT_FLUID_INLINE Expansion about(std::size_t k, const Vec3& position) const {
        const Vec3 r = position - broadcast(center_);
        const auto along = [&](std::size_t term, std::size_t bit, Real distance) HWY_ATTR {
            return terms_[term][k] + terms_[term + bit][k] * distance;
        };
        const Real perYZ = along(6, 1, r.x);
        return {at(k, position),
                {along(1, 2, r.y) + along(5, 2, r.y) * r.z, along(2, 1, r.x) + perYZ * r.z,
                 along(4, 1, r.x) + perYZ * r.y},
                {perYZ, along(5, 2, r.y), along(3, 4, r.z)}};
    }

    BT_FLUID_INLINE Real atCenter(std::size_t k) const { return terms_[0][k]; }
    /// Returns the gradient at the cell's centre.
    BT_FLUID_INLINE Vec3 gradient(std::size_t k) const {
        return {terms_[1][k], terms_[2][k], terms_[4][k]};
    }
    BT_FLUID_INLINE Mat3 gradients(std::size_t k) const {
        return {gradient(k), gradient(k + 1), gradient(k + 2)};
    }
    BT_FLUID_INLINE Mat3 gradientsAt(std::size_t k, const Vec3& position) const {
        return {about(k, position).gradient, about(k + 1, position).gradient,
                about(k + 2, position).gradient};
    }
    BT_FLUID_INLINE Vec3 vectorAt(std::size_t k, const Vec3& position) const {
        return {at(k, position), at(k + 1, position), at(k + 2, position)};
    }

    /// Returns the rigid motion that matches a vector field at one point of a flat face, and
    /// matches its normal component over the whole face.
    BT_FLUID_INLINE Vec6 motionAt(std::size_t k, const Vec3& position, const Vec3& normal) const {
        const Vec3 spin = cross(normal * gradientsAt(k, position), normal);
        return {vectorAt(k, position) - cross(spin, position), spin};
    }

private:
    using Value = typename Layout::Value;

    static BT_FLUID_INLINE void meanAndSlope(Value* HWY_RESTRICT low, Value* HWY_RESTRICT high,
                                             float perSide) {
        for (std::size_t k = 0; k < FlowQuantityCount; ++k) {
            const Value mean = (low[k] + high[k]) * 0.5F;
            high[k] = (high[k] - low[k]) * perSide;
            low[k] = mean;
        }
    }

    /// The bits of the first index tell which of x, y and z multiply the term.
    alignas(64) Value terms_[8][FlowQuantityCount];
    Vec3Of<float> center_;
};

}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
