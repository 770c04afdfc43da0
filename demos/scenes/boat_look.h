#pragma once

#include "demos/scenes/boat_designs.h"
#include "demos/scenes/parts.h"

namespace bt_fluid::demos {

/// The skin, transom and deck over some sections.
Triangles surfaceOf(const HullSections& sections);

/// Drawn about its own position, so that its pose can turn it.
Part finOf(const Wing& fin, const Paint& paint);

/// An outboard motor whose pose stands over its propeller, `height` metres below its top.
Part outboardOf(const PropellerSettings& propeller, btScalar height);

/// Its last part is the motor.
Parts runaboutOf(const BoatDesign& design, const Color& color);

/// Its last parts are the rudder, the wind vane and then the sails.
Parts sloopOf(const BoatDesign& design, const Color& color);

/// Swings a sail's part, and bellies it out by `fill`, from −1 on the left to 1 on the right.
void trimLook(Part& part, const SailSettings& sail, btScalar angle, btScalar fill);

}  // namespace bt_fluid::demos
