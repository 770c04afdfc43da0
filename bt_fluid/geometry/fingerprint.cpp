#include <BulletCollision/CollisionShapes/btCapsuleShape.h>
#include <BulletCollision/CollisionShapes/btConeShape.h>
#include <BulletCollision/CollisionShapes/btConvex2dShape.h>
#include <BulletCollision/CollisionShapes/btCylinderShape.h>
#include <BulletCollision/CollisionShapes/btMultiSphereShape.h>
#include <BulletCollision/CollisionShapes/btPolyhedralConvexShape.h>
#include <BulletCollision/CollisionShapes/btUniformScalingShape.h>

#include <cstring>

#include "bt_fluid/geometry/bullet_shapes.h"
#include "bt_fluid/geometry/solid.h"

namespace bt_fluid::detail {
namespace {

/// How many of a hull's points or a mesh's triangles are read, spread from the first to the last.
constexpr int samples = 4;

int sampleIndex(int sample, int count) {
    return int(std::int64_t{count - 1} * sample / (samples - 1));
}

class Fingerprint {
public:
    std::uint64_t value() const { return hash_; }

    void addShape(const btCollisionShape* shape, int depth) {
        if (depth > maxDepth) childrenLeft_ = 0;
        if (!shape || depth > maxDepth) return addNumber(-1);
        addNumber(shape->getShapeType());
        switch (shape->getShapeType()) {
            case BOX_SHAPE_PROXYTYPE:
            case BOX_2D_SHAPE_PROXYTYPE:
                return addImplicitSize(as<btConvexInternalShape>(*shape));
            case SPHERE_SHAPE_PROXYTYPE: {
                const auto& sphere = as<btConvexInternalShape>(*shape);
                return addNumber(sphere.getImplicitShapeDimensions().x() *
                                 sphere.getLocalScalingNV().x());
            }
            case CAPSULE_SHAPE_PROXYTYPE:
                addNumber(as<btCapsuleShape>(*shape).getUpAxis());
                return addImplicitSize(as<btCapsuleShape>(*shape));
            case CYLINDER_SHAPE_PROXYTYPE:
                addNumber(as<btCylinderShape>(*shape).getUpAxis());
                return addImplicitSize(as<btCylinderShape>(*shape));
            case CONE_SHAPE_PROXYTYPE: {
                const auto& cone = as<btConeShape>(*shape);
                return addPoint({cone.getRadius(), cone.getHeight(), 1.0 * cone.getConeUpIndex()});
            }
            case UNIFORM_SCALING_SHAPE_PROXYTYPE:
                addNumber(as<btUniformScalingShape>(*shape).getUniformScalingFactor());
                return addShape(as<btUniformScalingShape>(*shape).getChildShape(), depth + 1);
            case CONVEX_2D_SHAPE_PROXYTYPE:
                return addShape(as<btConvex2dShape>(*shape).getChildShape(), depth + 1);
            case MULTI_SPHERE_SHAPE_PROXYTYPE:
                return addSpheres(as<btMultiSphereShape>(*shape));
            default:
                break;
        }
        if (hasChildren(*shape)) return addChildren(*shape, depth);
        if (const auto mesh = meshOf(*shape)) return addMesh(*shape, *mesh);
        if (shape->isPolyhedral()) return addCorners(as<btPolyhedralConvexShape>(*shape));
        if (shape->isConvex()) addSupport(as<btConvexShape>(*shape));
    }

    void addSolid(const Solid& solid) {
        for (const Part& part : solid.parts) {
            addBits(part.triangles.size());
            for (const Triangle& triangle : part.triangles) {
                for (const Point& corner : triangle) addPoint(corner);
            }
        }
        addBits(solid.round ? 1 : 0);
        for (const Ball& ball : solid.balls) {
            addPoint(ball.center);
            addNumber(ball.radius);
        }
    }

private:
    static std::uint64_t bitsOf(double number) {
        std::uint64_t bits = 0;
        std::memcpy(&bits, &number, sizeof bits);
        return bits;
    }

    /// Round numbers differ only in their top bits, so those are folded down before multiplying.
    static std::uint64_t scrambled(std::uint64_t bits, std::uint64_t odd) {
        return (bits ^ (bits >> 32)) * odd;
    }

    void addBits(std::uint64_t bits) { hash_ = scrambled(hash_ + bits, 0x9e3779b97f4a7c15); }
    void addNumber(double number) { addBits(bitsOf(number)); }
    void addPoint(const Point& p) {
        addBits(scrambled(bitsOf(p.x), 0xbf58476d1ce4e5b9) +
                scrambled(bitsOf(p.y), 0x94d049bb133111eb) +
                scrambled(bitsOf(p.z), 0xd6e8feb86659fd93));
    }
    void addVector(const btVector3& v) { addPoint(toPoint(v)); }

    void addImplicitSize(const btConvexInternalShape& shape) {
        addVector(shape.getImplicitShapeDimensions());
        addNumber(shape.getMarginNV());
    }

    void addChildren(const btCollisionShape& shape, int depth) {
        forEachChild(shape, [&](int, const btCollisionShape* child, const btTransform& transform) {
            if (--childrenLeft_ < 0) return false;
            for (int row = 0; row < 3; ++row) addVector(transform.getBasis()[row]);
            addVector(transform.getOrigin());
            addShape(child, depth + 1);
            return true;
        });
        addNumber(depth);  // This marks the end of the list.
    }

    void addSpheres(const btMultiSphereShape& shape) {
        const int count = shape.getSphereCount();
        addNumber(count);
        addVector(shape.getLocalScalingNV());
        for (int i = 0; i < count; ++i) {
            addVector(shape.getSpherePosition(i));
            addNumber(shape.getSphereRadius(i));
        }
    }

    void addCorners(const btPolyhedralConvexShape& shape) {
        const int count = shape.getNumVertices();
        addNumber(count);
        if (count <= 0) return;
        addVector(shape.getLocalScalingNV());
        for (int sample = 0; sample < samples; ++sample) {
            btVector3 corner;
            shape.getVertex(sampleIndex(sample, count), corner);
            addVector(corner);
        }
        addBounds(shape);
    }

    /// Bullet caches the bounds. A game that edits points in place must update them for collisions,
    /// so they reveal such an edit.
    void addBounds(const btCollisionShape& shape) {
        btVector3 low;
        btVector3 high;
        shape.getAabb(btTransform::getIdentity(), low, high);
        addVector(low);
        addVector(high);
    }

    void addMesh(const btCollisionShape& shape, const MeshView& view) {
        addPoint(view.scale);
        const int parts = view.mesh ? view.mesh->getNumSubParts() : 0;
        addNumber(parts);
        if (parts <= 0) return;
        addBounds(shape);
        const MeshPart part(*view.mesh, view.part.value_or(parts - 1));
        const int count = part.triangleCount();
        addNumber(count);
        for (int sample = 0; sample < samples && count > 0; ++sample) {
            if (const Result<Triangle> triangle = part.triangle(sampleIndex(sample, count))) {
                for (const Point& corner : *triangle) addPoint(corner);
            }
        }
    }

    void addSupport(const btConvexShape& shape) {
        for (const btVector3& direction : {btVector3(3, 2, 1), btVector3(-1, -3, 2),
                                           btVector3(-2, 1, -3), btVector3(2, -2, -1)}) {
            addVector(shape.localGetSupportingVertex(direction));
        }
    }

    std::uint64_t hash_ = 1;
    int childrenLeft_ = maxChildren + 1;
};

}  // namespace

std::uint64_t fingerprintOf(const btCollisionShape& shape) {
    Fingerprint fingerprint;
    fingerprint.addShape(&shape, 0);
    return fingerprint.value();
}

std::uint64_t fingerprintOf(const Solid& solid) {
    Fingerprint fingerprint;
    fingerprint.addSolid(solid);
    return fingerprint.value();
}

}  // namespace bt_fluid::detail
