#pragma once

#include <LinearMath/btIDebugDraw.h>

#include <functional>

#include "bt_fluid/bullet/body.h"
#include "bt_fluid/buoyancy.h"
#include "bt_fluid/geometry/hull.h"

namespace bt_fluid::detail {

using HeightAt = std::function<btScalar(const btVector3&)>;

void drawWaterline(btIDebugDraw& drawer, const HullPieces& hull, const btTransform& pose,
                   const btVector3& up, const HeightAt& surface);

/// Draws the centre of buoyancy, and each force as a line. The body's weight has the length `size`.
void drawWaterLoads(btIDebugDraw& drawer, const WaterLoads& loads,
                    const btVector3& centerOfBuoyancy, const Body& body, btScalar size);

}  // namespace bt_fluid::detail
