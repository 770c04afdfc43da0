#pragma once

#include <BulletDynamics/Dynamics/btDynamicsWorld.h>

#include <vector>

#include "bt_fluid/world/body_registry.h"

namespace bt_fluid::detail {

/// Makes Bullet's deformable world take a driven body through a substep as the others do.
///
/// That world keeps gravity out of a body's total force. It adds the force and gravity to the
/// velocity after the pre-tick, and its solver then adds the force again. So the models are shown
/// the load that results, and the first addition is cancelled beforehand.
class DeformableWorld {
public:
    static bool is(const btDynamicsWorld& world) {
        return world.getWorldType() == BT_DEFORMABLE_MULTIBODY_DYNAMICS_WORLD;
    }

    void reserve(std::size_t bodies);
    /// Call this before the models see the bodies.
    void showLoads(const BodyRegistry& registry);
    /// Call this after the models have applied their forces. `aheadOfBullet` is false in a substep
    /// that is made up.
    void handOver(const BodyRegistry& registry, btScalar timeStep, bool aheadOfBullet);

private:
    std::vector<Vec6> added_;  ///< What showLoads() added to each body's total force.
};

}  // namespace bt_fluid::detail
