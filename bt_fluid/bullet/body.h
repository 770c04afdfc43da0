#pragma once

#include <BulletDynamics/Dynamics/btRigidBody.h>

#include <cstdint>
#include <cstring>

#include "bt_fluid/core/prefetch.h"

namespace bt_fluid::detail {

/// Gives the force models access to a Bullet body. A push is a force and a torque that last for one
/// substep, after which release() removes them. Vectors are in world space, and the pose is that of
/// the centre of mass.
class Body {
public:
    explicit Body(btRigidBody& body);

    const btCollisionObject& object() const { return *body_; }
    const btRigidBody& rigidBody() const { return *body_; }
    btRigidBody& rigidBody() { return *body_; }
    const btCollisionShape* shape() const { return body_->getCollisionShape(); }
    const btTransform& pose() const { return body_->getWorldTransform(); }
    const btVector3& linearVelocity() const { return body_->getLinearVelocity(); }
    const btVector3& angularVelocity() const { return body_->getAngularVelocity(); }
    Vec6 velocity() const { return {toVec3(linearVelocity()), toVec3(angularVelocity())}; }
    const btVector3& gravity() const { return body_->getGravity(); }
    btScalar mass() const { return body_->getMass(); }
    btScalar inverseMass() const { return body_->getInvMass(); }
    /// The moments about the body's own axes. As in Bullet, the body cannot turn about an axis with
    /// 0.
    btVector3 inertia() const { return body_->getLocalInertia(); }
    Vec6 factors() const {
        return {toVec3(body_->getLinearFactor()), toVec3(body_->getAngularFactor())};
    }
    /// Returns true if any axis is locked or scaled.
    bool hasFactors() const {
        return !areOnes(body_->getLinearFactor()) || !areOnes(body_->getAngularFactor());
    }
    /// Gravity and the game's forces, without the pushes.
    Vec6 ownLoad() const {
        return {toVec3(body_->getTotalForce()), toVec3(body_->getTotalTorque())};
    }

    bool isStatic() const { return inverseMass() == 0 && !body_->isKinematicObject(); }
    /// Returns true if the body is in a world that moves it.
    bool isDynamic() const {
        return body_->isInWorld() && !body_->isStaticOrKinematicObject() && inverseMass() != 0 &&
               body_->getActivationState() != DISABLE_SIMULATION;
    }
    bool hasValidMotion() const {
        return std::isfinite(pose().getOrigin().length2() + pose().getBasis()[0].length2() +
                             linearVelocity().length2() + angularVelocity().length2());
    }
    bool hasValidState() const { return hasValidMotion() && inverseMass() > 0; }
    bool isAwake() const { return body_->isActive(); }
    void activate() { body_->activate(); }
    /// Wakes the body within a frame, and adds the gravity that Bullet gave only to bodies awake.
    void activateInFrame();
    /// Restarts Bullet's count toward sleep. A body that a contact woke may still want to sleep.
    void keepAwake() {
        if (body_->getActivationState() == WANTS_DEACTIVATION)
            body_->setActivationState(ACTIVE_TAG);
        body_->setDeactivationTime(0);
    }

    /// Gravity, the game's forces and the pushes so far.
    Vec6 load() const { return ownLoad() + pushed_; }
    bool isDamped() const {
        return body_->getLinearDamping() != 0 || body_->getAngularDamping() != 0 ||
               hasAdditionalDamping_;
    }
    /// Bullet's `m_additionalDamping` all but stops any body that moves slowly.
    bool hasAdditionalDamping() const { return hasAdditionalDamping_; }
    /// The velocity that Bullet's damping will leave.
    Vec6 dampedVelocity(btScalar timeStep) const {
        return isDamped() ? tryDamping(timeStep, 1) : velocity();
    }
    /// The same without the additional damping, which a large enough velocity escapes.
    Vec6 ordinarilyDampedVelocity(btScalar timeStep) const { return tryDamping(timeStep, 0x1p24F); }
    bool isGyroscopic() const { return (body_->getFlags() & gyroscopicFlags) != 0; }

    /// Adds a force and a torque for this substep. Locked axes ignore them.
    void push(const btVector3& force, const btVector3& torque) {
        pushed_ += times(Vec6{toVec3(force), toVec3(torque)}, factors());
    }
    /// Hands the pushes to Bullet. Returns true if release() has anything to undo.
    bool applyPushes() {
        if (dot(pushed_, pushed_) > 0 && isFinite(pushed_)) applyWithPushes({}, factorsKind());
        if (!applied_) pushed_ = {};
        return applied_ || suspendedFlags_ != 0 || gyroscopicTermTaken_;
    }
    enum class Factors : std::uint8_t { AllOne, Other };
    Factors factorsKind() const { return hasFactors() ? Factors::Other : Factors::AllOne; }
    /// Hands Bullet the pushes and a further finite load, which has the factors in it already.
    void applyWithPushes(const Vec6& further, Factors factors) {
        pushed_ += further;
        applied_ = true;
        pastFactors_ = factors == Factors::Other;
        apply(pushed_);
    }
    bool isPushed() const { return applied_; }
    /// Adds to Bullet's total a load that has the factors in it already. release() leaves it.
    void applyPastFactors(const Vec6& load);
    /// Makes release() remove such a load after all. The body must already be pushed.
    void takeBackWithPushes(const Vec6& load) { pushed_ += load; }
    /// Switches Bullet's gyroscopic term off for this substep.
    void suspendGyroscopicTerm() {
        suspendedFlags_ |= static_cast<std::uint8_t>(body_->getFlags() & gyroscopicFlags);
        body_->setFlags(body_->getFlags() & ~gyroscopicFlags);
    }
    /// The same, for a model that brings its own. False if another has done so in this substep.
    bool takeOverGyroscopicTerm();
    void release() {
        if (applied_) apply(pushed_ * -1.0F);
        if (suspendedFlags_ != 0) body_->setFlags(body_->getFlags() | suspendedFlags_);
        pushed_ = {};
        suspendedFlags_ = 0;
        applied_ = gyroscopicTermTaken_ = false;
    }

    /// Bullet adds gravity once a frame, to the bodies that are awake when the frame starts.
    void makeUpForMissedGravity();
    /// The weight along the axes that are not locked.
    Vec6 weight() const { return {toVec3(gravity() * body_->getLinearFactor() * mass()), {}}; }
    /// The change of velocity that Bullet's total force makes in a step.
    Vec6 changeFromForces(btScalar timeStep) const;
    void accelerate(btScalar timeStep) { changeVelocity(changeFromForces(timeStep)); }
    /// `setWorldTransform` leaves the tensor as it was until the body next moves.
    void updateInertiaTensor() { body_->updateInertiaTensor(); }
    void changeVelocity(const Vec6& change);
    void setAngularVelocity(const btVector3& spin) { body_->setAngularVelocity(spin); }

    /// Undoes the forces and the motion of a substep that Bullet has just taken.
    void rewind(btScalar timeStep);
    /// Takes that substep again, with the present forces.
    void replay(btScalar timeStep);

    // Bullet has no getters by reference for most of these fields, so their neighbours are named.
    /// Prefetches the shape, the flags and the activation state.
    static BT_FLUID_INLINE void prefetchFlags(const btRigidBody& body) {
        prefetch<56>(body.getAnisotropicFriction(), sizeof(btVector3) + 8);
    }
    static BT_FLUID_INLINE void prefetchMass(const btRigidBody& body) {
        prefetch<1>(body.getLinearFactor());
    }
    /// Prefetches the count of the calls of its setters.
    BT_FLUID_INLINE void prefetchRevision() const {
        prefetch<1>(*body_, sizeof(btCollisionObject) - 32);
    }
    /// Prefetches all from the velocity to the flags, and the angular factor.
    BT_FLUID_INLINE void prefetchMotion() const {
        prefetch<14 * sizeof(btVector3)>(body_->getLinearVelocity());
        prefetch<1>(body_->getAngularFactor());
    }

private:
    static constexpr int gyroscopicFlags = BT_ENABLE_GYROSCOPIC_FORCE_EXPLICIT |
                                           BT_ENABLE_GYROSCOPIC_FORCE_IMPLICIT_WORLD |
                                           BT_ENABLE_GYROSCOPIC_FORCE_IMPLICIT_BODY;

    static bool areOnes(const btVector3& factors) {
        const btScalar ones[] = {1, 1};
        return std::memcmp(factors.m_floats, ones, sizeof(ones)) == 0 &&
               std::memcmp(factors.m_floats + 2, ones, sizeof(btScalar)) == 0;
    }

    void apply(const Vec6& load) {
        if (pastFactors_) return applyPastFactors(load);
        applyByFactors(load);
    }
    void applyByFactors(const Vec6& load) {
        body_->applyCentralForce(toBullet(load.linear));
        body_->applyTorque(toBullet(load.angular));
    }
    Vec6 tryDamping(btScalar timeStep, btScalar scale) const;
    void move(btScalar timeStep);

    btRigidBody* body_;
    Vec6 pushed_{};
    bool applied_ = false;
    bool pastFactors_ = false;
    bool gyroscopicTermTaken_ = false;
    bool hasAdditionalDamping_;
    std::uint8_t suspendedFlags_ = 0;
};

}  // namespace bt_fluid::detail
