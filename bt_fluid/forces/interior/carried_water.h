#pragma once

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstdint>
#include <memory>
#include <utility>

#include "bt_fluid/core/simd/algebra.h"
#include "bt_fluid/fields/water/waters.h"

namespace bt_fluid::detail {

/// The water in one compartment of a body, as other bodies meet it, in world space. It changes only
/// between the stages of a substep, so any thread may read it.
///
/// The water follows the body's translation and its turn about the surface's normal.
class CarriedWater {
public:
    struct Surface {
        btVector3 center{0, 0, 0};  ///< A point of the surface, over the water's centre.
        btVector3 up{0, 1, 0};
        btVector3 velocity{0, 0, 0}, spin{0, 0, 0};
        btVector3 acceleration{0, 0, 0}, spinRate{0, 0, 0};
        btScalar density = 0;  ///< In the world's units.
        btScalar area = 0;     ///< With what floating bodies take up.
        /// What bodies displace, over the sum of that and the water.
        btScalar displacedShare = 0;
    };

    /// `size` is the compartment's diagonal.
    CarriedWater(Waters& waters, double size)
        : water_(waters.makeCarried()), size_(size), quantum_(0x1p-40 * size * size * size) {}

    void publish(const Surface& surface);

    Water& water() const { return *water_; }
    const WaterBody& waterBody() const { return WaterBody::of(*water_); }
    const btVector3& up() const { return surface_.up; }
    btScalar depthAt(const btVector3& point) const { return up().dot(surface_.center - point); }
    btVector3 velocityAt(const btVector3& point) const {
        return surface_.velocity + surface_.spin.cross(point - surface_.center);
    }
    const btVector3& spin() const { return surface_.spin; }
    btVector3 accelerationAt(const btVector3& point) const {
        const btVector3 arm = point - surface_.center;
        return surface_.acceleration + surface_.spinRate.cross(arm) +
               spin().cross(spin().cross(arm));
    }

    /// The level follows what bodies displace some substeps late, which would feed a wide float's
    /// bobbing. Returns the damping that more than cancels this, over the water's specific weight,
    /// for a body with this waterplane area.
    btScalar lagDampingOf(btScalar waterplane, btScalar timeStep) const;

    /// Each body in the water calls this once in a substep, on any thread. The sum is of whole
    /// numbers, so it does not depend on the order.
    void addDisplaced(double volume) const {
        if (!(volume > 0)) return;
        displaced_ += static_cast<std::int64_t>(std::min(volume / quantum_, 0x1p41));
    }
    /// Counts water that has flowed from here into another hull, or back if it is negative. Any
    /// thread may call it.
    void addDrawn(double volume) const {
        if (!(std::abs(volume) > 0)) return;
        drawn_ += std::llround(std::clamp(volume / quantum_, -0x1p41, 0x1p41));
    }
    /// Only the stepping thread may call this.
    void addImpulse(const Vec3& impulse) const { impulse_ += impulse; }
    // Each of these returns the sum since its last call.
    double takeDisplaced() { return static_cast<double>(displaced_.exchange(0)) * quantum_; }
    double takeDrawn() { return static_cast<double>(drawn_.exchange(0)) * quantum_; }
    Vec3 takeImpulse() { return std::exchange(impulse_, {}); }

private:
    std::unique_ptr<Water> water_;
    Surface surface_;
    double size_, quantum_;
    mutable std::atomic<std::int64_t> displaced_{0}, drawn_{0};
    mutable Vec3 impulse_{};
};

}  // namespace bt_fluid::detail
