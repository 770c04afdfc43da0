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

}  // namespace bt_fluid::detail
