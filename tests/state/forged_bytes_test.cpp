// Bytes with a good checksum and bad contents. tests/fuzz/state_fuzzer.cpp looks for more.

#include <gtest/gtest.h>

#include "tests/support/saved_scene.h"

namespace bt_fluid::testing {
namespace {

using Cast = SavedScene::Cast;

struct ByteRange {
    std::size_t first, last;
};

/// The records that follow the head, in the order of docs/rollback.md.
enum class Part : std::uint8_t { World, Air, Waters, Bodies, Events };

/// Returns the contents of the record that starts at `start` with its version and length.
ByteRange recordAt(const Bytes& bytes, std::size_t start) {
    std::size_t length = 0;
    for (std::size_t i = 0; i < 4; ++i) length |= std::size_t(bytes.at(start + 4 + i)) << (8 * i);
    return {start + 8, start + 8 + length};
}

ByteRange recordOf(const Bytes& bytes, Part part) {
    constexpr std::size_t headSize = 8;
    ByteRange record = recordAt(bytes, headSize);
    for (int i = 0; i < int(part); ++i) record = recordAt(bytes, record.last);
    return record;
}

/// An action's record follows its name.
ByteRange recordOf(const Bytes& bytes, std::string_view action) {
    const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    EXPECT_NE(text.find(action), std::string_view::npos) << action;
    return recordAt(bytes, text.find(action) + action.size());
}

/// Puts two bytes at every place in the range. As the top of a float or a double, they decide its
/// size. Returns how many of these forgeries were refused.
int forgeEverywhere(SavedScene& scene, unsigned top, ByteRange range) {
    const Bytes good(scene.saved().begin(), scene.saved().end() - 8);
    int refused = 0;
    EXPECT_LE(range.last, good.size());
    EXPECT_GT(range.last, range.first + 8);
    for (std::size_t i = range.first; i + 1 < std::min(range.last, good.size()); ++i) {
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
        const int refused = forgeEverywhere(scene, nan, {8, scene.saved().size() - 8});
        EXPECT_GT(refused, 0);
        EXPECT_LT(refused, int(scene.saved().size()) / 2);
    }
}

TEST(ForgedState, LevelsFloodWaterWhoseSurfaceIsOutOfRange) {
    SavedScene scene(Cast::Boat);
    constexpr unsigned hugeDouble = 0x7E00;
    constexpr unsigned negativeDouble = 0xBFF0;
    for (const unsigned top : {hugeDouble, negativeDouble})
        forgeEverywhere(scene, top, recordOf(scene.saved(), "FloodingAction"));
}

TEST(ForgedState, GivesBulletNoNumberTooLargeToSquare) {
    constexpr unsigned hugeFloat = 0x5E00;   // 2 × 10¹⁸
    constexpr unsigned hugeDouble = 0x4700;  // 10³⁴
    SavedScene scene(Cast::Harbor);
    forgeEverywhere(scene, hugeDouble, recordOf(scene.saved(), Part::Waters));
    forgeEverywhere(scene, hugeFloat, recordOf(scene.saved(), Part::Bodies));
}

TEST(ForgedState, IsRefusedIfARecordHasALaterVersion) {
    SavedScene scene(Cast::Boat);
    for (const ByteRange record :
         {recordOf(scene.saved(), Part::Air), recordOf(scene.saved(), "SailAction")}) {
        Bytes bytes(scene.saved().begin(), scene.saved().end() - 8);
        bytes[record.first - 8] = std::byte{99};
        EXPECT_EQ(scene.faultAfterRestoring(bytes), "");
        EXPECT_FALSE(scene.tookLast());
    }
}

}  // namespace
}  // namespace bt_fluid::testing
