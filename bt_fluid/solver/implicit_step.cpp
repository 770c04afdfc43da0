#include "bt_fluid/solver/implicit_step.h"

#include "bt_fluid/core/simd/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bt_fluid/solver/implicit_step.cpp"
#include <hwy/foreach_target.h>

#include "bt_fluid/solver/implicit_step-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {
void solveStrides(Stride* strides, std::size_t count) {
    for (std::size_t first = 0; first < count; first += laneCount) {
        Stride* const items = strides + first;
        const std::size_t left = count - first;
        InLanes<MotionOf> motion;
        InLanes<ResponseOf> response;
        InLanes<OutcomeOf> outcome;
        gather(placesOf<MotionOf>(items, left, &Stride::motion), motion);
        gather(placesOf<ResponseOf>(items, left, &Stride::response), response);
        solve(motion, response, outcome);
        scatter(outcome, placesOf<OutcomeOf>(items, left, &Stride::outcome));
    }
}

}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bt_fluid::detail {

HWY_EXPORT(solveStrides);

void solve(Stride* strides, std::size_t count) {
    BT_FLUID_DISPATCH(solveStrides)(strides, count);
}

}  // namespace bt_fluid::detail
#endif
