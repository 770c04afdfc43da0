#pragma once

#include <functional>

#include "bt_fluid/fields/water/water_body.h"

namespace bt_fluid::detail {

/// Returns the share of the way from `from` to `to` at which a ray first crosses a water's surface,
/// from either side, at a point that `counts` accepts. The water's bounds are left to `counts`.
std::optional<btScalar> firstCrossing(const WaterBody& water, const btVector3& from,
                                      const btVector3& to,
                                      const std::function<bool(const btVector3&)>& counts);

}  // namespace bt_fluid::detail
