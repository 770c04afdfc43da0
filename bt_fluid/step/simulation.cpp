#include "bt_fluid/step/simulation.h"

#include <BulletCollision/NarrowPhaseCollision/btPersistentManifold.h>
#include <BulletDynamics/ConstraintSolver/btTypedConstraint.h>

#include <cmath>
#include <cstdio>
#include <utility>

#include "bt_fluid/step/blows.h"
#include "bt_fluid/step/complaint.h"
#include "bt_fluid/step/world_hook.h"

namespace bt_fluid::detail {
namespace {

/// The contacts and the enabled joints that hold sleeping bodies.
int countSleepingTies(btDynamicsWorld& world) {
    const auto sleeps = [](const btCollisionObject& body) {
        return !body.isActive() && !body.isStaticOrKinematicObject();
    };
    btDispatcher& dispatcher = *world.getDispatcher();
    const int manifoldCount = dispatcher.getNumManifolds();
    btPersistentManifold* const* manifolds = dispatcher.getInternalManifoldPointer();
    int count = 0;
    for (int i = 0; i < manifoldCount; ++i) {
        const btPersistentManifold& contact = *manifolds[i];
        if (contact.getNumContacts() == 0) continue;
        if (sleeps(*contact.getBody0()) || sleeps(*contact.getBody1())) ++count;
    }
    for (int i = world.getNumConstraints() - 1; i >= 0; --i) {
        const btTypedConstraint& joint = *world.getConstraint(i);
        if (!joint.isEnabled()) continue;
        if (sleeps(joint.getRigidBodyA()) || sleeps(joint.getRigidBodyB())) ++count;
    }
    return count;
}

}  // namespace

Simulation::Simulation(btDiscreteDynamicsWorld& world, Stepping stepping)
    : world_(world), stepping_(stepping) {
    followGravity();
    if (stepping_ == Stepping::Automatic) WorldHook::add(world_, *this);
}

Simulation::~Simulation() {
    if (stepping_ == Stepping::Automatic) WorldHook::remove(world_, *this);
}

btVector3 Simulation::up() const {
    return upAgainst(world_.getGravity()).value_or(waters_.horizon().up);
}

void Simulation::setErrorHandler(std::function<void(std::string_view)> handler) {
    errorHandler_ = handler ? std::make_shared<ErrorHandler>(std::move(handler)) : nullptr;
}

void Simulation::report(std::string message) {
    waitingErrors_.push_back(std::move(message));
    if (!holdingReports_) deliverReports();
}

void Simulation::deliverReports() {
    holdingReports_ = false;
    if (!hasReports()) return;
    const std::weak_ptr<bool> alive = alive_;
    for (const std::string& message : std::exchange(waitingErrors_, {})) {
        if (alive.expired()) return;
        if (const std::shared_ptr<ErrorHandler> handler = errorHandler_) {
            (*handler)(message);
        } else {
            std::fprintf(stderr, "bt_fluid: %s\n", message.c_str());
        }
    }
}

DrivenBody& Simulation::drivenBody(btRigidBody& body) {
    events_.reserveFor(roster_.bodies().size() + 1);
    if (DeformableWorld::is(world_)) deformable_.reserve(roster_.bodies().size() + 1);
    return roster_.add(body);
}

void Simulation::drop(DrivenBody& body) {
    const btCollisionObject& object = body.body().object();
    roster_.drop(body);
    links_.drop(object);
}

/// Bullet does not wake a body when its cargo or its tether goes. Then there are fewer sleeping
/// contacts and joints than before.
void Simulation::wakeUnloadedBodies() {
    const int ties = countSleepingTies(world_);
    if (ties >= std::exchange(sleepingTies_, ties)) return;
    for (const auto& driven : roster_.bodies()) {
        if (driven->isLoaded()) driven->wakeIn(substep_);
    }
}

bool Simulation::admits(btScalar timeStep) const {
    return !inSubstep_ && timeStep > 0 && std::isfinite(timeStep);
}

void Simulation::beforeSubstep(btScalar timeStep) {
    if (!admits(timeStep)) {
        if (inSubstep_ || timeStep == 0) return;
        waitingErrors_.push_back("Environment: " +
                                 Checks().positive("the time step", timeStep).fault());
        return;
    }
    const bool deformable = DeformableWorld::is(world_);
    if (deformable) deformable_.showLoads(roster_);
    links_.read(world_);
    begin(timeStep);
    links_.write(timeStep);
    if (deformable) deformable_.handOver(roster_, timeStep, true);
}

void Simulation::begin(btScalar timeStep) {
    inSubstep_ = true;
    followGravity();
    substep_ = {timeStep, waters_.horizon().up, !DeformableWorld::is(world_)};
    hulls_->expire();
    air_.ground().forget();
    wakeUnloadedBodies();
    washes_.gather(substep_);
    foreseeBlows(*this, timeStep);
    roster_.begin(substep_, waters_);
}

void Simulation::afterSubstep() {
    if (!inSubstep_) return;
    waters_.setTime(time() + substep_.duration);
    links_.readResults();
    roster_.finish(substep_);
    furtherLayers_.trim();
    links_.finish();
    inSubstep_ = false;
}

void Simulation::makeUpSubstep(btScalar timeStep) {
    if (!admits(timeStep)) return;
    const bool deformable = DeformableWorld::is(world_);
    if (deformable) deformable_.showLoads(roster_);
    const auto moved = [](const Body& body) { return body.isDynamic() && body.isAwake(); };
    for (const auto& driven : roster_.bodies()) {
        // What the constraints did is in the velocity by now, and counts as an impulse.
        driven->forgetLoad();
        if (moved(driven->body())) driven->body().rewind(timeStep);
    }
    begin(timeStep);
    for (const auto& driven : roster_.bodies()) {
        if (moved(driven->body())) driven->body().replay(timeStep);
    }
    if (deformable) deformable_.handOver(roster_, timeStep, false);
}

void Simulation::draw(btIDebugDraw& drawer) const {
    for (const auto& driven : roster_.bodies()) driven->draw(drawer);
}

}  // namespace bt_fluid::detail
