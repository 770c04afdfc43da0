#include "bt_fluid/environment.h"

#include <utility>

#include "bt_fluid/core/validation.h"
#include "bt_fluid/world/simulation.h"

namespace bt_fluid {
namespace {

template <class Event>
std::optional<Event> nextEvent(detail::Simulation& simulation, detail::EventQueue<Event>& queue) {
    const detail::StepContext& context = simulation.context();
    const std::optional<detail::WaitingEvent<Event>> waiting = queue.pop(context.waters);
    if (!waiting) return std::nullopt;
    Event event = waiting->event;
    event.body = &simulation.realOf(*event.body);
    event.water = waiting->waterSerial < detail::WaterBody::firstCarriedSerial
                      ? context.waters.withSerial(waiting->waterSerial)
                      : context.buoyancy.interiors.withSerial(waiting->waterSerial);
    return event;
}

}  // namespace

Environment::Environment(btDiscreteDynamicsWorld& world, Stepping stepping)
    : simulation_(std::make_unique<detail::Simulation>(world, stepping)) {}

Environment::~Environment() = default;

Water& Environment::addWater(const WaterSettings& settings) {
    simulation_->followGravity();
    return simulation_->context().waters.add(settings);
}

Result<void> Environment::removeWater(const Water& water) {
    return simulation_->context().waters.remove(water);
}

std::optional<WaterEvent> Environment::nextWaterEvent() {
    return nextEvent(*simulation_, simulation_->context().buoyancy.events);
}

std::optional<SplashEvent> Environment::nextSplashEvent() {
    return nextEvent(*simulation_, simulation_->context().buoyancy.splashes);
}

Result<void> Environment::setMetersPerUnit(double meters) {
    std::string error = detail::Checks().within("meters", meters, 1e-3, 1e3).error();
    if (error.empty() && simulation_->registry().size() > 0 &&
        1 / meters != simulation_->context().waters.meter())
        error = "there are actions already; call it before making any";
    if (!error.empty())
        return simulation_->context().errors.report("Environment::setMetersPerUnit: " + error);
    simulation_->setMetersPerUnit(meters);
    return {};
}

double Environment::metersPerUnit() const {
    return 1 / simulation_->context().waters.meter();
}

Result<void> Environment::shiftOrigin(const btVector3& newOrigin, Shift what) {
    detail::Checks checks;
    checks.finite("newOrigin", newOrigin)
        .require(newOrigin.length() <= 1e8F, "newOrigin", newOrigin, "within 1e8 of the old one");
    const std::string error = simulation_->isInSubstep()
                                  ? "it was called within a substep; call it between steps"
                                  : checks.error();
    if (!error.empty())
        return simulation_->context().errors.report("Environment::shiftOrigin: " + error);
    simulation_->shiftOrigin(newOrigin, what);
    return {};
}

btVector3 Environment::up() const {
    return simulation_->context().up();
}
double Environment::time() const {
    return simulation_->context().waters.time();
}
Result<void> Environment::setAir(const AirSettings& settings) {
    return simulation_->context().air.setSettings(settings);
}
const AirSettings& Environment::air() const {
    return simulation_->context().air.settings();
}
btVector3 Environment::windAt(const btVector3& point) const {
    return simulation_->context().air.windAt(point);
}
btScalar Environment::airDensityAt(const btVector3& point) const {
    const auto meter = static_cast<btScalar>(simulation_->context().waters.meter());
    return simulation_->context().air.propertiesAt(up().dot(point)).density * meter * meter * meter;
}

Result<void> Environment::setTime(double time) {
    // Past this a double no longer tells one substep from the next.
    constexpr double latest = 1e12;
    detail::Checks checks;
    if (!checks.within("time", time, -latest, latest).error().empty())
        return simulation_->context().errors.report("Environment::setTime: " + checks.error());
    simulation_->followGravity();
    simulation_->context().waters.setTime(time);
    return {};
}

void Environment::setErrorHandler(std::function<void(std::string_view)> handler) {
    simulation_->context().errors.setHandler(std::move(handler));
}

Result<void> Environment::setVelocity(btRigidBody& body, const btVector3& linear,
                                      const btVector3& angular) {
    detail::Checks checks;
    if (!checks.finite("linear", linear).finite("angular", angular).error().empty())
        return simulation_->context().errors.report("Environment::setVelocity: " + checks.error());
    body.setLinearVelocity(linear);
    body.setAngularVelocity(angular);
    body.activate();
    if (detail::DrivenBody* driven = simulation_->registry().find(body)) driven->adoptVelocity();
    return {};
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
