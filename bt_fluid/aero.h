#pragma once

#include <BulletCollision/CollisionShapes/btCollisionShape.h>

#include <optional>
#include <vector>

#include "bt_fluid/action.h"
#include "bt_fluid/environment.h"
#include "bt_fluid/wing.h"

namespace bt_fluid {

/// How a body meets the air. The defaults give the drag, buoyancy and spin lift of its shape.
struct AeroSettings {
    /// Meets the air as this shape, in the body's frame, in place of its own.
    const btCollisionShape* shape = nullptr;
    std::vector<Wing> wings{};  ///< At most 32.
    /// The drag coefficient times its reference area, m². With a value, the shape drags by it
    /// alone, at the centre of mass and equally every way; the wings' drag is added.
    std::optional<btScalar> dragArea{};
    /// The aircraft's up in the body's frame, for its controls and read-outs. Zero takes that of
    /// its largest wing, whose forward is always the aircraft's.
    btVector3 up{0, 0, 0};
    /// From −1 to 1, added to the pilot's pitch. AeroAction::trimFor finds it.
    btScalar trim = 0;
};

/// A whole aircraft round a main wing of this span and mean chord: a tail to match, ailerons,
/// flaps, and a slim fuselage in place of the body's shape. Left alone, it levels its wings.
/// The directions are in the body's frame.
AeroSettings airframe(btScalar span, btScalar chord, const btVector3& forward = {1, 0, 0},
                      const btVector3& up = {0, 1, 0});

/// Flies one body in its environment's air. Any part of it that is under water is left out.
///
/// The read-outs are those of the last substep. A sleeping body keeps its last.
class AeroAction : public Action {
public:
    AeroAction(Environment& environment, btRigidBody& body, const AeroSettings& settings = {});
    /// On a link, or at −1 on the base, that has a collider.
    AeroAction(Environment& environment, btMultiBody& body, int link,
               const AeroSettings& settings = {});

    const AeroSettings& settings() const;
    /// Bad settings are reported and not taken.
    void setSettings(const AeroSettings& settings);

    const PilotControls& controls() const;
    /// Controls that are not finite are reported and not taken. A pitch, roll or yaw that no
    /// surface answers is reported once.
    void setControls(const PilotControls& controls);
    /// Sets AeroSettings::trim so that it holds an airspeed in m/s hands off, with its present mass
    /// and flaps, in the air where it is. If it would stall, dive or tumble instead, the cause and
    /// the mend are reported, nothing changes, and the answer is false.
    bool trimFor(btScalar airspeed);

    /// Lift, drag and buoyancy together in world space, N.
    btVector3 force() const;
    /// The torque of the same about the centre of mass, N·m.
    btVector3 torque() const;

    btScalar airspeed() const;       ///< Of the centre of mass through the air, m/s.
    btScalar angleOfAttack() const;  ///< Above 0 with the flow from below, radians.
    btScalar sideslip() const;       ///< Above 0 with the flow from the right, radians.
    btScalar stall() const;          ///< The share of the largest wing that is stalled, 0 to 1.

    /// Against the horizon, as the body is now: above 0 with the right wing down, radians.
    btScalar bankAngle() const;
    btScalar pitchAngle() const;  ///< Likewise, above 0 with the nose up.
};

}  // namespace bt_fluid
