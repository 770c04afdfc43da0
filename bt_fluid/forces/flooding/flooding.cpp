#include "bt_fluid/flooding.h"

#include "bt_fluid/forces/flooding/flooding_model.h"

namespace bt_fluid {

using detail::FloodingModel;

FloodingAction::FloodingAction(Environment& environment, btRigidBody& body,
                               const FloodingSettings& settings)
    : Action(std::make_unique<FloodingModel>(environment, body, settings)) {}

const FloodingSettings& FloodingAction::settings() const {
    return model<FloodingModel>().settings();
}

Result<void> FloodingAction::setSettings(const FloodingSettings& settings) {
    return model<FloodingModel>().setSettings(settings);
}

std::optional<std::size_t> FloodingAction::compartmentAt(const btVector3& point) const {
    return model<FloodingModel>().water().layout().compartmentAt(point);
}

std::optional<std::size_t> FloodingAction::addHole(const Hole& hole) {
    return model<FloodingModel>().addHole(hole);
}

Result<void> FloodingAction::setHoleArea(std::size_t hole, btScalar area) {
    return model<FloodingModel>().setHoleArea(hole, area);
}

btScalar FloodingAction::flowThrough(std::size_t hole) const {
    return model<FloodingModel>().flowThrough(hole);
}

Result<void> FloodingAction::setPump(std::size_t compartment, btScalar rate) {
    return model<FloodingModel>().setPump(compartment, rate);
}

btScalar FloodingAction::pump(std::size_t compartment) const {
    const auto& flooding = model<FloodingModel>();
    if (!flooding.checkCompartment(compartment)) return 0;
    return btScalar(flooding.water().pumpRate(compartment));
}

Result<void> FloodingAction::setWater(std::size_t compartment, btScalar volume, btScalar density) {
    return model<FloodingModel>().setWater(compartment, volume, density);
}

WaterAboard FloodingAction::waterIn(std::size_t compartment) const {
    const auto& flooding = model<FloodingModel>();
    return flooding.checkCompartment(compartment) ? flooding.water().waterIn(compartment)
                                                  : WaterAboard{};
}

btScalar FloodingAction::waterVolume() const {
    return btScalar(model<FloodingModel>().water().volume());
}

btScalar FloodingAction::waterMass() const {
    return btScalar(model<FloodingModel>().water().mass());
}

}  // namespace bt_fluid
