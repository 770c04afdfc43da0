#include "tests/coupling/rig.h"

#include <gtest/gtest.h>

#include <cmath>

namespace bt_fluid::testing {
namespace {

btVector3 inertiaOf(const Shape& shape, double mass) {
    btVector3 inertia(0, 0, 0);
    shape->calculateLocalInertia(btScalar(mass), inertia);
    return inertia;
}

/// Returns a link's linear and angular velocity in world space, by Bullet's own recursion.
std::pair<btVector3, btVector3> motionOf(const btMultiBodyLinkCollider& link) {
    const btMultiBody& multiBody = *link.m_multiBody;
    if (link.m_link < 0) return {multiBody.getBaseVel(), multiBody.getBaseOmega()};
    std::vector<btVector3> spins(multiBody.getNumLinks() + 1);
    std::vector<btVector3> velocities(spins.size());
    multiBody.compTreeLinkVelocities(spins.data(), velocities.data());
    const btMatrix3x3& basis = link.getWorldTransform().getBasis();
    return {basis * velocities[link.m_link + 1], basis * spins[link.m_link + 1]};
}

}  // namespace

btVector3 Part::spin() const {
    const auto* link = btMultiBodyLinkCollider::upcast(object);
    return link != nullptr ? motionOf(*link).second : rigid().getAngularVelocity();
}

btVector3 Part::velocityAt(const btVector3& arm) const {
    const auto* link = btMultiBodyLinkCollider::upcast(object);
    return (link != nullptr ? motionOf(*link).first : rigid().getLinearVelocity()) +
           spin().cross(arm);
}

void Part::setVelocity(const btVector3& velocity) const {
    if (auto* link = btMultiBodyLinkCollider::upcast(object)) {
        link->m_multiBody->setBaseVel(velocity);
    } else {
        rigid().setLinearVelocity(velocity);
    }
}

double Part::energy() const {
    const btVector3 local = spin() * pose().getBasis();
    return 0.5 * (mass * velocity().length2() + local.dot(inertia * local)) +
           mass * gravity * position().y();
}

double Part::displacementEnergy() const {
    return -1000 * gravity * buoyancy->submergedVolume() * buoyancy->centerOfBuoyancy().y();
}

btVector3 Part::waterForce() const {
    const WaterLoads loads = buoyancy->loads();
    return buoyancy->force() + loads.addedMass.force + loads.slamming.force;
}

Rig::Rig(double step, Kind kind, const WaterSettings& settings)
    : scene_(kind), timeStep(step), water(environment.addWater(settings)) {
    environment.setErrorHandler([](std::string_view error) { ADD_FAILURE() << error; });
}

Rig::~Rig() {
    parts.clear();
    for (const auto& joint : joints_) world().removeConstraint(joint.get());
    for (const auto& joint : multiBodyJoints_) multiBodyWorld().removeMultiBodyConstraint(&*joint);
    for (const auto& collider : colliders_) world().removeCollisionObject(collider.get());
    for (const auto& multiBody : multiBodies_) multiBodyWorld().removeMultiBody(multiBody.get());
}

Part& Rig::add(const Shape& shape, Kilograms mass, const btTransform& pose, Form form) {
    if (form == Form::MultiBody) {
        return parts[addMultiBodyChain(shape, {mass.value}, 0, Joint::Ball, pose)];
    }
    btRigidBody& body =
        scene_.add(form == Form::Compound ? compound({{shape, at(0, 0, 0)}}) : shape,
                   btScalar(mass.value), pose);
    Part& part = parts.emplace_back(Part{&body, mass.value, body.getLocalInertia(), {}});
    if (mass.value > 0) part.buoyancy.emplace(environment, body);
    return part;
}

std::size_t Rig::addMultiBodyChain(const Shape& shape, const std::vector<double>& masses,
                                   double pitch, Joint joint, const btTransform& pose) {
    const int linkCount = int(masses.size()) - 1;
    btMultiBody& multiBody = *multiBodies_.emplace_back(
        new btMultiBody(linkCount, btScalar(masses[0]), inertiaOf(shape, masses[0]), false, true));
    const btQuaternion straight = btQuaternion::getIdentity();
    const btVector3 half = vec(pitch / 2, 0, 0);
    for (int i = 0; i < linkCount; ++i) {
        const auto mass = btScalar(masses[i + 1]);
        if (joint == Joint::Ball) {
            multiBody.setupSpherical(i, mass, inertiaOf(shape, mass), i - 1, straight, half, half,
                                     true);
        } else {
            multiBody.setupRevolute(i, mass, inertiaOf(shape, mass), i - 1, straight, vec(0, 0, 1),
                                    half, half, true);
        }
    }
    multiBody.finalizeMultiDof();
    multiBody.setHasSelfCollision(false);
    multiBody.setLinearDamping(0);
    multiBody.setAngularDamping(0);
    multiBody.setMaxCoordinateVelocity(1e4F);
    multiBody.setBaseWorldTransform(pose);
    multiBodyWorld().addMultiBody(&multiBody);
    shapes_.push_back(shape);

    const std::size_t first = parts.size();
    for (int i = -1; i < linkCount; ++i) {
        auto& collider = *colliders_.emplace_back(new btMultiBodyLinkCollider(&multiBody, i));
        collider.setCollisionShape(shape.get());
        collider.setWorldTransform(pose * at(pitch * (i + 1), 0, 0));
        world().addCollisionObject(&collider, btBroadphaseProxy::DefaultFilter,
                                   btBroadphaseProxy::AllFilter);
        if (i < 0) multiBody.setBaseCollider(&collider);
        if (i >= 0) multiBody.getLink(i).m_collider = &collider;
        const double mass = masses[i + 1];
        parts.emplace_back(Part{&collider, mass, inertiaOf(shape, mass), {}})
            .buoyancy.emplace(environment, multiBody, i);
    }
    return first;
}

btMultiBody& Rig::multiBodyOf(const Part& part) const {
    return *btMultiBodyLinkCollider::upcast(part.object)->m_multiBody;
}

void Rig::keep(btTypedConstraint* joint) {
    world().addConstraint(joints_.emplace_back(joint).get(), true);
}

void Rig::keep(btMultiBodyConstraint* joint) {
    multiBodyWorld().addMultiBodyConstraint(multiBodyJoints_.emplace_back(joint).get());
}

void Rig::run(Seconds time, const std::function<void()>& eachStep) {
    for (long i = std::lround(time.value / timeStep); i > 0; --i) {
        step();
        if (eachStep) eachStep();
    }
}

BuoyancySettings withoutDrag() {
    BuoyancySettings settings;
    settings.pressureDragScale = settings.frictionScale = settings.waveDampingScale = 0;
    return settings;
}

}  // namespace bt_fluid::testing
