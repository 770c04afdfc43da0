// The largest templates of the sums over a hull are compiled once, here, for all that use them.

#include "bt_fluid/core/simd/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bt_fluid/hydro/hull_sums.cpp"
#include <hwy/foreach_target.h>

#include "bt_fluid/hydro/moving_water_sums-inl.h"

// Clang warns that no function here takes the instruction set's attribute. The templates have it.
#if HWY_COMPILER_CLANG
#pragma clang diagnostic ignored "-Wpragma-clang-attribute"
#endif

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {

template void integrateInLevelFluid<PiecePerLane>(const Hull&, const Vec3&, const Real&,
                                                  const Vec6&, HullIntegrals&);
template void integrateInLevelFluid<BodyPerLane>(const Hull&, const Vec3&, const Real&, const Vec6&,
                                                 HullIntegrals&);
template void integrateInMovingWater<PiecePerLane>(const Hull&, const HullPlacement&, const Vec6&,
                                                   HullIntegrals&);
template void integrateInMovingWater<BodyPerLane>(const Hull&, const HullPlacement&, const Vec6&,
                                                  HullIntegrals&);

}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
