#pragma once

#include <cstddef>

#include "bt_fluid/core/linearized_force.h"

namespace bt_fluid::detail {

#include "bt_fluid/solver/gyroscopic.inc"

/// A body at the start of an implicit step, in world space.
template <class T>
struct MotionOf {
    Mat3Of<T> basis;
    Vec6Of<T> velocity;
    T mass;
    Vec3Of<T> inertia;  ///< The moments about the body's own axes.
    Vec6Of<T> load;     ///< The force and torque from outside the models.
    Vec6Of<T> impulse;  ///< The impulse from outside the models.
    Vec6Of<T> factors;  ///< Bullet's linear and angular factors; 0 locks an axis.
    Vec3Of<T> up;
    T gyroscopic;  ///< 1 or 0.
    T timeLeft;    ///< The rest of the substep, s.
    T shortest;    ///< The shortest step allowed, s.
    T stepRate;    ///< The fewest steps a second that a model has asked for.
};

template <class T>
struct OutcomeOf {
    Vec6Of<T> change;  ///< The change of velocity.
    T duration;
    Vec6Of<T> wholeChange;  ///< The change if the step took all the time left.
    /// The fluid's answer to each of those changes, as DrivenBody::reaction.
    Vec6Of<T> reaction, wholeReaction;
};

/// One linearly implicit step of a body in its fluids: a whole substep, or as much of one as the
/// linearized force holds for.
struct ImplicitStep {
    Padded<MotionOf<float>> motion;
    LinearizedForce linearized;
    Padded<OutcomeOf<float>> outcome;
};

/// Fills in the outcomes.
void solve(ImplicitStep* steps, std::size_t count);

}  // namespace bt_fluid::detail
