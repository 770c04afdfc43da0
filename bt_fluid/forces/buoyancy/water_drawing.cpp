#include "bt_fluid/forces/buoyancy/water_drawing.h"

#include "bt_fluid/bullet/force_drawing.h"

namespace bt_fluid::detail {

WaterlineVisitor waterlineDrawing(btIDebugDraw& drawer) {
    return [&drawer](const WaterlinePiece& piece) {
        drawer.drawLine(piece.from, piece.to, {0, 1, 1});
    };
}

void drawWaterLoads(btIDebugDraw& drawer, const WaterLoads& loads,
                    const btVector3& centerOfBuoyancy, const btVector3& centerOfMass,
                    btScalar weight, btScalar size) {
    const btVector3 green(0.2F, 1, 0.2F);
    for (const btVector3& axis : {btVector3(1, 0, 0), btVector3(0, 1, 0), btVector3(0, 0, 1)}) {
        drawer.drawLine(centerOfBuoyancy - axis * (size / 20),
                        centerOfBuoyancy + axis * (size / 20), green);
    }
    const auto arrow = [&](const btVector3& from, const btVector3& force, const btVector3& color) {
        drawForce(drawer, from, force / weight, size, color, 3);
    };
    arrow(centerOfBuoyancy, loads.buoyancy.force, green);
    arrow(centerOfMass, loads.pressureDrag.force + loads.friction.force, {1, 0.2F, 0.2F});
    arrow(centerOfMass, loads.waveDamping.force, {1, 0.6F, 0});
    arrow(centerOfMass, loads.underWay.force, {1, 1, 0.2F});
    arrow(centerOfMass, loads.addedMass.force + loads.slamming.force, {1, 0.2F, 1});
}

}  // namespace bt_fluid::detail
