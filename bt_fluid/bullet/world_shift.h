#pragma once

#include <BulletDynamics/Dynamics/btDiscreteDynamicsWorld.h>

namespace bt_fluid::detail {

/// Subtracts `origin` from the position of each collision object, motion state and multibody, and
/// from the anchor of each joint that ties a rigid body to the world. It wakes nothing. Soft bodies
/// are left alone, since the library does not link to their code.
void shiftWorld(btDiscreteDynamicsWorld& world, const btVector3& origin);

}  // namespace bt_fluid::detail
