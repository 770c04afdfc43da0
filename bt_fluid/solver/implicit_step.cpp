#include "bt_fluid/solver/implicit_step.h"

#include "bt_fluid/core/simd/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bt_fluid/solver/implicit_step.cpp"
#include <hwy/foreach_target.h>

#include "bt_fluid/solver/implicit_step-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {
void solveImplicitSteps(ImplicitStep* steps, std::size_t count) {
    for (std::size_t first = 0; first < count; first += laneCount) {
        ImplicitStep* const items = steps + first;
        const std::size_t left = count - first;
        InLanes<MotionOf> motion;
        InLanes<LinearizedForceOf> linearized;
        InLanes<OutcomeOf> outcome;
        gather(placesOf<MotionOf>(items, left, &ImplicitStep::motion), motion);
        gather(placesOf<LinearizedForceOf>(items, left, &ImplicitStep::linearized), linearized);
        solve(motion, linearized, outcome);
        scatter(outcome, placesOf<OutcomeOf>(items, left, &ImplicitStep::outcome));
    }
}

}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bt_fluid::detail {

HWY_EXPORT(solveImplicitSteps);

void solve(ImplicitStep* steps, std::size_t count) {
    BT_FLUID_DISPATCH(solveImplicitSteps)(steps, count);
}

}  // namespace bt_fluid::detail
#endif
