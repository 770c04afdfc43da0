#pragma once

#include <BulletCollision/CollisionShapes/btCollisionShape.h>

#include <optional>
#include <vector>

#include "bt_fluid/action.h"
#include "bt_fluid/environment.h"
#include "bt_fluid/wing.h"

namespace bt_fluid {

/// Floats at given points, which make a boat of any body. They are sized from its mass, so that it
/// rides level at the draft, and are pointed at both ends, so that it runs straight.
struct Floats {
    std::vector<btVector3> points{};  ///< The floats' bottoms in the body's frame, m. At most 64.
    /// Of the lowest point at rest, m. The floats stand as far again out of the water.
    btScalar draft = 0.1F;
    /// In the body's frame. Zero takes the direction in which the points spread furthest.
    btVector3 forward{0, 0, 0};
};

/// How a body meets water. The defaults are the real thing.
struct BuoyancySettings {
    /// Floats the body as this shape, in the body's frame, in place of its own.
    const btCollisionShape* shape = nullptr;
    /// Rudders, keels and hydrofoils, which work on their wetted part. At most 32.
    std::vector<Wing> fins{};
    /// The share of its volume that is under water at rest, whatever its mass: 0.3 floats it 30%
    /// deep, and above 1 it sinks. Without a value, its density decides.
    std::optional<btScalar> floatingFraction{};

    btScalar pressureDragScale = 1;  ///< On the drag of the wetted faces that meet the flow.
    btScalar frictionScale = 1;      ///< On skin friction.
    btScalar addedMassScale = 1;     ///< On the mass of water that moves with the body.
    btScalar waveDampingScale = 1;   ///< On the damping of bobbing, rolling and creeping.
    btScalar slammingScale = 1;      ///< On the blow of entering the water.
    btScalar underWayScale = 1;      ///< On planing lift, side force and wave resistance.

    std::optional<Floats> floats{};  ///< Floats the body on these, in place of a shape.
    /// The boat's up in the body's frame, for its floats and its fins' controls. Zero takes the
    /// body's axis that is nearest the world's up when the action is made.
    btVector3 up{0, 0, 0};
};

/// A force, and its torque about the body's centre of mass, in world space.
struct Load {
    btVector3 force{0, 0, 0};   ///< N
    btVector3 torque{0, 0, 0};  ///< N·m
};

/// What the water did in a substep, cause by cause.
struct WaterLoads {
    Load buoyancy;
    Load pressureDrag;
    Load friction;
    Load waveDamping;
    Load underWay;   ///< Planing lift, side force and wave resistance.
    Load addedMass;  ///< The reaction of the water that the body sped up or slowed down.
    Load slamming;   ///< The reaction of the water that the body newly set moving.
    Load fins{};     ///< Their lift and drag.
};

/// Floats one body in its environment's waters.
///
/// The read-outs are those of the last substep, in world space. A sleeping body keeps its last.
class BuoyancyAction : public Action {
public:
    BuoyancyAction(Environment& environment, btRigidBody& body,
                   const BuoyancySettings& settings = {});
    /// On a link, or at −1 on the base, that has a collider.
    BuoyancyAction(Environment& environment, btMultiBody& body, int link,
                   const BuoyancySettings& settings = {});

    /// Good until the next setSettings.
    const BuoyancySettings& settings() const;
    /// Bad settings are reported and not taken.
    void setSettings(const BuoyancySettings& settings);

    btScalar rudder() const;
    /// Turns the fins' Control::Rudder surfaces: from −1, which steers left, to 1. A value that is
    /// not finite is reported and not taken.
    void setRudder(btScalar rudder);
    /// The same for all their control surfaces, such as a submarine's planes. Yaw is the rudder.
    PilotControls controls() const;
    void setControls(const PilotControls& controls);

    /// Reads the shape again. Only needed after moving its vertices in place: a new shape, scale
    /// or child is noticed without it.
    void refreshShape();

    btScalar volume() const;             ///< Of the whole shape, m³.
    btScalar submergedVolume() const;    ///< m³
    btScalar submergedFraction() const;  ///< From 0 to 1.
    btScalar wettedArea() const;         ///< m²
    btScalar draft() const;              ///< Depth of the lowest point, m; 0 when dry.
    /// The centre of the submerged volume; the centre of mass when dry.
    btVector3 centerOfBuoyancy() const;

    /// Buoyancy, drag, damping and lift together, N. The water's inertia is apart, in loads().
    btVector3 force() const;
    /// The torque of the same about the centre of mass, N·m.
    btVector3 torque() const;
    WaterLoads loads() const;
};

}  // namespace bt_fluid
