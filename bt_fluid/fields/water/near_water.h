#pragma once

#include "bt_fluid/fields/water/waters.h"

namespace bt_fluid::detail {

struct NearWater {
    const Water* water = nullptr;  ///< Null if there is none.
    btScalar level = 0;            ///< Of its surface along up, at the point, m.
};

/// The highest water that holds a point, or whose surface is at most `reach` below it.
NearWater waterNear(const Waters& waters, const btVector3& point, const btVector3& up,
                    btScalar reach);

}  // namespace bt_fluid::detail
