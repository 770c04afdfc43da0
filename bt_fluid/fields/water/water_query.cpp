#include "bt_fluid/fields/water/water_query.h"

#include <algorithm>

namespace bt_fluid::detail {
namespace {

/// Finds the owner of one point among waters that are visited in any order.
struct OwnerSearch {
    const btVector3& point;
    /// If a water is known to hold the point, only those that take precedence over it are tested.
    const WaterBody* known = nullptr;
    const WaterBody* owner = known;
    bool drained = false;  ///< A dry water that takes precedence over `known` holds the point.
    WakeUse wakeUse = WakeUse::LeftOut;

    void visit(const WaterBody& water) {
        if (known != nullptr && !takesPrecedence(water, *known)) return;
        const bool wins = owner == nullptr || takesPrecedence(water, *owner);
        if ((!wins && isWet(&water)) || !water.holds(point, wakeUse)) return;
        if (wins) owner = &water;
        drained = drained || !isWet(&water);
    }

    void visitAll(const Waters& waters) {
        waters.forEachIn(btDbvtVolume::FromCR(point, 0),
                         [this](const WaterBody& water) { visit(water); });
    }

    void visitAll(const std::vector<const WaterBody*>& waters) {
        for (const WaterBody* water : waters) visit(*water);
    }
};

/// Updates `found` with one water, whose surface is `depth` above the point. `others` must include
/// every water that may replace it. Returns true if `found` now names this water.
template <class Others>
bool considerWater(const WaterBody& water, const btVector3& point, btScalar depth,
                   const Others& others, NearWater& found) {
    if (depth < 0 && depth < found.depth) return false;
    // A pool's region may end at its surface, so the test is made a little below the surface.
    const btVector3& up = water.waters().levelFrame().up;
    const btScalar margin =
        btScalar(1e-3 * water.waters().meter()) + btScalar(1e-6) * btFabs(up.dot(point));
    const btVector3 submerged = point + up * btMin<btScalar>(depth - margin, 0);
    if (water.bounded() && !(water.inset(submerged) >= 0)) return false;
    OwnerSearch search{submerged, &water};
    search.visitAll(others);
    if (search.drained) return false;

    found.depth = btMax(depth, found.depth);
    if (search.owner != &water && found.waterBody != nullptr) return false;
    found.waterBody = &water;
    return true;
}

}  // namespace

Water* waterAt(const Waters& waters, const btVector3& point, WakeUse wakeUse) {
    OwnerSearch search{point};
    search.wakeUse = wakeUse;
    search.visitAll(waters);
    return isWet(search.owner) ? waters.withSerial(search.owner->serial()) : nullptr;
}

NearWater waterNear(const Waters& waters, const btVector3& point, btScalar reach) {
    NearWater found;
    const btScalar height = waters.levelFrame().up.dot(point);
    waters.forEachIn(btDbvtVolume::FromCR(point, reach), [&](const WaterBody& water) {
        if (!isWet(&water) || height - water.highest() > reach) return;
        btScalar surface = 0;
        water.surfaceAt(&point, 1, &surface, nullptr);
        if (height - surface <= reach) considerWater(water, point, surface - height, waters, found);
    });
    return found;
}

void WaterSampler::read(const Waters& waters, const btVector3& middle, btScalar reach,
                        const btVector3* points, WaterSample* samples, std::size_t count,
                        btScalar lift) {
    const btVector3 center = middle - waters.levelFrame().up * lift;
    std::fill_n(samples, count, WaterSample{});
    Probes probes;
    probes.count = static_cast<int>(count);
    for (int i = 0; i < probes.count; ++i) probes.offset.set(i, points[i] - middle);

    const std::vector<const WaterBody*>& nearby = nearby_.find(waters, center, reach);
    for (const WaterBody* water : nearby) {
        if (!isWet(water) || !water->mayTouch(center, reach)) continue;
        water->probe(center, probes);
        for (int i = 0; i < probes.count; ++i) {
            if (considerWater(*water, points[i] + (center - middle), probes.depth[i], nearby,
                              samples[i])) {
                samples[i].velocity = probes.velocity.at(i);
            }
        }
    }
}

}  // namespace bt_fluid::detail
