#include "bt_fluid/forces/buoyancy/water_drawing.h"

#include <array>
#include <cmath>

#include "bt_fluid/bullet/force_drawing.h"

namespace bt_fluid::detail {
namespace {

btVector3 waterlineColor() {
    return {0, 1, 1};
}

void drawCut(btIDebugDraw& drawer, const std::array<btVector3, 3>& corners, const btVector3& up,
             const HeightAt& surface) {
    std::array<btVector3, 2> ends{corners[0], corners[0]};
    std::size_t found = 0;
    for (std::size_t i = 0; i < 3 && found < 2; ++i) {
        const btVector3& from = corners[i];
        const btVector3& to = corners[(i + 1) % 3];
        const btScalar fromDepth = surface(from) - up.dot(from);
        const btScalar toDepth = surface(to) - up.dot(to);
        if ((fromDepth > 0) != (toDepth > 0)) {
            ends[found++] = from.lerp(to, fromDepth / (fromDepth - toDepth));
        }
    }
    if (ends[0] != ends[1]) drawer.drawLine(ends[0], ends[1], waterlineColor());
}

}  // namespace

void drawWaterline(btIDebugDraw& drawer, const HullPieces& hull, const btTransform& pose,
                   const btVector3& up, const HeightAt& surface) {
    for (std::size_t i = 0; i < hull.facetCount; ++i) {
        const FacetOf<float> facet = hull.facet(i);
        const btVector3 a = pose(toBullet(facet.a));
        const btVector3 c = pose(toBullet(facet.c));
        drawCut(drawer, {a, pose(toBullet(facet.b)), c}, up, surface);
        if (i < hull.quadCount) drawCut(drawer, {a, c, pose(toBullet(facet.d))}, up, surface);
    }
    btVector3 across;
    btVector3 unused;
    btPlaneSpace1(up, across, unused);
    for (std::size_t i = 0; i < hull.ballCount; ++i) {
        const BallOf<float> ball = hull.ball(i);
        const btVector3 center = pose(toBullet(ball.center));
        const btScalar radius = ball.radius;
        const btScalar depth = surface(center) - up.dot(center);
        if (std::abs(depth) >= radius) continue;
        const btScalar ring = std::sqrt(radius * radius - depth * depth);
        drawer.drawArc(center + up * depth, up, across, ring, ring, 0, SIMD_2_PI, waterlineColor(),
                       false);
    }
}

void drawWaterLoads(btIDebugDraw& drawer, const WaterLoads& loads,
                    const btVector3& centerOfBuoyancy, const Body& body, btScalar size) {
    const btVector3 green(0.2F, 1, 0.2F);
    for (const btVector3& axis : {btVector3(1, 0, 0), btVector3(0, 1, 0), btVector3(0, 0, 1)}) {
        drawer.drawLine(centerOfBuoyancy - axis * (size / 20),
                        centerOfBuoyancy + axis * (size / 20), green);
    }
    const auto arrow = [&](const btVector3& from, const btVector3& force, const btVector3& color) {
        drawForce(drawer, from, force / referenceWeightOf(body), size, color, 3);
    };
    const btVector3& center = body.pose().getOrigin();
    arrow(centerOfBuoyancy, loads.buoyancy.force, green);
    arrow(center, loads.pressureDrag.force + loads.friction.force, {1, 0.2F, 0.2F});
    arrow(center, loads.waveDamping.force, {1, 0.6F, 0});
    arrow(center, loads.underWay.force, {1, 1, 0.2F});
    arrow(center, loads.addedMass.force + loads.slamming.force, {1, 0.2F, 1});
}

}  // namespace bt_fluid::detail
