#pragma once

#include <LinearMath/btTransform.h>

#include "bt_fluid/fields/wakes/patch_kernel.h"
#include "bt_fluid/fields/water/level_frame.h"
#include "bt_fluid/geometry/hull_segments.h"

namespace bt_fluid::detail {

/// A hull's motion through the water in one substep. Its vectors are in world space.
struct WakeSource {
    btTransform pose;  ///< At the substep's end.
    /// The water's surface round the hull, without the hull's own waves.
    Vec3 normal;
    float depth;       ///< Of the hull's origin under that surface, m.
    Vec6 velocity;     ///< Relative to the water, about the hull's origin.
    Sym3 addedVolume;  ///< The added mass over the water's density.
    float liftVolume;  ///< The water that weighs as much as the hull's dynamic lift, m³.
    float impulse;     ///< What its slam and drag have given the water downward, over the density.
    float loss;        ///< The energy that the hull has lost to the water, J.
    float diameter;    ///< Of the hull, m.
};

/// Where a patch lies.
struct PatchPlace {
    MapPoint center;  ///< Of the node in the row and the column size / 2.
    float cell = 1;   ///< m
};

/// Adds the water that a hull has displaced to a patch's sources, and the foam that it has churned
/// to its foam. Sets the depths of the sources in `step`.
void depositSource(const WakeSource& source, const HullSegments& segments, const LevelFrame& frame,
                   float meter, const PatchPlace& place, PatchFields& fields, PatchStep& step);

}  // namespace bt_fluid::detail
