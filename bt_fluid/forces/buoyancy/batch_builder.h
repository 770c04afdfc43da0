#pragma once

#include <array>
#include <cstddef>

#include "bt_fluid/geometry/hull_cache.h"
#include "bt_fluid/solver/force_model.h"
#include "bt_fluid/world/body_chunk.h"
#include "bt_fluid/forces/buoyancy/body_batch.h"

namespace bt_fluid::detail {

/// A flotilla as it fills.
struct Berth {
    Flotilla flotilla;
    std::array<DrivenBody*, Flotilla::capacity> bodies;
};

/// Sorts the fast lane's bodies into flotillas, and steers each as it fills.
///
/// A body first waits for others of its hull. If too few come, it moves in with other hulls. So who
/// goes with whom, and with that the rounding, depends on nothing but the order of the bodies.
class Berths {
public:
    Berths(const Substep& substep, Shift& shift) : substep_(substep), shift_(shift) {}

    /// `moving` is null in level water. Null where the body has to take the general way. Good until
    /// the next call.
    Berth* berthFor(const SharedHull& shared, const Liquid* moving, const btVector3& place);
    /// Applies its bodies' forces and empties it. A body for which one stride will not do is left.
    void launch(Berth& berth);
    void launchAll();

private:
    static constexpr std::size_t sameCount = 8;
    static constexpr std::size_t alikeCount = 3;

    void vacate(Berth& berth);
    Berth& mixedBerthFor(const Hull& hull);

    const Substep& substep_;
    Shift& shift_;
    std::size_t lastSame_ = 0;
    std::size_t lastAlike_ = 0;
    std::array<const Hull*, sameCount> sameHulls_{};
    std::array<Berth, sameCount> same_;
    std::array<Berth, alikeCount> alike_;
    Berth various_;
};

}  // namespace bt_fluid::detail
