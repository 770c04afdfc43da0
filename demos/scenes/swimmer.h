#pragma once

#include "bt_fluid/character.h"
#include "demos/scenes/scene.h"

namespace bt_fluid::demos {

/// A character: an upright capsule that walks on what it stands on and swims where it floats.
/// Nothing slows it in water but the water.
class Swimmer {
public:
    static constexpr btScalar height = 1.8F;

    struct Moves {
        btScalar rise;  ///< In water, from −1, diving, to 1.
        bool jump;
        bool climb;
    };

    Swimmer(Scene& scene, const btVector3& feet);

    /// Call before each step. `effort` is from -1, backward, to 1; `turn` is to the right, rad/s.
    void move(btScalar effort, btScalar turn, btScalar timeStep, const Moves& moves = {});
    /// Call this instead to keep it seated at a place. `phase` swings its arms, rad.
    void sit(const btVector3& place, const btVector3& forward, btScalar phase);
    /// The turn that heads it for a place.
    btScalar turnToward(const btVector3& place) const;

    const Object& object() const { return object_; }
    btVector3 position() const { return object_.body->getCenterOfMassPosition(); }
    bool standing() const { return legs_.standing(); }

private:
    btVector3 facing() const { return object_.modelFrame.getBasis().getColumn(0); }
    void pose(btScalar effort, btScalar timeStep);
    void swingLimb(std::size_t limb, btScalar angle);

    Object& object_;
    CharacterAction& legs_;
    btScalar heading_ = 0;
    btScalar stride_ = 0;
};

}  // namespace bt_fluid::demos
