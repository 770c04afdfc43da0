#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace bt_fluid::testing {

// Each fuzzer defines these two.

/// Inputs to start from.
std::vector<std::string> seeds();
void tryInput(std::string_view input);

/// Stops the program, so that libFuzzer keeps the input, unless the promise holds.
void require(bool holds, std::string_view promise);

}  // namespace bt_fluid::testing
