#include "bt_fluid/world/contact_coupling.h"

#include <utility>

#include "bt_fluid/world/body_registry.h"
#include "bt_fluid/world/deformable_world.h"
#include "bt_fluid/world/link_proxies.h"

namespace bt_fluid::detail {

void ContactCoupling::beforeSubstep(const Substep& substep) {
    timeStep_ = substep.duration;
    if (!registry_.bodies().empty()) hook_.install();
}

DrivenBody* ContactCoupling::find(const btCollisionObject& object) const {
    const btCollisionObject* const body =
        btRigidBody::upcast(&object) != nullptr ? &object : links_.proxyOf(object);
    return body != nullptr ? registry_.find(*body) : nullptr;
}

bool ContactCoupling::isInFluid(const btCollisionObject& object) const {
    const DrivenBody* const body = find(object);
    return body != nullptr && body->isInFluid();
}

FluidCoupling* ContactCoupling::couple(const btCollisionObject& object) {
    DrivenBody* const body = find(object);
    if (body == nullptr || !body->isInFluid()) return nullptr;
    const std::lock_guard lock(mutex_);
    watch(*body);
    return &body->couple(timeStep_);
}

void ContactCoupling::watch(DrivenBody& body) {
    if (body.watchIndex() >= 0) return;
    body.watchIndex() = watched_.size();
    watched_.push_back(&body);
}

void ContactCoupling::forget(DrivenBody& body) {
    const int index = body.watchIndex();
    if (index < 0) return;
    watched_[index] = watched_[watched_.size() - 1];
    watched_[index]->watchIndex() = index;
    watched_.pop_back();
    body.watchIndex() = -1;
}

void ContactCoupling::afterSolve() {
    if (DeformableWorld::is(world_)) {
        for (const auto& body : registry_.bodies()) {
            // A link's proxy is not in the world.
            if (!body->hasModels() || body->body().object().getWorldArrayIndex() < 0) continue;
            if (body->shareSoftBodyImpulse(timeStep_)) watch(*body);
        }
    }
    if (watched_.size() == 0) return;
    signatures_.update();
    for (int i = watched_.size() - 1; i >= 0; --i) {
        DrivenBody& body = *watched_[i];
        StepState* const state = body.constrainedState();
        if (state == nullptr) {
            forget(body);
            continue;
        }
        const btCollisionObject& object = links_.realOf(body.body().object());
        const std::uint32_t now = signatures_.of(object);
        const std::uint32_t before = std::exchange(state->islandSignature, now);
        state->mustActivate =
            !object.isActive() && before != now && before != IslandSignatures::unknown;
        hasBodiesToActivate_ = hasBodiesToActivate_ || state->mustActivate;
    }
}

void ContactCoupling::afterSubstep(const Substep& substep) {
    hook_.uninstall();
    if (!std::exchange(hasBodiesToActivate_, false)) return;
    for (int i = 0; i < watched_.size(); ++i) {
        DrivenBody& body = *watched_[i];
        StepState* const state = body.constrainedState();
        if (state == nullptr || !std::exchange(state->mustActivate, false)) continue;
        if (!links_.activate(body.body().object())) body.activateIn(substep);
    }
}

}  // namespace bt_fluid::detail
