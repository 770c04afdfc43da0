#include "bt_fluid/fields/wakes/local_wake.h"

#include <algorithm>
#include <cmath>

#include "bt_fluid/core/archive.h"
#include "bt_fluid/fields/wakes/wake_patch.h"
#include "bt_fluid/fields/water/waters.h"

namespace bt_fluid::detail {
namespace {

/// Returns exp(−x) within 0.025.
float decayOver(float x) {
    return 1 / (1 + x * (1 + x * (0.5F + x / 6)));
}

/// Returns the mean of decayOver from 0 to x.
float meanDecayOver(float x) {
    return (1 + x * (0.5F + x / 6)) * decayOver(x);
}

/// Returns the share of a wave that is left in its mean over a span, which is `phase` radians long.
/// It has no side lobes, so waves that are too short for the samples do not alias.
float meanOverSpan(float phase) {
    const float square = phase * phase;
    return 1 / (1 + square * (1.0F / 24 + square / 256));
}

/// The plane that fits a field best over a rectangle.
struct PlaneFit {
    /// `at` is the sample's place and `span` its share of the rectangle, along the two axes.
    void add(const FieldSample& sample, const float (&axes)[2][2], const float (&at)[2],
             const float (&span)[2], float weight) {
        mean += weight * sample.value;
        for (std::size_t i = 0; i < 2; ++i) {
            const float gradient = sample.perEast * axes[i][0] + sample.perNorth * axes[i][1];
            moments[i] += weight * (12 * sample.value * at[i] + gradient * span[i] * span[i]);
        }
    }
    float slope(const RidingHull& hull, std::size_t axis) const {
        return moments[axis] / (hull.lengths[axis] * hull.lengths[axis]);
    }

    float mean = 0;
    float moments[2] = {};
};

struct PatchFit {
    PlaneFit height, rise;
    float flowEast = 0, flowNorth = 0;
    WaveNumberEstimate estimate;
};

PatchFit fitOf(const WakePatch& patch, const RidingHull& hull, const LevelFrame& frame,
               const int (&counts)[2], const float (&span)[2]) {
    const Vec3 east = toVec3(frame.east);
    const Vec3 north = toVec3(frame.north);
    const float axes[2][2] = {{dot(hull.axes[0], east), dot(hull.axes[0], north)},
                              {dot(hull.axes[1], east), dot(hull.axes[1], north)}};
    const MapPoint center = frame.onMap(hull.center);
    const float weight = 1 / static_cast<float>(counts[0] * counts[1]);
    PatchFit fit;
    for (int i = 0; i < counts[0]; ++i) {
        for (int j = 0; j < counts[1]; ++j) {
            const float at[] = {float(2 * i + 1 - counts[0]) * span[0] / 2,
                                float(2 * j + 1 - counts[1]) * span[1] / 2};
            const WakePatch::Stencil stencil(
                patch, {center.east + at[0] * axes[0][0] + at[1] * axes[1][0],
                        center.north + at[0] * axes[0][1] + at[1] * axes[1][1]});
            if (!stencil.isInside()) continue;
            const FieldSample height = stencil.of(patch.fields().height);
            const FieldSample rise = stencil.of(patch.fields().rise);
            const FieldSample potential = stencil.of(patch.fields().potential);
            fit.height.add(height, axes, at, span, weight);
            fit.rise.add(rise, axes, at, span, weight);
            fit.flowEast += weight * potential.perEast;
            fit.flowNorth += weight * potential.perNorth;
            fit.estimate.add(height, rise);
        }
    }
    return fit;
}

/// The surface moves the hull's waterline by its whole height. The water's vertical acceleration is
/// its mean down to the heave depth T, so the two give the force ρgS η exp(−kT). By Haskind's
/// relation, that is the force which goes with the waves that the hull makes.
///
/// Returns the amplitude that it has added.
float addPatch(const WakePatch& patch, const RidingHull& hull, const LevelFrame& frame,
               LocalWake& sum) {
    const float cell = patch.place().cell;
    const int counts[] = {static_cast<int>(min(hull.lengths[0] / (2 * cell), 9)) + 1,
                          static_cast<int>(min(hull.lengths[1] / (2 * cell), 3)) + 1};
    const float span[] = {hull.lengths[0] / float(counts[0]), hull.lengths[1] / float(counts[1])};
    const float widest = max(span[0], span[1]);
    const float longest = 0.2F / cell;
    const float most = patch.highest() * patch.coupling() * meanOverSpan(longest * widest) *
                       decayOver(longest * hull.cover);
    if (!(most > hull.least)) return 0;

    const PatchFit fit = fitOf(patch, hull, frame, counts, span);
    const auto gravity = static_cast<float>(frame.gravity);
    const auto [k, frequencySquare] = fit.estimate.in(patch, gravity);
    const auto squareOf = [&](const PlaneFit& plane) {
        const float ends[] = {plane.moments[0] / hull.lengths[0],
                              plane.moments[1] / hull.lengths[1]};
        return plane.mean * plane.mean + (ends[0] * ends[0] + ends[1] * ends[1]) / 12;
    };
    const float covered = decayOver(k * hull.cover);
    float weight = patch.coupling() * meanOverSpan(k * widest);
    const float amplitude =
        weight * covered * sqrt(squareOf(fit.height) + squareOf(fit.rise) / frequencySquare);
    if (!(amplitude > hull.least)) return 0;
    weight *= min(amplitude / hull.least - 1, 1);

    const Vec3 up = toVec3(frame.up);
    const float inDraft = weight * covered * meanDecayOver(k * hull.draft);
    const float ofRise = weight * covered * decayOver(k * hull.heaveDepth);
    const float ofHeight = -frequencySquare * weight * covered * meanDecayOver(k * hull.heaveDepth);
    sum.height += weight * fit.height.mean;
    sum.rise += weight * fit.rise.mean;
    sum.velocity.linear +=
        up * (ofRise * fit.rise.mean) +
        (toVec3(frame.east) * fit.flowEast + toVec3(frame.north) * fit.flowNorth) * inDraft;
    sum.acceleration.linear += up * (ofHeight * fit.height.mean);
    for (std::size_t i = 0; i < 2; ++i) {
        const float slope = fit.height.slope(hull, i);
        sum.slope += hull.axes[i] * (weight * slope);
        sum.acceleration.linear -= hull.axes[i] * (gravity * inDraft * slope);
        // The flow has no curl, so it turns a level plate with the surface and a spar against it.
        const float lengthSquare = hull.lengths[i] * hull.lengths[i];
        const float draftSquare = hull.draft * hull.draft;
        const Vec3 turn =
            cross(hull.axes[i], up) * ((lengthSquare - draftSquare) / (lengthSquare + draftSquare));
        sum.velocity.angular += turn * (ofRise * fit.rise.slope(hull, i));
        sum.acceleration.angular += turn * (ofHeight * slope);
    }
    return amplitude;
}

}  // namespace

void WaveNumberEstimate::add(const FieldSample& height, const FieldSample& rise) {
    heights_ += height.value * height.value;
    slopes_ += height.perEast * height.perEast + height.perNorth * height.perNorth;
    rises_ += rise.value * rise.value;
    riseSlopes_ += rise.perEast * rise.perEast + rise.perNorth * rise.perNorth;
}

/// The rise is a quarter of a period out of step with the height, so their sum has no nodes.
WaveNumberEstimate::Result WaveNumberEstimate::in(const WakePatch& patch, float gravity) const {
    const float perCell = 1 / patch.place().cell;
    const auto resultOf = [&](float k) {
        const float x = min(k * patch.depth(), 10);
        return Result{k, gravity * k * x / sqrt(0.7F + x * x)};
    };
    Result result = resultOf(0.7F * perCell);
    for (int i = 0; i < 2; ++i) {
        const float square = (slopes_ * result.frequencySquare + riseSlopes_) /
                             (heights_ * result.frequencySquare + rises_ + tiny);
        result = resultOf(std::clamp(sqrt(square), 0.05F * perCell, 2.2F * perCell));
    }
    return result;
}

void addWakesOf(const WaterBody& water, const RidingHull& hull, WakeSum& sum) {
    const LevelFrame& frame = water.waters().levelFrame();
    const MapPoint center = frame.onMap(hull.center);
    LocalWake wake;
    float total = 0;
    for (const WakePatch* patch : water.wakes().active()) {
        const MapPoint offset = center - patch->place().center;
        const double range = patch->radius() + hull.lengths[0] / 2;
        const bool isOwn = hull.owner != 0 && patch->owner() == hull.owner;
        if (isOwn || !(dot(offset, offset) < range * range) || hull.gap > patch->highest())
            continue;
        const float amplitude = addPatch(*patch, hull, frame, wake);
        total += amplitude;
        if (!(amplitude > sum.greatest)) continue;
        sum.greatest = amplitude;
        sum.water = water.serial();
        sum.patch = water.wakes().numberOf(*patch);
    }

    sum.amplitude += total;
    // As in the queries, the sum of the patches breaks on the bed under the hull.
    const float limit = max(breakingAmplitude * static_cast<float>(water.depthAt(hull.center)), 0);
    if (total > limit) {
        const float share = limit / total;
        wake = {std::clamp(wake.height, -limit, limit), wake.slope * share, wake.rise * share,
                wake.velocity * share, wake.acceleration * share};
    }

    const Vec3 arm = toVec3(hull.origin - hull.center);
    const auto atOrigin = [&](const Vec6& motion) {
        return Vec6{motion.linear + cross(motion.angular, arm), motion.angular};
    };
    sum.wake.height += wake.heightAt(arm);
    sum.wake.slope += wake.slope;
    sum.wake.rise += wake.rise;
    sum.wake.velocity += atOrigin(wake.velocity);
    sum.wake.acceleration += atOrigin(wake.acceleration);
}

void serializeParts(Archive& archive, LocalWake& wake) {
    archive.parts(wake.height, wake.slope, wake.rise, wake.velocity, wake.acceleration);
}

}  // namespace bt_fluid::detail
