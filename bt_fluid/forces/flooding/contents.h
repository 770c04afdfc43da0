#pragma once

#include <type_traits>

#include "bt_fluid/core/linearized_force.h"
#include "bt_fluid/forces/flooding/layout.h"

namespace bt_fluid::detail {

/// All that a compartment carries from one substep to the next, in the body's frame.
struct Contents {
    double volume = 0;
    double density = 1000;
    double pumpRate = 0;
    double surcharge = 0;  ///< The pressure at its top while it is full, as a head, m.

    /// Against the gravity that the water has lately felt, in units of the body's gravity.
    Point lean{0, 1, 0};
    // How it lay when it last settled.
    Point up{0, 1, 0};
    Point center;
    double level = 0;
    double area = 0;

    Vec6 lastVelocity{};  ///< The body's, a substep ago, in world space.
    bool moving = false;  ///< False while there is no such velocity.

    double mass() const { return volume * density; }
};

static_assert(std::is_trivially_copyable_v<Contents>);

/// Lays the water level against its lean.
void settle(const Room& room, Contents& water);

/// Leans the water toward `felt`, as fast as it could slosh there.
void lean(Contents& water, const Point& felt, double gravity, double timeStep);

/// The water of several compartments as one rigid mass, in the body's frame.
class FloodMass {
public:
    void add(const Room& room, const Contents& water);
    bool empty() const { return !(moments_.amount > 0); }
    float mass() const { return static_cast<float>(moments_.amount); }
    Point center() const { return moments_.centroid(); }

    /// Its weight and inertia, on a body that is turned by `basis` and spins.
    LinearizedForce linearized(const Mat3& basis, const Vec3& spin, const Vec3& gravity,
                               float timeStep) const;

private:
    Moments moments_;
};

}  // namespace bt_fluid::detail
