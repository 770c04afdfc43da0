#pragma once

#include "bt_fluid/action.h"
#include "bt_fluid/environment.h"
#include "bt_fluid/export.h"
#include "bt_fluid/polar.h"

namespace bt_fluid {

/// Returns the polar of a soft sail. It fills on either side, and stalls at about 16°.
BT_FLUID_API Polar softSailPolar();

/// A three-cornered sail. The corners are in the body's frame, with the sail hauled amidships.
struct SailSettings {
    btVector3 tack{0, 0, 0};   ///< The lower forward corner, m.
    btVector3 head{0, 5, 0};   ///< The top. The sail swings about the line from tack to head.
    btVector3 clew{-2, 0, 0};  ///< The lower aft corner.
    /// The greatest swing to either side, with the sheet let out, radians.
    btScalar maxAngle = 1.4F;
    Polar polar = softSailPolar();  ///< The section. Give another for a rigid wing sail.
};

/// A wing in the air that swings to leeward as far as its sheet allows. Any part of it that is
/// under water is excluded.
///
/// The read-outs describe the last substep. They do not change while the body sleeps.
class BT_FLUID_API SailAction : public Action {
public:
    /// Acts on a rigid body, which must outlive the action.
    SailAction(Environment& environment, btRigidBody& body, const SailSettings& settings = {});
    /// Acts on a link that has a collider, or with `link` −1 on the base.
    SailAction(Environment& environment, btMultiBody& body, int link,
               const SailSettings& settings = {});

    const SailSettings& settings() const;  ///< The settings that are in use.
    /// Invalid settings are reported and ignored.
    Result<void> setSettings(const SailSettings& settings);

    btScalar sheet() const;  ///< The present input, from 0 to 1.
    /// Sets the sheet, from 0 (hauled amidships) to 1 (let out to maxAngle). It starts at 1. A
    /// value that is not finite is reported and ignored.
    Result<void> setSheet(btScalar sheet);
    /// The sheet that holds the sail just short of its stall in the present wind.
    btScalar trimmedSheet() const;

    /// The sail's angle about the line from tack to head, by the right-hand rule, radians.
    btScalar angle() const;
    /// The angle between the chord and the wind, radians. It is 0 while the sail flaps, and never
    /// negative.
    btScalar angleOfAttack() const;
    /// The air's velocity relative to the sail's middle, in world space, m/s.
    btVector3 apparentWind() const;

    btVector3 force() const;   ///< In world space, N.
    btVector3 torque() const;  ///< About the centre of mass, N·m.
};

}  // namespace bt_fluid
