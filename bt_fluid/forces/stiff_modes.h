#pragma once

#include "bt_fluid/solver/implicit_step_batch.h"

namespace bt_fluid::detail {

/// Adapts the modes of a force that are too stiff for a substep, and leaves the others as they are.
///
/// The implicit step keeps a spring's energy, so a mode that it cannot follow would ring for ever
/// at a false frequency. Such a mode gets backward Euler's damping. A mode that outweighs the body
/// so far that single precision would lose the body's own mass is also made softer.
void adaptStiffModes(const StepPoint& stepPoint, const Vec6& factors, LinearizedForce& force);

}  // namespace bt_fluid::detail
