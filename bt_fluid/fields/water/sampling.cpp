// A WaterBody is sampled as its level and current plus each of its active components.

#include <algorithm>

#include "bt_fluid/fields/water/water_body.h"
#include "bt_fluid/fields/water/waters.h"

namespace bt_fluid::detail {
namespace {

/// A float resolves an offset of this length to 0.1 mm.
constexpr btScalar longestOffset = 2048;

/// Returns how many of the points can be sampled together, as offsets from the first.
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

}  // namespace

void WaterBody::probe(const btVector3& origin, Probes& probes) const {
    const LevelFrame& levelFrame = waters_.levelFrame();
    const auto originDepth = static_cast<float>(settings_.level - levelFrame.heightOf(origin));
    const auto upX = static_cast<float>(levelFrame.up.x());
    const auto upY = static_cast<float>(levelFrame.up.y());
    const auto upZ = static_cast<float>(levelFrame.up.z());
    // Whole blocks are filled, so that the compiler emits plain vector stores.
    constexpr int block = 16;
    for (int first = 0; first < probes.count; first += block) {
        fill(probes.velocity, first, block, settings_.current);
        fill(probes.acceleration, first, block, {0, 0, 0});
        std::fill_n(&probes.riseExcess[first], block, 0.0F);
    }
    const ProbeVectors& offset = probes.offset;
    for (int i = 0; i < probes.count; ++i) {
        probes.head[i] = probes.depth[i] =
            originDepth - (offset.x[i] * upX + offset.y[i] * upY + offset.z[i] * upZ);
    }
    forEachComponent(*this, [&](const auto& component) {
        if (component.active()) component.addFlow(*this, origin, probes);
    });
}

void WaterBody::surfaceAt(const btVector3* points, std::size_t count, btScalar* heights,
                          btVector3* normals, WakeUse wakeUse) const {
    const LevelFrame& levelFrame = waters_.levelFrame();
    const bool hasWakes = wakeUse == WakeUse::Included && !wakes_.active().empty();
    if (flat_ && !hasWakes) {
        if (heights != nullptr) std::fill_n(heights, count, settings_.level);
        if (normals != nullptr) std::fill_n(normals, count, levelFrame.up);
        return;
    }
    SurfaceSamples samples;
    samples.wantsSlopes = normals != nullptr;
    for (std::size_t first = 0; first < count; first += static_cast<std::size_t>(samples.count)) {
        const btVector3* run = points + first;
        samples.count = runFrom(run, count - first);
        for (int i = 0; i < samples.count; ++i) {
            const btVector3 offset = run[i] - run[0];
            samples.east[i] = static_cast<float>(offset.dot(levelFrame.east));
            samples.north[i] = static_cast<float>(offset.dot(levelFrame.north));
            samples.height[i] = samples.slopeEast[i] = samples.slopeNorth[i] = 0;
        }
        forEachComponent(*this, [&](const auto& component) {
            if (component.active()) component.addSurface(*this, run, samples);
        });
        if (hasWakes) wakes_.addSurface(run, samples);

        for (int i = 0; heights != nullptr && i < samples.count; ++i) {
            heights[first + i] = settings_.level + samples.height[i];
        }
        for (int i = 0; normals != nullptr && i < samples.count; ++i) {
            normals[first + i] =
                levelFrame.toWorld({-samples.slopeEast[i], -samples.slopeNorth[i]}, 1).normalized();
        }
    }
}

void WaterBody::velocitiesAt(const btVector3* points, std::size_t count, btVector3* velocities,
                             WakeUse wakeUse) const {
    const bool hasWakes = wakeUse == WakeUse::Included && !wakes_.active().empty();
    if (flat_ && !hasWakes) {
        std::fill_n(velocities, count, settings_.current);
        return;
    }
    Probes probes;
    for (std::size_t first = 0; first < count; first += static_cast<std::size_t>(probes.count)) {
        const btVector3* run = points + first;
        probes.count = runFrom(run, count - first);
        for (int i = 0; i < probes.count; ++i) probes.offset.set(i, run[i] - run[0]);
        probe(run[0], probes);
        for (int i = 0; i < probes.count; ++i) velocities[first + i] = probes.velocity.at(i);
        for (int i = 0; hasWakes && i < probes.count; ++i)
            velocities[first + i] += wakes_.velocityAt(run[i], probes.depth[i]);
    }
}

}  // namespace bt_fluid::detail
