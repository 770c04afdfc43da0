#pragma once

#include <BulletCollision/CollisionShapes/btCollisionShape.h>
#include <BulletCollision/CollisionShapes/btCompoundShape.h>
#include <BulletCollision/Gimpact/btGImpactShape.h>

#include "bt_fluid/geometry/mesh_reader.h"

// Access to the children and meshes of Bullet's shapes.

namespace bt_fluid::detail {

/// How deep compounds may nest, and how many children they may have at all levels together.
constexpr int maxDepth = 32;
constexpr int maxChildren = 100'000;

/// The caller must have checked the shape type. This is a static_cast because games may disable
/// RTTI.
template <class Shape>
const Shape& as(const btCollisionShape& shape) {
    return static_cast<const Shape&>(shape);
}

inline bool hasChildren(const btCollisionShape& shape) {
    return shape.isCompound() || (shape.getShapeType() == GIMPACT_SHAPE_PROXYTYPE &&
                                  as<btGImpactShapeInterface>(shape).getGImpactShapeType() ==
                                      CONST_GIMPACT_COMPOUND_SHAPE);
}

/// Calls `visit(index, child, transform)` until it returns false. A child may be null.
template <class Visit>
void forEachChild(const btCollisionShape& shape, Visit visit) {
    if (shape.isCompound()) {
        const auto& compound = as<btCompoundShape>(shape);
        for (int i = 0; i < compound.getNumChildShapes(); ++i) {
            if (!visit(i, compound.getChildShape(i), compound.getChildTransform(i))) return;
        }
        return;
    }
    const auto& compound = as<btGImpactCompoundShape>(shape);
    for (int i = 0; i < compound.getNumChildShapes(); ++i) {
        const btTransform transform = compound.childrenHasTransform()
                                          ? compound.getChildTransform(i)
                                          : btTransform::getIdentity();
        if (!visit(i, compound.getChildShape(i), transform)) return;
    }
}

/// Returns no value for a shape that is not made from a triangle mesh.
std::optional<MeshView> meshOf(const btCollisionShape& shape);

}  // namespace bt_fluid::detail
