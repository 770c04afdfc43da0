#pragma once

#include <string_view>

#include "bt_fluid/polar.h"

namespace bt_fluid::detail::polar_text {

/// Reads some lines of preamble, a line of column names and rows of numbers, perhaps repeated for
/// each Reynolds number. XFOIL, XFLR5, airfoiltools.com, CACTUS and spreadsheets all write that.
Result<Polar> readNamedColumns(std::string_view plain);

}  // namespace bt_fluid::detail::polar_text
