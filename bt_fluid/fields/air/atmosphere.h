#pragma once

#include "bt_fluid/air.h"

namespace bt_fluid::detail {

/// What a force needs to know of a fluid.
struct FluidProperties {
    btScalar density = 0;    ///< kg/m³
    btScalar viscosity = 0;  ///< Kinematic, m²/s.
};

/// The standard atmosphere from a table, within 0.003% of standardAtmosphere up to 10 km.
FluidProperties tabulatedAtmosphere(btScalar altitude);

}  // namespace bt_fluid::detail
