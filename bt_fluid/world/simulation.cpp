#include "bt_fluid/world/simulation.h"

#include <cmath>

#include "bt_fluid/core/archive.h"
#include "bt_fluid/core/validation.h"

namespace bt_fluid::detail {
namespace {

const WaterBody* onlyWaterOf(const Waters& waters) {
    if (waters.size() != 1) return nullptr;
    const WaterBody& water = WaterBody::of(waters[0]);
    const WaterSettings& settings = water.settings();
    return water.valid() && !water.bounded() && !settings.dry && !settings.source ? &water
                                                                                  : nullptr;
}

}  // namespace

StepContext& StepContext::of(Environment& environment) {
    return Simulation::of(environment).context();
}

Simulation::Simulation(btDiscreteDynamicsWorld& world, Stepping stepping)
    : stepping_(stepping), context_(world, *this, buoyancy_) {
    followGravity();
    if (stepping_ == Stepping::Automatic) TickHook::add(world, *this);
}

Simulation::~Simulation() {
    if (stepping_ == Stepping::Automatic) TickHook::remove(context_.world, *this);
}

DrivenBody& Simulation::add(btRigidBody& body) {
    DrivenBody& driven = registry_.add(body);
    buoyancy_.events.reserveFor(registry_.size());
    pipeline_.reserveFor(registry_.size());
    if (DeformableWorld::is(context_.world)) deformable_.reserve(registry_.size());
    return driven;
}

void Simulation::remove(DrivenBody& body) {
    const btCollisionObject& object = body.body().object();
    coupling_.forget(body);
    registry_.remove(body);
    links_.drop(object);
    if (!inSubstep_ && registry_.isMostlyRemoved()) registry_.compact();
}

bool Simulation::canBegin(btScalar timeStep) const {
    return !inSubstep_ && timeStep > 0 && std::isfinite(timeStep);
}

void Simulation::beforeSubstep(btScalar timeStep) {
    if (!canBegin(timeStep)) {
        if (inSubstep_ || timeStep == 0) return;
        context_.errors.hold();
        context_.errors.report("Environment: " +
                               Checks().positive("the time step", timeStep).error());
        return;
    }
    registry_.compact();
    const bool deformable = DeformableWorld::is(context_.world);
    if (deformable) deformable_.showLoads(registry_);
    links_.read(context_.world, registry_);
    begin(timeStep);
    links_.write(timeStep);
    if (deformable) deformable_.handOver(registry_, timeStep, true);
    coupling_.beforeSubstep(context_.substep);
}

void Simulation::begin(btScalar timeStep) {
    context_.errors.setInSubstep(inSubstep_ = true);
    followGravity();
    const bool deformable = DeformableWorld::is(context_.world);
    Waters& waters = context_.waters;
    Substep& substep = context_.substep;
    substep.duration = timeStep;
    substep.up = waters.levelFrame().up;
    ++substep.index;
    // VelocityWatch needs this count to tell the game's calls of setters from Bullet's.
    // The solver sets both velocities, and with split impulses the pose. The deformable world's
    // solver sets them in each of its iterations.
    substep.solverSetterCalls =
        deformable ? UINT32_MAX : 2 + (context_.world.getSolverInfo().m_splitImpulse != 0);
    substep.gravityByFrame = !deformable;
    substep.hasGameFields = waters.hasSource() || context_.air.settings().windField;
    substep.waterChanges = waters.changes();
    substep.onlyWater = onlyWaterOf(waters);

    context_.hulls->expire();
    context_.ground.forget();
    context_.washes.gather(substep);
    pipeline_.begin(registry_.bodies(), substep);
}

void Simulation::afterSubstep() {
    if (!inSubstep_) return;
    context_.waters.setTime(context_.waters.time() + context_.substep.duration);
    links_.readResults();
    pipeline_.finish(context_.substep);
    links_.finish();
    coupling_.afterSubstep(context_.substep);
    registry_.trim();
    buoyancy_.furtherLayers.trim();
    context_.errors.setInSubstep(inSubstep_ = false);
}

void Simulation::makeUpSubstep(btScalar timeStep) {
    if (!canBegin(timeStep)) return;
    registry_.compact();
    const bool deformable = DeformableWorld::is(context_.world);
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

void Simulation::serialize(Archive& archive) {
    if (archive.loading()) context_.hulls->expire();
    buoyancy_.events.forgetOwners();
    archive.record("the world", 1, [&] { archive.members(AsDouble{context_.substep.duration}); });
    archive.record("the air", 1, [&] { context_.air.serialize(archive); });
    archive.record("the waters", 1, [&] { context_.waters.serialize(archive); });
    archive.record("the bodies", 1,
                   [&] { registry_.serialize(archive, links_, context_.substep.index + 1); });
    archive.record("the events", 1, [&] { buoyancy_.events.serialize(archive); });
    for (const auto& body : registry_.bodies()) {
        if (body->isConstrained()) coupling_.watch(*body);
    }
}

}  // namespace bt_fluid::detail
