#pragma once

#include <LinearMath/btScalar.h>

namespace bt_fluid::detail {

/// Returns the thrust of an ideal disc that gives `power` to a fluid, by momentum theory, N.
/// `inflow` is the disc's speed through the fluid in the direction of its thrust.
btScalar discThrust(btScalar power, btScalar diameter, btScalar density, btScalar inflow);

/// Returns the share of a disc's area that is below a level surface. `depth` is the depth of its
/// centre, and `reach` is the height of its rim above its centre.
btScalar discImmersion(btScalar depth, btScalar reach);

}  // namespace bt_fluid::detail
