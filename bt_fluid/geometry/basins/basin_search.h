#pragma once

#include "bt_fluid/geometry/basins/envelope.h"

namespace bt_fluid::detail {

/// Finds the basins of a solid exactly as it is: a gap of any width leaks.
Envelope withBasins(Solid solid);

}  // namespace bt_fluid::detail
