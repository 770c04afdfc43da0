#pragma once

/// \file
/// Spin, self-righting and blasts. Vectors are in world space unless they say otherwise.

#include <LinearMath/btIDebugDraw.h>

#include <limits>

#include "bt_fluid/action.h"
#include "bt_fluid/environment.h"
#include "bt_fluid/export.h"
#include "bt_fluid/result.h"

namespace bt_fluid {

/// Optional limits on a body's spin. With the defaults it spins freely.
struct SpinSettings {
    /// The decay rate, 1/s. With no torque, the spin falls as e^(−angularDrag·t).
    btScalar angularDrag = 0;
    /// A limit that no torque or impact can exceed, rad/s.
    btScalar maxAngularSpeed = std::numeric_limits<btScalar>::infinity();
};

/// Makes a body tumble correctly. It conserves the energy and angular momentum that Bullet's own
/// gyroscopic term loses. The body does not sleep while it spins.
class BT_FLUID_API SpinAction : public Action {
public:
    /// Acts on a rigid body, which must outlive the action.
    SpinAction(Environment& environment, btRigidBody& body, const SpinSettings& settings = {});
    /// Acts on a link that has a collider, or with `link` −1 on the base.
    SpinAction(Environment& environment, btMultiBody& body, int link,
               const SpinSettings& settings = {});

    const SpinSettings& settings() const;  ///< The settings that are in use.
    /// Invalid settings are reported and ignored.
    Result<void> setSettings(const SpinSettings& settings);
};

/// A virtual weight, which gives the torque `position × mass · g`.
struct SelfRightingSettings {
    btScalar mass = 1;                         ///< The mass of the virtual weight, kg.
    btVector3 position{0, btScalar(-0.5), 0};  ///< In the body's frame, m. This side ends up down.
    /// The damping of the rocking. At 0 the body rocks for ever; at 1 it does not overshoot.
    btScalar dampingRatio = btScalar(0.7);
};

/// Turns a body upright as a low weight would, without adding to its mass or its draft. Turning
/// about the vertical is left free.
class BT_FLUID_API SelfRightingAction : public Action {
public:
    /// Acts on a rigid body, which must outlive the action.
    SelfRightingAction(Environment& environment, btRigidBody& body,
                       const SelfRightingSettings& settings = {});
    /// Acts on a link that has a collider, or with `link` −1 on the base.
    SelfRightingAction(Environment& environment, btMultiBody& body, int link,
                       const SelfRightingSettings& settings = {});

    const SelfRightingSettings& settings() const;  ///< The settings that are in use.
    /// Invalid settings are reported and ignored.
    Result<void> setSettings(const SelfRightingSettings& settings);

    /// The torque of the weight and the damping in the last substep, N·m.
    btVector3 torque() const;
};

/// Names a principal axis by the size of the moment of inertia about it.
enum class PrincipalAxis {
    Least,    ///< The long axis of a rod.
    Middle,   ///< Spin about this one is unstable.
    Greatest  ///< The normal of a plate.
};

/// Returns one of the body's own three axes, as a unit vector in world space.
BT_FLUID_API btVector3 principalAxis(const btRigidBody& body, PrincipalAxis axis);

/// Applies a torque in N·m that spins a body up without wobble, and activates the body. Like
/// applyTorque, it lasts for one frame.
BT_FLUID_API void applyPrincipalTorque(btRigidBody& body, PrincipalAxis axis, btScalar torque);

/// Returns the argument of applyTorqueImpulse that gives this change. Locked axes are ignored.
BT_FLUID_API btVector3 torqueImpulseFor(const btRigidBody& body,
                                        const btVector3& angularVelocityChange);

/// Returns the angular momentum about the centre of mass, kg·m²/s.
BT_FLUID_API btVector3 angularMomentum(const btRigidBody& body);
/// Returns the energy of rotation, J.
BT_FLUID_API btScalar rotationalEnergy(const btRigidBody& body);
/// Returns the energy of translation and rotation together, J.
BT_FLUID_API btScalar kineticEnergy(const btRigidBody& body);

/// Returns the net force, including gravity, that the body's linear damping balances at this
/// velocity. `timeStep` is the substep's length; unless it is above 0, the result is zero.
BT_FLUID_API btVector3 forceForTerminalVelocity(const btRigidBody& body, const btVector3& velocity,
                                                btScalar timeStep);

/// An explosion for applyBlast().
struct Blast {
    btVector3 center{0, 0, 0};  ///< In world space, m.
    btScalar impulse = 1000;    ///< The impulse on a body that touches the centre, N·s.
    btScalar radius = 10;       ///< The impulse falls linearly to zero at this distance, m.
};

/// Applies an impulse to each dynamic body in range at its point nearest the centre, and activates
/// it. Returns the number of those bodies.
BT_FLUID_API Result<int> applyBlast(btDynamicsWorld& world, const Blast& blast);

/// Draws the centre of mass, the principal axes (least red, middle green, greatest blue) and the
/// solid ellipsoid that has the body's mass and inertia.
BT_FLUID_API void drawMassProperties(btIDebugDraw& drawer, const btRigidBody& body);

}  // namespace bt_fluid
