#pragma once

#include "bt_fluid/solver/implicit_step_batch.h"

namespace bt_fluid::detail {

/// A stride misjudges a turning boat's drift by the angle that it turns through. Short strides in a
/// turn keep the turning circle the same at any step.
inline void keepPaceInTurns(Trial& trial) {
    constexpr float greatestTurn = 0.0015F;  // rad
    constexpr float briskest = 119;          // Just under two strides to a step of 1/60 s.
    const float rate = std::abs(dot(trial.velocity().angular, toVec3(trial.substep().up)));
    trial.keepPace(lesser(rate / greatestTurn, briskest));
}

}  // namespace bt_fluid::detail
