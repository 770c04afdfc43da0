#pragma once

#include "bt_fluid/geometry/basins/envelope.h"
#include "bt_fluid/geometry/basins/lid.h"

namespace bt_fluid::detail {

/// Returns the crest that water must pass over to reach a lid with this boundary, in at most
/// Basin::maxWeirs pieces. `depth` is the basin's.
std::vector<Weir> rimAround(const std::vector<Lid::Segment>& boundary, const SurfaceGraph& graph,
                            const Point& up, double depth);

}  // namespace bt_fluid::detail
