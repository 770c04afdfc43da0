#include "bt_fluid/forces/rotation/mass_drawing.h"
#include "bt_fluid/geometry/placement.h"
#include "bt_fluid/rotation.h"

namespace bt_fluid {
namespace {

/// Divides by the factors that Bullet will multiply by. An axis whose factor is 0 gives 0.
btVector3 dividedByFactors(const btVector3& factors, btVector3 wanted) {
    for (int i = 0; i < 3; ++i) wanted[i] = factors[i] != 0 ? wanted[i] / factors[i] : 0;
    return wanted;
}

btVector3 timesInertia(const btRigidBody& body, const btVector3& spin) {
    const btMatrix3x3& basis = body.getWorldTransform().getBasis();
    return basis * (body.getLocalInertia() * (spin * basis));
}

}  // namespace

btVector3 principalAxis(const btRigidBody& body, PrincipalAxis axis) {
    const int column = detail::byMoment(body.getLocalInertia())[static_cast<std::size_t>(axis)];
    return body.getWorldTransform().getBasis().getColumn(column);
}

void applyPrincipalTorque(btRigidBody& body, PrincipalAxis axis, btScalar torque) {
    body.applyTorque(principalAxis(body, axis) * torque);
    if (torque != 0) body.activate();
}

btVector3 torqueImpulseFor(const btRigidBody& body, const btVector3& angularVelocityChange) {
    const btVector3 change = dividedByFactors(body.getAngularFactor(), angularVelocityChange);
    const btVector3& own = body.getInvInertiaDiagLocal();
    if (own.x() == 0 || own.y() == 0 || own.z() == 0) return timesInertia(body, change);

    // This inverts the same tensor that applyTorqueImpulse uses, which setWorldTransform leaves
    // stale.
    const detail::Matrix m = detail::toMatrix(body.getInvInertiaTensorWorld());
    const detail::Point wanted = detail::toPoint(change);
    const detail::Point impulse{dot(wanted, cross(m.y, m.z)), dot(wanted, cross(m.z, m.x)),
                                dot(wanted, cross(m.x, m.y))};
    return m.determinant() > 0 ? toVector(impulse / m.determinant()) : timesInertia(body, change);
}

btVector3 angularMomentum(const btRigidBody& body) {
    return timesInertia(body, body.getAngularVelocity());
}

btScalar rotationalEnergy(const btRigidBody& body) {
    return angularMomentum(body).dot(body.getAngularVelocity()) / 2;
}

btScalar kineticEnergy(const btRigidBody& body) {
    return body.getMass() * body.getLinearVelocity().length2() / 2 + rotationalEnergy(body);
}

btVector3 forceForTerminalVelocity(const btRigidBody& body, const btVector3& velocity,
                                   btScalar timeStep) {
    if (!(timeStep > 0)) return {0, 0, 0};
    // Bullet has more than one damping law, and its rounding matters at short steps. So the loss is
    // measured on a temporary body.
    btRigidBody proxy(1, nullptr, nullptr);
    proxy.setDamping(body.getLinearDamping(), 0);
    proxy.setLinearVelocity({1, 0, 0});
    proxy.applyDamping(timeStep);
    const btScalar lost = 1 - proxy.getLinearVelocity().x();
    return dividedByFactors(body.getLinearFactor(), velocity * (body.getMass() * lost / timeStep));
}

void drawMassProperties(btIDebugDraw& drawer, const btRigidBody& body) {
    detail::drawMass(drawer, body.getWorldTransform(), body.getMass(), body.getLocalInertia());
}

}  // namespace bt_fluid
