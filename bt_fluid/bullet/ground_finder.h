#pragma once

#include <BulletCollision/CollisionDispatch/btCollisionWorld.h>

#include <array>
#include <cstddef>
#include <mutex>
#include <optional>

namespace bt_fluid::detail {

struct Ground {
    btVector3 normal;
    btScalar height;  ///< The point's distance from the plane, m.
};

/// Casts rays down onto a world's static and kinematic bodies.
///
/// A ray through the broadphase also tests the bounds of every moving body. So if many bodies cast
/// rays, the ground bodies are listed once a substep, and if they are few, rays go straight to
/// them.
class GroundFinder {
public:
    /// Counts the models that may cast rays.
    void countUsers(int change) { users_ += change; }
    /// Call this before each substep, because the world may have changed.
    void forget() { isListed_ = false; }

    /// Returns the first ground at most `reach` below a point, as a plane. Any thread may call it.
    std::optional<Ground> below(const btCollisionWorld& world, const btVector3& point,
                                const btVector3& up, btScalar reach);

private:
    void list(const btCollisionWorld& world);

    std::array<btCollisionObject*, 16> listed_{};
    std::size_t count_ = 0;  ///< It exceeds the array's size if they did not fit.
    bool isListed_ = false;
    int users_ = 0;
    std::mutex mutex_;  ///< Bullet's ray tests are not safe on several threads in every build.
};

}  // namespace bt_fluid::detail
