#include "bt_fluid/bullet/body.h"

#include <utility>

namespace bt_fluid::detail {
namespace {

/// Bullet has three laws of damping and does not tell which is in use, so they are tried out. The
/// body's velocities are written directly, because the setters would count as a change by the game.
Vec6 velocityAfterDamping(btRigidBody& body, btVector3 linear, btVector3 angular,
                          btScalar timeStep) {
    auto& bodyLinear = const_cast<btVector3&>(body.getLinearVelocity());
    auto& bodyAngular = const_cast<btVector3&>(body.getAngularVelocity());
    std::swap(linear, bodyLinear);
    std::swap(angular, bodyAngular);
    body.applyDamping(timeStep);
    return {toVec3(std::exchange(bodyLinear, linear)), toVec3(std::exchange(bodyAngular, angular))};
}

bool probeAdditionalDamping(btRigidBody& body) {
    constexpr float slow = 0x1p-20F;
    return velocityAfterDamping(body, {slow, 0, 0}, {0, 0, 0}, 0).linear.x != slow;
}

}  // namespace

Body::Body(btRigidBody& body) : body_(&body), hasAdditionalDamping_(probeAdditionalDamping(body)) {}

Vec6 Body::tryDamping(btScalar timeStep, btScalar scale) const {
    return velocityAfterDamping(*body_, linearVelocity() * scale, angularVelocity() * scale,
                                timeStep) *
           static_cast<float>(1 / scale);
}

void Body::applyPastFactors(const Vec6& load) {
    const btVector3 linear = body_->getLinearFactor();
    // The angular factor is written directly, because its setter would count as a change by the
    // game.
    auto& angularFactor = const_cast<btVector3&>(body_->getAngularFactor());
    const btVector3 angular = std::exchange(angularFactor, btVector3(1, 1, 1));
    body_->setLinearFactor({1, 1, 1});
    applyByFactors(load);
    body_->setLinearFactor(linear);
    angularFactor = angular;
}

bool Body::takeOverGyroscopicTerm() {
    suspendGyroscopicTerm();
    return !std::exchange(gyroscopicTermTaken_, true);
}

void Body::activateInFrame() {
    if (isAwake()) return;
    activate();
    const Vec3 own = weight().linear;
    const float beyond = dot(ownLoad().linear - own, own);
    if (std::abs(beyond) > 0.01F * dot(own, own)) body_->applyGravity();
}

void Body::makeUpForMissedGravity() {
    if (body_->getTotalForce().isZero()) body_->applyGravity();
}

void Body::changeVelocity(const Vec6& change) {
    body_->setLinearVelocity(linearVelocity() + toBullet(change.linear));
    body_->setAngularVelocity(angularVelocity() + toBullet(change.angular));
}

Vec6 Body::changeFromForces(btScalar timeStep) const {
    return {toVec3(body_->getTotalForce() * (inverseMass() * timeStep)),
            toVec3(body_->getInvInertiaTensorWorld() * body_->getTotalTorque() * timeStep)};
}

void Body::move(btScalar timeStep) {
    btTransform moved;
    body_->predictIntegratedTransform(timeStep, moved);
    body_->proceedToTransform(moved);
}

void Body::rewind(btScalar timeStep) {
    move(-timeStep);
    accelerate(-timeStep);
}

void Body::replay(btScalar timeStep) {
    body_->applyDamping(timeStep);
    accelerate(timeStep);
    move(timeStep);
}

}  // namespace bt_fluid::detail
