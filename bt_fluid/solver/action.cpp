#include "bt_fluid/action.h"

#include <utility>

#include "bt_fluid/solver/force_model.h"

namespace bt_fluid {

Action::Action(std::unique_ptr<detail::ForceModel> model) : model_(std::move(model)) {
    model_->deliverErrors();
}
Action::Action(Action&& other) noexcept = default;
Action& Action::operator=(Action&& other) noexcept = default;
Action::~Action() = default;

bool Action::valid() const {
    return model_ && model_->valid();
}
std::string Action::error() const {
    return model_->error();
}
bool Action::enabled() const {
    return model_->enabled();
}
void Action::setEnabled(bool enabled) {
    model_->setEnabled(enabled);
}

void Action::updateAction(btCollisionWorld* /*world*/, btScalar /*timeStep*/) {}

void Action::debugDraw(btIDebugDraw* drawer) {
    if (drawer != nullptr && valid() && enabled()) model_->draw(*drawer);
}

}  // namespace bt_fluid
