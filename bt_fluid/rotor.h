#pragma once

#include <optional>
#include <vector>

#include "bt_fluid/action.h"
#include "bt_fluid/environment.h"
#include "bt_fluid/export.h"
#include "bt_fluid/polar.h"
#include "bt_fluid/propeller.h"

namespace bt_fluid {

/// One row of a blade's table.
struct BladeStation {
    btScalar place = 0;  ///< The distance from the axis, as a share of the radius.
    btScalar chord = 0;  ///< m
    btScalar pitch = 0;  ///< The angle of the chord to the disc, radians.
};

/// The geometry of a rotor's blades and hub.
struct RotorSettings {
    btVector3 position{0, 0, 0};  ///< The hub's position in the body's frame, m.
    btVector3 axis{0, 1, 0};      ///< The direction of positive thrust, in the body's frame.
    btScalar radius = 1;          ///< m
    int blades = 2;               ///< The number of equal blades.
    btScalar chord = 0.07F;       ///< m
    /// The pitch at the tip less the pitch at the axis, radians. A helicopter has about −0.14.
    btScalar twist = 0;
    /// It works by the share of its disc in this fluid. The other fluid only resists its turning.
    Medium medium = Medium::Air;
    /// With Handedness::None, the body feels neither the shaft's torque nor the gyroscopic torque.
    Handedness handedness = Handedness::Right;
    Polar polar{};                ///< The blades' section.
    btScalar rootCutout = 0.15F;  ///< The share of the radius at which the blades start.
    /// If given, the blade's shape from root to tip. It replaces chord, twist and rootCutout.
    std::vector<BladeStation> stations{};
    /// The moment of inertia about the shaft, kg·m². If unset, it is that of typical blades.
    std::optional<btScalar> inertia{};
    /// If set, the blades flap about hinges at this share of the radius: 0 for a teetering rotor,
    /// 0.04 for an articulated one, and 0.12 for a hingeless one. If unset, they are rigid.
    std::optional<btScalar> hingeOffset{};
    /// The torque with which the shaft's friction slows a rotor that is not driven, N·m. If unset,
    /// it is that of typical bearings.
    std::optional<btScalar> friction{};
};

/// A rotor, screw or turbine, made of blade elements in their own inflow. It turns relative to its
/// body, so a step need not resolve a blade's turn. It starts at rest and free to turn. On a
/// kinematic body it turns and makes its wash, but applies no force.
///
/// The setters activate the body. A value that is out of range is reported and ignored.
class BT_FLUID_API RotorAction : public Action {
public:
    /// Acts on a rigid body, which must outlive the action.
    RotorAction(Environment& environment, btRigidBody& body, const RotorSettings& settings);
    /// Acts on a link that has a collider, or with `link` −1 on the base.
    RotorAction(Environment& environment, btMultiBody& body, int link,
                const RotorSettings& settings);

    const RotorSettings& settings() const;  ///< The settings that are in use.
    /// Invalid settings are reported and ignored.
    Result<void> setSettings(const RotorSettings& settings);

    /// \name The drive
    /// The last of these three calls decides how the shaft is driven.
    ///@{

    /// Sets the speed at once and holds it, whatever torque that takes, rad/s. Below 0 is astern.
    Result<void> setSpeed(btScalar speed);
    /// Drives the shaft with this power from its present speed, W. At 0 the rotor turns freely, as
    /// in autorotation. Below 0 a generator takes that power from it.
    Result<void> setPower(btScalar power);
    /// Drives the shaft toward a speed in rad/s with at most `maxPower` watts, as a helicopter's
    /// engine does. The rotor is free to turn faster.
    Result<void> setGovernor(btScalar speed, btScalar maxPower);
    ///@}

    btScalar collective() const;  ///< The blades' pitch at three quarters of the radius, radians.
    /// Sets the blades' pitch at three quarters of the radius, from −π to π radians. Until it is
    /// called, that pitch is what the stations give, or else 0.
    Result<void> setCollective(btScalar collective);

    btVector3 cyclic() const;  ///< The swashplate's tilt, as setCyclic takes it.
    /// Tilts the swashplate toward a direction in the body's frame, by the vector's length in
    /// radians. A length above 0.5 counts as 0.5, and the part along the axis is ignored. A disc
    /// that flaps follows it.
    Result<void> setCyclic(const btVector3& tilt);

    /// \name Read-outs of the last substep
    ///@{

    btScalar thrust() const;  ///< Along the disc's normal, N.
    btScalar torque() const;  ///< What the shaft gives the rotor, N·m.
    btScalar power() const;   ///< What the shaft gives the rotor, W. It is below 0 for a turbine.
    btScalar speed() const;   ///< Relative to the body, rad/s.
    /// The mean speed that the rotor adds to the flow through its disc, against the thrust, m/s.
    btScalar inducedVelocity() const;
    /// For drawing: the angle that it has turned about `axis` by the right-hand rule, −π to π.
    btScalar angle() const;
    /// The axis as flapping has tilted it, in the body's frame.
    btVector3 discNormal() const;
    ///@}
};

}  // namespace bt_fluid
