#include "bt_fluid/step/body.h"

#include <utility>

namespace bt_fluid::detail {

Vec6 Body::tryDamping(btScalar timeStep) const {
    // Bullet has three laws of damping, and does not tell which is in use.
    const btVector3 linear = linearVelocity();
    const btVector3 angular = angularVelocity();
    body_->applyDamping(timeStep);
    const Vec6 damped = velocity();
    body_->setLinearVelocity(linear);
    body_->setAngularVelocity(angular);
    return damped;
}

void Body::applyPastFactors(const Vec6& load) {
    const btVector3 linear = body_->getLinearFactor();
    const btVector3 angular = body_->getAngularFactor();
    body_->setLinearFactor({1, 1, 1});
    body_->setAngularFactor(1);
    applyByFactors(load);
    body_->setLinearFactor(linear);
    body_->setAngularFactor(angular);
}

bool Body::takeOverGyroscopicTerm() {
    suspendGyroscopicTerm();
    return !std::exchange(gyroscopicTermTaken_, true);
}

Body::OwnMass Body::lend(btScalar mass, const btVector3& inertia) {
    const OwnMass own{this->mass(), inverseInertia()};
    body_->setMassProps(mass, inertia);
    body_->updateInertiaTensor();
    return own;
}

void Body::takeBack(OwnMass& own) {
    if (own.mass == 0) return;
    body_->setMassProps(std::exchange(own.mass, 0), {0, 0, 0});
    body_->setInvInertiaDiagLocal(own.inverseInertia);
    body_->updateInertiaTensor();
}

void Body::wakeInFrame() {
    if (isAwake()) return;
    wake();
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

void Body::accelerate(btScalar timeStep) {
    changeVelocity(
        {toVec3(body_->getTotalForce() * (inverseMass() * timeStep)),
         toVec3(body_->getInvInertiaTensorWorld() * body_->getTotalTorque() * timeStep)});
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
