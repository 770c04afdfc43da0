// This file stands for a game that has Highway kernels of its own.

#include <gtest/gtest.h>

#include <cstdint>
#include <string>
#include <vector>

#include "bt_fluid/core/simd/dispatch.h"
#include "bt_fluid/environment.h"
#include "tests/support/instruction_sets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tests/simd/pinning_test.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

namespace bt_fluid::testing::HWY_NAMESPACE {

std::string nameOfTarget() {
    return hwy::TargetName(HWY_TARGET);
}

}  // namespace bt_fluid::testing::HWY_NAMESPACE

#if HWY_ONCE
namespace bt_fluid::testing {
namespace {

HWY_EXPORT(nameOfTarget);

std::string gamesKernel() {
    return HWY_DYNAMIC_DISPATCH(nameOfTarget)();
}

std::string librarysKernel() {
    return BT_FLUID_DISPATCH(nameOfTarget)();
}

struct Pinning : ::testing::Test {
    void SetUp() override {
        if (targets.size() < 2) GTEST_SKIP() << "This machine has plain code only.";
        best = hwy::TargetName(targets[0]);
        secondBest = hwy::TargetName(targets[1]);
    }
    void TearDown() override {
        pinInstructionSet("");
        hwy::DisableTargets(0);
    }

    std::vector<std::int64_t> targets = instructionSets();
    std::string best, secondBest;
    std::string plain = hwy::TargetName(HWY_BASELINE_SCALAR);
};

TEST(PlainCode, CanBePinnedOnEveryMachine) {
    EXPECT_TRUE(pinInstructionSet("plain"));
    EXPECT_EQ(instructionSet(), hwy::TargetName(HWY_BASELINE_SCALAR));
    EXPECT_EQ(librarysKernel(), hwy::TargetName(HWY_BASELINE_SCALAR));
    pinInstructionSet("");
}

TEST_F(Pinning, ChangesTheLibrarysKernelsAndNotTheGames) {
    for (const std::int64_t target : targets) {
        ASSERT_TRUE(pinInstructionSet(hwy::TargetName(target)));
        EXPECT_EQ(instructionSet(), hwy::TargetName(target));
        EXPECT_EQ(librarysKernel(), hwy::TargetName(target));
        EXPECT_EQ(gamesKernel(), best);
        EXPECT_EQ(instructionSets(), targets);
    }
    ASSERT_TRUE(pinInstructionSet(""));
    EXPECT_EQ(librarysKernel(), best);
}

TEST_F(Pinning, LeavesDisabledWhatTheGameDisabled) {
    hwy::DisableTargets(targets[0]);
    EXPECT_EQ(instructionSet(), secondBest);
    EXPECT_EQ(gamesKernel(), secondBest);
    EXPECT_EQ(instructionSet(), secondBest);
    EXPECT_EQ(gamesKernel(), secondBest);

    EXPECT_FALSE(pinInstructionSet(best));
    EXPECT_EQ(gamesKernel(), secondBest);
    EXPECT_EQ(librarysKernel(), secondBest);
    for (const std::string& name : {secondBest, std::string("plain"), std::string()}) {
        EXPECT_TRUE(pinInstructionSet(name));
        EXPECT_EQ(gamesKernel(), secondBest) << name;
    }
}

TEST_F(Pinning, HoldsWhateverTheGameLaterTellsHighway) {
    ASSERT_TRUE(pinInstructionSet(best));
    hwy::DisableTargets(~HWY_BASELINE_SCALAR);
    EXPECT_EQ(gamesKernel(), plain);
    EXPECT_EQ(librarysKernel(), best);
    EXPECT_EQ(instructionSet(), best);
}

}  // namespace
}  // namespace bt_fluid::testing
#endif
