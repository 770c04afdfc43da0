#pragma once

#include "demos/scenes/rotorcraft_pilot.h"

namespace bt_fluid::demos {

/// A helicopter on floats with a hook on a line. Its autopilot carries a crate from the sea to a
/// deck and back, and lands on the water if the engine stops.
class SlingHelicopter {
public:
    /// `deck` is the middle of the deck's top. The crate starts at its place in the sea.
    SlingHelicopter(Scene& scene, const btVector3& start, Object& crate, const btVector3& deck);

    const Object& object() const { return object_; }
    HelicopterAction& action() const { return action_; }
    btScalar tension() const { return tension_; }  ///< N
    int cratesLanded() const { return cratesLanded_; }

    /// `input` is null for the autopilot.
    void update(btScalar timeStep, const Controls* input);
    void show(Overlay& overlay) const;

private:
    RotorcraftControls carry(btScalar timeStep);
    RotorcraftControls autorotate(btScalar timeStep);
    void release();
    void pullLine(btScalar timeStep);
    void markWater(btScalar timeStep);
    btVector3 winch() const;
    btVector3 crateEye() const;

    Scene& scene_;
    Object& crate_;
    HelicopterSettings settings_;
    Object& object_;
    HelicopterAction& action_;
    RotorcraftPilot pilot_;
    Part mainBlades_, tailBlades_;
    btVector3 deck_, sea_;

    btVector3 hook_, hookVelocity_{0, 0, 0};
    bool hooked_ = false;
    bool boundForDeck_ = true;
    btScalar secondsSinceRelease_ = 100;
    btScalar tension_ = 0;
    int cratesLanded_ = 0;
    btScalar secondsToMark_ = 0;
    int marks_ = 0;
};

}  // namespace bt_fluid::demos
