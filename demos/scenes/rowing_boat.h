#pragma once

#include <BulletDynamics/ConstraintSolver/btHingeConstraint.h>

#include <array>

#include "bt_fluid/flooding.h"
#include "demos/scenes/scene.h"

namespace bt_fluid::demos {

/// An open boat of planks. Each oar hangs on two hinges with motors, and only the water's force on
/// its blade drives the boat. Its bow is at +x.
class RowingBoat {
public:
    RowingBoat(Scene& scene, const btVector3& place);

    struct Orders {
        btScalar stroke = 0;  ///< From −1, backing water, to 1.
        btScalar turn = 0;    ///< To the right, from −1 to 1.
        btScalar lean = 0;    ///< The rower's weight on the right gunwale, from −1 to 1.
        bool bail = false;
    };
    /// Call this before each step.
    void obey(const Orders& orders, btScalar timeStep);
    /// Draws the water that is aboard.
    void present(Overlay& overlay) const;

    const Object& object() const { return *object_; }
    /// The place for the rower's feet, in the world.
    btVector3 seat() const;
    bool holds(const btVector3& feet) const;
    /// The share of its inside that is full of water.
    btScalar swamped() const;
    /// How far through a stroke or the throw of a bucket the rower is, rad.
    btScalar phase() const { return phase_; }

private:
    struct Oar {
        btHingeConstraint* sweep;
        btHingeConstraint* lift;
    };

    Oar addOar(Scene& scene, btScalar side);
    void throwBucket();

    Scene& scene_;
    Object* object_;
    FloodingAction* flooding_;
    DryRoom* room_;
    std::array<Oar, 2> oars_{};
    btScalar phase_ = 0;
};

}  // namespace bt_fluid::demos
