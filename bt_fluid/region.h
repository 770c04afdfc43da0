#pragma once

#include <LinearMath/btTransform.h>

namespace bt_fluid {

/// The space that a water or a compartment may fill. By default, all of it.
class Region {
public:
    Region() = default;
    /// Make it tall enough for the crests: the water stops at its top as at its sides.
    static Region box(const btTransform& pose, const btVector3& halfExtents) {
        Region region;
        region.bounded_ = true;
        region.pose_ = pose;
        region.halfExtents_ = halfExtents;
        return region;
    }

    bool bounded() const { return bounded_; }
    const btTransform& pose() const { return pose_; }
    const btVector3& halfExtents() const { return halfExtents_; }

    /// How far inside its nearest face a point lies, m; negative outside.
    btScalar inset(const btVector3& point) const {
        if (!bounded_) return BT_LARGE_FLOAT;
        const btVector3 gaps = halfExtents_ - pose_.invXform(point).absolute();
        return btMin(gaps.x(), btMin(gaps.y(), gaps.z()));
    }

private:
    bool bounded_ = false;
    btTransform pose_ = btTransform::getIdentity();
    btVector3 halfExtents_{BT_LARGE_FLOAT, BT_LARGE_FLOAT, BT_LARGE_FLOAT};
};

}  // namespace bt_fluid
