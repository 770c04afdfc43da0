// Bytes with a good checksum and bad contents. tests/fuzz/state_fuzzer.cpp looks for more.

#include <gtest/gtest.h>

#include "tests/support/saved_scene.h"

namespace bt_fluid::testing {
namespace {

using Cast = SavedScene::Cast;

/// Puts the two bytes at every place from `first` to `last`. As the top of a float or a double,
/// they decide its size. Gives how many of these forgeries were refused.
int forgeEverywhere(SavedScene& scene, unsigned top, std::size_t first, std::size_t last) {
    const Bytes good(scene.saved().begin(), scene.saved().end() - 8);
    int refused = 0;
    for (std::size_t i = first; i + 1 < std::min(last, good.size()); ++i) {
        Bytes bytes = good;
        bytes[i] = std::byte(top & 0xFF);
        bytes[i + 1] = std::byte(top >> 8);
        EXPECT_EQ(scene.faultAfterRestoring(bytes), "") << "at byte " << i;
        refused += scene.tookLast() ? 0 : 1;
    }
    return refused;
}

TEST(ForgedState, LeavesNoNaNInAControlOrInFloodWater) {
    constexpr unsigned nan = 0x7FFF;
    for (const Cast cast : {Cast::Boat, Cast::Aircraft}) {
        SavedScene scene(cast);
        const int refused = forgeEverywhere(scene, nan, 8, scene.saved().size());
        EXPECT_GT(refused, 0);
        EXPECT_LT(refused, int(scene.saved().size()) / 2);
    }
}

TEST(ForgedState, LevelsFloodWaterThatLiesBeyondAllMeasure) {
    SavedScene scene(Cast::Boat);
    constexpr unsigned hugeDouble = 0x7E00;
    constexpr unsigned negativeDouble = 0xBFF0;
    for (const unsigned top : {hugeDouble, negativeDouble})
        forgeEverywhere(scene, top, 1400, 1560);  // The compartment.
}

TEST(ForgedState, GivesBulletNoNumberTooLargeToSquare) {
    constexpr unsigned hugeFloat = 0x5E00;   // 2 × 10¹⁸
    constexpr unsigned hugeDouble = 0x4700;  // 10³⁴
    SavedScene scene(Cast::Harbor);
    // The first water, then the memory of the loaded raft's contacts and of the ball's spin.
    forgeEverywhere(scene, hugeDouble, 160, 270);
    forgeEverywhere(scene, hugeFloat, 860, 1080);
    forgeEverywhere(scene, hugeFloat, 1620, 1720);
}

}  // namespace
}  // namespace bt_fluid::testing
