#include "bt_fluid/world/deformable_world.h"

namespace bt_fluid::detail {

void DeformableWorld::reserve(std::size_t bodies) {
    if (bodies > added_.capacity()) added_.reserve(2 * bodies);
}

void DeformableWorld::showLoads(const BodyRegistry& registry) {
    added_.clear();
    for (const auto& driven : registry.bodies()) {
        Body& body = driven->body();
        const Vec6 missing = body.isDynamic() ? body.ownLoad() + body.weight() : Vec6{};
        added_.push_back(isFinite(missing) ? missing : Vec6{});
        body.applyPastFactors(added_.back());
    }
}

void DeformableWorld::handOver(const BodyRegistry& registry, btScalar timeStep,
                               bool aheadOfBullet) {
    for (std::size_t i = 0; i < added_.size(); ++i) {
        DrivenBody& driven = *registry.bodies()[i];
        if (!driven.hasModels()) continue;
        Body& body = driven.body();
        if (!body.isPushed()) {
            body.applyPastFactors(added_[i] * -1.0F);
            continue;
        }
        body.takeBackWithPushes(added_[i]);
        if (!aheadOfBullet) continue;
        body.accelerate(-timeStep);
        body.changeVelocity(body.weight() * static_cast<float>(-timeStep * body.inverseMass()));
        driven.ignoreSetters();
    }
}

}  // namespace bt_fluid::detail
