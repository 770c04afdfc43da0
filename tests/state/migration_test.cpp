// Saved states of version 1, as release 0.2.0 wrote them for every kind of action and of water.

#include <gtest/gtest.h>

#include "tests/support/saved_scene.h"

namespace bt_fluid::testing {
namespace {

TEST(Version1, OpensForEveryKindOfAction) {
    for (int cast = 0; cast < SavedScene::castCount; ++cast) {
        SavedScene scene{SavedScene::Cast(cast)};
        EXPECT_EQ(scene.faultAfterRestoring(scene.savedAsVersion1()), "") << "cast " << cast;
        EXPECT_TRUE(scene.tookLast()) << "cast " << cast;
    }
}

TEST(Version1, IsRefusedIfItIsCutOrTooLong) {
    for (int cast = 0; cast < SavedScene::castCount; ++cast) {
        SavedScene scene{SavedScene::Cast(cast)};
        const Bytes whole = scene.savedAsVersion1();
        for (std::size_t size = 0; size < whole.size() + 20; size += 7) {
            if (size == whole.size()) continue;
            Bytes bytes = whole;
            bytes.resize(size);
            EXPECT_EQ(scene.faultAfterRestoring(bytes), "") << "cast " << cast << ", " << size;
            EXPECT_FALSE(scene.tookLast()) << "cast " << cast << ", " << size << " bytes";
        }
    }
}

}  // namespace
}  // namespace bt_fluid::testing
