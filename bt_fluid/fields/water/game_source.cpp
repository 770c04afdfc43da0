#include "bt_fluid/fields/water/game_source.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "bt_fluid/core/simd/algebra.h"
#include "bt_fluid/core/validation.h"
#include "bt_fluid/fields/water/checks.h"
#include "bt_fluid/fields/water/waters.h"

namespace bt_fluid::detail {
namespace {

using SourceSamples = std::array<WaterSource::Sample, probeCapacity>;
using SourcePoints = std::array<btVector3, probeCapacity>;

struct InvalidField {
    const char* field = nullptr;
    double value = 0;
};

/// It is NaN if any field is.
btScalar sizeOf(const WaterSource::Sample& sample) {
    const btVector3 sizes = sample.velocity.absolute() + sample.acceleration.absolute();
    return sizes.x() + sizes.y() + sizes.z() + btFabs(sample.height) + btFabs(sample.extraHead);
}

InvalidField invalidFieldOf(const WaterSource::Sample& sample) {
    InvalidField invalid;
    const auto check = [&](const char* field, double value) {
        if (!(std::abs(value) <= largestMeasure)) invalid = {field, value};
    };
    for (int axis = 0; axis < 3; ++axis) {
        check("acceleration", sample.acceleration[axis]);
        check("velocity", sample.velocity[axis]);
    }
    check("extraHead", sample.extraHead);
    check("height", sample.height);
    return invalid;
}

}  // namespace

void GameSource::configure(const WaterBody& water) {
    if (source_ != water.settings().source.get()) reportedInvalid_ = false;
    source_ = water.settings().source.get();
    if (active()) limits_ = source_->limits();
}

WaterComponent::Bounds GameSource::bounds(const WaterBody& /*water*/) const {
    if (!active()) return {};
    // As in any sea, the shortest waves are a small part of the height, so they are sampled half as
    // closely.
    return {limits_.lowest, limits_.highest, 2.0 * limits_.shortestWavelength, false,
            reinterpret_cast<std::uintptr_t>(source_)};
}

void GameSource::sample(const WaterBody& water, const btVector3* points,
                        WaterSource::Sample* samples, int count) const {
    if (count <= 0) return;
    std::fill_n(samples, count, WaterSource::Sample{});
    SourcePoints unshifted;
    for (int i = 0; i < count; ++i) unshifted[i] = water.waters().unshifted(points[i]);
    source_->sample(water.waters().time(), unshifted.data(), samples,
                    static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i) {
        if (sizeOf(samples[i]) <= btScalar(largestMeasure)) continue;
        const InvalidField invalid = invalidFieldOf(samples[i]);
        if (invalid.field == nullptr) continue;
        samples[i] = {};
        if (reportedInvalid_.exchange(true)) continue;
        water.waters().report(
            std::string("Water source: ") + invalid.field + " is " + toText(invalid.value) +
            " at " + toText(points[i]) +
            "; it must be finite, and wherever it is not the water is taken as calm");
    }
}

void GameSource::addFlow(const WaterBody& water, const btVector3& origin, Probes& probes) const {
    SourcePoints points;
    SourceSamples samples;
    // Many sources know only the present time. So within a substep the surface is taken to move
    // along the level plane with the hull, and to rise with the water.
    const btVector3& up = water.waters().levelFrame().up;
    const btScalar elapsed = probes.nodes != nullptr ? probes.nodes->elapsed : 0;
    const btVector3 travel = elapsed > 0 ? toBullet(probes.nodes->travel) : btVector3(0, 0, 0);
    const btVector3 start = origin - (travel - up * up.dot(travel));
    for (int i = 0; i < probes.count; ++i) points[i] = start + probes.offset.at(i);
    sample(water, points.data(), samples.data(), probes.count);
    for (int i = 0; i < probes.count; ++i) {
        WaterSource::Sample& later = samples[i];
        later.velocity += later.acceleration * elapsed;
        later.height += up.dot(later.velocity) * elapsed;
        probes.add(i, later);
    }
}

void GameSource::addSurface(const WaterBody& water, const btVector3* points,
                            SurfaceSamples& samples) const {
    SourcePoints shifted;
    SourceSamples results;
    const auto addHeights = [&](const btVector3& shift, btScalar weight, ProbeColumn& sums) {
        for (int i = 0; i < samples.count; ++i) shifted[i] = points[i] + shift;
        sample(water, shifted.data(), results.data(), samples.count);
        for (int i = 0; i < samples.count; ++i) {
            sums[i] += static_cast<float>(results[i].height * weight);
        }
    };
    addHeights({0, 0, 0}, 1, samples.height);
    if (!samples.wantsSlopes) return;
    const LevelFrame& levelFrame = water.waters().levelFrame();
    const btScalar step = btMin(limits_.shortestWavelength / 32, btScalar(water.waters().meter()));
    for (const btScalar shift : {step, -step}) {
        addHeights(levelFrame.east * shift, 1 / (2 * shift), samples.slopeEast);
        addHeights(levelFrame.north * shift, 1 / (2 * shift), samples.slopeNorth);
    }
}

}  // namespace bt_fluid::detail
