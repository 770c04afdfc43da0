#pragma once

#include "bt_fluid/action.h"
#include "bt_fluid/environment.h"
#include "bt_fluid/export.h"

namespace bt_fluid {

/// A person's abilities. They are in metres, whatever the world's unit of length.
struct CharacterSettings {
    btScalar walkingSpeed = 3;  ///< m/s, relative to what it stands on.
    /// Its feet push with at most this share of the weight on them.
    btScalar grip = 0.9F;
    btScalar jumpSpeed = 4;  ///< m/s
    /// The swimming force divided by its mass, when it is wholly under water, m/s².
    btScalar swimmingAcceleration = 1.75F;
    /// It can climb onto an edge up to this far above the top of its shape, m.
    btScalar reach = 0.9F;
};

/// The player's input, which holds until it is set again.
struct CharacterControls {
    /// Where it wants to go, in world space. A length of 1 or more is full speed. In water, a part
    /// along up dives or rises.
    btVector3 way{0, 0, 0};
    bool jump = false;   ///< It jumps whenever it stands.
    bool climb = false;  ///< It climbs onto any edge that is within reach along `way`.
};

/// Makes an upright dynamic body walk, wade, swim, dive and climb. It moves relative to what it
/// stands on, and pushes back on that.
///
/// The constructor locks the body's rotation and sets its friction to 0. A BuoyancyAction on the
/// same body lets it swim.
class BT_FLUID_API CharacterAction : public Action {
public:
    /// Acts on a rigid body, which must outlive the action.
    CharacterAction(Environment& environment, btRigidBody& body,
                    const CharacterSettings& settings = {});

    const CharacterSettings& settings() const;  ///< The settings that are in use.
    /// Invalid settings are reported and ignored.
    Result<void> setSettings(const CharacterSettings& settings);

    const CharacterControls& controls() const;  ///< The input that was last accepted.
    /// A `way` that is not finite is reported and ignored.
    Result<void> setControls(const CharacterControls& controls);

    /// \name Read-outs of the end of the last substep
    ///@{

    bool standing() const;  ///< True while its feet hold it up.
    bool climbing() const;  ///< True while it pulls itself onto an edge.
    /// The velocity of what it stands on or climbs, or else zero, m/s.
    btVector3 groundVelocity() const;
    ///@}
};

}  // namespace bt_fluid
