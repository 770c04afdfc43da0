#pragma once

// This file gives the loads of a propeller that is known only by its power and diameter.

#include <string>

#include "bt_fluid/forces/propeller/disc_medium.h"

namespace bt_fluid::detail {

/// Returns an empty string for valid settings.
std::string errorIn(const PropellerSettings& settings);

/// Returns the thrust of an ideal disc at rest that gives `power` to a fluid, by momentum theory.
btScalar staticThrust(btScalar power, btScalar diameter, btScalar density);

struct PropellerLoad {
    btScalar thrust = 0;   ///< This is along the axis, N.
    btScalar torque = 0;   ///< This is the shaft's, or 0 without a handedness, N·m.
    btScalar induced = 0;  ///< This is positive for a thrust along the axis, m/s.
};

struct PropellerStep {
    btScalar speedPerForce;  ///< The substep's length over the body's mass.
    btScalar meter;
};

/// `velocity` is the hub's through the fluid. It and `axis` are in world space.
PropellerLoad propellerLoad(const PropellerSettings& settings, btScalar throttle,
                            const DiscMedium& medium, const btVector3& axis,
                            const btVector3& velocity, const PropellerStep& step);

}  // namespace bt_fluid::detail
