// This file has how a BuoyancyModel rides the wakes of others and makes its own.

#include <algorithm>

#include "bt_fluid/forces/buoyancy/buoyancy_model.h"
#include "bt_fluid/solver/driven_body.h"

namespace bt_fluid::detail {

bool BuoyancyModel::isNearWakes() const {
    const std::vector<WaterBody*>& waters = context()->waters.withWakes();
    return std::any_of(waters.begin(), waters.end(), [&](const WaterBody* water) {
        return water->wakes().mayReach(body().pose().getOrigin(), hull()->radius);
    });
}

void BuoyancyModel::findWakes(const Substep& substep, bool aboard) {
    const bool rode = ridesWake_;
    ridesWake_ =
        substep.hasActiveWakes && !aboard && isNearWakes() &&
        !body().rigidBody().isKinematicObject() &&
        wakeLink_.ride(hullInWater(), sweptBox(substep), context()->waters, driven().wake());
    if (rode && !ridesWake_) wakeLink_.stopRiding(driven().wake());
}

bool BuoyancyModel::isStirredByWakes() const {
    return hull() != nullptr && !isAboard_ && isNearWakes() &&
           wakeLink_.isStirred(hullInWater(), boxAround(0), context()->waters);
}

void BuoyancyModel::makeWakes(const Substep& substep, const btVector3& travel) {
    if (layers_.empty() || isAboard_ || !(layers_[0].densityLayer.density > 0)) return;
    Waters& waters = context()->waters;
    const bool isWet = watch_.isWet() || layers_.volume() > 0;
    Water* const water = isWet ? waters.withSerial(serialOf(layers_[0].densityLayer)) : nullptr;
    wakeLink_.finish(hullInWater(), boxAround(0), travel, driven().wake(), waters,
                     water != nullptr ? &WaterBody::of(*water) : nullptr, substep);
    ownsPatch_ = wakeLink_.ownsPatch();
}

/// The hull is described in a frame that moves and tilts with the wakes, where the water is as it
/// would be without them.
void BuoyancyModel::rideWakes(const StepPoint& stepPoint, Immersion& immersion) const {
    const LocalWake& wake = driven().wake();
    const Vec3 up = toVec3(stepPoint.substep().up);
    ConditionsOf<float>& conditions = immersion.conditions;
    const Mat3& basis = conditions.basis;
    const float height = wake.heightAt(toVec3(stepPoint.pose().getOrigin() - origin_)) +
                         wake.rise * stepPoint.elapsed();
    const float upright = 1 / length(up - wake.slope);
    const Vec3 normal = (up - wake.slope) * upright;
    // A body's velocity belongs to the middle of its last step.
    const Vec6 flow =
        wake.velocity + wake.acceleration * (stepPoint.elapsed() - conditions.sinceLast / 2);
    conditions.up = normal * basis;
    conditions.velocity -= Vec6{flow.linear * basis, flow.angular * basis};
    conditions.gravity -= wake.acceleration.linear;
    immersion.frame = {wake.acceleration, dot(flow.linear, up), true};
    if (immersion.flow.waterBody == nullptr) {
        conditions.depth = (conditions.depth + height) * upright;
        return;
    }
    const Mat3 turn = crossMatrix(cross(normal, up));
    immersion.flow.basis = basis + (turn + turn * turn * (1 / (1 + upright))) * basis;
    immersion.flow.origin -= toBullet(up * height);
}

}  // namespace bt_fluid::detail
