#pragma once

#include "bt_fluid/geometry/solid.h"
#include "bt_fluid/region.h"

namespace bt_fluid::detail {

/// The part of a solid that lies in a region; it may have no volume. The triangles that close a
/// cut may overlap with opposite windings, so the result is good for integrals and nothing else.
Solid partWithin(const Solid& solid, const Region& region);

}  // namespace bt_fluid::detail
