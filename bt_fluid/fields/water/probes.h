#pragma once

#include <LinearMath/btVector3.h>

#include <array>

#include "bt_fluid/core/simd/algebra_types.h"
#include "bt_fluid/water.h"

namespace bt_fluid::detail {

/// How many points one call takes: a multiple of every vector width in use.
inline constexpr int probeCapacity = 64;

struct alignas(64) ProbeColumn : std::array<float, probeCapacity> {};

/// Vectors in world axes, as a structure of arrays.
struct ProbeVectors {
    ProbeColumn x, y, z;

    btVector3 at(int i) const { return {x[i], y[i], z[i]}; }
    void set(int i, const btVector3& value) {
        x[i] = static_cast<float>(value.x());
        y[i] = static_cast<float>(value.y());
        z[i] = static_cast<float>(value.z());
    }
};

/// Points at which to read a water, and what it gives there. Meant for the stack, so nothing is
/// cleared. Entries past `count` are ignored going in and unspecified coming out.
struct Probes {
    int count = 0;
    ProbeVectors offset;  ///< In: from the origin of the call, m.
    /// In: the sum of e eᵀ over the edges e of the cells that the points are the corners of, m².
    /// Straight lines between samples cut the crests, so each wave is read that much higher.
    Sym3Of<float> cell{};

    /// Pressure over ρg, m: zero on the surface and negative above it.
    ProbeColumn head;
    ProbeColumn depth;          ///< Under the surface, m; of the same sign as the head.
    ProbeVectors velocity;      ///< m/s
    ProbeVectors acceleration;  ///< m/s²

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
