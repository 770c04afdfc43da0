// How a WaterBody is read: level and current, then river, then the game's own water, then waves.

#include <algorithm>
#include <array>
#include <cmath>

#include "bt_fluid/core/validation.h"
#include "bt_fluid/fields/water/checks.h"
#include "bt_fluid/fields/water/water_body.h"
#include "bt_fluid/fields/water/waters.h"

namespace bt_fluid::detail {
namespace {

using Samples = std::array<WaterSource::Sample, probeCapacity>;
using Points = std::array<btVector3, probeCapacity>;

/// A float holds an offset this long to 0.1 mm.
constexpr btScalar longestOffset = 2048;

/// How many of the points can be read in one call, as offsets from the first.
int runFrom(const btVector3* points, std::size_t count) {
    const int most = static_cast<int>(std::min<std::size_t>(count, probeCapacity));
    int run = 1;
    while (run < most && points[run].distance2(points[0]) < longestOffset * longestOffset) ++run;
    return run;
}

void fill(ProbeVectors& vectors, int first, int count, const btVector3& value) {
    std::fill_n(&vectors.x[first], count, static_cast<float>(value.x()));
    std::fill_n(&vectors.y[first], count, static_cast<float>(value.y()));
    std::fill_n(&vectors.z[first], count, static_cast<float>(value.z()));
}

void add(Probes& probes, int i, const WaterSource::Sample& sample) {
    probes.depth[i] += static_cast<float>(sample.height);
    probes.head[i] += static_cast<float>(sample.height + sample.extraHead);
    probes.velocity.set(i, probes.velocity.at(i) + sample.velocity);
    probes.acceleration.set(i, probes.acceleration.at(i) + sample.acceleration);
}

struct Flaw {
    const char* field = nullptr;
    double value = 0;
};

Flaw flawIn(const WaterSource::Sample& sample) {
    Flaw flaw;
    const auto look = [&](const char* field, double value) {
        if (!(std::abs(value) <= largestMeasure)) flaw = {field, value};
    };
    for (int axis = 0; axis < 3; ++axis) {
        look("acceleration", sample.acceleration[axis]);
        look("velocity", sample.velocity[axis]);
    }
    look("extraHead", sample.extraHead);
    look("height", sample.height);
    return flaw;
}

}  // namespace

WaveView WaterBody::viewFrom(const btVector3& origin, float resolution) const {
    return {waters_.levelFrame().onMap(origin), waters_.time(), waveState_.fadeAt(waters_.time()),
            resolution};
}

void WaterBody::sampleSource(const btVector3* points, WaterSource::Sample* samples,
                             int count) const {
    std::fill_n(samples, count, WaterSource::Sample{});
    settings_.source->sample(waters_.time(), points, samples, static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i) {
        const Flaw flaw = flawIn(samples[i]);
        if (flaw.field == nullptr) continue;
        samples[i] = {};
        if (sourceBlamed_.exchange(true)) continue;
        waters_.report(std::string("Water source: ") + flaw.field + " is " + toText(flaw.value) +
                       " at " + toText(points[i]) +
                       "; it must be finite, and wherever it is not the water is taken as calm");
    }
}

void WaterBody::probe(const btVector3& origin, float resolution, Probes& probes) const {
    const LevelFrame& levelFrame = waters_.levelFrame();
    const auto originDepth = static_cast<float>(settings_.level - levelFrame.heightOf(origin));
    const auto upX = static_cast<float>(levelFrame.up.x());
    const auto upY = static_cast<float>(levelFrame.up.y());
    const auto upZ = static_cast<float>(levelFrame.up.z());
    // Whole blocks, so that the compiler makes plain vector stores of them.
    constexpr int block = 16;
    for (int first = 0; first < probes.count; first += block) {
        fill(probes.velocity, first, block, settings_.current);
        fill(probes.acceleration, first, block, {0, 0, 0});
    }
    const ProbeVectors& offset = probes.offset;
    for (int i = 0; i < probes.count; ++i) {
        probes.head[i] = probes.depth[i] =
            originDepth - (offset.x[i] * upX + offset.y[i] * upY + offset.z[i] * upZ);
    }
    if (!riverPath_.empty()) addRiver(origin, probes);
    if (settings_.source) addSource(origin, probes);
    if (waveState_.bank().count() > 0)
        addWaves(waveState_.bank(), viewFrom(origin, resolution), probes);
}

void WaterBody::addRiver(const btVector3& origin, Probes& probes) const {
    const LevelFrame& levelFrame = waters_.levelFrame();
    const MapPoint center = levelFrame.onMap(origin);
    for (int i = 0; i < probes.count; ++i) {
        const MapPoint offset = levelFrame.onMap(probes.offset.at(i));
        const RiverPath::Section section =
            riverPath_.at({center.east + offset.east, center.north + offset.north});
        add(probes, i,
            {static_cast<btScalar>(section.height), section.velocity, section.acceleration});
    }
}

void WaterBody::addSource(const btVector3& origin, Probes& probes) const {
    Points points;
    Samples samples;
    for (int i = 0; i < probes.count; ++i) points[i] = origin + probes.offset.at(i);
    sampleSource(points.data(), samples.data(), probes.count);
    for (int i = 0; i < probes.count; ++i) add(probes, i, samples[i]);
}

void WaterBody::addRiver(const btVector3* points, SurfaceSamples& patch) const {
    for (int i = 0; i < patch.count; ++i) {
        const RiverPath::Section section = riverPath_.at(waters_.levelFrame().onMap(points[i]));
        patch.height[i] += static_cast<float>(section.height);
        patch.slopeEast[i] += static_cast<float>(section.slope.east);
        patch.slopeNorth[i] += static_cast<float>(section.slope.north);
    }
}

void WaterBody::addSource(const btVector3* points, bool slopes, SurfaceSamples& patch) const {
    Points shifted;
    Samples samples;
    const auto addHeights = [&](const btVector3& shift, btScalar weight, ProbeColumn& sums) {
        for (int i = 0; i < patch.count; ++i) shifted[i] = points[i] + shift;
        sampleSource(shifted.data(), samples.data(), patch.count);
        for (int i = 0; i < patch.count; ++i) {
            sums[i] += static_cast<float>(samples[i].height * weight);
        }
    };
    addHeights({0, 0, 0}, 1, patch.height);
    if (!slopes) return;
    const btScalar step = btMin(sourceLimits_.shortestWavelength / 32, btScalar{1});
    for (const btScalar way : {step, -step}) {
        addHeights(waters_.levelFrame().east * way, 1 / (2 * way), patch.slopeEast);
        addHeights(waters_.levelFrame().north * way, 1 / (2 * way), patch.slopeNorth);
    }
}

void WaterBody::surfaceAt(const btVector3* points, std::size_t count, btScalar* heights,
                          btVector3* normals) const {
    const LevelFrame& levelFrame = waters_.levelFrame();
    if (flat_) {
        if (heights != nullptr) std::fill_n(heights, count, settings_.level);
        if (normals != nullptr) std::fill_n(normals, count, levelFrame.up);
        return;
    }
    SurfaceSamples patch;
    for (std::size_t first = 0; first < count; first += static_cast<std::size_t>(patch.count)) {
        const btVector3* run = points + first;
        patch.count = runFrom(run, count - first);
        for (int i = 0; i < patch.count; ++i) {
            const btVector3 offset = run[i] - run[0];
            patch.east[i] = static_cast<float>(offset.dot(levelFrame.east));
            patch.north[i] = static_cast<float>(offset.dot(levelFrame.north));
            patch.slopeEast[i] = patch.slopeNorth[i] = 0;
        }
        const auto readWaves = normals != nullptr ? shapeOfWaves : heightOfWaves;
        readWaves(waveState_.bank(), viewFrom(run[0], 0), patch);
        if (!riverPath_.empty()) addRiver(run, patch);
        if (settings_.source) addSource(run, normals != nullptr, patch);

        for (int i = 0; heights != nullptr && i < patch.count; ++i) {
            heights[first + i] = settings_.level + patch.height[i];
        }
        for (int i = 0; normals != nullptr && i < patch.count; ++i) {
            normals[first + i] =
                levelFrame.toWorld({-patch.slopeEast[i], -patch.slopeNorth[i]}, 1).normalized();
        }
    }
}

void WaterBody::velocitiesAt(const btVector3* points, std::size_t count,
                             btVector3* velocities) const {
    if (flat_) {
        std::fill_n(velocities, count, settings_.current);
        return;
    }
    Probes probes;
    for (std::size_t first = 0; first < count; first += static_cast<std::size_t>(probes.count)) {
        const btVector3* run = points + first;
        probes.count = runFrom(run, count - first);
        for (int i = 0; i < probes.count; ++i) probes.offset.set(i, run[i] - run[0]);
        probe(run[0], 0, probes);
        for (int i = 0; i < probes.count; ++i) velocities[first + i] = probes.velocity.at(i);
    }
}

}  // namespace bt_fluid::detail
