#include "bt_fluid/forces/buoyancy/waterline.h"

#include <array>

namespace bt_fluid::detail {
namespace {

void findDepths(const CuttingSurface& surface, const btVector3* points, btScalar* depths,
                std::size_t count) {
    if (surface.moving != nullptr) surface.moving->surfaceAt(points, count, depths, nullptr);
    for (std::size_t i = 0; i < count; ++i)
        depths[i] =
            (surface.moving != nullptr ? depths[i] : surface.level) - surface.up.dot(points[i]);
}

/// Finds where an edge from a wet end to a dry one meets the surface, by the rule of false
/// position.
btVector3 crossingOf(std::array<btVector3, 2> ends, std::array<btScalar, 2> depths,
                     const CuttingSurface& surface) {
    for (int left = surface.refinements;; --left) {
        const btVector3 point = ends[0].lerp(ends[1], depths[0] / (depths[0] - depths[1]));
        if (left == 0) return point;
        btScalar depth = 0;
        findDepths(surface, &point, &depth, 1);
        ends[depth > 0 ? 0 : 1] = point;
        depths[depth > 0 ? 0 : 1] = depth;
    }
}

/// The corners are anticlockwise from outside, so the waterline runs from the edge that goes down
/// into the water to the edge that comes up.
void cutTriangle(const btVector3* corners, const btScalar* depths,
                 const std::array<std::size_t, 3>& indices, const CuttingSurface& surface,
                 WaterlinePiece piece, const WaterlineVisitor& visit) {
    piece.from = piece.to = corners[0];
    for (std::size_t i = 0; i < 3; ++i) {
        const std::size_t a = indices[i];
        const std::size_t b = indices[(i + 1) % 3];
        if ((depths[a] > 0) == (depths[b] > 0)) continue;
        const std::size_t wet = depths[a] > 0 ? a : b;
        const std::size_t dry = a + b - wet;
        (wet == b ? piece.from : piece.to) =
            crossingOf({corners[wet], corners[dry]}, {depths[wet], depths[dry]}, surface);
    }
    if (piece.from != piece.to) visit(piece);
}

void cutBall(const btVector3& center, btScalar radius, const CuttingSurface& surface,
             const WaterlineVisitor& visit) {
    btScalar depth = 0;
    findDepths(surface, &center, &depth, 1);
    if (!(btFabs(depth) < radius)) return;
    const btScalar ring = btSqrt(radius * radius - depth * depth);
    btVector3 first;
    btVector3 second;
    btPlaneSpace1(surface.up, first, second);
    constexpr int sides = 24;
    const auto cornerAt = [&](int i) {
        const btScalar angle = SIMD_2_PI * btScalar(i % sides) / sides;
        return surface.up * depth + (first * btCos(angle) + second * btSin(angle)) * ring;
    };
    for (int i = 0; i < sides; ++i) {
        const btVector3 from = cornerAt(i);
        const btVector3 to = cornerAt(i + 1);
        visit({center + from, center + to, (from + to).safeNormalize(), 1});
    }
}

}  // namespace

void forEachWaterlineSegment(const HullPieces& hull, const btTransform& pose,
                             const CuttingSurface& surface, std::size_t stride,
                             const WaterlineVisitor& visit) {
    constexpr std::size_t facetsPerCall = probeCapacity / 4;
    std::array<btVector3, probeCapacity> corners;
    std::array<btScalar, probeCapacity> depths;
    std::array<Vec3, facetsPerCall> normals;
    for (std::size_t next = 0; next < hull.facetCount;) {
        std::size_t count = 0;
        for (; count < facetsPerCall && next < hull.facetCount; ++count, next += stride) {
            const FacetOf<float> facet = hull.facet(next);
            normals[count] = facet.plane.normal;
            std::size_t corner = 4 * count;
            for (const Vec3& each : {facet.a, facet.b, facet.c, facet.d})
                corners[corner++] = pose(toBullet(each));
        }
        findDepths(surface, corners.data(), depths.data(), 4 * count);
        for (std::size_t i = 0; i < count; ++i) {
            const WaterlinePiece piece{corners[0], corners[0],
                                       pose.getBasis() * toBullet(normals[i]), btScalar(stride)};
            cutTriangle(&corners[4 * i], &depths[4 * i], {0, 1, 2}, surface, piece, visit);
            if (corners[4 * i + 2] != corners[4 * i + 3])
                cutTriangle(&corners[4 * i], &depths[4 * i], {0, 2, 3}, surface, piece, visit);
        }
    }
    for (std::size_t i = 0; i < hull.ballCount; ++i)
        cutBall(pose(toBullet(hull.ball(i).center)), hull.ball(i).radius, surface, visit);
}

}  // namespace bt_fluid::detail
