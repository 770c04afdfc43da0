#include <algorithm>

#include "tests/scenes/scene_support.h"

namespace bt_fluid::demos {
namespace {

TEST(Voyage, PlaysItselfFromTheDeckToABailedBoat) {
    const auto scene = open("voyage");
    std::vector<std::string> story;
    double mostWater = 0;
    for (int step = 0; step < 130 * 30 && (story.empty() || story.back() != "rows on"); ++step) {
        scene->step(coarseStep);
        if (step % 15 != 0) continue;
        Overlay overlay;
        scene->present(overlay);
        const std::string& doing = overlay.readouts.at(0)[1];
        if (story.empty() || story.back() != doing) story.push_back(doing);
        ASSERT_EQ(readoutOf(*scene, "Cargo under water"), 0) << doing;
        mostWater = std::max(mostWater, readoutOf(*scene, "Water in the boat"));
    }
    EXPECT_THAT(story, ::testing::IsSupersetOf({"watches the spray", "checks the cargo",
                                                "jumps overboard", "swims to the boat", "rows",
                                                "swamps the boat", "bails", "rows on"}));
    EXPECT_GT(readoutOf(*scene, "Rowed"), 5);
    EXPECT_GT(mostWater, 500);
    EXPECT_LT(readoutOf(*scene, "Water in the boat"), 30);
}

}  // namespace
}  // namespace bt_fluid::demos
