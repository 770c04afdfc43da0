#pragma once

#include "bt_fluid/fields/air/atmosphere.h"
#include "bt_fluid/result.h"
#include "bt_fluid/wings/wing_set.h"

namespace bt_fluid::detail {

/// Straight flight, far from the ground.
struct Cruise {
    btScalar airspeed;  ///< m/s
    btScalar weight;    ///< That the wings must lift, N.
    btScalar flaps;
    FluidProperties air;
};

/// The pitch input at which the wings lift the weight with no pitching moment, or why they cannot
/// stay there.
Result<btScalar> trimOf(WingSet wings, const Cruise& cruise);

}  // namespace bt_fluid::detail
