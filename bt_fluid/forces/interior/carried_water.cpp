#include "bt_fluid/forces/interior/carried_water.h"

namespace bt_fluid::detail {

void CarriedWater::publish(const Surface& surface) {
    surface_ = surface;
    WaterBody& body = WaterBody::of(*water_);
    const btVector3& up = body.waters().levelFrame().up;
    // A height above the level plane cannot describe a surface that is nearly upright.
    const btScalar upright = btMax<btScalar>(surface.up.dot(up), 0.1F);
    body.carry(surface.center, (up * surface.up.dot(up) - surface.up) / upright,
               static_cast<btScalar>(size_), surface.velocity, surface.density);
}

/// Floats that cover a share r of the surface raise it by r / (1 − r) of what they sink. The level
/// gets there in 1 / (1 − r) substeps, and the implicit step looks one more ahead.
btScalar CarriedWater::lagDampingOf(btScalar waterplane, btScalar timeStep) const {
    constexpr btScalar margin = 1.5F;
    const btScalar own =
        waterplane / btMax(surface_.area, waterplane + SIMD_EPSILON * SIMD_EPSILON);
    const btScalar covered = btMin(btMax(own, surface_.displacedShare), btScalar(0.97F));
    const btScalar open = 1 - covered;
    return margin * waterplane * covered / open * timeStep * (1 + 1 / open);
}

}  // namespace bt_fluid::detail
