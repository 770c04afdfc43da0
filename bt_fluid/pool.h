#pragma once

#include "bt_fluid/action.h"
#include "bt_fluid/environment.h"
#include "bt_fluid/export.h"
#include "bt_fluid/flooding.h"

namespace bt_fluid {

/// The place of a pool on its body, and the water that it starts with.
struct PoolSettings {
    /// The inside of the pool, a box in the body's frame. It is open on the side that is nearest
    /// the world's up when the action is made. The pool's walls are part of the body's shape.
    Region region{};
    btScalar fill = 0.8F;     ///< The share of the box that the water fills, from 0 to 1.
    btScalar density = 1000;  ///< kg/m³
    /// If this is false, the pool keeps all its water however the body heels.
    bool spills = true;
};

/// A pool that rides on a body. Its water weighs on the body, runs to the low side, and floats
/// whatever has a BuoyancyAction. What floats there weighs on the body through the water.
class BT_FLUID_API PoolAction : public Action {
public:
    /// Acts on a rigid body, which must outlive the action.
    PoolAction(Environment& environment, btRigidBody& body, const PoolSettings& settings);
    /// Acts on a link that has a collider, or with `link` −1 on the base.
    PoolAction(Environment& environment, btMultiBody& body, int link, const PoolSettings& settings);

    const PoolSettings& settings() const;  ///< The settings that are in use.
    /// Fills the pool again. Invalid settings are reported and ignored.
    Result<void> setSettings(const PoolSettings& settings);

    /// The water that is in the pool now, and its surface.
    WaterAboard water() const;
};

}  // namespace bt_fluid
