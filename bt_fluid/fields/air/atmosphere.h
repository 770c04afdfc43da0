#pragma once

#include "bt_fluid/air.h"

namespace bt_fluid::detail {

/// Holds the properties of a fluid that forces depend on.
struct FluidProperties {
    btScalar density = 0;    ///< kg/m³
    btScalar viscosity = 0;  ///< Kinematic, m²/s.
};

/// Looks up the standard atmosphere in a table, within 0.003% of standardAtmosphere up to 10 km.
FluidProperties tabulatedAtmosphere(btScalar altitude);

}  // namespace bt_fluid::detail
