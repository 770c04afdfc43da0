#include <BulletCollision/CollisionShapes/btSphereShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpa2.h>

#include "bt_fluid/core/validation.h"
#include "bt_fluid/fields/water/level_frame.h"
#include "bt_fluid/geometry/bullet_shapes.h"
#include "bt_fluid/rotation.h"

namespace bt_fluid {
namespace {

btVector3 clampedTo(const btCollisionShape& shape, const btTransform& pose, btVector3 point) {
    btVector3 low;
    btVector3 high;
    shape.getAabb(pose, low, high);
    point.setMax(low);
    point.setMin(high);
    return point;
}

/// Works in the shape's frame. A point inside is returned unchanged. A mesh counts as its bounding
/// box.
btVector3 nearestPoint(const btCollisionShape& shape, const btVector3& to) {
    const btTransform& identity = btTransform::getIdentity();
    if (shape.isCompound()) {
        btVector3 nearest(0, 0, 0);
        btScalar least = SIMD_INFINITY;
        detail::forEachChild(shape, [&](int, const btCollisionShape* child, const btTransform& at) {
            const btVector3 point = at * nearestPoint(*child, at.invXform(to));
            if (point.distance2(to) < least) {
                nearest = point;
                least = point.distance2(to);
            }
            return true;
        });
        return nearest;
    }
    if (!shape.isConvex() || shape.getShapeType() == BOX_SHAPE_PROXYTYPE) {
        return clampedTo(shape, identity, to);
    }
    // Bullet measures from the shape without its margin, and a sphere consists only of margin.
    const btSphereShape probe(0);
    btGjkEpaSolver2::sResults core;
    if (!btGjkEpaSolver2::Distance(&detail::as<btConvexShape>(shape), identity, &probe,
                                   btTransform(btMatrix3x3::getIdentity(), to), to, core)) {
        return to;
    }
    const btScalar distance = core.witnesses[0].distance(to);
    return distance > shape.getMargin() ? core.witnesses[0].lerp(to, shape.getMargin() / distance)
                                        : to;
}

bool applyToBody(btRigidBody& body, const Blast& blast, const btVector3& up) {
    const btTransform& pose = body.getWorldTransform();
    const btCollisionShape& shape = *body.getCollisionShape();
    if (!(clampedTo(shape, pose, blast.center).distance(blast.center) < blast.radius)) return false;

    const btVector3 center = pose.invXform(blast.center);
    btVector3 point = nearestPoint(shape, center);
    const btScalar distance = point.distance(center);
    if (!(distance < blast.radius)) return false;
    const btScalar touching = btScalar(1e-5) * (blast.radius + blast.center.length());
    // A blast inside the body pushes its centre of mass.
    if (distance <= touching) point.setZero();
    const btVector3 away = pose.getBasis() * (point - center);
    const btVector3 direction = away.length() > touching ? away.normalized() : up;

    const btVector3 impulse = direction * (blast.impulse * (1 - distance / blast.radius));
    body.applyCentralImpulse(impulse);
    body.applyTorqueImpulse((pose.getBasis() * point).cross(impulse));
    body.activate();
    return true;
}

}  // namespace

Result<int> applyBlast(btDynamicsWorld& world, const Blast& blast) {
    detail::Checks checks;
    checks.finite("center", blast.center)
        .notNegative("impulse", blast.impulse)
        .positive("radius", blast.radius);
    if (!checks.error().empty()) return Error{"Blast: " + checks.error()};

    const btVector3 up = detail::upAgainst(world.getGravity()).value_or(btVector3(0, 1, 0));
    int struck = 0;
    for (int i = 0; i < world.getNumCollisionObjects(); ++i) {
        btRigidBody* body = btRigidBody::upcast(world.getCollisionObjectArray()[i]);
        if (body == nullptr || body->isStaticOrKinematicObject()) continue;
        if (applyToBody(*body, blast, up)) ++struck;
    }
    return struck;
}

}  // namespace bt_fluid
