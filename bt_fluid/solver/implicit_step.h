#pragma once

#include <cstddef>

#include "bt_fluid/core/linearized_force.h"

namespace bt_fluid::detail {

#include "bt_fluid/solver/gyroscopic.inc"

/// A body at the start of a stride, in world space.
template <class T>
struct MotionOf {
    Mat3Of<T> basis;
    Vec6Of<T> velocity;
    T mass;
    Vec3Of<T> inertia;  ///< On the body's axes.
    Vec6Of<T> load;     ///< All but the fluids'.
    Vec6Of<T> impulse;  ///< Likewise.
    Vec6Of<T> factors;  ///< Bullet's linear and angular factors; 0 locks an axis.
    Vec3Of<T> up;
    T gyroscopic;  ///< 1 or 0.
    T timeLeft;    ///< In the substep, s.
    T shortest;    ///< Stride, s.
    T stepRate;    ///< The fewest strides a second that a model has asked for.
};

template <class T>
struct OutcomeOf {
    Vec6Of<T> change;  ///< Of velocity.
    T duration;
    Vec6Of<T> wholeChange;  ///< The change if the stride took all the time left.
};

/// One linearly implicit step of a body in its fluids: a whole substep, or as much of one as the
/// fluids' response holds for.
struct ImplicitStep {
    Padded<MotionOf<float>> motion;
    LinearizedForce linearized;
    Padded<OutcomeOf<float>> outcome;
};

/// Fills in the outcomes.
void solve(ImplicitStep* steps, std::size_t count);

}  // namespace bt_fluid::detail
