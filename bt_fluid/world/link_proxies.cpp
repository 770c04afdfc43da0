#include "bt_fluid/world/link_proxies.h"

#include <utility>

#include "bt_fluid/bullet/multibody_link.h"
#include "bt_fluid/core/archive.h"
#include "bt_fluid/world/deformable_world.h"
#include "bt_fluid/world/body_registry.h"

namespace bt_fluid::detail {
namespace {

constexpr int base = MultiBodyLink::base;

struct LinkMotion {
    btTransform pose;
    btVector3 linear, angular;
};

LinkMotion motionOf(const btMultiBody& multiBody, int index) {
    if (index == base)
        return {multiBody.getBaseWorldTransform(), multiBody.getBaseVel(),
                multiBody.getBaseOmega()};
    const btMultibodyLink& link = multiBody.getLink(index);
    LinkMotion motion = motionOf(multiBody, link.m_parent);
    btMatrix3x3& basis = motion.pose.getBasis();
    basis *= btMatrix3x3(link.m_cachedRotParentToThis.inverse());
    const btVector3 arm = basis * link.m_cachedRVector;
    motion.pose.getOrigin() += arm;
    motion.linear += motion.angular.cross(arm);
    for (int dof = 0; dof < link.m_dofCount; ++dof) {
        const btScalar rate = multiBody.getJointVelMultiDof(index)[dof];
        motion.linear += basis * link.getAxisBottom(dof) * rate;
        motion.angular += basis * link.getAxisTop(dof) * rate;
    }
    return motion;
}

btCollisionObject* colliderOf(const MultiBodyLink& link) {
    return link.exists() ? link.collider() : nullptr;
}

void wakeAllLinks(btMultiBody& multiBody) {
    multiBody.wakeUp();
    for (int i = base; i < multiBody.getNumLinks(); ++i) {
        if (btCollisionObject* collider = colliderOf({&multiBody, i})) collider->activate();
    }
}

}  // namespace

class Links::Link {
public:
    Link(const MultiBodyLink& link, const btVector3& gravity)
        : link_(link), collider_(colliderOf(link)) {
        if (collider_ == nullptr) return;
        standIn_.setFlags(0);  // The multibody has its own gyroscopic term.
        followMass(gravity);
        followMotion();
        followSleep();
    }
    ~Link() { takeBack(); }
    Link(const Link&) = delete;
    Link& operator=(const Link&) = delete;

    btRigidBody& standIn() { return standIn_; }
    btCollisionObject* collider() const { return collider_; }

    std::string fault() const {
        if (collider_ != nullptr) return {};
        const std::string name = "link " + std::to_string(link_.index);
        if (link_.exists()) return name + " has no collider; give it one first";
        return "there is no " + name + "; it must be from -1, the base, to " +
               std::to_string(link_.multiBody->getNumLinks() - 1);
    }

    void wake() { wakeAllLinks(*link_.multiBody); }
    void passOnWaking() {
        if (asleep_ && standIn_.isActive()) wake();
    }

    /// A multibody takes no impulses, so any change of velocity between substeps was set.
    void followGame(const Roster& roster) {
        if (collider_ == nullptr) return;
        if (driven_ == nullptr) driven_ = roster.find(standIn_);
        const LinkMotion before = motion_;
        followMotion();
        if (driven_ == nullptr) return;
        if (motion_.linear.distance2(before.linear) + motion_.angular.distance2(before.angular) >
            0) {
            owed_ = {};
            driven_->adoptVelocity();
        }
    }

    void read(const btVector3& gravity, bool gravityIsKeptApart, const Roster& roster) {
        if (collider_ == nullptr) return;
        followMass(gravity);
        followGame(roster);
        const bool wasAsleep = asleep_;
        followSleep();
        // Bullet adds gravity once a frame, to the multibodies that are awake when the frame
        // starts.
        if (wasAsleep && !asleep_ && !gravityIsKeptApart && link_.force().isZero())
            link_.addLoad(gravity * link_.mass(), {0, 0, 0});
        keptApart_ = gravityIsKeptApart ? gravity : btVector3(0, 0, 0);

        standIn_.setBroadphaseHandle(
            collider_->isKinematicObject() ? nullptr : collider_->getBroadphaseHandle());
        if (asleep_ || !standIn_.isInWorld()) owed_ = {};
        standIn_.setLinearVelocity(motion_.linear + toBullet(owed_.linear));
        standIn_.setAngularVelocity(motion_.angular + toBullet(owed_.angular));
        standIn_.clearForces();
        standIn_.applyCentralForce(link_.force() + keptApart_ * link_.mass());
        standIn_.applyTorque(link_.torque());
        standIn_.setDeactivationTime(1);  // To see whether the models restart it.
        if (driven_ != nullptr) driven_->ignoreSetters();
    }

    void write(btScalar timeStep) {
        const btScalar mass = link_.mass();
        if (!standIn_.isInWorld() || !(mass > 0)) return;
        if (asleep_) {  // A waking waits a substep, so that all the links start together.
            woken_ = standIn_.isActive();
            standIn_.forceActivationState(ISLAND_SLEEPING);
            return;
        }
        // A link cannot change its velocity alone, so what the stand-in has gained is an impulse.
        const btMatrix3x3& basis = motion_.pose.getBasis();
        const btVector3 spin = standIn_.getAngularVelocity() - motion_.angular;
        const btVector3 force = standIn_.getTotalForce() - link_.force() - keptApart_ * mass +
                                (standIn_.getLinearVelocity() - motion_.linear) * (mass / timeStep);
        const btVector3 torque = standIn_.getTotalTorque() - link_.torque() +
                                 basis * (link_.inertia() * (spin * basis)) / timeStep;
        if (!std::isfinite(force.length2() + torque.length2())) return;
        addedForce_ = force;
        addedTorque_ = torque;
        link_.addLoad(force, torque);
        written_ = true;
    }

    void readResult() {
        takeBack();
        if (!standIn_.isInWorld()) return;
        followMotion();
        if (!asleep_) followSleep();
    }

    void finish() {
        if (!standIn_.isInWorld()) return;
        standIn_.setBroadphaseHandle(nullptr);  // The collider's may be gone by the next substep.
        owed_ = {toVec3(standIn_.getLinearVelocity() - motion_.linear),
                 toVec3(standIn_.getAngularVelocity() - motion_.angular)};
        if (!isFinite(owed_)) owed_ = {};
        btMultiBody& multiBody = *link_.multiBody;
        if (multiBody.getNumLinks() == 0 && !multiBody.hasFixedBase()) {
            // A base on its own can take its velocity at once, as a rigid body does.
            const Vec6 owed = std::exchange(owed_, {});
            multiBody.setBaseVel(motion_.linear += toBullet(owed.linear));
            multiBody.setBaseOmega(motion_.angular += toBullet(owed.angular));
        }
        if (std::exchange(woken_, false)) standIn_.activate();
        if (!asleep_ && standIn_.getDeactivationTime() == 0) multiBody.wakeUp();
    }

    void carry(Archive& archive) {
        const bool active = archive.flag(standIn_.isActive());
        archive.members(asleep_, owed_);
        if (archive.loading()) standIn_.forceActivationState(active ? ACTIVE_TAG : ISLAND_SLEEPING);
    }

private:
    void followMass(const btVector3& gravity) {
        standIn_.setCollisionShape(collider_->getCollisionShape());
        standIn_.setMassProps(link_.mass(), link_.inertia());
        standIn_.setGravity(gravity);
    }

    void followMotion() {
        motion_ = motionOf(*link_.multiBody, link_.index);
        standIn_.setLinearVelocity(motion_.linear);
        standIn_.setAngularVelocity(motion_.angular);
        standIn_.setCenterOfMassTransform(motion_.pose);
        if (driven_ != nullptr) driven_->ignoreSetters();
    }

    void followSleep() {
        asleep_ = collider_->getActivationState() == ISLAND_SLEEPING;
        standIn_.forceActivationState(asleep_ ? ISLAND_SLEEPING : ACTIVE_TAG);
    }

    void takeBack() {
        if (std::exchange(written_, false)) link_.addLoad(-addedForce_, -addedTorque_);
    }

    btRigidBody standIn_{0, nullptr, nullptr};
    DrivenBody* driven_ = nullptr;  ///< The stand-in's, from its first substep on.
    MultiBodyLink link_;
    btCollisionObject* collider_;
    bool asleep_ = false;
    Vec6 owed_{};  ///< What the models added to the stand-in's velocity after the last substep.

    // Of the substep under way.
    LinkMotion motion_{btTransform::getIdentity(), {0, 0, 0}, {0, 0, 0}};
    btVector3 keptApart_{0, 0, 0};  ///< The gravity that the world has yet to add.
    btVector3 addedForce_{0, 0, 0};
    btVector3 addedTorque_{0, 0, 0};
    bool written_ = false;
    bool woken_ = false;
};

Links::Links() = default;
Links::~Links() = default;

btRigidBody& Links::standInFor(btMultiBody& multiBody, int index, const btVector3& gravity) {
    const auto known = byCollider_.find(colliderOf({&multiBody, index}));
    if (known != byCollider_.end()) return known->second->standIn();
    auto link = std::make_unique<Link>(MultiBodyLink{&multiBody, index}, gravity);
    if (link->collider() != nullptr) byCollider_[link->collider()] = link.get();
    btRigidBody& standIn = link->standIn();
    byStandIn_[&standIn] = std::move(link);
    return standIn;
}

std::string Links::faultOf(const btCollisionObject& body) const {
    const auto found = byStandIn_.find(&body);
    return found == byStandIn_.end() ? std::string() : found->second->fault();
}

const btCollisionObject& Links::realOf(const btCollisionObject& body) const {
    const auto found = byStandIn_.find(&body);
    return found == byStandIn_.end() ? body : *found->second->collider();
}

const btCollisionObject* Links::standInOf(const btCollisionObject& collider) const {
    const auto found = byCollider_.find(&collider);
    return found == byCollider_.end() ? nullptr : &found->second->standIn();
}

bool Links::wake(const btCollisionObject& body) {
    const auto found = byStandIn_.find(&body);
    if (found != byStandIn_.end()) found->second->wake();
    return found != byStandIn_.end();
}

void Links::drop(const btCollisionObject& body) {
    const auto found = byStandIn_.find(&body);
    if (found == byStandIn_.end()) return;
    byCollider_.erase(found->second->collider());
    byStandIn_.erase(found);
}

// Each link writes only what is its own, so the order of the map makes no difference.

void Links::read(const btDynamicsWorld& world, const Roster& roster) {
    for (const auto& [key, link] : byStandIn_) link->passOnWaking();
    for (const auto& [key, link] : byStandIn_)
        link->read(world.getGravity(), DeformableWorld::is(world), roster);
}

void Links::write(btScalar timeStep) {
    for (const auto& [key, link] : byStandIn_) link->write(timeStep);
}

void Links::readResults() {
    for (const auto& [key, link] : byStandIn_) link->readResult();
}

void Links::finish() {
    for (const auto& [key, link] : byStandIn_) link->finish();
}

void Links::followGame(const Roster& roster) {
    for (const auto& [key, link] : byStandIn_) link->followGame(roster);
}

void Links::carry(Archive& archive, const btCollisionObject& body) {
    const auto found = byStandIn_.find(&body);
    const bool isLink = found != byStandIn_.end();
    if (archive.match(isLink ? 1 : 0, "whether a body is a link") && isLink)
        found->second->carry(archive);
}

}  // namespace bt_fluid::detail
