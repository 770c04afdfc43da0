#pragma once

#include <BulletDynamics/Dynamics/btRigidBody.h>

#include "bt_fluid/core/simd/algebra.h"

namespace bt_fluid::detail {

/// What is known of a body's motion in a fluid. It fills one register.
template <class T>
struct SleepStateOf {
    /// Between substeps, the one that its fluid knows of. Within one, what Bullet is to make of it.
    Vec6Of<T> velocity;
    T rounding;       ///< The most that Bullet can miss that by when nothing touches the body, m/s.
    T size;           ///< m
    Vec6Of<T> drift;  ///< Since it was last seen to move.
    T stillFor;       ///< s
    T unused;
};

/// What Bullet is to do with a body in a substep, and what that is judged by.
template <class T>
struct StepTargetOf {
    Vec6Of<T> velocity;
    Vec6Of<T> damped;  ///< The velocity that Bullet's solver starts from.
    Vec3Of<T> up;
    T gravity;
    T slack;   ///< How far the body may rise or sink in one stride, m.
    T jitter;  ///< Of Bullet's contacts, m; 0 without any.
};

/// What a substep's implicit solve gives for one body.
template <class T>
struct StepResultOf {
    Vec6Of<T> push;    ///< The force and torque to add to those that the body has.
    Vec6Of<T> change;  ///< The change of velocity.
    T moving;          ///< A value above 0 keeps the body awake.
    /// A BodyBatch sets this to 0 if one implicit step is not enough, and leaves the body
    /// unchanged.
    T solved;
};

#include "bt_fluid/solver/sleep_state.inc"

}  // namespace bt_fluid::detail
