#pragma once

#include <LinearMath/btTransform.h>

namespace bt_fluid {

/// The space that a water or a compartment may fill. The default is unbounded.
class Region {
public:
    Region() = default;  ///< Makes a region that has no bounds.
    /// Returns a box with its centre at `pose`. Make it tall enough for the wave crests, because
    /// the water also ends at its top.
    static Region box(const btTransform& pose, const btVector3& halfExtents) {
        Region region;
        region.bounded_ = true;
        region.pose_ = pose;
        region.halfExtents_ = halfExtents;
        return region;
    }

    bool bounded() const { return bounded_; }                      ///< True for a box.
    const btTransform& pose() const { return pose_; }              ///< The box's centre and axes.
    const btVector3& halfExtents() const { return halfExtents_; }  ///< Along those axes, m.

    /// Returns a point's distance inside the nearest face, m. It is negative outside.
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
