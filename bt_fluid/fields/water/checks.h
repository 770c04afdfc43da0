#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bt_fluid/fields/water/level_frame.h"
#include "bt_fluid/result.h"
#include "bt_fluid/water.h"

namespace bt_fluid::detail {

/// No length or speed of a water may exceed this, so that their products stay finite as floats.
inline constexpr double largestMeasure = 1e9;

/// Validates the region of a water or a compartment. Returns a message that starts with the field's
/// name, or an empty string.
std::string errorIn(const Region& region);

// These two return such a message too.
std::string errorIn(const WakeSettings& wakes);
std::string errorIn(const Disturbance& disturbance, double meter);

// Each of these returns the first error that it finds.
std::optional<Error> errorIn(const WaterSettings& settings, const LevelFrame& levelFrame);
std::optional<Error> errorIn(const std::vector<Wave>& waves, double depth,
                             const LevelFrame& levelFrame);
std::optional<Error> errorIn(const SeaState& sea);
/// The map is to lie under `waveCount` waves.
std::optional<Error> errorIn(const DepthMap& map, std::size_t waveCount,
                             const LevelFrame& levelFrame);
/// Checks only that the waves are not too many for the map, which may be null.
std::optional<Error> errorInWaveCount(const DepthMap* map, std::size_t waveCount);

}  // namespace bt_fluid::detail
