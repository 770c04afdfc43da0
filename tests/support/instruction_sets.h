#pragma once

#include <gtest/gtest.h>

#include "bt_fluid/core/simd/targets.h"

#include <hwy/targets.h>

#include <cstdint>
#include <vector>

#include "bt_fluid/environment.h"

namespace bt_fluid::testing {

/// Returns those that this machine and this build have, best first. Plain code is the last.
inline std::vector<std::int64_t> instructionSets() {
    // A Highway that was built with the other form of plain code does not list this one.
    std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
    if (targets.empty() || targets.back() != HWY_SCALAR) targets.push_back(HWY_SCALAR);
    return targets;
}

/// Calls `check` with each instruction set of this machine pinned in turn.
template <class Check>
void onEachInstructionSet(const Check& check) {
    for (const std::int64_t target : instructionSets()) {
        SCOPED_TRACE(hwy::TargetName(target));
        EXPECT_TRUE(pinInstructionSet(hwy::TargetName(target)));
        check();
    }
    pinInstructionSet("");
}

}  // namespace bt_fluid::testing
