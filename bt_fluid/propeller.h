#pragma once

#include "bt_fluid/action.h"
#include "bt_fluid/environment.h"

namespace bt_fluid {

/// The fluid that a propeller is made for. In the other one it gives no thrust, and one that has
/// run for 3 s without ever reaching its own says so.
enum class Medium { Air, Water };

struct PropellerSettings {
    btVector3 position{0, 0, 0};  ///< Of the hub, in the body's frame, m.
    btVector3 axis{1, 0, 0};      ///< The way that it pushes the body, in the body's frame.
    btScalar diameter = 1;        ///< m
    btScalar power = 1000;        ///< At the shaft at full throttle, W. 1 hp is 746 W.
    Medium medium = Medium::Air;
    /// The share of that power which goes into the stream, after the blades' drag and swirl.
    btScalar efficiency = 0.75F;
    /// How far setSteering swings the axis either way, radians. Above 0 in water, it is an outboard
    /// motor, whose leg steers like a rudder as large as the disc. They swing about 0.5.
    btScalar maxSteering = 0;
    /// What it swings about, in the body's frame. Zero takes the body's axis that is nearest the
    /// world's up when the action is made.
    btVector3 up{0, 0, 0};
};

/// Drives one body. Thrust comes from momentum theory, so it falls with speed and with the fluid's
/// density, and is in proportion to the share of the disc that is in its medium. In water, its wash
/// flows over any fin behind it, on any body.
class PropellerAction : public Action {
public:
    PropellerAction(Environment& environment, btRigidBody& body, const PropellerSettings& settings);
    /// On a link, or at −1 on the base, that has a collider.
    PropellerAction(Environment& environment, btMultiBody& body, int link,
                    const PropellerSettings& settings);

    const PropellerSettings& settings() const;
    /// Bad settings are reported and not taken.
    void setSettings(const PropellerSettings& settings);

    btScalar throttle() const;
    /// The share of full power, at first 0: from −1, astern, to 1. It wakes the body. A throttle
    /// that is not finite is reported and not taken.
    void setThrottle(btScalar throttle);

    btScalar steering() const;
    /// Swings it up to maxSteering: from −1, which turns the body left when going ahead, to 1.
    /// A value that is not finite is reported and not taken.
    void setSteering(btScalar steering);

    /// In the last substep, along the axis, N.
    btScalar thrust() const;
};

}  // namespace bt_fluid
