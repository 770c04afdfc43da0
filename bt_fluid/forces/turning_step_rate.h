#pragma once

#include "bt_fluid/solver/implicit_step_batch.h"

namespace bt_fluid::detail {

/// A stride misjudges a turning boat's drift by the angle that it turns through. Short strides in a
/// turn keep the turning circle the same at any step.
inline void requireStepRateInTurns(StepPoint& stepPoint) {
    constexpr float greatestTurn = 0.0015F;  // rad
    constexpr float briskest = 119;          // Just under two strides to a step of 1/60 s.
    const float rate = std::abs(dot(stepPoint.velocity().angular, toVec3(stepPoint.substep().up)));
    stepPoint.requireStepRate(min(rate / greatestTurn, briskest));
}

}  // namespace bt_fluid::detail
