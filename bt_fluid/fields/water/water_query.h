#pragma once

// This file answers "which water is here" for the whole library.
//
// A water holds a point that is inside its bounds and under its surface. A dry water holds all of
// its region. A point belongs to the last added water that holds it, and to none if that one is
// dry. A point above a water lies over it if the point just under its surface belongs to it.

#include <cstddef>

#include "bt_fluid/fields/water/waters.h"

namespace bt_fluid::detail {

/// Returns true if `a` replaces `b` where they overlap.
inline bool takesPrecedence(const WaterBody& a, const WaterBody& b) {
    return a.serial() > b.serial();
}

/// Returns true if there is water in a place that `owner` holds. `owner` may be null.
inline bool isWet(const WaterBody* owner) {
    return owner != nullptr && !owner->settings().dry;
}

/// Returns the water that a point belongs to, or null. With the wakes, it agrees exactly with
/// Water::heightAt.
Water* waterAt(const Waters& waters, const btVector3& point, WakeUse wakeUse = WakeUse::LeftOut);

/// The water that a point belongs to or, failing that, the highest one that it lies over.
struct NearWater {
    const WaterBody* waterBody = nullptr;  ///< This is null if there is no such water.
    /// The depth below the air, m. It is negative above the surface. Where one water floats on
    /// another, it is measured from the top of the upper one.
    btScalar depth = -BT_LARGE_FLOAT;
};

/// Ignores any surface that is more than `reach` below the point.
NearWater waterNear(const Waters& waters, const btVector3& point, btScalar reach);

struct WaterSample : NearWater {
    btVector3 velocity{0, 0, 0};
};

/// Does what waterNear does for several points of one body, with one pass over each water's waves.
class WaterSampler {
public:
    explicit WaterSampler(const Waters& waters) : nearby_(waters) {}

    /// Takes up to probeCapacity points. A surface more than `reach` from `center` may be missed.
    /// The wakes at the body raise every surface by `lift`.
    void read(const Waters& waters, const btVector3& center, btScalar reach,
              const btVector3* points, WaterSample* samples, std::size_t count, btScalar lift = 0);

private:
    NearbyWaters nearby_;
};

}  // namespace bt_fluid::detail
