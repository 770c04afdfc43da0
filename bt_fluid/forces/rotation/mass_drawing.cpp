#include "bt_fluid/forces/rotation/mass_drawing.h"

#include <algorithm>
#include <utility>

namespace bt_fluid::detail {
namespace {

/// Returns the half-axes of the solid ellipsoid with this mass and inertia, m.
btVector3 equivalentEllipsoid(btScalar mass, const btVector3& inertia) {
    const btScalar half = (inertia.x() + inertia.y() + inertia.z()) / 2;
    btVector3 radii(0, 0, 0);
    for (int i = 0; i < 3 && mass > 0; ++i) {
        radii[i] = btSqrt(btMax(5 * (half - inertia[i]) / mass, btScalar(0)));
    }
    return radii;
}

}  // namespace

std::array<int, 3> byMoment(const btVector3& inertia) {
    std::array<int, 3> order{0, 1, 2};
    std::sort(order.begin(), order.end(),
              [&](int a, int b) { return std::pair(inertia[a], a) < std::pair(inertia[b], b); });
    return order;
}

void drawMass(btIDebugDraw& drawer, const btTransform& pose, btScalar mass,
              const btVector3& inertia) {
    const btVector3 radii = equivalentEllipsoid(mass, inertia);
    const btScalar size = radii[radii.maxAxis()];
    if (!(size > 0)) return;
    const btVector3& center = pose.getOrigin();
    const btVector3 white(1, 1, 1);
    const std::array<btVector3, 3> colors{
        {{1, 0.25F, 0.2F}, {0.2F, 0.85F, 0.25F}, {0.25F, 0.5F, 1}}};
    const std::array<int, 3> order = byMoment(inertia);
    for (std::size_t rank = 0; rank < order.size(); ++rank) {
        const int i = order[rank];
        const int next = (i + 1) % 3;
        const btVector3 axis = pose.getBasis().getColumn(i);
        const btVector3 across = pose.getBasis().getColumn(next);
        drawer.drawLine(center, center + axis * (radii[i] + size / 2), colors[rank]);
        drawer.drawArc(center, axis, across, size / 20, size / 20, 0, SIMD_2_PI, white, false, 30);
        for (const btScalar height : {-0.6F, 0.0F, 0.6F}) {
            if (height != 0 && rank != 0) continue;
            const btScalar ring = btSqrt(1 - height * height);
            drawer.drawArc(center + axis * (height * radii[i]), axis, across, ring * radii[next],
                           ring * radii[(i + 2) % 3], 0, SIMD_2_PI, white, false, 7.5F);
        }
    }
}

}  // namespace bt_fluid::detail
