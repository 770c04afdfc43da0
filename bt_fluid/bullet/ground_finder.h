#pragma once

#include <BulletCollision/CollisionDispatch/btCollisionWorld.h>

#include <array>
#include <cstddef>
#include <optional>

namespace bt_fluid::detail {

struct Ground {
    btVector3 normal;
    btScalar height;  ///< Of the point over it, along its normal, m.
};

/// Casts rays down onto a world's static and kinematic bodies.
///
/// A ray through the broadphase also sifts every moving body. So once a substep has asked for many,
/// the ground bodies are listed, and if they are few, later rays go straight to them.
class GroundFinder {
public:
    /// Before each substep, since the world may have changed.
    void forget() { rays_ = 0; }

    /// The first ground at most `reach` below a point, as a plane.
    std::optional<Ground> below(const btCollisionWorld& world, const btVector3& point,
                                const btVector3& up, btScalar reach);

private:
    void list(const btCollisionWorld& world);

    std::array<btCollisionObject*, 16> listed_{};
    std::size_t count_ = 0;  ///< Past the array's size when they did not fit.
    int rays_ = 0;
};

}  // namespace bt_fluid::detail
