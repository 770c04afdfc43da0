#pragma once

#include <BulletDynamics/Dynamics/btDiscreteDynamicsWorld.h>

#include <cstdint>

#include "bt_fluid/bullet/downcast.h"

namespace bt_fluid::detail {

/// A hash of each island's contacts and joints, and of the masses that they connect.
///
/// Bullet does not wake a body when its cargo or its tether is removed, but its island's signature
/// changes. A signature holds no addresses, so it can be saved.
class IslandSignatures {
public:
    /// No island has this signature.
    static constexpr std::uint32_t unknown = 0;

    explicit IslandSignatures(btDiscreteDynamicsWorld& world)
        : world_(world), multiBodyWorld_(asMultiBodyWorld(world)) {}

    /// Call this only after the solve, when the islands and all manifolds are valid.
    void update();
    std::uint32_t of(const btCollisionObject& object) const;

private:
    void add(int islandA, int islandB, btScalar inverseMassA, btScalar inverseMassB);

    btDiscreteDynamicsWorld& world_;
    btMultiBodyDynamicsWorld* multiBodyWorld_;
    btAlignedObjectArray<std::uint32_t> sums_;
};

}  // namespace bt_fluid::detail
