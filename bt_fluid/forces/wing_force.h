#pragma once

// This file connects a WingSet to the implicit step, for aircraft wings, fins and sails.

#include "bt_fluid/fields/air/atmosphere.h"
#include "bt_fluid/solver/implicit_step_batch.h"
#include "bt_fluid/wings/wing_set.h"

namespace bt_fluid::detail {

struct WingForce {
    LinearizedForce linearized;  ///< It is in world space, about the centre of mass.
    WingMotion motion;           ///< It is in the wings' frame.
    float stalledShare;
};

/// `velocity` is the body's velocity through the fluid, in world space.
///
/// Wings that are fixed to the body also request the step rate that they need. Wings that swing, as
/// a sail does, pass their pose in the body's frame as `swingingFrame`, and give no stiffness.
WingForce evaluateWings(const WingSet& wings, StepPoint& stepPoint, const Vec6& velocity,
                        const FluidProperties& fluid, const btTransform* swingingFrame = nullptr);

}  // namespace bt_fluid::detail
