#pragma once

#include <BulletCollision/CollisionShapes/btCollisionShape.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "bt_fluid/action.h"
#include "bt_fluid/environment.h"
#include "bt_fluid/export.h"
#include "bt_fluid/wing.h"

namespace bt_fluid {

/// Floats at given points, which make a boat of any body. They are sized from its mass, so that it
/// floats level at the draft. They are pointed at both ends, so that it runs straight.
struct Floats {
    std::vector<btVector3> points{};  ///< The floats' bottoms in the body's frame, m. At most 64.
    /// The depth of the lowest point at rest, m. The floats extend the same height above the water.
    btScalar draft = 0.1F;
    /// In the body's frame. Zero selects the direction in which the points spread furthest.
    btVector3 forward{0, 0, 0};
};

/// A symmetric matrix, by rows, in the body's frame and about its centre of mass. It takes the
/// velocity along x, y and z and the spin about them to momentum: kg, kg·m and kg·m².
using MassMatrix = std::array<std::array<btScalar, 6>, 6>;

/// Selects what the water does to the inside of a hull, such as that of a boat made of planks.
enum class Interior : std::uint8_t {
    Floodable,  ///< It is dry until water comes over the rim.
    Dry,        ///< No water comes over the rim, so the boat cannot be swamped.
    Wet,        ///< Every space is wet: the body floats as its solid and shelters nothing.
};

/// A body's hydrodynamics. The defaults are physically correct.
struct BuoyancySettings {
    /// If set, the water acts on this shape, in the body's frame, instead of the body's own.
    const btCollisionShape* shape = nullptr;
    /// Rudders, keels and hydrofoils. Only their wetted part gives a force. At most 32.
    std::vector<Wing> fins{};
    /// The share of the volume that is under water at rest, whatever the mass: 0.3 floats the body
    /// 30% submerged, and above 1 it sinks. If unset, the body's density decides.
    std::optional<btScalar> floatingFraction{};

    btScalar pressureDragScale = 1;  ///< Multiplies the pressure drag on the wetted faces.
    btScalar frictionScale = 1;      ///< Multiplies the skin friction.
    btScalar addedMassScale = 1;     ///< Multiplies the mass of water that moves with the body.
    btScalar waveDampingScale = 1;   ///< Multiplies the damping of bobbing, rolling and slow drift.
    btScalar slammingScale = 1;      ///< Multiplies the slamming force.
    btScalar underWayScale = 1;      ///< Multiplies the loads in WaterLoads::underWay.

    std::optional<Floats> floats{};  ///< If set, the body floats on these instead of a shape.
    /// The boat's up direction in the body's frame, for its floats and its fins' controls. Zero
    /// selects the body's axis that is nearest the world's up when the action is made.
    btVector3 up{0, 0, 0};

    /// If set, this replaces the shape's added mass. It holds in full once the body displaces its
    /// own mass or is wholly under water, and in proportion to the submerged volume before that.
    std::optional<MassMatrix> addedMass{};
    /// Multiplies the force of pressure drag and friction along each of the body's axes.
    btVector3 dragScale{1, 1, 1};

    Interior interior = Interior::Floodable;  ///< Whether an open boat can be swamped.
};

/// A force, and its torque about the body's centre of mass, in world space.
struct Load {
    btVector3 force{0, 0, 0};   ///< N
    btVector3 torque{0, 0, 0};  ///< N·m
};

/// The water's loads in a substep, by cause.
struct WaterLoads {
    Load buoyancy;      ///< The pressure of the undisturbed water, waves included.
    Load pressureDrag;  ///< The drag along the normals of the wetted faces.
    Load friction;      ///< The drag along the wetted faces themselves.
    /// The force of the waves that the body makes, and low-speed drag. It also returns the momentum
    /// that leaves a light hull with the water, so its mean in waves may be upward.
    Load waveDamping;
    Load underWay;   ///< Lift, side force, Munk's moment and wave resistance.
    Load addedMass;  ///< The reaction of the water that the body sped up or slowed down.
    Load slamming;   ///< The reaction of the water that the body newly set moving.
    Load fins{};     ///< The fins' lift and drag.
};

/// A straight piece of a waterline, in world space. Seen from above, it runs anticlockwise round
/// the hull.
struct WaterlineSegment {
    btVector3 from{0, 0, 0};    ///< Its start, m.
    btVector3 to{0, 0, 0};      ///< Its end, m.
    btVector3 normal{0, 0, 0};  ///< The hull's outward unit normal there.
};

/// Makes one body float in its environment's waters. A kinematic body or a ghost object gets its
/// read-outs and events, but no forces.
///
/// The read-outs describe the last substep, in world space. They do not change while the body
/// sleeps.
class BT_FLUID_API BuoyancyAction : public Action {
public:
    /// Acts on a rigid body, which must outlive the action.
    BuoyancyAction(Environment& environment, btRigidBody& body,
                   const BuoyancySettings& settings = {});
    /// Acts on a link that has a collider, or with `link` −1 on the base.
    BuoyancyAction(Environment& environment, btMultiBody& body, int link,
                   const BuoyancySettings& settings = {});
    /// Follows any collision object, such as the ghost object of a btKinematicCharacterController.
    BuoyancyAction(Environment& environment, btCollisionObject& object,
                   const BuoyancySettings& settings = {});

    /// The reference is valid until the next setSettings.
    const BuoyancySettings& settings() const;
    /// Invalid settings are reported and ignored.
    Result<void> setSettings(const BuoyancySettings& settings);

    btScalar rudder() const;  ///< The present input, from −1 to 1.
    /// Turns the fins' Control::Rudder surfaces, from −1 (steers left) to 1. A value that is not
    /// finite is reported and ignored. If there is no such surface, that is reported once.
    Result<void> setRudder(btScalar rudder);
    /// The input to all control surfaces of the fins, such as a submarine's planes. Yaw is the
    /// rudder.
    PilotControls controls() const;
    /// Controls that are not finite are reported and ignored.
    Result<void> setControls(const PilotControls& controls);

    /// Reads the shape again. Call it only after moving the shape's vertices in place. A new shape,
    /// scale or child is detected automatically.
    void refreshShape();

    btScalar volume() const;             ///< The whole shape's volume with its basins, m³.
    btScalar submergedVolume() const;    ///< m³
    btScalar submergedFraction() const;  ///< From 0 to 1.
    btScalar wettedArea() const;         ///< m²
    btScalar draft() const;              ///< Depth of the lowest point, m; 0 when dry.
    /// The centre of the submerged volume; the centre of mass when dry.
    btVector3 centerOfBuoyancy() const;
    /// Writes up to `capacity` segments of the line on which the hull now meets the surface, in no
    /// order, and returns how many there are in all. It does not allocate.
    std::size_t waterline(WaterlineSegment* segments, std::size_t capacity) const;

    /// The water that is in the basins of an open boat, m³.
    btScalar waterAboard() const;
    /// Throws up to `volume` m³ of that water overboard. A volume below 0 is reported and ignored.
    Result<void> bail(btScalar volume);

    /// The sum of buoyancy, drag, damping and lift, N. Added mass and slamming are only in loads().
    btVector3 force() const;
    /// Their torque about the centre of mass, N·m.
    btVector3 torque() const;
    WaterLoads loads() const;  ///< Each of the water's loads separately.
    /// The mass of the water that moves with the body, in the body's frame; zero when dry.
    MassMatrix addedMass() const;
};

}  // namespace bt_fluid
