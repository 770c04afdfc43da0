#include "demos/scenes/valley.h"
#include "tests/scenes/scene_support.h"

namespace bt_fluid::demos {
namespace {

TEST(OceanScene, ABuoyRidesAShortSeaThatTheShipIgnores) {
    const auto scene = open("ocean", {{"sea-state", "3"}});
    const Water& sea = *scene->waters().front().water;
    scene->run(20);
    std::map<std::string, double> heaving;
    std::map<std::string, double> waterRising;
    for (int sample = 0; sample < 150; ++sample) {
        scene->run(0.2);
        for (const char* name : {"Ship", "Buoy"}) {
            const Object& object = *scene->find(name);
            heaving[name] += std::abs(object.body->getLinearVelocity().y());
            waterRising[name] += std::abs(sea.velocityAt(object.pose()({0, 3, 0})).y());
        }
    }
    EXPECT_GT(heaving["Buoy"], 0.8 * waterRising["Buoy"]);
    EXPECT_LT(heaving["Ship"], 0.4 * waterRising["Ship"]);
}

TEST(OceanScene, EverythingStaysAfloatInTheHighestSea) {
    const auto scene = open("ocean");
    scene->settings().change("Sea state", 7);
    scene->run(40);
    const Water& sea = *scene->waters().front().water;
    for (const Object& object : scene->objects()) {
        const btVector3 place = object.body->getCenterOfMassPosition();
        EXPECT_GT(place.y(), sea.heightAt(place) - 4) << object.name;
    }
    EXPECT_GT(scene->find("Ship")->pose().getBasis()[1][1], 0.7);
    EXPECT_THAT(scene->errors(), ::testing::IsEmpty());
}

TEST(OceanScene, EverySeaStateIsAGoodSea) {
    const auto scene = open("ocean");
    for (int quarter = 0; quarter <= 28; ++quarter) {
        scene->settings().change("Sea state", btScalar(quarter) / 4);
    }
    EXPECT_THAT(scene->errors(), ::testing::IsEmpty());
}

TEST(RiverScene, CarriesEverythingDownAndSwimmingAcrossIsSlowerThanWalkingRound) {
    const auto scene = open("river");
    std::set<const Object*> arrived;
    bool swam = false;
    for (int second = 0; second < 70; ++second) {
        scene->run(1);
        for (const Object& object : scene->objects()) {
            if (object.name != "Log" && object.name != "Duck") continue;
            const btVector3 place = object.body->getCenterOfMassPosition();
            if (place.x() > valley::lowPond.x - valley::lowPond.radius) arrived.insert(&object);
        }
        swam = swam || readoutOf(*scene, "Swimming") > 0.5;
    }
    EXPECT_EQ(arrived.size(), 18U);
    EXPECT_TRUE(swam);
    EXPECT_GT(readoutOf(*scene, "Across the pond"), readoutOf(*scene, "Round the pond"));
    EXPECT_THAT(scene->errors(), ::testing::IsEmpty());
}

TEST(RiverScene, ThePlayerWalksAndStops) {
    const auto scene = open("river");
    Controls controls;
    controls.forward = 1;
    scene->run(2, fineStep, controls);
    EXPECT_NEAR(readoutOf(*scene, "On foot"), 3, 0.15);
    scene->run(1);
    EXPECT_EQ(readoutOf(*scene, "On foot"), 0);
}

TEST(HarborScene, TheFerrysWakeRocksTheMooredBoatsAndTheSwellDoesNot) {
    const auto greatestHeel = [](Scene& scene) {
        double heel = 0;
        for (int i = 0; i < 100; ++i) {
            scene.run(0.2, coarseStep);
            heel = std::max(heel, readoutOf(scene, "Greatest heel at the moorings"));
        }
        EXPECT_THAT(scene.errors(), ::testing::IsEmpty());
        return heel;
    };
    const auto withWakes = open("harbor");
    withWakes->turnWakesOn();
    EXPECT_GT(greatestHeel(*withWakes), 3);
    const auto without = open("harbor");
    EXPECT_LT(greatestHeel(*without), 1);

    // The ferry goes out past the head, and comes back in without touching anything.
    const Object& ferry = *without->find("Ferry");
    btScalar furthest = 0;
    for (int i = 0; i < 170; ++i) {
        without->run(1, coarseStep);
        furthest = btMax(furthest, ferry.pose().getOrigin().z());
        ASSERT_GT(ferry.body->getLinearVelocity().length(), 1.5) << i;
    }
    EXPECT_GT(furthest, 100);
}

}  // namespace
}  // namespace bt_fluid::demos
