#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <vector>

#include "bt_fluid/core/simd/algebra_types.h"
#include "bt_fluid/core/simd/record.h"
#include "bt_fluid/wing.h"
#include "bt_fluid/wings/lattice.h"

namespace bt_fluid::detail {

/// Strips are numbered through all of a body's wings, each from its left end to its right, and
/// stored in blocks as wide as the widest register.
inline constexpr std::size_t blockSize = widestLaneCount;

/// Holds one number for each strip of a block.
struct alignas(64) StripRow : std::array<float, blockSize> {};

inline void setLane(Vec3Of<StripRow>& rows, std::size_t lane, const btVector3& value) {
    rows.x[lane] = float(value.x());
    rows.y[lane] = float(value.y());
    rows.z[lane] = float(value.z());
}

inline btVector3 laneOf(const Vec3Of<StripRow>& rows, std::size_t lane) {
    return {rows.x[lane], rows.y[lane], rows.z[lane]};
}

/// Holds the downwash at a block's strips, for a unit of normal flow at each strip of one wing.
struct Influence {
    std::array<StripRow, stripCount> columns;
    std::size_t firstStrip;
};

/// Holds the geometry of a block of strips, in the body's frame. Unused lanes are zero.
struct StripBlock {
    Vec3Of<StripRow> position;  ///< This is on the quarter-chord line.
    Vec3Of<StripRow> forward, normal, spanwise;
    StripRow area;
    StripRow chord;         ///< This is perpendicular to the quarter-chord line.
    StripRow stallStretch;  ///< The surface's stall angle over its section's.
    /// This share of the section's lift slope is at least half of any slope that can occur.
    StripRow slopeShare;
    StripRow inducedDrag;
    StripRow broadsideDrag;
    StripRow mainShare;                 ///< This is a share of the main surface's area.
    std::vector<Influence> influences;  ///< Negligible influences are left out.
};

/// Describes a ControlSurface strip by strip.
struct Hinge {
    Control control;
    /// This is the share of each strip that moves. It is negative where the surface moves upward.
    std::array<float, stripCount> cover;
    /// This is false if it cannot turn the body about its control's axis, as for a level rudder.
    bool turns;
    float maxDeflection;
    float chordFraction;
    float anglePerDeflection;
    float momentPerDeflection;
    float dragPerDeflection2;
};

struct PlanformWing {
    Polar polar;
    LiftingSurface surface;
    btVector3 position;
    btScalar chord;
    std::vector<Hinge> hinges;
};

/// Holds all the constant data of a body's wings.
struct Planform {
    std::vector<PlanformWing> wings;
    std::vector<StripBlock> blocks;
    LiftingSurface main;  ///< This is the largest surface.
    btScalar reach = 0;   ///< No part of a wing is further than this from the body's origin.
    /// The controls act about these axes.
    btVector3 forward{1, 0, 0}, up{0, 1, 0}, right{0, 0, 1};
};

/// The wings must have passed errorIn. `up` is the vehicle's up, or zero to use that of its largest
/// surface. Consecutive calls with equal wings share one planform.
std::shared_ptr<const Planform> planformOf(const std::vector<Wing>& wings, const btVector3& up);

/// Returns the area of all the wings together, m².
inline float planformAreaOf(const std::vector<Wing>& wings) {
    btScalar area = 0;
    for (const Wing& wing : wings) area += wing.span * wing.chord;
    return static_cast<float>(area);
}

}  // namespace bt_fluid::detail
