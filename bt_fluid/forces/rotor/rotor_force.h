#pragma once

#include "bt_fluid/bullet/body.h"
#include "bt_fluid/core/linearized_force.h"

namespace bt_fluid::detail {

class StepPoint;

/// Holds the loads of a body's rotors through one substep, in world space.
struct RotorForce {
    /// Starts a substep with no load.
    void begin(const Body& body) { *this = {body.velocity(), {}, {}}; }
    void addTo(StepPoint& stepPoint) const;

    /// Finds the energy that the load would add to a free body and its rotor, and changes the load
    /// so that the body's motion through the fluid pays its share of that. Returns the factor by
    /// which the rotor must slow to pay the rest. The two energies are the rotor's own.
    float removeGain(const Body& body, const btVector3& fluidVelocity, double startEnergy,
                     double endEnergy, float duration);

    Vec6 velocity{};  ///< The load was found at this velocity of the body.
    Vec6 load{};
    Sym6 damping{};
};

}  // namespace bt_fluid::detail
