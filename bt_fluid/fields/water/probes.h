#pragma once

#include <LinearMath/btVector3.h>

#include <array>

#include "bt_fluid/core/kernel_scratch.h"
#include "bt_fluid/core/simd/algebra_types.h"
#include "bt_fluid/water.h"

namespace bt_fluid::detail {

/// One call samples at most this many points. It is a multiple of every SIMD width in use.
inline constexpr int probeCapacity = 64;

struct alignas(64) ProbeColumn : std::array<float, probeCapacity> {};

/// Holds world-space vectors as a structure of arrays.
struct ProbeVectors {
    ProbeColumn x, y, z;

    btVector3 at(int i) const { return {x[i], y[i], z[i]}; }
    void set(int i, const btVector3& value) {
        x[i] = static_cast<float>(value.x());
        y[i] = static_cast<float>(value.y());
        z[i] = static_cast<float>(value.z());
    }
};

/// Describes the nodes of one hull, or of several.
struct NodeMotion {
    /// The nodes are the corners of cells, and this is the sum of e eᵀ over a cell's edges e, m².
    /// Waves that are shorter than 3 cells in their own direction fade, and are gone at 1.5 cells.
    Sym3Of<float> cell;
    float elapsed;                     ///< The time since the water's current time, s.
    Vec3Of<float> travel;              ///< How far the nodes have moved in that time, m.
    ProbeVectors velocity;             ///< Of each node, m/s.
    KernelScratch* scratch = nullptr;  ///< Without it, the waves use the stack.
};

/// Holds the points at which to sample a water, and the results. It is meant for the stack, so it
/// is not initialized. Entries past `count` are ignored as inputs and unspecified as outputs.
struct Probes {
    int count = 0;
    ProbeVectors offset;  ///< The input is each point's offset from the call's origin, m.
    /// It is null unless the points are a hull's nodes. The flow then continues smoothly above the
    /// surface, so that it can be interpolated.
    const NodeMotion* nodes = nullptr;

    /// The head is the pressure over ρg, m. It is zero on the surface and negative above it.
    ProbeColumn head;
    ProbeColumn depth;      ///< The depth under the surface has the same sign as the head, m.
    ProbeVectors velocity;  ///< m/s
    /// For waves and a map of currents this is the rate at which the velocity changes at a point
    /// that moves as its node does, or else with the current. For other flows it is the water's own
    /// acceleration. m/s²
    ProbeVectors acceleration;
    ProbeColumn riseExcess;  ///< How much faster the surface over the point rises, m/s.

    void add(int i, const WaterSource::Sample& sample) {
        depth[i] += static_cast<float>(sample.height);
        head[i] += static_cast<float>(sample.height + sample.extraHead);
        velocity.set(i, velocity.at(i) + sample.velocity);
        acceleration.set(i, acceleration.at(i) + sample.acceleration);
    }
};

/// Points on the level plane, and the height and slope of a water's surface over them.
struct SurfaceSamples {
    int count = 0;
    bool wantsSlopes = false;
    ProbeColumn east, north;  ///< The input is each point's offset from the first, m.
    ProbeColumn height;       ///< This is measured from the water's level, m.
    ProbeColumn slopeEast, slopeNorth;
};

}  // namespace bt_fluid::detail
