#include "tests/scenes/scene_support.h"

namespace bt_fluid::demos {
namespace {

using ::testing::IsEmpty;

TEST(SwarmScene, EveryBodyFloatsAndBothTimesAreShown) {
    const auto scene = open("swarm", {{"bodies", "100"}, {"shape", "mixed"}});
    scene->click({nullptr, {0, 0, 0}});
    scene->run(30, coarseStep);
    for (const Object& floater : scene->objects()) {
        const double expected = floater.body->getMass() / 1000;
        EXPECT_NEAR(floater.buoyancy->submergedVolume(), expected, 0.05 * expected);
    }
    scene->settings().change("Water", 1);
    scene->run(1, coarseStep);
    EXPECT_THAT(scene->summary(), ::testing::ContainsRegex("Both over Bullet's(.|\n)*Waves +32"));
    EXPECT_THAT(scene->errors(), IsEmpty());
}

}  // namespace
}  // namespace bt_fluid::demos
