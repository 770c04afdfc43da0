#pragma once

#include <LinearMath/btMatrix3x3.h>

#include <cstdint>

#include "bt_fluid/core/simd/algebra.h"

namespace bt_fluid::detail {

class Archive;
class WakePatch;
class WaterBody;
struct FieldSample;

/// The wakes that one hull feels, as a plane surface and a rigid motion of the water round it. Both
/// are means over the hull, in world space and about its origin.
struct LocalWake {
    /// Returns the height that the wakes add at an arm from the origin.
    float heightAt(const Vec3& arm) const { return height + dot(slope, arm); }

    float height = 0;
    Vec3 slope{};
    float rise = 0;  ///< The surface's upward speed, m/s.
    Vec6 velocity{}, acceleration{};
};

void serializeParts(Archive& archive, LocalWake& wake);

/// A hull's wet part as an upright box.
struct RidingHull {
    btVector3 center, origin;
    Vec3 axes[2];      ///< They are level unit vectors, and the first is the longer side's.
    float lengths[2];  ///< m
    float gap;         ///< From the highest that the water gets without wakes up to the hull, m.
    float cover;       ///< The depth of its top, or 0.
    float draft;       ///< From its top or the surface to its bottom, m.
    float heaveDepth;  ///< The displaced and added volumes over the waterplane's area, m.
    float least;       ///< It ignores waves that are lower than this, m.
    std::uint64_t owner;
};

/// The sum over the patches that a hull feels.
struct WakeSum {
    LocalWake wake;
    float amplitude = 0;  ///< About how far the wakes move the hull, m.
    /// The patch that adds the most to that: its share, its water's serial and its number.
    float greatest = 0;
    std::uint64_t water = 0;
    std::size_t patch = 0;
};

void addWakesOf(const WaterBody& water, const RidingHull& hull, WakeSum& sum);

/// Finds the wave number near some samples of a patch, from how steep its waves are there.
class WaveNumberEstimate {
public:
    struct Result {
        float k;
        float frequencySquare;
    };

    void add(const FieldSample& height, const FieldSample& rise);
    Result in(const WakePatch& patch, float gravity) const;

private:
    // These are sums of squares.
    float heights_ = 0, slopes_ = 0, rises_ = 0, riseSlopes_ = 0;
};

}  // namespace bt_fluid::detail
