#pragma once

// Chooses among the builds of a kernel, one for each instruction set. Highway's own choice is
// shared with every other user of Highway in the program, so a pinned instruction set is kept apart
// from it.

#include "bt_fluid/core/simd/targets.h"

#include <hwy/targets.h>

#include <cstddef>

namespace bt_fluid::detail {

/// The entry of Highway's dispatch tables for the pinned instruction set, or else Highway's choice.
std::size_t dispatchIndex();

template <class Function, std::size_t size>
Function& chosenBuild(Function* const (&table)[size]) {
    return *table[size == 1 ? 0 : dispatchIndex()];  // A build for one set has tables of one entry.
}

}  // namespace bt_fluid::detail

// Call every kernel through this in place of HWY_DYNAMIC_DISPATCH, after HWY_EXPORT(kernel).
// NOLINTNEXTLINE(cppcoreguidelines-macro-usage)
#define BT_FLUID_DISPATCH(kernel) ::bt_fluid::detail::chosenBuild(HWY_DISPATCH_TABLE(kernel))
