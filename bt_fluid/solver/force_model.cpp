#include "bt_fluid/solver/force_model.h"

#include "bt_fluid/solver/driven_body.h"

namespace bt_fluid::detail {

ForceModel::ForceModel(Environment& environment, btRigidBody& body, const char* name,
                       Batching batching)
    : context_(&StepContext::of(environment)), name_(name), batching_(batching) {
    context_->errors.hold();
    context_->bodies.add(body).attach(*this);
    if (batching_ == Batching::No) context_->bodies.countUnbatchedModels(1);
    startedStatic_ = body_->isStatic();
    if (startedStatic_) report(errorInStaticBody());
}

ForceModel::ForceModel(const ForceModel& owner, const char* name)
    : context_(owner.context_), name_(name), empty_(true) {
    if (context_ == nullptr) return;
    owner.driven_->attach(*this);
    context_->bodies.countUnbatchedModels(1);
}

ForceModel::~ForceModel() {
    if (context_ == nullptr) return;
    if (batching_ == Batching::No) context_->bodies.countUnbatchedModels(-1);
    driven_->detach(*this);
    if (!driven_->hasModels()) context_->bodies.remove(*driven_);
}

bool ForceModel::valid() const {
    return context_ != nullptr && hasSettings_ && !(startedStatic_ && body_->isStatic());
}

void ForceModel::setEnabled(bool enabled) {
    if (enabled == enabled_) return;
    enabled_ = enabled;
    if (context_ == nullptr) return;
    driven_->findBatchedModel();
    prepared_ = false;
    reset();
    if (hasSettings_) body_->activate();
}

void ForceModel::setEmpty(bool empty) {
    empty_ = empty;
    if (context_ != nullptr) driven_->findBatchedModel();
}

std::string ForceModel::named(std::string_view error) const {
    return std::string(name_).append(": ").append(error);
}

std::string ForceModel::errorInStaticBody() const {
    const std::string error = context_->bodies.errorOf(body_->rigidBody());
    return error.empty() ? "the body is static (its mass is 0); give it a mass" : error;
}

std::string ForceModel::error() const {
    if (valid()) return {};
    if (context_ == nullptr) return named("its environment has been destroyed");
    if (startedStatic_ && body_->isStatic()) return named(errorInStaticBody());
    return named(refusal_ ? *refusal_ : errorInShape());
}

Error ForceModel::report(std::string_view error) const {
    return context_ != nullptr ? context_->errors.report(named(error)) : Error{named(error)};
}

Result<void> ForceModel::accept(const std::string& error) {
    if (!error.empty()) {
        if (hasSettings_) return report(error);
        refusal_ = std::make_unique<std::string>(error);
        // A new action on a static body has already reported that, and one error is enough.
        return context_ != nullptr && body_->isStatic() ? Error{named(error)} : report(error);
    }
    hasSettings_ = true;
    refusal_.reset();
    if (context_ == nullptr) return {};
    driven_->findBatchedModel();
    if (enabled_) body_->activate();
    return {};
}

}  // namespace bt_fluid::detail
