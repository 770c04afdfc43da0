// The largest templates of hull_sums-inl.h are compiled once, here, for all that use them.

#include "bt_fluid/core/simd/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bt_fluid/hydro/hull_sums.cpp"
#include <hwy/foreach_target.h>

#include "bt_fluid/hydro/hull_sums-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {

template void integrateInLevelFluid<PiecePerLane>(const Hull&, const Vec3&, const Real&, const Vec6&, HullIntegrals&);
template void integrateInLevelFluid<BodyPerLane>(const Hull&, const Vec3&, const Real&, const Vec6&, HullIntegrals&);
template void integrateInMovingWater<PiecePerLane>(const Hull&, const HullPlacement&, const Vec6&, HullIntegrals&);
template void integrateInMovingWater<BodyPerLane>(const Hull&, const HullPlacement&, const Vec6&, HullIntegrals&);

}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
