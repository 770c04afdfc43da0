#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <vector>

#include "bt_fluid/core/simd/algebra_types.h"
#include "bt_fluid/wing.h"
#include "bt_fluid/wings/lattice.h"

namespace bt_fluid::detail {

/// Strips are numbered through all of a body's wings, each from its left end to its right, and
/// stored in blocks as wide as the widest register.
inline constexpr std::size_t blockSize = 16;

/// One number for each strip of a block.
struct alignas(64) StripRow : std::array<float, blockSize> {};

inline void setLane(Vec3Of<StripRow>& rows, std::size_t lane, const btVector3& value) {
    rows.x[lane] = float(value.x());
    rows.y[lane] = float(value.y());
    rows.z[lane] = float(value.z());
}

inline btVector3 laneOf(const Vec3Of<StripRow>& rows, std::size_t lane) {
    return {rows.x[lane], rows.y[lane], rows.z[lane]};
}

/// The downwash at a block's strips, for a unit of normal flow at each strip of one wing.
struct Influence {
    std::array<StripRow, stripCount> columns;
    std::size_t firstStrip;
};

/// In the body's frame. Spare lanes are zero.
struct StripBlock {
    Vec3Of<StripRow> position;  ///< On the quarter-chord line.
    Vec3Of<StripRow> forward, normal, spanwise;
    StripRow area;
    StripRow chord;         ///< Square to the quarter-chord line.
    StripRow stallStretch;  ///< The surface's stall angle over its section's.
    StripRow slopeShare;    ///< Of the section's lift slope: at least half of any that can occur.
    StripRow inducedDrag;
    StripRow broadsideDrag;
    StripRow mainShare;                 ///< Of the main surface's area.
    std::vector<Influence> influences;  ///< Without those too weak to matter.
};

/// A ControlSurface, strip by strip.
struct Hinge {
    Control control;
    std::array<float, stripCount> cover;  ///< The share that moves; below 0 where it moves upward.
    bool turns;  ///< It can turn the body about its control's axis, as a level rudder cannot.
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

/// All that never changes about a body's wings.
struct Planform {
    std::vector<PlanformWing> wings;
    std::vector<StripBlock> blocks;
    LiftingSurface main;  ///< The largest.
    btScalar reach = 0;   ///< No part of a wing is further from the body's origin.
    btVector3 forward{1, 0, 0}, up{0, 1, 0}, right{0, 0, 1};  ///< The axes of the controls.
};

/// Takes wings in which errorIn finds none. `up` is the vehicle's, or zero for that of its largest
/// surface. A fleet that is made in a row shares one planform.
std::shared_ptr<const Planform> planformOf(const std::vector<Wing>& wings, const btVector3& up);

}  // namespace bt_fluid::detail
