#pragma once

#include <LinearMath/btVector3.h>

#include <cstdint>
#include <functional>
#include <optional>

#include "bt_fluid/export.h"

namespace bt_fluid {

/// Turbulence that varies smoothly in space and time, and has a mean of zero.
struct Gusts {
    btScalar speed = 0;      ///< Root mean square along each axis, m/s. 1.5 is a bumpy day.
    btScalar size = 150;     ///< The largest eddies' size, always in m; 30 times the smallest.
    btScalar period = 15;    ///< The period of the largest eddies at a fixed point, s.
    std::uint64_t seed = 0;  ///< The same seed gives the same gusts.
};

/// The air's velocity in m/s at a point in world space, at the environment's time in seconds.
using WindField = std::function<btVector3(const btVector3& point, double time)>;

/// The air of an Environment. The defaults give the still standard atmosphere.
struct AirSettings {
    btVector3 wind{0, 0, 0};  ///< m/s, in world space.
    Gusts gusts{};            ///< Added to the wind.
    WindField windField{};    ///< Added to the wind, for thermals and slopes.
    /// The density at every height, kg/m³; 0 is a vacuum. If unset, the standard atmosphere is
    /// used.
    std::optional<btScalar> density{};
    btScalar seaLevel = 0;  ///< The height along up at which the altitude is 0, m.
};

/// The still air at one altitude.
struct AirState {
    btScalar density = 0;       ///< kg/m³
    btScalar pressure = 0;      ///< Pa
    btScalar temperature = 0;   ///< K
    btScalar viscosity = 0;     ///< Kinematic, m²/s.
    btScalar speedOfSound = 0;  ///< m/s
};

/// The US Standard Atmosphere of 1976 at a geometric altitude in metres. Below −5 km it keeps
/// that altitude's values, and above 86 km it thins at a constant temperature.
BT_FLUID_API AirState standardAtmosphere(btScalar altitude);

}  // namespace bt_fluid
