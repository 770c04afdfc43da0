#include "bt_fluid/environment.h"

#include <utility>

#include "bt_fluid/core/validation.h"
#include "bt_fluid/fields/water/water_query.h"
#include "bt_fluid/world/simulation.h"

namespace bt_fluid {

Environment::Environment(btDiscreteDynamicsWorld& world, Stepping stepping)
    : simulation_(std::make_unique<detail::Simulation>(world, stepping)) {}

Environment::~Environment() = default;

Water& Environment::addWater(const WaterSettings& settings) {
    simulation_->followGravity();
    return simulation_->context().waters.add(settings);
}

void Environment::removeWater(const Water& water) {
    simulation_->context().waters.remove(water);
}

Water* Environment::waterAt(const btVector3& point) {
    return detail::waterAt(simulation_->context().waters, point);
}

const Water* Environment::waterAt(const btVector3& point) const {
    return detail::waterAt(simulation_->context().waters, point);
}

std::optional<WaterEvent> Environment::nextWaterEvent() {
    std::optional<WaterEvent> event =
        simulation_->context().buoyancy.events.pop(simulation_->context().waters);
    if (event)
        event->body = const_cast<btCollisionObject*>(&simulation_->links().realOf(*event->body));
    return event;
}

btVector3 Environment::up() const {
    return simulation_->context().up();
}
double Environment::time() const {
    return simulation_->context().waters.time();
}
void Environment::setAir(const AirSettings& settings) {
    simulation_->context().air.setSettings(settings);
}
const AirSettings& Environment::air() const {
    return simulation_->context().air.settings();
}
btVector3 Environment::windAt(const btVector3& point) const {
    return simulation_->context().air.windAt(point);
}
btScalar Environment::airDensityAt(const btVector3& point) const {
    return simulation_->context().air.propertiesAt(up().dot(point)).density;
}

void Environment::setTime(double time) {
    // Past this a double no longer tells one substep from the next.
    constexpr double latest = 1e12;
    detail::Checks checks;
    if (!checks.within("time", time, -latest, latest).error().empty()) {
        simulation_->context().errors.report("Environment::setTime: " + checks.error());
        return;
    }
    simulation_->followGravity();
    simulation_->context().waters.setTime(time);
}

void Environment::setErrorHandler(std::function<void(std::string_view)> handler) {
    simulation_->context().errors.setHandler(std::move(handler));
}

void Environment::setVelocity(btRigidBody& body, const btVector3& linear,
                              const btVector3& angular) {
    detail::Checks checks;
    if (!checks.finite("linear", linear).finite("angular", angular).error().empty()) {
        simulation_->context().errors.report("Environment::setVelocity: " + checks.error());
        return;
    }
    body.setLinearVelocity(linear);
    body.setAngularVelocity(angular);
    body.activate();
    if (detail::DrivenBody* driven = simulation_->registry().find(body)) driven->adoptVelocity();
}

void Environment::setParallelFor(ParallelFor parallelFor) {
    simulation_->pipeline().setParallelFor(std::move(parallelFor));
}

void Environment::beforeSubstep(btScalar timeStep) {
    simulation_->beforeSubstep(timeStep);
    simulation_->context().errors.deliver();
}
void Environment::afterSubstep() {
    simulation_->afterSubstep();
    simulation_->context().errors.deliver();
}
void Environment::debugDraw(btIDebugDraw& drawer) const {
    simulation_->draw(drawer);
}

}  // namespace bt_fluid
