#pragma once

#include <LinearMath/btIDebugDraw.h>

#include "bt_fluid/buoyancy.h"
#include "bt_fluid/forces/buoyancy/waterline.h"

namespace bt_fluid::detail {

/// Returns a visitor that draws each piece of a waterline.
WaterlineVisitor waterlineDrawing(btIDebugDraw& drawer);

/// Draws the centre of buoyancy, and each force as a line. A force of `weight` has the length
/// `size`.
void drawWaterLoads(btIDebugDraw& drawer, const WaterLoads& loads,
                    const btVector3& centerOfBuoyancy, const btVector3& centerOfMass,
                    btScalar weight, btScalar size);

}  // namespace bt_fluid::detail
