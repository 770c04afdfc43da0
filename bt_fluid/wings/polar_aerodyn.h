#pragma once

#include <string_view>

#include "bt_fluid/polar.h"

namespace bt_fluid::detail::polar_text {

/// Returns true for an airfoil file of AeroDyn 15, which is part of OpenFAST.
bool isAeroDyn(std::string_view plain);
Result<Polar> readAeroDyn(std::string_view plain);

}  // namespace bt_fluid::detail::polar_text
