#pragma once

#include "bt_fluid/rotorcraft.h"
#include "demos/scenes/scene.h"

namespace bt_fluid::demos {

/// Works the controls of a quadcopter or a helicopter that has x forward and y up.
class RotorcraftPilot {
public:
    RotorcraftPilot(const btRigidBody& body, const ControllerSettings& limits)
        : body_(body), limits_(limits) {}

    /// Flies at a velocity, and turns the nose to a heading.
    RotorcraftControls fly(const btVector3& velocity, btScalar heading, btScalar timeStep);
    /// Flies to a point at up to `speed`, and hovers there.
    RotorcraftControls hoverAt(const btVector3& point, btScalar speed, btScalar heading,
                               btScalar timeStep);

    static RotorcraftControls byHand(const Controls& input) {
        return {-input.forward, input.right, input.twist, input.lever};
    }

private:
    const btRigidBody& body_;
    ControllerSettings limits_;
    btVector3 lean_{0, 0, 0};  ///< The acceleration that it has learned to hold against the wind.
};

}  // namespace bt_fluid::demos
