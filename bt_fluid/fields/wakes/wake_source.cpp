// A hull acts on the surface as Havelock's sources do: by the change of the water that it displaces
// at each place, which a wave of number k feels times exp(−k · depth). For a thin ship this gives
// Michell's waves. The added mass makes up for a hull that is not thin.

#include "bt_fluid/fields/wakes/wake_source.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include "bt_fluid/core/b_spline.h"

namespace bt_fluid::detail {
namespace {

/// Spreads amounts over a patch's grids by a cubic B-spline, so that a source that moves across the
/// nodes makes no waves of their spacing.
class Spreader {
public:
    Spreader(const LevelFrame& frame, const PatchPlace& place, const btVector3& origin,
             std::size_t size)
        : east_(toVec3(frame.east) * (1 / place.cell)),
          north_(toVec3(frame.north) * (1 / place.cell)),
          size_(static_cast<std::ptrdiff_t>(size)) {
        const MapPoint offset = frame.onMap(origin) - place.center;
        x_ = static_cast<float>(offset.east / place.cell) + static_cast<float>(size) / 2;
        y_ = static_cast<float>(offset.north / place.cell) + static_cast<float>(size) / 2;
    }

    void add(float* grid, const Vec3& arm, float amount) const {
        const float x = x_ + dot(arm, east_);
        const float y = y_ + dot(arm, north_);
        if (amount == 0 || !(min(x, y) >= 1 && max(x, y) < static_cast<float>(size_ - 2))) return;
        const int column = static_cast<int>(x);
        const int row = static_cast<int>(y);
        const std::array<float, 4> along = bSplineWeightsAt(x - static_cast<float>(column));
        float* node = grid + (row - 1) * size_ + column - 1;
        for (const float across : bSplineWeightsAt(y - static_cast<float>(row))) {
            // A row is added as a copy, which compilers turn into one vector operation.
            std::array<float, 4> sums;
            std::memcpy(sums.data(), node, sizeof(sums));
            for (std::size_t i = 0; i < 4; ++i) sums[i] += amount * across * along[i];
            std::memcpy(node, sums.data(), sizeof(sums));
            node += size_;
        }
    }
    void move(float* grid, const Vec3& to, const Vec3& travel, float amount) const {
        if (dot(travel, travel) == 0) return;
        add(grid, to, amount);
        add(grid, to - travel, -amount);
    }

private:
    Vec3 east_, north_;
    float x_, y_;
    std::ptrdiff_t size_;
};

/// A segment's part under the surface. Its points are arms from the hull's origin.
struct WetSegment {
    Vec3 center, top;
    float volume;
    float gain;           ///< The change of `volume` in the substep.
    float area;           ///< Its share of the waterplane.
    float depth, height;  ///< Of its centre, and from its lower end to its upper.
};

WetSegment wetPartOf(const HullSegments::Segment& segment, const Mat3& basis,
                     const WakeSource& source, float duration) {
    Vec3 low = basis * segment.low;
    Vec3 high = basis * segment.high;
    if (dot(high - low, source.normal) < 0) std::swap(low, high);
    const auto depthOf = [&](const Vec3& arm) { return source.depth - dot(arm, source.normal); };
    const float height = max(dot(high - low, source.normal), 1e-6F * source.diameter);
    const float share = std::clamp(depthOf(low) / height, 0.0F, 1.0F);
    const Vec3 top = low + (high - low) * share;
    const float rise =
        dot(source.velocity.linear + cross(source.velocity.angular, top), source.normal) * duration;
    const float before = std::clamp((depthOf(low) + rise) / height, 0.0F, 1.0F);
    const Vec3 center = (low + top) * 0.5F;
    return {center,
            top,
            segment.volume * share,
            segment.volume * (share - before),
            max(share, before) > 0 && min(share, before) < 1 ? segment.volume / height : 0,
            depthOf(center),
            height * share};
}

/// Returns how white the water turns that a hull pushes through at this speed in m/s. Air is drawn
/// under from about 1 m/s, as by a plunging jet.
float churnAt(float speed) {
    return std::clamp((speed - 1) / 4, 0.0F, 1.0F);
}

}  // namespace

void depositSource(const WakeSource& source, const HullSegments& segments, const LevelFrame& frame,
                   float meter, const PatchPlace& place, PatchFields& fields, PatchStep& step) {
    const Mat3 basis = toMat3(source.pose.getBasis());
    const Vec3& normal = source.normal;
    std::array<WetSegment, HullSegments::capacity> parts;
    std::size_t count = 0;
    float volume = 0, gain = 0, area = 0, depthSum = 0, depthSquareSum = 0;
    for (const HullSegments::Segment& segment : segments) {
        const WetSegment part = wetPartOf(segment, basis, source, step.duration);
        if (part.volume == 0 && part.gain == 0) continue;
        parts[count++] = part;
        volume += part.volume;
        gain += part.gain;
        area += part.area;
        depthSum += part.volume * part.depth;
        depthSquareSum += part.volume * (part.depth * part.depth + part.height * part.height / 12);
    }
    step.hasSource = count > 0;
    if (count == 0) return;

    // In heave the whole moving mass counts, as a column of water under the waterplane.
    const float moving = volume - gain / 2 + max(dot(normal, source.addedVolume * normal), 0);
    step.heave = {min(moving / max(area, tiny), source.diameter), 0};
    const float depth = max(depthSum / max(volume, tiny), 1e-6F * source.diameter);
    const float variance = max(depthSquareSum / max(volume, tiny) - depth * depth, 0);
    step.way = {depth, variance / (2 * depth)};

    const Vec3 way = source.velocity.linear - normal * dot(source.velocity.linear, normal);
    const Vec3 yaw = normal * dot(source.velocity.angular, normal);
    const float wayAdded = max(dot(way, source.addedVolume * way), 0) / max(dot(way, way), tiny);
    const float cellArea = place.cell * place.cell;
    // The limit is for a hull whose wet part few of the rays have met.
    const float wayScale = min(1 + (wayAdded + source.liftVolume) / max(volume, tiny), 100);
    const float churn = churnAt(length(source.velocity.linear) / meter);
    const float passage = 1.5F * length(way) * step.duration / source.diameter;

    // A hull that strikes the water faster than gravity can close it opens a cavity. The water
    // keeps the momentum that it was given, and so goes on making way when the hull has stopped.
    const float plunge = max(-dot(source.velocity.linear, normal), 0);
    step.impulse = {min(depth, source.diameter / 2), 0};
    // A hull that has gone through the surface in one substep gave only a part of its blow there.
    const float cavity =
        std::clamp(plunge * plunge / (step.gravity * 4 * step.impulse.mean) - 1, 0.0F, 1.0F) *
        step.impulse.mean / depth;
    const float impulse = area > 0 ? max(cavity * source.impulse, 0) / (area * cellArea) : 0;
    // Water that is struck to the speed of the shortest waves turns white.
    const float perFoam = 0.5F / (place.cell * sqrt(step.gravity * place.cell));
    step.hasImpulse = impulse > 0;
    if (step.hasImpulse) std::fill_n(fields.rise, fields.size * fields.size, 0.0F);

    const Spreader spreader(frame, place, source.pose.getOrigin(), fields.size);
    for (std::size_t i = 0; i < count; ++i) {
        const WetSegment& part = parts[i];
        const float height = part.volume / cellArea;
        spreader.move(fields.waySource, part.center,
                      (way + cross(yaw, part.center)) * step.duration, height * wayScale);
        // All that a tilt displaces has one depth, so that it cancels for a ball or a rolling log.
        spreader.move(fields.heaveSource, part.center,
                      cross(source.velocity.angular - yaw, part.center) * step.duration, height);
        spreader.add(fields.heaveSource, part.top, part.gain / cellArea);
        spreader.add(fields.rise, part.top, -impulse * part.area);
        spreader.add(fields.foam, part.top,
                     churn * (part.area * passage + abs(part.gain) / place.cell) / cellArea +
                         impulse * part.area * perFoam);
    }
}

}  // namespace bt_fluid::detail
