#pragma once

#include <optional>

#include "bt_fluid/wing.h"
#include "demos/scenes/airframes.h"
#include "demos/scenes/parts.h"

namespace bt_fluid::demos {

/// The parts of an aircraft, whose control surfaces and propeller move. Its wings are drawn from
/// the same numbers that fly it.
class AircraftLook {
public:
    enum class Gear : std::uint8_t { Wheels, None };

    static AircraftLook ofLightAircraft(const Airframe& airframe, Gear gear = Gear::Wheels);
    static AircraftLook ofSailplane(const Airframe& airframe);
    static AircraftLook ofRacer();

    const Parts& parts() const { return parts_; }
    /// Where the wheels touch the ground: the nose wheel, then the left and right ones.
    const std::vector<btVector3>& wheels() const { return wheels_; }

    /// Moves a copy of parts(). Call it for every step.
    void animate(Parts& parts, const PilotControls& controls, btScalar throttle, btScalar timeStep);

private:
    struct Flap {
        std::size_t part;
        btVector3 hinge, axis;
        Control control;
        btScalar anglePerInput;
    };

    void addWing(const Wing& wing, btScalar thickness, const Paint& paint, const Paint& trim);
    void addPropeller(const btVector3& hub, btScalar diameter, const Paint& spinner);
    void addWheel(const btVector3& contact, const btVector3& mount, const Paint& fairing);

    Parts parts_;
    std::vector<Flap> flaps_;
    std::vector<btVector3> wheels_;
    std::optional<std::size_t> blades_;
    btScalar bladeAngle_ = 0;
};

}  // namespace bt_fluid::demos
