#pragma once

#include "bt_fluid/propeller.h"
#include "demos/scenes/scene.h"

namespace bt_fluid::demos {

/// A small ship of plates, with a ramp from its deck down to a hold of loose cargo. Its bow is at
/// +x. Nothing tells the library that the hold is dry: it finds that from the plates.
class Freighter {
public:
    // These are in the ship's frame, m.
    static constexpr btScalar deck = 2.1F;
    static constexpr btScalar floor = -1.25F;
    static constexpr btScalar rampTop = -4.6F, rampFoot = 1.2F;  ///< Along x.
    static constexpr btScalar gangway = -3;                      ///< The gap in the rail, along x.

    explicit Freighter(Scene& scene);

    /// Steers for a place, and stops there.
    void makeFor(const btVector3& place);
    /// Hides the deck, so that the camera can see into the hold.
    void setCutAway(bool cutAway);

    const Object& object() const { return *object_; }
    btScalar speed() const;
    /// The share of the cargo's volume that is under water.
    btScalar wetCargo() const;

private:
    void addCargo(Scene& scene);

    Object* object_;
    PropellerAction* motor_;
    std::size_t firstDeckPart_ = 0;
    std::vector<const BuoyancyAction*> cargo_;
};

}  // namespace bt_fluid::demos
