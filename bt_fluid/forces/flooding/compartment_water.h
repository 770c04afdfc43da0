#pragma once

#include <type_traits>

#include "bt_fluid/core/linearized_force.h"
#include "bt_fluid/forces/flooding/layout.h"

namespace bt_fluid::detail {

/// Holds all that a compartment keeps between substeps, in the body's frame.
struct CompartmentWater {
    double volume = 0;
    double density = 1000;  ///< In the world's units.
    double pumpRate = 0;
    double surcharge = 0;  ///< This is the pressure head at the top of a full compartment, m.

    /// This is opposite to the recent apparent gravity, in units of the body's gravity.
    Point apparentUp{0, 1, 0};
    // These describe the water when its surface was last levelled.
    Point up{0, 1, 0};
    Point center;
    double level = 0;
    double area = 0;

    Vec6 lastVelocity{};  ///< This is the body's velocity a substep ago, in world space.
    bool moving = false;  ///< This is false until lastVelocity is known.

    double air = 0;      ///< The volume that its air would have at one atmosphere.
    bool awash = false;  ///< As Aboard::awash.

    // These come from the bodies in the water.
    double displaced = 0;      ///< The volume that is part of `level` now.
    double nextDisplaced = 0;  ///< The volume that they displaced in the last substep.
    Vec3 guestImpulse{};       ///< What they gave the water then, in world space.

    /// Returns the volume below the surface.
    double occupied() const { return volume + displaced; }
};

static_assert(std::is_trivially_copyable_v<CompartmentWater>);

/// Sets the water's surface perpendicular to its apparent up.
void levelSurface(const CompartmentSpace& space, CompartmentWater& water);

/// Moves the water's apparent up toward `felt`, as fast as the water could slosh.
void slosh(CompartmentWater& water, const Point& felt, double gravity, double timeStep);

/// Sums the water of several compartments into one rigid mass, in the body's frame.
class FloodMass {
public:
    void add(const CompartmentSpace& space, const CompartmentWater& water, double density);
    bool empty() const { return !(moments_.amount > 0); }
    float mass() const { return static_cast<float>(moments_.amount); }
    Point center() const { return moments_.centroid(); }

    /// Returns the water's weight and inertia, on a body with this basis and spin.
    LinearizedForce linearized(const Mat3& basis, const Vec3& spin, const Vec3& gravity,
                               float timeStep) const;

private:
    Moments moments_;
};

}  // namespace bt_fluid::detail
