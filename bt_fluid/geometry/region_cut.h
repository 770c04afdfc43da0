#pragma once

#include "bt_fluid/geometry/solid.h"
#include "bt_fluid/region.h"

namespace bt_fluid::detail {

/// Returns the part of a solid that lies in a region, which may be empty. The triangles that close
/// a cut may overlap with opposite windings, so the result is valid only for integrals.
Solid partWithin(const Solid& solid, const Region& region);

}  // namespace bt_fluid::detail
