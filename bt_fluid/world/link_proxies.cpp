#include "bt_fluid/world/link_proxies.h"

#include <utility>

#include "bt_fluid/bullet/multibody_link.h"
#include "bt_fluid/core/archive.h"
#include "bt_fluid/world/body_registry.h"
#include "bt_fluid/world/deformable_world.h"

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

void activateAllLinks(btMultiBody& multiBody) {
    multiBody.wakeUp();
    for (int i = base; i < multiBody.getNumLinks(); ++i) {
        if (btCollisionObject* collider = colliderOf({&multiBody, i})) collider->activate();
    }
}

}  // namespace

class LinkProxies::Link {
public:
    Link(const MultiBodyLink& link, const btVector3& gravity)
        : link_(link), collider_(colliderOf(link)) {
        if (collider_ == nullptr) return;
        proxy_.setFlags(0);  // The multibody has its own gyroscopic term.
        followMass(gravity);
        followMotion();
        followSleep();
    }
    ~Link() { takeBack(); }
    Link(const Link&) = delete;
    Link& operator=(const Link&) = delete;

    btRigidBody& proxy() { return proxy_; }
    btCollisionObject* collider() const { return collider_; }

    std::string error() const {
        if (collider_ != nullptr) return {};
        const std::string name = "link " + std::to_string(link_.index);
        if (link_.exists()) return name + " has no collider; give it one first";
        return "there is no " + name + "; it must be from -1, the base, to " +
               std::to_string(link_.multiBody->getNumLinks() - 1);
    }

    void activate() { activateAllLinks(*link_.multiBody); }
    void passOnWaking() {
        if (asleep_ && proxy_.isActive()) activate();
    }

    /// A multibody takes no impulses, so any change of velocity between substeps was set.
    void followGame(const BodyRegistry& registry) {
        if (collider_ == nullptr) return;
        if (driven_ == nullptr) driven_ = registry.find(proxy_);
        const LinkMotion before = motion_;
        followMotion();
        if (driven_ == nullptr) return;
        if (motion_.linear.distance2(before.linear) + motion_.angular.distance2(before.angular) >
            0) {
            owed_ = {};
            driven_->adoptVelocity();
        }
    }

    void read(const btVector3& gravity, bool gravityIsKeptApart, const BodyRegistry& registry) {
        if (collider_ == nullptr) return;
        followMass(gravity);
        followGame(registry);
        const bool wasAsleep = asleep_;
        followSleep();
        // Bullet adds gravity once a frame, to the multibodies that are awake when the frame
        // starts.
        if (wasAsleep && !asleep_ && !gravityIsKeptApart && link_.force().isZero())
            link_.addLoad(gravity * link_.mass(), {0, 0, 0});
        keptApart_ = gravityIsKeptApart ? gravity : btVector3(0, 0, 0);

        proxy_.setBroadphaseHandle(
            collider_->isKinematicObject() ? nullptr : collider_->getBroadphaseHandle());
        if (asleep_ || !proxy_.isInWorld()) owed_ = {};
        proxy_.setLinearVelocity(motion_.linear + toBullet(owed_.linear));
        proxy_.setAngularVelocity(motion_.angular + toBullet(owed_.angular));
        proxy_.clearForces();
        proxy_.applyCentralForce(link_.force() + keptApart_ * link_.mass());
        proxy_.applyTorque(link_.torque());
        proxy_.setDeactivationTime(1);  // This shows whether the models restart the timer.
        if (driven_ != nullptr) driven_->ignoreSetters();
    }

    void write(btScalar timeStep) {
        const btScalar mass = link_.mass();
        if (!proxy_.isInWorld() || !(mass > 0)) return;
        if (asleep_) {  // Waking waits for a substep, so that all the links start together.
            woken_ = proxy_.isActive();
            proxy_.forceActivationState(ISLAND_SLEEPING);
            return;
        }
        // A link cannot change its velocity alone, so what the proxy has gained is an impulse.
        const btMatrix3x3& basis = motion_.pose.getBasis();
        const btVector3 spin = proxy_.getAngularVelocity() - motion_.angular;
        const btVector3 force = proxy_.getTotalForce() - link_.force() - keptApart_ * mass +
                                (proxy_.getLinearVelocity() - motion_.linear) * (mass / timeStep);
        const btVector3 torque = proxy_.getTotalTorque() - link_.torque() +
                                 basis * (link_.inertia() * (spin * basis)) / timeStep;
        if (!std::isfinite(force.length2() + torque.length2())) return;
        addedForce_ = force;
        addedTorque_ = torque;
        link_.addLoad(force, torque);
        written_ = true;
    }

    void readResult() {
        takeBack();
        if (!proxy_.isInWorld()) return;
        followMotion();
        if (!asleep_) followSleep();
    }

    void finish() {
        if (!proxy_.isInWorld()) return;
        proxy_.setBroadphaseHandle(
            nullptr);  // The collider's handle may be gone by the next substep.
        owed_ = {toVec3(proxy_.getLinearVelocity() - motion_.linear),
                 toVec3(proxy_.getAngularVelocity() - motion_.angular)};
        if (!isFinite(owed_)) owed_ = {};
        btMultiBody& multiBody = *link_.multiBody;
        if (multiBody.getNumLinks() == 0 && !multiBody.hasFixedBase()) {
            // A base on its own can take its velocity at once, as a rigid body does.
            const Vec6 owed = std::exchange(owed_, {});
            multiBody.setBaseVel(motion_.linear += toBullet(owed.linear));
            multiBody.setBaseOmega(motion_.angular += toBullet(owed.angular));
        }
        if (std::exchange(woken_, false)) proxy_.activate();
        if (!asleep_ && proxy_.getDeactivationTime() == 0) multiBody.wakeUp();
    }

    void serialize(Archive& archive) {
        const bool active = archive.flag(proxy_.isActive());
        archive.members(asleep_, owed_);
        if (archive.loading()) proxy_.forceActivationState(active ? ACTIVE_TAG : ISLAND_SLEEPING);
    }

private:
    void followMass(const btVector3& gravity) {
        proxy_.setCollisionShape(collider_->getCollisionShape());
        proxy_.setMassProps(link_.mass(), link_.inertia());
        proxy_.setGravity(gravity);
    }

    void followMotion() {
        motion_ = motionOf(*link_.multiBody, link_.index);
        proxy_.setLinearVelocity(motion_.linear);
        proxy_.setAngularVelocity(motion_.angular);
        proxy_.setCenterOfMassTransform(motion_.pose);
        if (driven_ != nullptr) driven_->ignoreSetters();
    }

    void followSleep() {
        asleep_ = collider_->getActivationState() == ISLAND_SLEEPING;
        proxy_.forceActivationState(asleep_ ? ISLAND_SLEEPING : ACTIVE_TAG);
    }

    void takeBack() {
        if (std::exchange(written_, false)) link_.addLoad(-addedForce_, -addedTorque_);
    }

    btRigidBody proxy_{0, nullptr, nullptr};
    DrivenBody* driven_ = nullptr;  ///< The proxy's entry, from its first substep on.
    MultiBodyLink link_;
    btCollisionObject* collider_;
    bool asleep_ = false;
    Vec6 owed_{};  ///< What the models added to the proxy's velocity after the last substep.

    // These are of the substep under way.
    LinkMotion motion_{btTransform::getIdentity(), {0, 0, 0}, {0, 0, 0}};
    btVector3 keptApart_{0, 0, 0};  ///< The gravity that the world has yet to add.
    btVector3 addedForce_{0, 0, 0};
    btVector3 addedTorque_{0, 0, 0};
    bool written_ = false;
    bool woken_ = false;
};

LinkProxies::LinkProxies() = default;
LinkProxies::~LinkProxies() = default;

btRigidBody& LinkProxies::proxyFor(btMultiBody& multiBody, int index, const btVector3& gravity) {
    const auto known = byCollider_.find(colliderOf({&multiBody, index}));
    if (known != byCollider_.end()) return known->second->proxy();
    auto link = std::make_unique<Link>(MultiBodyLink{&multiBody, index}, gravity);
    if (link->collider() != nullptr) byCollider_[link->collider()] = link.get();
    btRigidBody& proxy = link->proxy();
    byProxy_[&proxy] = std::move(link);
    return proxy;
}

std::string LinkProxies::errorOf(const btCollisionObject& body) const {
    const auto found = byProxy_.find(&body);
    return found == byProxy_.end() ? std::string() : found->second->error();
}

const btCollisionObject& LinkProxies::realOf(const btCollisionObject& body) const {
    const auto found = byProxy_.find(&body);
    return found == byProxy_.end() ? body : *found->second->collider();
}

const btCollisionObject* LinkProxies::proxyOf(const btCollisionObject& collider) const {
    const auto found = byCollider_.find(&collider);
    return found == byCollider_.end() ? nullptr : &found->second->proxy();
}

bool LinkProxies::activate(const btCollisionObject& body) {
    const auto found = byProxy_.find(&body);
    if (found != byProxy_.end()) found->second->activate();
    return found != byProxy_.end();
}

void LinkProxies::drop(const btCollisionObject& body) {
    const auto found = byProxy_.find(&body);
    if (found == byProxy_.end()) return;
    byCollider_.erase(found->second->collider());
    byProxy_.erase(found);
}

// Each link writes only what is its own, so the order of the map makes no difference.

void LinkProxies::read(const btDynamicsWorld& world, const BodyRegistry& registry) {
    for (const auto& [key, link] : byProxy_) link->passOnWaking();
    for (const auto& [key, link] : byProxy_)
        link->read(world.getGravity(), DeformableWorld::is(world), registry);
}

void LinkProxies::write(btScalar timeStep) {
    for (const auto& [key, link] : byProxy_) link->write(timeStep);
}

void LinkProxies::readResults() {
    for (const auto& [key, link] : byProxy_) link->readResult();
}

void LinkProxies::finish() {
    for (const auto& [key, link] : byProxy_) link->finish();
}

void LinkProxies::followGame(const BodyRegistry& registry) {
    for (const auto& [key, link] : byProxy_) link->followGame(registry);
}

void LinkProxies::shiftOrigin(const btVector3& origin) {
    for (const auto& [key, link] : byProxy_)
        link->proxy().getWorldTransform().getOrigin() -= origin;
}

void LinkProxies::serialize(Archive& archive, const btCollisionObject& body) {
    const auto found = byProxy_.find(&body);
    const bool isLink = found != byProxy_.end();
    if (archive.match(isLink ? 1 : 0, "whether a body is a link") && isLink)
        found->second->serialize(archive);
}

}  // namespace bt_fluid::detail
