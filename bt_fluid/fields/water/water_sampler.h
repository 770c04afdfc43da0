#pragma once

#include <cstddef>

#include "bt_fluid/fields/water/waters.h"

namespace bt_fluid::detail {

struct WaterSample {
    const WaterBody* waterBody;  ///< Null with no water over or under the point.
    btScalar depth;              ///< Under the surface, m; below 0 above it.
    btVector3 velocity;
};

/// Reads the water at a few points of one body, with one pass over each water's waves.
class WaterSampler {
public:
    explicit WaterSampler(const Waters& waters) : nearby_(waters) {}

    /// Takes up to probeCapacity points. A surface more than `reach` from `center` may be missed.
    void read(const Waters& waters, const btVector3& center, btScalar reach,
              const btVector3* points, WaterSample* samples, std::size_t count);

private:
    NearbyWaters nearby_;
};

}  // namespace bt_fluid::detail
