#pragma once

#include <BulletDynamics/Vehicle/btRaycastVehicle.h>

#include "demos/scenes/aircraft_look.h"
#include "demos/scenes/scene.h"

namespace bt_fluid::demos {

/// Adds a body that collides as a fuselage and a wing, with the airframe's mass and inertia.
Object& addAircraft(Scene& scene, std::string name, const Airframe& airframe, btScalar span,
                    const AircraftLook& look, const btTransform& pose);

/// Sprung wheels, of which the first steers.
class LandingGear {
public:
    LandingGear(Scene& scene, btRigidBody& body, const std::vector<btVector3>& contacts);

    /// `steering` is from −1 to 1 toward the right, and `brake` from 0 to 1.
    void set(btScalar steering, btScalar brake, btScalar timeStep);
    bool touches() const;

private:
    btRaycastVehicle& vehicle_;
};

}  // namespace bt_fluid::demos
