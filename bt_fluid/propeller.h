#pragma once

#include "bt_fluid/action.h"
#include "bt_fluid/environment.h"
#include "bt_fluid/export.h"

namespace bt_fluid {

/// The fluid that a propeller is made for. It gives no thrust in the other fluid. If it runs for
/// 3 s without ever touching its own, that is reported.
enum class Medium {
    Air,   ///< It works by the share of its disc that is out of the water.
    Water  ///< It works by the share of its disc that is under water.
};

// Xlib.h defines None as a macro.
#pragma push_macro("None")
#undef None

/// The way that a propeller or a rotor turns. The shaft's torque turns the body the other way.
enum class Handedness {
    None,   ///< The body feels no torque, as with a pair that turn opposite ways.
    Right,  ///< It turns about its axis by the right-hand rule.
    Left,   ///< It turns about its axis by the left-hand rule.
};

/// A propeller as a disc of a given size and power. For a boat, see outboardFor().
struct PropellerSettings {
    btVector3 position{0, 0, 0};  ///< The hub's position in the body's frame, m.
    btVector3 axis{1, 0, 0};      ///< The direction of the thrust, in the body's frame.
    btScalar diameter = 1;        ///< m
    btScalar power = 1000;        ///< The shaft power at full throttle, W. 1 hp is 746 W.
    Medium medium = Medium::Air;  ///< A boat needs Medium::Water.
    /// The share of that power which goes into the stream, after the blades' drag and swirl.
    btScalar efficiency = 0.75F;
    /// How far setSteering turns the axis to either side, radians; about 0.5 is usual. In water, a
    /// value above 0 makes an outboard motor, whose leg acts as a rudder as large as the disc.
    btScalar maxSteering = 0;
    /// The steering axis, in the body's frame. Zero selects the body's axis that is nearest the
    /// world's up when the action is made.
    btVector3 up{0, 0, 0};
    Handedness handedness = Handedness::None;  ///< Right or Left gives the body the shaft's torque.
};

#pragma pop_macro("None")

/// Drives one body. Thrust comes from momentum theory, so it falls with speed and with the fluid's
/// density, and is in proportion to the share of the disc that is in its medium. It rises in an
/// edgewise flow and near the ground, and near idle the propeller windmills and drags. Its wash
/// flows over the wings and fins of any body, and in air over other bodies with an AeroAction.
class BT_FLUID_API PropellerAction : public Action {
public:
    /// Acts on a rigid body, which must outlive the action.
    PropellerAction(Environment& environment, btRigidBody& body, const PropellerSettings& settings);
    /// Acts on a link that has a collider, or with `link` −1 on the base.
    PropellerAction(Environment& environment, btMultiBody& body, int link,
                    const PropellerSettings& settings);

    const PropellerSettings& settings() const;  ///< The settings that are in use.
    /// Invalid settings are reported and ignored.
    Result<void> setSettings(const PropellerSettings& settings);

    btScalar throttle() const;  ///< The present input, from −1 to 1.
    /// Sets the share of full power, from −1 (astern) to 1, and activates the body. It starts at 0.
    /// A value that is not finite is reported and ignored.
    Result<void> setThrottle(btScalar throttle);

    btScalar steering() const;  ///< The present input, from −1 to 1.
    /// Turns the axis by up to maxSteering, from −1 (turns the body left when going ahead) to 1. A
    /// value that is not finite is reported and ignored.
    Result<void> setSteering(btScalar steering);

    /// The thrust along the axis in the last substep, less the drag of windmilling, N.
    btScalar thrust() const;
    /// The shaft's torque in the last substep, N·m. It is 0 with Handedness::None.
    btScalar torque() const;
};

}  // namespace bt_fluid
