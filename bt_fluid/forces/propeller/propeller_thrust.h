#pragma once

#include <LinearMath/btScalar.h>

namespace bt_fluid::detail {

/// The thrust of an ideal disc that gives `power` to a fluid, by momentum theory, N. `inflow` is
/// the disc's speed through the fluid in the direction of its thrust.
btScalar discThrust(btScalar power, btScalar diameter, btScalar density, btScalar inflow);

/// The share of a disc's area below a level surface. `depth` is that of its centre, and `reach`
/// how far its rim rises above its centre.
btScalar discImmersion(btScalar depth, btScalar reach);

}  // namespace bt_fluid::detail
