#include "bt_fluid/solver/force_model.h"

#include "bt_fluid/world/simulation.h"

namespace bt_fluid::detail {

ForceModel::ForceModel(Environment& environment, btRigidBody& body, const char* name, Lane usual)
    : simulation_(&Simulation::of(environment)), name_(name), usual_(usual) {
    simulation_->holdReports();
    simulation_->drivenBody(body).attach(*this);
    if (usual_ == Lane::General) simulation_->registry().countGeneralModels(1);
    startedStatic_ = body_->isStatic();
    if (!startedStatic_) return;
    const std::string error = simulation_->links().errorOf(body);
    report(error.empty() ? "the body is static (its mass is 0); give it a mass" : error);
}

ForceModel::ForceModel(const ForceModel& owner, const char* name)
    : simulation_(owner.simulation_), name_(name), vacant_(true) {
    if (simulation_ == nullptr) return;
    owner.driven_->attach(*this);
    simulation_->registry().countGeneralModels(1);
}

ForceModel::~ForceModel() {
    if (simulation_ == nullptr) return;
    if (usual_ == Lane::General) simulation_->registry().countGeneralModels(-1);
    driven_->detach(*this);
    if (!driven_->hasModels()) simulation_->drop(*driven_);
}

void ForceModel::deliverReports() const {
    simulation_->deliverReports();
}

bool ForceModel::valid() const {
    return simulation_ != nullptr && hasSettings_ && !(startedStatic_ && body_->isStatic());
}

void ForceModel::setEnabled(bool enabled) {
    if (enabled == enabled_) return;
    enabled_ = enabled;
    if (simulation_ == nullptr) return;
    driven_->forgetFloater();
    reset();
    if (hasSettings_) body_->activate();
}

void ForceModel::setVacant(bool vacant) {
    if (vacant == vacant_) return;
    vacant_ = vacant;
    if (simulation_ != nullptr) driven_->forgetFloater();
}

void ForceModel::report(std::string_view error) const {
    if (simulation_ != nullptr) simulation_->report(std::string(name_).append(": ").append(error));
}

bool ForceModel::accept(const std::string& error) {
    if (!error.empty()) {
        // One complaint is enough for an action that is born with two faults.
        if (hasSettings_ || simulation_ == nullptr || !body_->isStatic()) report(error);
        return false;
    }
    hasSettings_ = true;
    if (simulation_ != nullptr && enabled_) body_->activate();
    return true;
}

}  // namespace bt_fluid::detail
