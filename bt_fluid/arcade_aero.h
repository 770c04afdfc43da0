#pragma once

#include "bt_fluid/action.h"
#include "bt_fluid/environment.h"
#include "bt_fluid/export.h"

namespace bt_fluid {

/// A plane that is easy to fly. Only the first three fields need to be set. The others are rates,
/// which suit any mass and shape.
struct ArcadeAeroSettings {
    btVector3 forward{1, 0, 0};  ///< In the body's frame.
    btVector3 up{0, 1, 0};       ///< In the body's frame.
    /// Lift divided by the forward speed squared, kg/m; see liftFactorFor.
    btScalar liftFactor = 0;

    btScalar acceleration = 8;       ///< The acceleration at full throttle, m/s².
    btScalar dragRate = 0.1F;        ///< The share of its airspeed lost each second.
    btScalar dragPerSpeed = 0.001F;  ///< Added to dragRate for each m/s of airspeed.
    btScalar airbrakeRate = 0.4F;    ///< Added to dragRate at full airbrake.
    /// The share of its spin lost each second, for each m/s of forward speed.
    btScalar angularDragPerSpeed = 0.1F;
    /// The angular acceleration at full input for each m/s of forward speed, rad/m/s. Divided by
    /// angularDragPerSpeed, it is the steady rate of turn.
    btScalar pitchPower = 0.08F;
    btScalar rollPower = 0.2F;  ///< Defined like pitchPower.
    btScalar yawPower = 0.04F;  ///< Defined like pitchPower.
    /// The angular acceleration that turns the nose into the wind when it is at a right angle to
    /// it, for each m/s of airspeed, rad/m/s.
    btScalar weathervane = 0.05F;
    /// How fast the flight path bends toward the nose: per second, for each m/s of forward speed.
    /// At 0.05 the plane goes where it points.
    btScalar grip = 0;
};

/// The player's input. Values outside their range are clamped.
struct ArcadeControls {
    btScalar pitch = 0;     ///< −1 to 1. Above 0 raises the nose.
    btScalar roll = 0;      ///< −1 to 1. Above 0 lowers the right wing.
    btScalar yaw = 0;       ///< −1 to 1. Above 0 swings the nose to the right.
    btScalar throttle = 0;  ///< 0 to 1.
    btScalar airbrake = 0;  ///< 0 to 1.
};

/// Returns the lift factor at which a level plane lifts its own weight at a speed in m/s.
BT_FLUID_API btScalar liftFactorFor(btScalar mass, btScalar takeOffSpeed,
                                    btScalar gravity = btScalar(9.80665));

/// Flies one body by the arcade model: lift across the airflow that grows with forward speed, with
/// no stall. The wind affects it, but the air's density does not.
class BT_FLUID_API ArcadeAeroAction : public Action {
public:
    /// Acts on a rigid body, which must outlive the action.
    ArcadeAeroAction(Environment& environment, btRigidBody& body,
                     const ArcadeAeroSettings& settings);
    /// Acts on a link that has a collider, or with `link` −1 on the base.
    ArcadeAeroAction(Environment& environment, btMultiBody& body, int link,
                     const ArcadeAeroSettings& settings);

    const ArcadeAeroSettings& settings() const;  ///< The settings that are in use.
    /// Invalid settings are reported and ignored.
    Result<void> setSettings(const ArcadeAeroSettings& settings);

    const ArcadeControls& controls() const;  ///< The input that was last accepted.
    /// Controls that are not finite are reported and ignored. Throttle activates a sleeping body.
    Result<void> setControls(const ArcadeControls& controls);

    btVector3 lift() const;     ///< In the last substep, in world space, N.
    btScalar airspeed() const;  ///< In the last substep, m/s.
};

}  // namespace bt_fluid
