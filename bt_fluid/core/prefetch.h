#pragma once

#include <hwy/cache_control.h>

#include <cstddef>

#include "bt_fluid/core/simd/algebra.h"

namespace bt_fluid::detail {

/// Prefetches the cache lines that hold `size` bytes, from `offset` bytes into an object.
///
/// A function that only calls this must be BT_FLUID_INLINE too. Otherwise GCC finds that it has no
/// effect, and removes it.
template <std::size_t size, class Object>
BT_FLUID_INLINE void prefetch(const Object& object, std::size_t offset = 0) {
    const auto* const bytes = reinterpret_cast<const char*>(&object) + offset;
    for (std::size_t line = 0; line < size; line += 64) hwy::Prefetch(bytes + line);
    if constexpr (size > alignof(Object)) hwy::Prefetch(bytes + size - 1);
}

}  // namespace bt_fluid::detail
