#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "bt_fluid/wings/polar_curve.h"

namespace bt_fluid::detail {

/// A row as it was given, with its number for errors.
struct NumberedRow {
    PolarPoint point;
    double reynolds = 0;
    std::size_t number = 0;
};

/// Validates and sorts rows, and makes one curve for each Reynolds number. `noun` is what the
/// rows' numbers count: "line" or "row".
Result<Polar> polarOfRows(std::vector<NumberedRow> rows, std::string_view noun);

}  // namespace bt_fluid::detail
