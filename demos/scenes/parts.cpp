#include "demos/scenes/parts.h"

#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <BulletCollision/CollisionShapes/btCapsuleShape.h>
#include <BulletCollision/CollisionShapes/btCompoundShape.h>
#include <BulletCollision/CollisionShapes/btConcaveShape.h>
#include <BulletCollision/CollisionShapes/btConeShape.h>
#include <BulletCollision/CollisionShapes/btCylinderShape.h>
#include <BulletCollision/CollisionShapes/btSphereShape.h>

namespace bt_fluid::demos {

namespace {

/// The profile of two half spheres whose centres are a height apart.
std::vector<ProfilePoint> capsuleProfile(btScalar radius, btScalar height) {
    constexpr int steps = 8;
    std::vector<ProfilePoint> profile;
    for (const int side : {-1, 1}) {
        for (int i = 0; i <= steps; ++i) {
            const int fromPole = side < 0 ? i : steps - i;
            const btScalar angle = SIMD_HALF_PI * btScalar(fromPole) / steps;
            profile.push_back(
                {radius * btSin(angle), btScalar(side) * (height / 2 + radius * btCos(angle))});
        }
    }
    return profile;
}

btTransform turningYTo(const btVector3& direction) {
    return btTransform(shortestArcQuat({0, 1, 0}, direction));
}

btTransform turningYTo(int axis) {
    return turningYTo(btMatrix3x3::getIdentity()[axis]);
}

/// The hull of a convex shape's furthest points in directions spread evenly over a sphere.
Triangles sampledHullOf(const btConvexShape& shape) {
    constexpr int samples = 1500;
    constexpr btScalar goldenAngle = 2.39996323F;
    std::vector<btVector3> points;
    for (int i = 0; i < samples; ++i) {
        const btScalar y = 1 - btScalar(2 * i + 1) / samples;
        const btVector3 direction =
            btVector3(btSqrt(1 - y * y), y, 0).rotate({0, 1, 0}, goldenAngle * btScalar(i));
        points.push_back(shape.localGetSupportingVertexWithoutMargin(direction));
    }
    return convexHullOf(points);
}

Triangles trianglesOf(const btConcaveShape& shape) {
    struct Collector : btTriangleCallback {
        Triangles triangles;
        void processTriangle(btVector3* corners, int /*part*/, int /*index*/) override {
            triangles.push_back({corners[0], corners[1], corners[2]});
        }
    } collector;
    const btVector3 reach(2e4F, 2e4F, 2e4F);  // An endless plane is drawn this far.
    shape.processAllTriangles(&collector, -reach, reach);
    return collector.triangles;
}

Part partOf(const btCollisionShape& shape, const Paint& paint) {
    switch (shape.getShapeType()) {
        case BOX_SHAPE_PROXYTYPE:
            return box(static_cast<const btBoxShape&>(shape).getHalfExtentsWithMargin() * 2, paint);
        case SPHERE_SHAPE_PROXYTYPE:
            return sphere(static_cast<const btSphereShape&>(shape).getRadius(), paint);
        case CAPSULE_SHAPE_PROXYTYPE: {
            const auto& s = static_cast<const btCapsuleShape&>(shape);
            return capsule(s.getRadius(), 2 * s.getHalfHeight(), paint, turningYTo(s.getUpAxis()));
        }
        case CYLINDER_SHAPE_PROXYTYPE: {
            const auto& s = static_cast<const btCylinderShape&>(shape);
            return cylinder(s.getRadius(), 2 * s.getHalfExtentsWithMargin()[s.getUpAxis()], paint,
                            turningYTo(s.getUpAxis()));
        }
        case CONE_SHAPE_PROXYTYPE: {
            const auto& s = static_cast<const btConeShape&>(shape);
            return cone(s.getRadius(), s.getHeight(), paint, turningYTo(s.getConeUpIndex()));
        }
        default:
            if (shape.isConvex()) {
                return {
                    meshOf(sampledHullOf(static_cast<const btConvexShape&>(shape)), btRadians(20)),
                    paint};
            }
            return {meshOf(trianglesOf(static_cast<const btConcaveShape&>(shape))), paint};
    }
}

}  // namespace

btTransform at(const btVector3& point) {
    return btTransform(btMatrix3x3::getIdentity(), point);
}

btTransform at(btScalar x, btScalar y, btScalar z) {
    return at({x, y, z});
}

btTransform at(btScalar x, btScalar y, btScalar z, const btVector3& axis, btScalar degrees) {
    return btTransform(btQuaternion(axis, btRadians(degrees)), {x, y, z});
}

Part box(const btVector3& size, const Paint& paint, const btTransform& pose) {
    static const SharedMesh unit = [] {
        const auto square = [](btScalar half, btScalar y) {
            return std::vector<btVector3>{{half, y, half},
                                          {half, y, -half},
                                          {-half, y, -half},
                                          {-half, y, half},
                                          {half, y, half}};
        };
        return meshOf(
            loft({square(0, -0.5F), square(0.5F, -0.5F), square(0.5F, 0.5F), square(0, 0.5F)}));
    }();
    return {unit, paint, pose, size};
}

Part sphere(btScalar radius, const Paint& paint, const btTransform& pose) {
    return ellipsoid({radius, radius, radius}, paint, pose);
}

Part ellipsoid(const btVector3& radii, const Paint& paint, const btTransform& pose) {
    static const SharedMesh unit = meshOf(revolve(capsuleProfile(1, 0)));
    return {unit, paint, pose, radii};
}

Part cylinder(btScalar radius, btScalar height, const Paint& paint, const btTransform& pose) {
    static const SharedMesh unit = meshOf(revolve({{0, -0.5F}, {1, -0.5F}, {1, 0.5F}, {0, 0.5F}}));
    return {unit, paint, pose, {radius, height, radius}};
}

Part cone(btScalar radius, btScalar height, const Paint& paint, const btTransform& pose) {
    // A ring just under the tip keeps the tip's one normal from smearing down the side.
    static const SharedMesh unit =
        meshOf(revolve({{0, -0.5F}, {1, -0.5F}, {0.01F, 0.49F}, {0, 0.5F}}));
    return {unit, paint, pose, {radius, height, radius}};
}

Part capsule(btScalar radius, btScalar height, const Paint& paint, const btTransform& pose) {
    return {meshOf(revolve(capsuleProfile(radius, height))), paint, pose};
}

Part rod(const btVector3& from, const btVector3& to, btScalar radius, const Paint& paint) {
    btTransform pose = turningYTo((to - from).safeNormalize());
    pose.setOrigin((from + to) / 2);
    return cylinder(radius, from.distance(to), paint, pose);
}

Parts partsOf(const btCollisionShape& shape, const Paint& paint) {
    if (shape.getShapeType() == EMPTY_SHAPE_PROXYTYPE) return {};
    if (!shape.isCompound()) return {partOf(shape, paint)};
    const auto& compound = static_cast<const btCompoundShape&>(shape);
    Parts parts;
    for (int i = 0; i < compound.getNumChildShapes(); ++i) {
        for (Part& part : partsOf(*compound.getChildShape(i), paint)) {
            part.pose = compound.getChildTransform(i) * part.pose;
            parts.push_back(std::move(part));
        }
    }
    return parts;
}

SharedMesh merged(const Parts& parts) {
    auto mesh = std::make_shared<Mesh>();
    btVector3 patternShift(0, 0, 0);  // No two planks are cut from the same wood.
    for (const Part& part : parts) {
        const auto first = static_cast<std::uint32_t>(mesh->vertices.size());
        for (const std::uint32_t index : part.mesh->indices) mesh->indices.push_back(first + index);
        for (const Vertex& vertex : part.mesh->vertices) {
            const btVector3 normal = part.pose.getBasis() * (vectorOf(vertex.normal) / part.scale);
            mesh->vertices.push_back(
                {floatsOf(part.pose(vectorOf(vertex.position) * part.scale)),
                 floatsOf(normal.normalized()),
                 floatsOf(vectorOf(vertex.pattern) * part.scale + patternShift),
                 floatsOf(vectorOf(vertex.tint) * vectorOf(part.paint.color))});
        }
        patternShift += btVector3(0.37F, 0.61F, 0.83F);
    }
    return mesh;
}

}  // namespace bt_fluid::demos
