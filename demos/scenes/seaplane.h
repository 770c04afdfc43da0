#pragma once

#include "demos/scenes/aircraft_look.h"
#include "demos/scenes/autopilot.h"
#include "demos/scenes/scene.h"

namespace bt_fluid::demos {

/// The light aircraft on two stepped floats, with an autopilot that takes off along +x and circles.
class Seaplane {
public:
    Seaplane(Scene& scene, const btVector3& place);

    const Object& object() const { return object_; }
    /// `input` is null for the autopilot.
    void update(btScalar timeStep, const Controls* input);
    void present(Overlay& overlay) const;

private:
    PilotControls takeOffAndCircle(btScalar timeStep);

    Airframe airframe_;
    AircraftLook look_;
    Object& object_;
    AeroAction& aero_;
    PropellerAction& engine_;
    AttitudeHold hold_;
};

}  // namespace bt_fluid::demos
