#pragma once

#include <BulletCollision/CollisionShapes/btCollisionShape.h>

#include "demos/scenes/mesh.h"

namespace bt_fluid::demos {

/// sRGB, from 0 to 1.
using Color = Float3;

constexpr Color rgb(std::uint32_t hex) {
    return {static_cast<float>((hex >> 16U) & 255U) / 255,
            static_cast<float>((hex >> 8U) & 255U) / 255, static_cast<float>(hex & 255U) / 255};
}

/// How a surface takes the light. The viewer's finish.glsl numbers them in this order.
enum class Finish : std::uint8_t {
    Matte,
    Gloss,
    Metal,
    Wood,  ///< The grain runs along the part's x.
    Foam,
    Ice,
    Rust,
    Sand,
    Grass,  ///< A patchwork of fields, seen from the air.
    Stone,  ///< Also concrete and asphalt.
};

struct Paint {
    Color color = rgb(0xd0d0d0);
    Finish finish = Finish::Matte;
    float opacity = 1;  ///< Below 1 it is seen through and casts no shadow; at 0 it is hidden.
};

constexpr Paint gloss(std::uint32_t hex) {
    return {rgb(hex), Finish::Gloss};
}

btTransform at(const btVector3& point);
btTransform at(btScalar x, btScalar y, btScalar z);
/// Turned about an axis, then moved.
btTransform at(btScalar x, btScalar y, btScalar z, const btVector3& axis, btScalar degrees);

/// One painted piece of an object. A scene may change any field while it runs.
struct Part {
    SharedMesh mesh;
    Paint paint{};
    btTransform pose = btTransform::getIdentity();
    btVector3 scale{1, 1, 1};
};

using Parts = std::vector<Part>;

// Primitives are centred on their pose, with their axis along y. Sizes are full sizes.
Part box(const btVector3& size, const Paint& paint, const btTransform& pose = at(0, 0, 0));
Part sphere(btScalar radius, const Paint& paint, const btTransform& pose = at(0, 0, 0));
Part ellipsoid(const btVector3& radii, const Paint& paint, const btTransform& pose = at(0, 0, 0));
Part cylinder(btScalar radius, btScalar height, const Paint& paint,
              const btTransform& pose = at(0, 0, 0));
Part cone(btScalar radius, btScalar height, const Paint& paint,
          const btTransform& pose = at(0, 0, 0));
/// The height is that between the centres of its ends, as in Bullet.
Part capsule(btScalar radius, btScalar height, const Paint& paint,
             const btTransform& pose = at(0, 0, 0));
/// A cylinder between two points: a strut, a mast or a rope.
Part rod(const btVector3& from, const btVector3& to, btScalar radius, const Paint& paint);

/// The look of any Bullet shape.
Parts partsOf(const btCollisionShape& shape, const Paint& paint);

/// Bakes parts, with their colours, into one mesh, which is cheaper to draw many times. Paint it
/// white to keep those colours.
SharedMesh merged(const Parts& parts);

}  // namespace bt_fluid::demos
