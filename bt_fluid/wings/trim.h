#pragma once

#include "bt_fluid/fields/air/atmosphere.h"
#include "bt_fluid/result.h"
#include "bt_fluid/wings/wing_set.h"

namespace bt_fluid::detail {

/// Describes straight flight, far from the ground.
struct Cruise {
    btScalar airspeed;  ///< m/s
    btScalar weight;    ///< The wings must lift this weight, N.
    btScalar flaps;
    FluidProperties air;
    double meter = 1;  ///< The length of a metre in these units.
};

/// Returns the pitch input at which the wings lift the weight with no pitching moment, or an error
/// that explains why they cannot.
Result<btScalar> trimOf(WingSet wings, const Cruise& cruise);

}  // namespace bt_fluid::detail
