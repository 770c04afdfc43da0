#pragma once

#include "bt_fluid/geometry/pieces.h"

namespace bt_fluid::detail {

/// Removes the pieces that are sails or flags: open sheets that stand clear of a hull. An open
/// sheet that may itself be the hull is kept.
void removeSails(std::vector<Piece>& pieces);

}  // namespace bt_fluid::detail
