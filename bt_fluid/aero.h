#pragma once

#include <BulletCollision/CollisionShapes/btCollisionShape.h>

#include <optional>
#include <vector>

#include "bt_fluid/action.h"
#include "bt_fluid/environment.h"
#include "bt_fluid/export.h"
#include "bt_fluid/wing.h"

namespace bt_fluid {

/// A body's aerodynamics. The defaults give the drag, buoyancy and spin lift of its shape.
struct AeroSettings {
    /// If set, the air acts on this shape, in the body's frame, instead of the body's own.
    const btCollisionShape* shape = nullptr;
    std::vector<Wing> wings{};  ///< At most 32.
    /// The drag coefficient times its reference area, m². If set, it replaces the shape's drag, and
    /// acts at the centre of mass and equally in all directions. The wings' drag is added.
    std::optional<btScalar> dragArea{};
    /// The aircraft's up direction in the body's frame, for its controls and read-outs. Zero
    /// selects the up of the largest wing. That wing's forward is always the aircraft's forward.
    btVector3 up{0, 0, 0};
    /// From −1 to 1, added to the pilot's pitch. AeroAction::trimFor finds it.
    btScalar trim = 0;
};

/// Returns a complete aircraft around a main wing of this span and mean chord. It has a matching
/// tail, ailerons, flaps, and a slim fuselage instead of the body's shape. Without control input,
/// it levels its wings. The directions are in the body's frame.
BT_FLUID_API AeroSettings airframe(btScalar span, btScalar chord,
                                   const btVector3& forward = {1, 0, 0},
                                   const btVector3& up = {0, 1, 0});

/// Applies the forces of the air to one body. Any part of it that is under water is excluded.
///
/// The read-outs describe the last substep. They do not change while the body sleeps.
class BT_FLUID_API AeroAction : public Action {
public:
    /// Acts on a rigid body, which must outlive the action.
    AeroAction(Environment& environment, btRigidBody& body, const AeroSettings& settings = {});
    /// Acts on a link that has a collider, or with `link` −1 on the base.
    AeroAction(Environment& environment, btMultiBody& body, int link,
               const AeroSettings& settings = {});

    const AeroSettings& settings() const;  ///< The settings that are in use.
    /// Invalid settings are reported and ignored.
    Result<void> setSettings(const AeroSettings& settings);

    const PilotControls& controls() const;  ///< The input that was last accepted.
    /// Controls that are not finite are reported and ignored. A pitch, roll or yaw input for which
    /// there is no control surface is reported once.
    Result<void> setControls(const PilotControls& controls);
    /// Sets AeroSettings::trim so that the aircraft holds an airspeed in m/s without control input,
    /// for its present mass, flaps and air density. If it would stall, dive or tumble instead, this
    /// changes nothing, and the error gives the cause and the fix.
    Result<void> trimFor(btScalar airspeed);

    /// The sum of lift, drag and buoyancy in world space, N.
    btVector3 force() const;
    /// Their torque about the centre of mass, N·m.
    btVector3 torque() const;

    btScalar airspeed() const;       ///< The centre of mass's speed through the air, m/s.
    btScalar angleOfAttack() const;  ///< Positive with the flow from below, radians.
    btScalar sideslip() const;       ///< Positive with the flow from the right, radians.
    btScalar stall() const;          ///< The share of the largest wing that is stalled, 0 to 1.

    /// The present angle to the horizon, positive with the right wing down, radians.
    btScalar bankAngle() const;
    /// The present angle to the horizon, positive with the nose up, radians.
    btScalar pitchAngle() const;
};

}  // namespace bt_fluid
