#pragma once

#include <gtest/gtest.h>

#include "bt_fluid/core/simd/targets.h"

#include <hwy/targets.h>

#include <cstdint>

#include "bt_fluid/environment.h"

namespace bt_fluid::testing {

/// Calls `check` with each instruction set of this machine pinned in turn.
template <class Check>
void onEachInstructionSet(const Check& check) {
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        SCOPED_TRACE(hwy::TargetName(target));
        EXPECT_TRUE(pinInstructionSet(hwy::TargetName(target)));
        check();
    }
    pinInstructionSet("");
}

}  // namespace bt_fluid::testing
