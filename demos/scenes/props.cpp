#include "demos/scenes/props.h"

#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <BulletCollision/CollisionShapes/btBvhTriangleMeshShape.h>
#include <BulletCollision/CollisionShapes/btTriangleMesh.h>

namespace bt_fluid::demos {

namespace {

constexpr btScalar beamWidth = 0.11F;

Paint grey(btScalar level) {
    return {floatsOf({level, level, level})};
}

/// Turns +z to each face of a cube.
std::array<btTransform, 6> cubeFaces() {
    const btVector3 x(1, 0, 0);
    const btVector3 y(0, 1, 0);
    return {at(0, 0, 0),         at(0, 0, 0, y, 90), at(0, 0, 0, y, 180),
            at(0, 0, 0, y, 270), at(0, 0, 0, x, 90), at(0, 0, 0, x, 270)};
}

/// The twelve edges of a unit cube. The uprights run through, and the rails butt against them.
Parts cubeFrame() {
    constexpr btScalar inset = (1 - beamWidth) / 2;
    const btVector3 upright(1, beamWidth, beamWidth);
    const btVector3 rail(1 - 2 * beamWidth - 0.008F, beamWidth, beamWidth);
    Parts parts;
    for (const btScalar a : {-inset, inset}) {
        for (const btScalar b : {-inset, inset}) {
            parts.push_back(box(upright, grey(0.97F), at(a, 0, b, {0, 0, 1}, 90)));
            parts.push_back(box(rail, grey(1), at(0, a, b)));
            parts.push_back(box(rail, grey(0.94F), at(a, b, 0, {0, 1, 0}, 90)));
        }
    }
    return parts;
}

SharedMesh woodenCrateMesh() {
    constexpr int planks = 4;
    constexpr btScalar opening = 1 - 2 * beamWidth;
    constexpr btScalar pitch = opening / planks;
    Parts parts = cubeFrame();
    parts.push_back(box({0.9F, 0.9F, 0.9F}, grey(0.3F)));
    int seed = 0;
    for (const btTransform& face : cubeFaces()) {
        for (int i = 0; i < planks; ++i) {
            const btScalar y = (btScalar(i) + 0.5F) * pitch - opening / 2;
            parts.push_back(box({0.8F, pitch - 0.014F, 0.02F},
                                grey(0.84F + 0.06F * scatter(++seed)), face * at(0, y, 0.45F)));
        }
        parts.push_back(
            box({1.12F, 0.1F, 0.035F}, grey(0.95F), face * at(0, 0, 0.475F, {0, 0, 1}, 45)));
    }
    return merged(parts);
}

SharedMesh steelCrateMesh() {
    const SharedMesh rivet = meshOf(revolve({{0.022F, 0}, {0.014F, 0.012F}, {0, 0.015F}}, 6));
    Parts parts = cubeFrame();
    parts.push_back(box({0.95F, 0.95F, 0.95F}, grey(0.88F)));
    for (const btTransform& face : cubeFaces()) {
        for (const btScalar turn : {0.0F, 90.0F, 180.0F, 270.0F}) {
            for (const btScalar x : {-0.445F, -0.15F, 0.15F}) {
                parts.push_back(
                    {rivet, grey(0.8F),
                     face * at(0, 0, 0, {0, 0, 1}, turn) * at(x, 0.445F, 0.5F, {1, 0, 0}, 90)});
            }
        }
    }
    return merged(parts);
}

Part cubeOf(const SharedMesh& unit, btScalar size, const Paint& paint) {
    return {unit, paint, at(0, 0, 0), {size, size, size}};
}

}  // namespace

Part woodenCrate(btScalar size, const Color& color) {
    static const SharedMesh unit = woodenCrateMesh();
    return cubeOf(unit, size, {color, Finish::Wood});
}

Part steelCrate(btScalar size, const Paint& paint) {
    static const SharedMesh unit = steelCrateMesh();
    return cubeOf(unit, size, paint);
}

Part block(btScalar size, const Paint& paint) {
    static const SharedMesh unit = meshOf(roundedBox({1, 1, 1}, 0.05F));
    return cubeOf(unit, size, paint);
}

Object& addGround(Scene& scene, btScalar height, const Paint& paint, btScalar reach) {
    constexpr btScalar horizon = 4e4F;
    const btScalar halfThickness = reach / 20;
    // Rings that grow outward keep the nearest triangles small enough to shade without jitter.
    std::vector<ProfilePoint> rings{{0, halfThickness}};
    for (btScalar radius = 16; radius < horizon;) {
        radius *= 4;
        rings.push_back({radius, halfThickness});
    }
    auto& shape = scene.keep<btBoxShape>(btVector3(reach, halfThickness, reach));
    return scene.addBody("Ground", shape, 0, at(0, height - halfThickness, 0),
                         Parts{{meshOf(revolve(rings, 8)), paint}});
}

Object& addSeaBed(Scene& scene, btScalar depth) {
    return addGround(scene, -depth, {rgb(0xd8c9a0), Finish::Sand}, 40 * depth);
}

btConvexHullShape& convexShape(Scene& scene, const std::vector<btVector3>& points) {
    // Bullet searches every point for each contact, and triangles repeat their corners.
    std::set<Float3> seen;
    auto& shape = scene.keep<btConvexHullShape>();
    for (const btVector3& point : points) {
        if (seen.insert(floatsOf(point)).second) shape.addPoint(point, false);
    }
    shape.recalcLocalAabb();
    return shape;
}

btCollisionShape& meshShape(Scene& scene, const Triangles& triangles) {
    auto& mesh = scene.keep<btTriangleMesh>();
    for (const Triangle& corners : triangles) mesh.addTriangle(corners[0], corners[1], corners[2]);
    return scene.keep<btBvhTriangleMeshShape>(&mesh, /*useQuantizedAabbCompression=*/false);
}

void addDensitySlider(Scene& scene, Water& water) {
    const auto setDensity = [&water](btScalar density) {
        WaterSettings settings = water.settings();
        settings.density = density;
        water.setSettings(settings);
    };
    const btScalar initial = water.settings().density;
    setDensity(
        scene.settings().slider({"Water density", initial, 100, 14000, "kg/m³", true}, setDensity));
}

std::set<const btCollisionObject*> bodiesInContact(const Scene& scene) {
    std::set<const btCollisionObject*> bodies;
    btDispatcher& dispatcher = *scene.world().getDispatcher();
    for (int i = 0; i < dispatcher.getNumManifolds(); ++i) {
        const btPersistentManifold& pair = *dispatcher.getManifoldByIndexInternal(i);
        if (pair.getBody0()->isStaticObject() || pair.getBody1()->isStaticObject()) continue;
        for (int j = 0; j < pair.getNumContacts(); ++j) {
            if (pair.getContactPoint(j).getAppliedImpulse() <= 0) continue;
            bodies.insert({pair.getBody0(), pair.getBody1()});
        }
    }
    return bodies;
}

btScalar scatter(int seed) {
    auto bits = static_cast<std::uint32_t>(seed) * 2654435761U;
    bits = (bits ^ (bits >> 15U)) * 2246822519U;
    return btScalar((bits ^ (bits >> 13U)) % 2001U) / 1000 - 1;
}

}  // namespace bt_fluid::demos
