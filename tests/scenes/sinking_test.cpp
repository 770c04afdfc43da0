#include "tests/scenes/scene_support.h"

namespace bt_fluid::demos {
namespace {

using ::testing::HasSubstr;
using ::testing::IsEmpty;

btScalar heightOf(const Object& object) {
    return object.pose().getOrigin().y();
}

TEST(SinkingScene, TheShipListsAndGoesDownWhileTheSubmarineKeepsClear) {
    const auto scene = open("sinking");
    const Object& ship = *scene->find("Ship");
    const Object& submarine = *scene->find("Submarine");
    scene->run(30, coarseStep);
    EXPECT_GT(ship.pose().getBasis()[2].y(), btSin(btRadians(5)));
    for (int second = 0; second < 150; ++second) {
        scene->run(1, coarseStep);
        ASSERT_GT(submarine.pose().getOrigin().distance(ship.pose().getOrigin()), 22) << second;
        ASSERT_GT(submarine.pose().getBasis()[1].y(), btCos(btRadians(25))) << second;
    }
    EXPECT_LT(heightOf(ship), -15);
    EXPECT_THAT(scene->errors(), IsEmpty());
}

TEST(SinkingScene, WithItsDoorsShutTheShipSurvivesAClickAndIsPumpedDry) {
    const auto scene = open("sinking", {{"start-holed", "off"}, {"doors-open", "off"}});
    const Object& ship = *scene->find("Ship");
    scene->run(5, coarseStep);
    EXPECT_NEAR(heightOf(ship), 0, 0.01);
    scene->click(*scene->cast({12, 20, 1}, {0, -1, 0}));
    scene->run(60, coarseStep);
    EXPECT_LT(ship.pose().getBasis()[1].x(), -0.01);
    EXPECT_GT(heightOf(ship), -1);

    scene->settings().change("Patch the holes");
    scene->settings().change("Pumps", 1);
    scene->settings().change("See inside", 1);
    EXPECT_THAT(scene->summary(), HasSubstr("Bow"));
    scene->run(90, coarseStep);
    EXPECT_NEAR(heightOf(ship), 0, 0.01);
    EXPECT_THAT(scene->errors(), IsEmpty());
}

TEST(SinkingScene, ThePlayerSteersDivesAndSurfaces) {
    const auto scene = open("sinking", {{"start-holed", "off"}});
    const Object& submarine = *scene->find("Submarine");
    Controls controls;
    controls.forward = 1;
    controls.lever = -1;
    scene->run(2, coarseStep, controls);  // 8 m deeper.
    scene->run(50, coarseStep);
    EXPECT_NEAR(heightOf(submarine), -12.5, 0.3);

    controls = {};
    controls.right = 1;
    scene->run(8, coarseStep, controls);
    EXPECT_LT(submarine.body->getAngularVelocity().y(), -0.1);
    controls = {};
    controls.primary = true;
    scene->run(40, coarseStep, controls);
    EXPECT_GT(heightOf(submarine), -1.2);
}

}  // namespace
}  // namespace bt_fluid::demos
