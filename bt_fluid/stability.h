#pragma once

#include <BulletCollision/CollisionShapes/btCollisionShape.h>

#include <optional>
#include <vector>

#include "bt_fluid/export.h"
#include "bt_fluid/mass.h"
#include "bt_fluid/result.h"

namespace bt_fluid {

/// The hull's axes and the water for stabilityOf(). Directions are in the shape's frame. Right is
/// forward × up.
struct StabilitySettings {
    btVector3 up{0, 1, 0};  ///< The up direction of the upright hull.
    /// The axis of heel. By default it is the level one of +x, +y and +z along which the hull is
    /// longest.
    std::optional<btVector3> forward{};
    btScalar density = 1000;  ///< The water's density, kg/m³.
    int heelSteps = 90;       ///< The curve's steps from upright to upside down, from 4 to 1800.
};

/// A hull that is held at a heel, and is free to sink and trim.
struct RightingArm {
    btScalar heel = 0;  ///< Positive with the right side down, radians.
    /// GZ, m. The righting moment is this times the weight; a positive one reduces the heel.
    btScalar arm = 0;
    btScalar trim = 0;  ///< Positive with the bow up, radians.
};

/// How a hull floats in calm water. Points are in the shape's frame.
struct StabilityReport {
    /// False if the hull is too heavy. The other fields then describe it fully submerged.
    bool floats = true;
    btVector3 forward{1, 0, 0};    ///< The given or chosen direction, made level.
    btScalar displacedVolume = 0;  ///< m³
    btScalar reserveBuoyancy = 0;  ///< The extra mass that would just sink it, kg.

    /// \name The hull when it is held upright and is free to trim
    ///@{

    btScalar draft = 0;                   ///< Depth of the lowest point, m.
    btScalar trim = 0;                    ///< Positive with the bow up, radians.
    btScalar waterplaneArea = 0;          ///< m²
    btVector3 centerOfBuoyancy{0, 0, 0};  ///< The centre of the submerged volume, m.
    /// GM in roll, m. Below 0 the hull will not stay upright.
    btScalar metacentricHeight = 0;
    btScalar longitudinalMetacentricHeight = 0;  ///< GM in pitch, m.
    ///@}

    /// The heel at which it comes to rest when let go upright, radians; near ±π if it capsizes.
    btScalar restingHeel = 0;

    /// \name The range of stability
    /// These go from the resting heel toward the side on which capsizing takes less work.
    ///@{

    btScalar greatestArm = 0;        ///< The size of the greatest righting arm, m.
    btScalar heelAtGreatestArm = 0;  ///< Radians.
    btScalar vanishingHeel = 0;      ///< Beyond this heel the hull does not right itself, radians.
    ///@}

    std::vector<RightingArm> curve{};  ///< At even steps of heel from −π to π.
};

/// Computes how a shape would float with a mass in kg at a point of its frame. It needs no world.
BT_FLUID_API Result<StabilityReport> stabilityOf(const btCollisionShape& shape, btScalar mass,
                                                 const btVector3& centerOfMass,
                                                 const StabilitySettings& settings = {});

/// Computes how a shape would float with these mass properties, and passes their error on.
BT_FLUID_API Result<StabilityReport> stabilityOf(const btCollisionShape& shape,
                                                 const Result<MassProperties>& properties,
                                                 const StabilitySettings& settings = {});

}  // namespace bt_fluid
