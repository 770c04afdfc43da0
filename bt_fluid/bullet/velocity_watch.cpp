#include "bt_fluid/bullet/velocity_watch.h"

#include <cmath>
#include <utility>

#include "bt_fluid/core/scalar.h"

namespace bt_fluid::detail {

std::uint32_t VelocityWatch::hashSettings(const btRigidBody& body) {
    const btVector3& factor = body.getAngularFactor();
    auto hash = std::uint32_t(reinterpret_cast<std::uintptr_t>(body.getCollisionShape()));
    for (const btScalar value :
         {body.getFriction(), body.getRollingFriction(), body.getSpinningFriction(),
          body.getRestitution(), body.getContactDamping(), factor.x(), factor.y(), factor.z()}) {
        const auto bits = bitsAs<std::uint32_t>(static_cast<float>(value));
        hash = hash * 0x01000193U + (bits ^ (bits >> 16));
    }
    return hash;
}

bool VelocityWatch::takeSettingsChange(const btRigidBody& body) {
    const std::uint32_t hash = hashSettings(body);
    return std::exchange(settingsHash_, hash) != hash;
}

VelocityWatch::SetParts VelocityWatch::setParts(const btRigidBody& body) {
    const std::uint32_t calls = revisionOf(body) - revision_;
    if (calls == 0) return {};
    const bool linear = !std::signbit(body.getLinearVelocity().w());
    const bool angular = !std::signbit(body.getAngularVelocity().w());
    // A game that reads a velocity, changes one component and sets it again keeps the mark. That is
    // possible when nothing else explains a call. Bullet keeps the pose of its last step apart.
    const bool moved = !(body.getWorldTransform() == body.getInterpolationWorldTransform());
    const bool explained =
        takeSettingsChange(body) || calls <= unsigned(linear) + unsigned(angular) + unsigned(moved);
    const Evidence ifMarked = explained ? Evidence::NotSet : Evidence::MaybeSet;
    return {linear ? Evidence::Set : ifMarked, angular ? Evidence::Set : ifMarked};
}

VelocityWatch::SetParts VelocityWatch::setPartsAfterSleep(const btRigidBody& body,
                                                          std::uint32_t substeps) {
    const auto calls = static_cast<std::int32_t>(revisionOf(body) - revision_ - 2 * substeps);
    if (calls <= 0 || takeSettingsChange(body)) return {};
    return {Evidence::MaybeSet, Evidence::MaybeSet};
}

}  // namespace bt_fluid::detail
