#include "bt_fluid/fields/water/water_sampler.h"

#include <algorithm>

namespace bt_fluid::detail {
namespace {

/// A pool's region may end at its surface, so a point above that counts by what lies below it.
bool liesOver(const WaterBody& waterBody, const btVector3& point, btScalar depth,
              const btVector3& up) {
    constexpr btScalar justUnder = 1e-3F;
    return !waterBody.bounded() ||
           waterBody.inset(point + up * btMin<btScalar>(depth - justUnder, 0)) >= 0;
}

}  // namespace

void WaterSampler::read(const Waters& waters, const btVector3& center, btScalar reach,
                        const btVector3* points, WaterSample* samples, std::size_t count) {
    const WaterSample none{nullptr, -BT_LARGE_FLOAT, {0, 0, 0}};
    std::fill_n(samples, count, none);
    const btVector3& up = waters.levelFrame().up;
    Probes probes;
    probes.count = static_cast<int>(count);
    for (std::size_t i = 0; i < count; ++i) {
        const btVector3 offset = points[i] - center;
        probes.offset.x[i] = static_cast<float>(offset.x());
        probes.offset.y[i] = static_cast<float>(offset.y());
        probes.offset.z[i] = static_cast<float>(offset.z());
    }

    for (const WaterBody* waterBody : nearby_.find(waters, center, reach)) {
        if (!waterBody->mayTouch(center, reach)) continue;
        if (waterBody->settings().dry) {
            for (std::size_t i = 0; i < count; ++i) {
                if (waterBody->holds(points[i])) samples[i] = none;
            }
            continue;
        }
        waterBody->probe(center, 0, probes);
        for (std::size_t i = 0; i < count; ++i) {
            const btScalar depth = probes.depth[i];
            WaterSample& sample = samples[i];
            if (depth < 0 && depth < sample.depth) continue;
            if (!liesOver(*waterBody, points[i], depth, up)) continue;
            // Under two layers, the top of the upper one is where the air begins.
            sample = {waterBody,
                      btMax(depth, sample.depth),
                      {probes.velocity.x[i], probes.velocity.y[i], probes.velocity.z[i]}};
        }
    }
}

}  // namespace bt_fluid::detail
