#pragma once

#include <cstddef>
#include <optional>
#include <vector>

namespace bt_fluid::detail {

/// Converts the contents of a saved state from format version 1 to version 2. The contents are the
/// bytes between the head and the checksum. Returns nothing if they are not a version 1 state.
std::optional<std::vector<std::byte>> migrateFromVersion1(const std::byte* begin,
                                                          const std::byte* end);

}  // namespace bt_fluid::detail
