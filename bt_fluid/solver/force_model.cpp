#include "bt_fluid/solver/force_model.h"

#include "bt_fluid/world/simulation.h"

namespace bt_fluid::detail {

Model::Model(Environment& environment, btRigidBody& body, const char* name, Lane usual)
    : simulation_(&Simulation::of(environment)), name_(name), usual_(usual) {
    simulation_->holdReports();
    simulation_->drivenBody(body).attach(*this);
    if (usual_ == Lane::General) simulation_->roster().countGeneralModels(1);
    startedStatic_ = body_->isStatic();
    if (!startedStatic_) return;
    const std::string fault = simulation_->links().faultOf(body);
    report(fault.empty() ? "the body is static (its mass is 0); give it a mass" : fault);
}

Model::Model(const Model& owner, const char* name)
    : simulation_(owner.simulation_), name_(name), vacant_(true) {
    if (simulation_ == nullptr) return;
    owner.driven_->attach(*this);
    simulation_->roster().countGeneralModels(1);
}

Model::~Model() {
    if (simulation_ == nullptr) return;
    if (usual_ == Lane::General) simulation_->roster().countGeneralModels(-1);
    driven_->detach(*this);
    if (!driven_->hasModels()) simulation_->drop(*driven_);
}

void Model::deliverReports() const {
    simulation_->deliverReports();
}

bool Model::valid() const {
    return simulation_ != nullptr && hasSettings_ && !(startedStatic_ && body_->isStatic());
}

void Model::setEnabled(bool enabled) {
    if (enabled == enabled_) return;
    enabled_ = enabled;
    if (simulation_ == nullptr) return;
    driven_->forgetFloater();
    reset();
    if (hasSettings_) body_->wake();
}

void Model::setVacant(bool vacant) {
    if (vacant == vacant_) return;
    vacant_ = vacant;
    if (simulation_ != nullptr) driven_->forgetFloater();
}

void Model::report(std::string_view fault) const {
    if (simulation_ != nullptr) simulation_->report(std::string(name_).append(": ").append(fault));
}

bool Model::accept(const std::string& fault) {
    if (!fault.empty()) {
        // One complaint is enough for an action that is born with two faults.
        if (hasSettings_ || simulation_ == nullptr || !body_->isStatic()) report(fault);
        return false;
    }
    hasSettings_ = true;
    if (simulation_ != nullptr && enabled_) body_->wake();
    return true;
}

}  // namespace bt_fluid::detail
