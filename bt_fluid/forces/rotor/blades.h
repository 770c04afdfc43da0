#pragma once

// This file checks a rotor's settings, and cuts its blades into elements.

#include <string>

#include "bt_fluid/rotor.h"
#include "bt_fluid/wings/blade_elements.h"

namespace bt_fluid::detail {

/// Returns an empty string for valid settings. `meter` is the length of a metre in their units.
std::string errorIn(const RotorSettings& settings, double meter);

/// Holds what follows from a rotor's settings.
struct RotorGeometry {
    Blades blades;
    float radius = 1;
    float bladeArea = 0;
    float inertia = 1;
    float friction = 0;
    float builtInPitch = 0;  ///< This is the stations' pitch at three quarters of the radius.
};

/// The settings must have passed errorIn.
RotorGeometry geometryOf(const RotorSettings& settings, double meter);

}  // namespace bt_fluid::detail
