#pragma once

#include "bt_fluid/solver/implicit_step_batch.h"

namespace bt_fluid::detail {

/// An implicit step misjudges a turning boat's drift angle by the angle through which the boat
/// turns. Shorter steps in a turn keep the turning circle the same for any substep.
inline void requireStepRateInTurns(StepPoint& stepPoint) {
    constexpr float maxTurnPerStep = 0.0015F;  // rad
    // This is just under two implicit steps in a substep of 1/60 s.
    constexpr float maxStepRate = 119;
    const float rate = std::abs(dot(stepPoint.velocity().angular, toVec3(stepPoint.substep().up)));
    stepPoint.requireStepRate(min(rate / maxTurnPerStep, maxStepRate));
}

}  // namespace bt_fluid::detail
