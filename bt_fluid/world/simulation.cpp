#include "bt_fluid/world/simulation.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "bt_fluid/bullet/world_shift.h"
#include "bt_fluid/core/archive.h"
#include "bt_fluid/core/validation.h"

namespace bt_fluid::detail {
namespace {

const WaterBody* onlyWaterOf(const Waters& waters) {
    if (waters.size() != 1) return nullptr;
    const WaterBody& water = WaterBody::of(waters[0]);
    const WaterSettings& settings = water.settings();
    return water.valid() && !water.bounded() && !settings.dry ? &water : nullptr;
}

/// Returns true for one substep in each interval of time. The middle of the substep is used, so
/// that rounding does not move the choice to the next one.
bool startsInterval(double time, double timeStep, double interval) {
    const double middle = (time + timeStep / 2) / interval;
    return std::floor(middle) != std::floor(middle + timeStep / interval);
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
    buoyancy_.splashes.reserveFor(registry_.size());
    pipeline_.reserveFor(registry_.size());
    if (DeformableWorld::is(context_.world)) deformable_.reserve(registry_.size());
    return driven;
}

void Simulation::remove(DrivenBody& body) {
    const btCollisionObject& object = body.body().object();
    coupling_.forget(body);
    registry_.remove(body);
    links_.drop(object);
    ghosts_.drop(object);
    if (!inSubstep_ && registry_.isMostlyRemoved()) registry_.compact();
}

btCollisionObject& Simulation::realOf(btCollisionObject& body) const {
    // The game passed the link to its action as non-const, so the cast is safe.
    return ghosts_.realOf(const_cast<btCollisionObject&>(links_.realOf(body)));
}

void Simulation::setMetersPerUnit(double meters) {
    unitIsChecked_ = true;
    context_.hulls->setMetersPerUnit(meters);
    context_.waters.setMeter(1 / meters);
    context_.air.rebuild();
}

/// Gravity of 90 or more is Earth's in decimetres or a smaller unit, and nothing would float.
void Simulation::checkUnit() {
    if (registry_.size() == 0 || std::exchange(unitIsChecked_, true)) return;
    if (context_.waters.gravity() < 90) return;
    context_.errors.report(
        "Environment: gravity is " + toText(context_.waters.gravity()) +
        ", so the world may not be in metres; call setMetersPerUnit before making "
        "any action, with 1 if it is in metres");
}

void Simulation::shiftOrigin(const btVector3& origin, Shift what) {
    followGravity();
    registry_.compact();
    if (what == Shift::Everything) shiftWorld(context_.world, origin);
    links_.shiftOrigin(origin);
    ghosts_.shiftOrigin(origin);
    context_.waters.shiftOrigin(origin);
    context_.air.shiftOrigin(context_.up().dot(origin));
    for (const auto& driven : registry_.bodies()) driven->shiftOrigin(origin);
    buoyancy_.events.shiftOrigin(origin);
    buoyancy_.splashes.shiftOrigin(origin);
    buoyancy_.interiors.publish();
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
    substep.gravity = static_cast<float>(waters.gravity());
    ++substep.index;
    // VelocityWatch needs this count to tell the game's calls of setters from Bullet's.
    // The solver sets both velocities, and with split impulses the pose. The deformable world's
    // solver sets them in each of its iterations.
    substep.solverSetterCalls =
        deformable ? UINT32_MAX : 2 + (context_.world.getSolverInfo().m_splitImpulse != 0);
    substep.gravityByFrame = !deformable;
    substep.hasGameFields = waters.hasSource() || context_.air.settings().windField;
    substep.waterChanges = waters.changes();
    substep.modelChanges = context_.modelChanges;
    substep.onlyWater = onlyWaterOf(waters);
    substep.interiors = buoyancy_.interiors.empty() ? nullptr : &buoyancy_.interiors;
    substep.meter = static_cast<float>(waters.meter());
    // Finding a splash costs several substeps of floating, which a game that takes none is spared.
    const bool findsSplashes = !buoyancy_.splashes.isIgnored();
    substep.leastSlamChange =
        findsSplashes ? static_cast<float>(0.02 * waters.gravity() * timeStep) : HUGE_VALF;
    substep.samplesSpray = findsSplashes && buoyancy_.splashes.isWorthSearching() &&
                           startsInterval(waters.time(), timeStep, sprayInterval);
    const std::vector<WaterBody*>& withWakes = waters.withWakes();
    substep.hasWakes = !withWakes.empty();
    substep.hasActiveWakes = std::any_of(withWakes.begin(), withWakes.end(), [](WaterBody* water) {
        return !water->wakes().active().empty();
    });
    substep.looksForWakes = startsInterval(waters.time(), timeStep, 0.125);
    checkUnit();

    context_.hulls->expire();
    context_.ground.forget();
    ghosts_.read(timeStep);
    if (substep.interiors != nullptr)
        buoyancy_.interiors.beginSubstep(substep, waters.levelFrame());
    pipeline_.findWashes(context_.washes, substep);
    pipeline_.begin(registry_.bodies(), substep);
}

void Simulation::afterSubstep() {
    if (!inSubstep_) return;
    context_.waters.setTime(context_.waters.time() + context_.substep.duration);
    links_.readResults();
    pipeline_.finish(context_.substep);
    for (WaterBody* water : context_.waters.withWakes())
        pipeline_.advanceWakes(*water, context_.substep);
    buoyancy_.interiors.endSubstep();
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
    buoyancy_.splashes.forgetOwners();
    archive.record("the world", 1, [&] { archive.members(AsDouble{context_.substep.duration}); });
    archive.record("the air", 1, [&] { context_.air.serialize(archive); });
    archive.record("the waters", 2, [&] { context_.waters.serialize(archive); });
    archive.record("the bodies", 1, [&] {
        registry_.serialize(archive, links_, ghosts_, context_.substep.index + 1);
    });
    archive.record("the events", 2, [&] {
        buoyancy_.events.serialize(archive);
        if (archive.version() >= 2) return buoyancy_.splashes.serialize(archive);
        if (archive.loading()) buoyancy_.splashes.clear();
    });
    if (archive.loading()) buoyancy_.interiors.publish();
    for (const auto& body : registry_.bodies()) {
        if (body->isConstrained()) coupling_.watch(*body);
    }
}

}  // namespace bt_fluid::detail
