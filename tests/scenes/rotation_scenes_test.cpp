#include "tests/scenes/scene_support.h"

namespace bt_fluid::demos {
namespace {

TEST(DucksScene, EveryDuckClearOfTheBoxIsUprightWithin30SecondsOfTheSplash) {
    for (const btScalar step : {coarseStep, fineStep}) {
        const auto scene = open("ducks");
        const Object& box = *scene->find("Box");
        for (int i = 0; i < 1000 && box.buoyancy->submergedVolume() == 0; ++i) scene->step(step);
        ASSERT_GT(box.buoyancy->submergedVolume(), 0);

        btScalar knocked = 0;
        for (int i = 0; i < 300; ++i) {
            scene->run(0.1, step);
            for (const Object& duck : scene->objects()) {
                if (duck.name == "Duck") knocked = btMax(knocked, degreesOfTilt(duck));
            }
        }
        EXPECT_GT(knocked, 45);

        int clear = 0;
        for (const Object& duck : scene->objects()) {
            btVector3 beyond = box.pose().invXform(duck.pose().getOrigin()).absolute() -
                               btVector3(2.5F, 2.5F, 2.5F);
            beyond.setMax({0, 0, 0});
            if (duck.name != "Duck" || beyond.length() < 0.55F) continue;
            ++clear;
            EXPECT_LT(degreesOfTilt(duck), 5) << step;
        }
        EXPECT_GE(clear, 85);
        EXPECT_LT(degreesOfTilt(*scene->find("Roly-poly")), 5);
        EXPECT_GT(scene->find("Roly-poly")->pose().getOrigin().y(), 0.9);
        EXPECT_THAT(scene->errors(), ::testing::IsEmpty());
    }
}

TEST(InertiaScene, ShowsEachBehaviourAndStartsAgain) {
    const auto scene = open("inertia");
    const auto spinOf = [&](const char* name) {
        return scene->find(name)->body->getAngularVelocity();
    };
    btScalar handleAlongX = 1;
    for (int i = 0; i < 90; ++i) {
        scene->run(0.1);
        handleAlongX = btMin(handleAlongX, scene->find("T-handle")->pose().getBasis()[0][0]);
    }
    EXPECT_LT(handleAlongX, -0.99);
    const btVector3 afterNineSeconds(-0.2514F, 0.5580F, 0.1500F);
    EXPECT_LT(spinOf("About a principal axis").distance(afterNineSeconds), 1e-3);
    EXPECT_NEAR(spinOf("Braked").length(), 12 * std::exp(-0.3 * 9), 1e-3);
    EXPECT_NEAR(spinOf("Capped").length(), 7, 1e-3);

    Object* wheel = scene->find("Braked");
    scene->click({wheel, wheel->pose() * btVector3(0, 0, 0.12F), {0, 0, 1}});
    EXPECT_LT(wheel->body->getLinearVelocity().z(), -1);

    scene->run(12);
    EXPECT_LT(spinOf("About a principal axis").distance(afterNineSeconds), 1e-3);
    EXPECT_THAT(scene->errors(), ::testing::IsEmpty());
}

}  // namespace
}  // namespace bt_fluid::demos
