#include "demos/scenes/grab.h"
#include "demos/scenes/props.h"
#include "tests/scenes/scene_support.h"

namespace bt_fluid::demos {
namespace {

using ::testing::HasSubstr;

/// Archimedes' principle, to 1%, for each body that leans on no other. Returns how many those are.
int expectFreeBodiesDisplaceTheirMass(const Scene& scene) {
    const auto touching = bodiesInContact(scene);
    int count = 0;
    for (const Object& object : scene.objects()) {
        if (!object.buoyancy || touching.count(object.body) != 0) continue;
        if (object.name == "Tethered buoy") continue;
        ++count;
        const double water = scene.waters().front().water->settings().density;
        const double expected =
            std::min<double>(object.body->getMass() / water, object.buoyancy->volume());
        EXPECT_NEAR(object.buoyancy->submergedVolume(), expected, expected / 100) << object.name;
    }
    return count;
}

TEST(CratesScene, EveryCrateFindsItsWaterline) {
    const auto scene = open("crates");
    scene->run(120);
    EXPECT_EQ(scene->world().getNumCollisionObjects(), 100 + 1 + 1);  // The red one and the bed.
    EXPECT_GT(expectFreeBodiesDisplaceTheirMass(*scene), 50);
    EXPECT_THAT(scene->summary(), ::testing::ContainsRegex("Light wood +150 +0.150 +0.150"));
}

TEST(CratesScene, IronFloatsOnMercury) {
    const auto scene =
        open("crates", {{"material", "iron"}, {"water-density", "13534"}, {"drop-height", "1"}});
    scene->run(20, coarseStep);
    double displaced = 0;
    for (const Object& crate : scene->objects()) {
        if (crate.buoyancy) displaced += crate.buoyancy->submergedVolume();
    }
    EXPECT_NEAR(displaced, (100 * 7874 + 500) / 13534.0, 0.5);
}

TEST(ShapesScene, EveryShapeAndTheLoadedRaftFindTheirWaterlines) {
    const auto scene = open("shapes");
    scene->run(40);
    EXPECT_EQ(expectFreeBodiesDisplaceTheirMass(*scene), 9);
    EXPECT_NEAR(scene->find("Loaded raft")->buoyancy->submergedVolume(), (81 + 500) / 1000.0,
                0.006);
}

TEST(ShapesScene, ItsSlidersActWhileItRuns) {
    const auto scene = open("shapes");
    scene->run(5);
    scene->settings().change("Density", 700);
    scene->settings().change("Cargo", 300);
    scene->settings().change("Tide", 1);
    EXPECT_FALSE(scene->settings().takeRestart());
    scene->run(40);
    EXPECT_NEAR(scene->find("Sphere")->buoyancy->submergedFraction(), 0.7, 0.007);
    EXPECT_NEAR(scene->find("Loaded raft")->buoyancy->submergedVolume(), 0.381, 0.004);
    // The buoy is now held under: (1000 · 4/3 π 0.5³ - 20) g = 4939 N.
    EXPECT_THAT(scene->summary(), ::testing::ContainsRegex("Tether pull +49[0-9][0-9] N"));
}

TEST(Grab, CarriesABodyOfAnyDensityIntoTheAirAndUnderWater) {
    for (const char* density : {"1", "30", "400", "8000"}) {
        const auto scene = open("shapes", {{"density", density}});
        scene->run(3);
        const Object& box = *scene->find("Box");
        Grab grab(*scene, box, box.pose()({0.3F, 0.3F, 0}));
        for (const btVector3& target : {btVector3(0, 4, 8), btVector3(0, -2, 8)}) {
            for (int i = 0; i < 240; ++i) {
                grab.pullToward(target, fineStep);
                scene->step(fineStep);
            }
            EXPECT_LT(grab.point().distance(target), 0.1) << "density " << density;
        }
    }
}

TEST(Scene, ARayFindsABodyOrElseTheWater) {
    const auto scene = open("shapes");
    const btVector3 down(0, -1, 0);
    const Object* sphere = scene->find("Sphere");
    EXPECT_EQ(scene->cast(sphere->pose().getOrigin() - 5 * down, down)->object, sphere);

    const auto water = scene->cast({30, 5, 0}, down);
    EXPECT_EQ(water->object, nullptr);
    EXPECT_NEAR(water->point.y(), 0, 1e-5);
    EXPECT_FALSE(scene->cast({30, 5, 0}, -down));
}

TEST(Settings, AChangeThatNeedsARestartSurvivesIt) {
    const auto scene = open("crates");
    scene->settings().change("Material", 3);
    EXPECT_TRUE(scene->settings().takeRestart());
    const auto again = open("crates", scene->settings().values());
    EXPECT_NE(again->find("Light wood"), nullptr);
    EXPECT_EQ(again->find("Iron"), nullptr);
}

TEST(Settings, ABadOneIsNamedWithItsMend) {
    EXPECT_THAT(refusalOf("crate", {}), HasSubstr("no scene 'crate'; there are: crates, "));
    EXPECT_THAT(refusalOf("crates", {{"material", "oak"}}),
                HasSubstr("'oak'; it must be one of: mixed, foam, balsa, light-wood"));
    EXPECT_THAT(refusalOf("crates", {{"drop-height", "99"}}),
                HasSubstr("is 99; it must be from 1 to 40 m"));
    EXPECT_THAT(refusalOf("crates", {{"drop-height", "1,5"}}),
                HasSubstr("'1,5'; it must be a plain number"));
    EXPECT_THAT(refusalOf("crates", {{"height", "3"}}),
                HasSubstr("no setting 'height'; it has: drop-height"));
}

TEST(Catalog, EverySceneStartsWithoutComplaint) {
    for (const SceneEntry& entry : catalog()) {
        const auto scene = open(entry.name);
        scene->turnWakesOn();
        scene->run(0.25);
        EXPECT_THAT(scene->errors(), ::testing::IsEmpty()) << entry.name;
        EXPECT_THAT(scene->summary(), ::testing::Not(::testing::ContainsRegex("[ -]nan")))
            << entry.name;
        for (const Object& object : scene->objects()) {
            EXPECT_TRUE(std::isfinite(object.pose().getOrigin().length())) << object.name;
        }
    }
}

}  // namespace
}  // namespace bt_fluid::demos
