#pragma once

#include <BulletCollision/CollisionShapes/btCollisionShape.h>

#include <cstddef>
#include <optional>
#include <vector>

#include "bt_fluid/action.h"
#include "bt_fluid/environment.h"
#include "bt_fluid/export.h"
#include "bt_fluid/region.h"

namespace bt_fluid {

/// A space in a hull that can hold water: a hold, a cabin or a ballast tank. In a hollow hull, such
/// as one of planks, it is cut from the hull's basins, and by default there is one for each basin.
struct Compartment {
    /// In the body's frame. The compartment is the part of the hull that lies within the region, so
    /// a box may be larger than the hull. By default it is the whole hull.
    Region region{};
    btScalar permeability = 1;  ///< The share of its volume that is free of cargo and machinery.
};

/// An opening to the outside or between two compartments: a breach, a hatch, a valve or a door.
struct Hole {
    btVector3 position{0, 0, 0};  ///< In the body's frame, m.
    btScalar area = 0.01F;        ///< m². At 0 it is shut.
    /// The index of the compartment that it leads into. By default, the one at `position`.
    std::optional<std::size_t> compartment{};
    /// The compartment on its other side. By default it leads outside.
    std::optional<std::size_t> neighbor{};
    btScalar dischargeCoefficient = 0.6F;  ///< 0.6 for a sharp edge, up to 1 for a rounded one.
};

/// The spaces of a hull that can flood, and their openings. By default there are no holes.
struct FloodingSettings {
    /// Up to maxCompartments. They may touch but not overlap.
    std::vector<Compartment> compartments{Compartment{}};
    std::vector<Hole> holes{};  ///< Up to maxHoles.
    /// If set, this is the hull, in the body's frame, instead of the body's own shape. The shape is
    /// read only when the settings are set.
    const btCollisionShape* shape = nullptr;
};

inline constexpr std::size_t maxCompartments = 256;  ///< The limit for one action.
inline constexpr std::size_t maxHoles = 4096;        ///< The limit for one action.

/// The water in one compartment. Points and directions are in the body's frame.
struct WaterAboard {
    btScalar volume = 0;        ///< m³
    btScalar capacity = 0;      ///< m³
    btScalar mass = 0;          ///< kg
    btScalar inflow = 0;        ///< The flow through holes and the pump in the last substep, m³/s.
    btVector3 center{0, 0, 0};  ///< Its centre of mass, m.
    btVector3 up{0, 1, 0};      ///< The normal of its surface.
    btScalar level = 0;         ///< The value of up · point on its surface, m.
};

/// Lets water into a body, and makes the body carry it. The water has weight and inertia, and runs
/// to the low side. The body's own mass does not change, and a BuoyancyAction floats the hull as
/// before. Other bodies float in that water.
///
/// An invalid value or index is reported and ignored.
class BT_FLUID_API FloodingAction : public Action {
public:
    /// Acts on a rigid body, which must outlive the action.
    FloodingAction(Environment& environment, btRigidBody& body,
                   const FloodingSettings& settings = {});
    /// Acts on a link that has a collider, or with `link` −1 on the base.
    FloodingAction(Environment& environment, btMultiBody& body, int link,
                   const FloodingSettings& settings = {});

    /// The settings include the holes as they are now.
    const FloodingSettings& settings() const;
    /// Each new compartment keeps the pump rate and, as far as it fits, the water of the old
    /// compartment with the same index.
    Result<void> setSettings(const FloodingSettings& settings);

    /// Returns the compartment at or very near a point in the body's frame.
    std::optional<std::size_t> compartmentAt(const btVector3& point) const;

    /// Returns the new hole's index. An invalid hole is reported, and gives no value.
    std::optional<std::size_t> addHole(const Hole& hole);
    /// Opens, closes or resizes a hole. The area is in m².
    Result<void> setHoleArea(std::size_t hole, btScalar area);
    /// The flow into the hole's compartment in the last substep, m³/s.
    btScalar flowThrough(std::size_t hole) const;

    /// Runs a compartment's pump at a rate in m³/s, whatever the depth. Below 0 it empties the
    /// compartment; above 0 it fills it, while the hull is in water.
    Result<void> setPump(std::size_t compartment, btScalar rate);
    btScalar pump(std::size_t compartment) const;  ///< The rate that was set, m³/s.

    /// Replaces a compartment's water with a volume in m³, or as much of it as fits.
    Result<void> setWater(std::size_t compartment, btScalar volume, btScalar density = 1000);
    /// The water that is in a compartment now, and its surface.
    WaterAboard waterIn(std::size_t compartment) const;
    btScalar waterVolume() const;  ///< In all compartments, m³.
    btScalar waterMass() const;    ///< In all compartments, kg.
};

}  // namespace bt_fluid
