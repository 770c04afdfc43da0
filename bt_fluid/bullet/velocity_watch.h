#pragma once

#include <BulletDynamics/Dynamics/btRigidBody.h>

#include <cstdint>

namespace bt_fluid::detail {

/// Tells a velocity that the game has set from one that it has changed by an impulse.
///
/// Bullet's setters raise a body's revision and its impulse calls do not, but the revision does not
/// say which setter was called. So the unused fourth component of each velocity is also marked with
/// a negative zero, which equals zero, survives an impulse and is overwritten by a setter.
class VelocityWatch {
public:
    enum class Evidence : std::uint8_t {
        NotSet,
        /// Some setter was called, perhaps with this velocity after reading and changing it.
        MaybeSet,
        Set,
    };
    struct SetParts {
        Evidence linear = Evidence::NotSet;
        Evidence angular = Evidence::NotSet;
    };

    explicit VelocityWatch(const btRigidBody& body) : settingsHash_(hashSettings(body)) {}

    /// Starts to watch from the body's present state.
    void restart(btRigidBody& body) {
        revision_ = revisionOf(body);
        const_cast<btVector3&>(body.getLinearVelocity()).setW(mark);
        const_cast<btVector3&>(body.getAngularVelocity()).setW(mark);
    }
    bool sawSetter(const btRigidBody& body) const { return revisionOf(body) != revision_; }
    bool sawMoreSetterCalls(const btRigidBody& body, std::uint32_t expected) const {
        return revisionOf(body) - revision_ > expected;
    }
    /// Tells which parts were set since the restart.
    SetParts setParts(const btRigidBody& body);

    // Bullet itself sets both velocities of a sleeping body in every substep. So these two take the
    // number of substeps so far, and only further calls count.
    void restartAsleep(const btRigidBody& body, std::uint32_t substeps) {
        revision_ = revisionOf(body) - 2 * substeps;
    }
    SetParts setPartsAfterSleep(const btRigidBody& body, std::uint32_t substeps);

private:
#if defined(BT_USE_NEON) || defined(BT_USE_SSE_IN_API)
    /// On Apple's systems Bullet adds all four components of a vector, and −0 + 0 is +0.
    static constexpr btScalar mark = btScalar(-1e-30);
#else
    static constexpr btScalar mark = -btScalar(0);
#endif

    static std::uint32_t revisionOf(const btRigidBody& body) {
        return static_cast<std::uint32_t>(body.getUpdateRevisionInternal());
    }
    /// Covers what the other setters change.
    static std::uint32_t hashSettings(const btRigidBody& body);
    bool takeSettingsChange(const btRigidBody& body);

    std::uint32_t revision_ = 0;
    std::uint32_t settingsHash_;
};

}  // namespace bt_fluid::detail
