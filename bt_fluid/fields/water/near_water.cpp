#include "bt_fluid/fields/water/near_water.h"

namespace bt_fluid::detail {

NearWater waterNear(const Waters& waters, const btVector3& point, const btVector3& up,
                    btScalar reach) {
    NearWater found;
    const btScalar height = up.dot(point);
    waters.forEachIn(btDbvtVolume::FromCR(point, reach), [&](const WaterBody& waterBody) {
        if (waterBody.settings().dry || height - waterBody.highest() > reach) return;
        btScalar level = 0;
        waterBody.surfaceAt(&point, 1, &level, nullptr);
        if (height - level > reach || (found.water != nullptr && level < found.level)) return;
        // A pool has sides and a bottom, so it must really be there.
        const btScalar justUnder = level - btScalar(1e-3) - btScalar(1e-6) * btFabs(level);
        const Water* water = waters.at(point + up * (btMin(height, justUnder) - height));
        if (water != nullptr && &WaterBody::of(*water) == &waterBody) found = {water, level};
    });
    return found;
}

}  // namespace bt_fluid::detail
