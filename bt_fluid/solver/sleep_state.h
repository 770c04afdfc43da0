#pragma once

#include <BulletDynamics/Dynamics/btRigidBody.h>

#include <limits>

#include "bt_fluid/core/simd/algebra.h"

namespace bt_fluid::detail {

/// The recent motion of a body in a fluid, from which it is allowed to sleep. It fills a register.
template <class T>
struct SleepStateOf {
    /// Between substeps, this is the velocity that the body's fluid moves with. Within a substep,
    /// it is the velocity that Bullet should give the body.
    Vec6Of<T> velocity;
    T rounding;       ///< The most by which rounding can make Bullet miss `velocity`, m/s.
    T size;           ///< m
    Vec6Of<T> drift;  ///< The displacement since the body last counted as moving.
    T stillFor;       ///< s
    T height;  ///< As roundedHeightOf gives it, at the start of the substep. It is not saved.
};

/// The velocity that Bullet should give a body in a substep, and the scales that decide its sleep.
template <class T>
struct StepTargetOf {
    Vec6Of<T> velocity;
    Vec6Of<T> damped;  ///< The velocity that Bullet's solver starts from.
    Vec3Of<T> up;
    T gravity;
    T slack;   ///< How far the body may rise or sink in one implicit step, m.
    T jitter;  ///< The noise in position from Bullet's contacts, m. It is 0 without any.
};

/// What a substep's implicit solve gives for one body.
template <class T>
struct StepResultOf {
    Vec6Of<T> push;      ///< The force and torque to add to those that the body has.
    Vec6Of<T> change;    ///< The change of velocity.
    Vec6Of<T> reaction;  ///< As DrivenBody::reaction.
    T moving;            ///< A value above 0 keeps the body awake.
    /// A BodyBatch sets this to 0 if one implicit step is not enough, and leaves the body
    /// unchanged.
    T solved;
};

/// Returns a point's height where Bullet keeps positions in floats, for withRoundedRise. Doubles
/// lose nothing that matters, and so give 0.
inline float roundedHeightOf(const btVector3& point, const btVector3& up) {
    return sizeof(btScalar) == sizeof(float) ? static_cast<float>(up.dot(point)) : 0;
}

#include "bt_fluid/solver/sleep_state.inc"

}  // namespace bt_fluid::detail
