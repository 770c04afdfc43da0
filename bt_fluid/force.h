#pragma once

#include <LinearMath/btMatrix3x3.h>
#include <LinearMath/btTransform.h>

#include <functional>

#include "bt_fluid/action.h"
#include "bt_fluid/environment.h"
#include "bt_fluid/export.h"

namespace bt_fluid {

/// A body at one moment of a substep, in world space.
struct BodyState {
    btTransform transform;      ///< The pose of the centre of mass.
    btVector3 linearVelocity;   ///< The velocity of the centre of mass, m/s.
    btVector3 angularVelocity;  ///< rad/s
};

/// A force and how it changes, in world space and about the centre of mass.
///
/// Each matrix is minus a derivative, so it is positive for a damper or a spring. Only its
/// symmetric part is used, and it may be approximate: it keeps the step stable, and does not move
/// the point at which the forces balance.
struct LinearizedForce {
    btVector3 force{0, 0, 0};   ///< N
    btVector3 torque{0, 0, 0};  ///< N·m
    /// Minus the force's derivative by velocity, N·s/m.
    btMatrix3x3 linearDamping{0, 0, 0, 0, 0, 0, 0, 0, 0};
    /// Minus the force's derivative by position, N/m.
    btMatrix3x3 linearStiffness{0, 0, 0, 0, 0, 0, 0, 0, 0};
    /// Minus the torque's derivative by angular velocity, N·m·s/rad.
    btMatrix3x3 angularDamping{0, 0, 0, 0, 0, 0, 0, 0, 0};
    /// Minus the torque's derivative by rotation, N·m/rad.
    btMatrix3x3 angularStiffness{0, 0, 0, 0, 0, 0, 0, 0, 0};
    /// Where `force` acts, from the centre of mass, m. Its torque is added to `torque`, and the two
    /// linear matrices then refer to the motion of this point.
    btVector3 arm{0, 0, 0};
};

/// Adds a force of the game's own to a body. It is solved implicitly, together with the body's
/// fluids, contacts and joints, so a stiff spring or a strong damper is stable at any step.
class BT_FLUID_API ForceAction : public Action {
public:
    /// It is called on the stepping thread, once or more in each substep, with states along the
    /// body's path. It must not make or destroy actions, waters or bodies. While the body sleeps it
    /// is called once in each substep, with the body's last state, and a change wakes the body.
    ///
    /// A result that is not finite, or whose matrices would add energy, is reported once and
    /// skipped.
    using Function = std::function<LinearizedForce(const BodyState&)>;

    /// Acts on a rigid body, which must outlive the action.
    ForceAction(Environment& environment, btRigidBody& body, Function function);
    /// Acts on a link that has a collider, or with `link` −1 on the base.
    ForceAction(Environment& environment, btMultiBody& body, int link, Function function);

    /// The mean force that it applied in the last substep, N.
    btVector3 force() const;
    /// Its torque about the centre of mass, N·m.
    btVector3 torque() const;
};

}  // namespace bt_fluid
