#pragma once

/// \file
/// Multirotors and helicopters that hold their attitude. Directions are in the body's frame.

#include <optional>
#include <vector>

#include "bt_fluid/export.h"
#include "bt_fluid/propeller.h"
#include "bt_fluid/rotor.h"

namespace bt_fluid {

/// The pilot's input, each from −1 to 1. With all at 0, the craft levels and holds its height.
struct RotorcraftControls {
    btScalar pitch = 0;  ///< A share of maxTilt. Above 0 raises the nose, so below 0 flies forward.
    btScalar roll = 0;   ///< A share of maxTilt. Above 0 lowers the right side.
    btScalar yaw = 0;    ///< A share of maxYawRate. Above 0 swings the nose to the right.
    btScalar climb = 0;  ///< A share of maxClimbRate.
};

/// How a craft answers its controls. The controller reads the body's own mass and inertia.
struct ControllerSettings {
    btVector3 forward{1, 0, 0};    ///< In the body's frame.
    btVector3 up{0, 1, 0};         ///< In the body's frame.
    btScalar maxTilt = 0.45F;      ///< Radians.
    btScalar maxYawRate = 1.5F;    ///< rad/s
    btScalar maxClimbRate = 4;     ///< m/s
    btScalar responseTime = 0.3F;  ///< The time in which it makes most of a change of tilt, s.
};

/// A drone's propellers and controller. quadcopter() fills these in.
struct MultirotorSettings {
    /// From 4 to 16, in air, and some of each handedness.
    std::vector<PropellerSettings> propellers{};
    btScalar dragArea = 0;  ///< The body's drag coefficient times its reference area, m².
    ControllerSettings controller{};  ///< Its axes and the limits of its controls.
};

/// A helicopter's rotors, engine and controller. helicopter() fills these in.
struct HelicopterSettings {
    RotorSettings mainRotor{};  ///< It needs a hingeOffset.
    /// It is geared to the main rotor, for the same tip speed. Without it, nothing holds the yaw.
    std::optional<RotorSettings> tailRotor{};
    btScalar rotorSpeed = 0;  ///< The main rotor's governed speed, rad/s.
    btScalar power = 0;       ///< The most that the engine gives, W.
    btScalar dragArea = 0;    ///< The body's drag coefficient times its reference area, m².
    ControllerSettings controller{};  ///< Its axes and the limits of its controls.
};

/// Returns a quadcopter that can lift 2.2 times `mass` at sea level. `size` is the distance between
/// opposite hubs. The environment gives the unit of length.
BT_FLUID_API MultirotorSettings quadcopter(const Environment& environment, btScalar mass,
                                           btScalar size, const btVector3& forward = {1, 0, 0},
                                           const btVector3& up = {0, 1, 0});

/// Returns a helicopter that can hover at sea level with about 1.4 times `mass`. `radius` is the
/// main rotor's. Its hub is 0.3 radii above the centre of mass, and its tail rotor 1.22 behind.
BT_FLUID_API HelicopterSettings helicopter(const Environment& environment, btScalar mass,
                                           btScalar radius, const btVector3& forward = {1, 0, 0},
                                           const btVector3& up = {0, 1, 0});

/// What multirotors and helicopters share. The controller runs in every substep.
class BT_FLUID_API RotorcraftAction : public Action {
public:
    const RotorcraftControls& controls() const;  ///< The input that was last accepted.
    /// Values outside their range are clamped. Ones that are not finite are reported and ignored.
    Result<void> setControls(const RotorcraftControls& controls);

    bool engineOn() const;  ///< True until setEngineOn turns it off.
    /// It starts on. When it is off, a multirotor falls and a helicopter autorotates.
    void setEngineOn(bool on);

    btScalar thrust() const;  ///< Of the propellers or the main rotor in the last substep, N.
    btScalar power() const;   ///< What the engine gave in the last substep, W.

protected:
    /// \cond
    using Action::Action;
    /// \endcond
};

/// Flies a body by the throttles of its propellers.
class BT_FLUID_API MultirotorAction : public RotorcraftAction {
public:
    /// Acts on a rigid body, which must outlive the action.
    MultirotorAction(Environment& environment, btRigidBody& body,
                     const MultirotorSettings& settings);
    /// Acts on a link that has a collider, or with `link` −1 on the base.
    MultirotorAction(Environment& environment, btMultiBody& body, int link,
                     const MultirotorSettings& settings);

    const MultirotorSettings& settings() const;  ///< The settings that are in use.
    /// Invalid settings are reported and ignored.
    Result<void> setSettings(const MultirotorSettings& settings);

    /// One propeller's share of its full power in the last substep, or 0 if there is no such one.
    btScalar throttle(std::size_t propeller) const;
};

/// Flies a body by the collective and cyclic pitch of its rotors, which start at their full speed.
///
/// The controller lowers the collective when the rotor slows, so the helicopter autorotates when
/// its engine is off. A `climb` above 0 then spends the rotor's speed to soften the landing.
class BT_FLUID_API HelicopterAction : public RotorcraftAction {
public:
    /// Acts on a rigid body, which must outlive the action.
    HelicopterAction(Environment& environment, btRigidBody& body,
                     const HelicopterSettings& settings);
    /// Acts on a link that has a collider, or with `link` −1 on the base.
    HelicopterAction(Environment& environment, btMultiBody& body, int link,
                     const HelicopterSettings& settings);

    const HelicopterSettings& settings() const;  ///< The settings that are in use.
    /// Invalid settings are reported and ignored.
    Result<void> setSettings(const HelicopterSettings& settings);

    btScalar rotorSpeed() const;       ///< The main rotor's RotorAction::speed, rad/s.
    btScalar collective() const;       ///< The main rotor's RotorAction::collective, radians.
    btScalar inducedVelocity() const;  ///< The main rotor's RotorAction::inducedVelocity, m/s.
    btScalar rotorAngle() const;       ///< The main rotor's RotorAction::angle, radians.
    btVector3 discNormal() const;      ///< The main rotor's RotorAction::discNormal.
    btScalar tailRotorAngle() const;   ///< The tail rotor's RotorAction::angle, radians.
};

}  // namespace bt_fluid
