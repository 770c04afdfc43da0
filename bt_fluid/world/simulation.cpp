#include "bt_fluid/world/simulation.h"

#include <cmath>
#include <cstdio>
#include <utility>

#include "bt_fluid/bullet/tick_hook.h"
#include "bt_fluid/core/validation.h"

namespace bt_fluid::detail {

Simulation::Simulation(btDiscreteDynamicsWorld& world, Stepping stepping)
    : world_(world), stepping_(stepping) {
    followGravity();
    if (stepping_ == Stepping::Automatic) TickHook::add(world_, *this);
}

Simulation::~Simulation() {
    if (stepping_ == Stepping::Automatic) TickHook::remove(world_, *this);
}

btVector3 Simulation::up() const {
    return upAgainst(world_.getGravity()).value_or(waters_.levelFrame().up);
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
    events_.reserveFor(registry_.bodies().size() + 1);
    if (DeformableWorld::is(world_)) deformable_.reserve(registry_.bodies().size() + 1);
    return registry_.add(body);
}

void Simulation::drop(DrivenBody& body) {
    const btCollisionObject& object = body.body().object();
    coupling_.forget(body);
    registry_.drop(body);
    links_.drop(object);
}

bool Simulation::admits(btScalar timeStep) const {
    return !inSubstep_ && timeStep > 0 && std::isfinite(timeStep);
}

void Simulation::beforeSubstep(btScalar timeStep) {
    if (!admits(timeStep)) {
        if (inSubstep_ || timeStep == 0) return;
        waitingErrors_.push_back("Environment: " +
                                 Checks().positive("the time step", timeStep).error());
        return;
    }
    const bool deformable = DeformableWorld::is(world_);
    if (deformable) deformable_.showLoads(registry_);
    links_.read(world_, registry_);
    begin(timeStep);
    links_.write(timeStep);
    if (deformable) deformable_.handOver(registry_, timeStep, true);
    coupling_.beforeSubstep(substep_);
}

void Simulation::begin(btScalar timeStep) {
    inSubstep_ = true;
    followGravity();
    const bool deformable = DeformableWorld::is(world_);
    // The solver sets both velocities, and with split impulses the pose. The deformable world's
    // solver sets them in each of its iterations.
    const std::uint32_t setterCalls =
        deformable ? UINT32_MAX : 2 + (world_.getSolverInfo().m_splitImpulse != 0);
    substep_ = {timeStep, waters_.levelFrame().up, !deformable, substep_.index + 1, setterCalls};
    hulls_->expire();
    air_.ground().forget();
    washes_.gather(substep_);
    registry_.begin(substep_, waters_);
}

void Simulation::afterSubstep() {
    if (!inSubstep_) return;
    waters_.setTime(time() + substep_.duration);
    links_.readResults();
    registry_.finish(substep_);
    furtherLayers_.trim();
    links_.finish();
    coupling_.afterSubstep(substep_);
    inSubstep_ = false;
}

void Simulation::makeUpSubstep(btScalar timeStep) {
    if (!admits(timeStep)) return;
    const bool deformable = DeformableWorld::is(world_);
    if (deformable) deformable_.showLoads(registry_);
    const auto moved = [](const Body& body) { return body.isDynamic() && body.isAwake(); };
    for (const auto& driven : registry_.bodies()) {
        // What the constraints did is in the velocity by now, and counts as an impulse.
        driven->releaseStepState();
        if (!moved(driven->body())) continue;
        driven->body().rewind(timeStep);
        driven->ignoreSetters();
    }
    begin(timeStep);
    for (const auto& driven : registry_.bodies()) {
        if (!moved(driven->body())) continue;
        driven->body().replay(timeStep);
        driven->ignoreSetters();
    }
    if (deformable) deformable_.handOver(registry_, timeStep, false);
}

void Simulation::draw(btIDebugDraw& drawer) const {
    for (const auto& driven : registry_.bodies()) driven->draw(drawer);
}

}  // namespace bt_fluid::detail
