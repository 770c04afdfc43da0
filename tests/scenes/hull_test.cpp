#include "demos/scenes/hull_form.h"
#include "tests/scenes/scene_support.h"

namespace bt_fluid::demos {
namespace {

using ::testing::HasSubstr;

/// The hull scene, after it has had time to settle.
struct Afloat {
    explicit Afloat(const Values& values, double seconds = 40) : scene(open("hull", values)) {
        scene->run(seconds, coarseStep);
        EXPECT_THAT(scene->errors(), ::testing::IsEmpty());
    }

    const BuoyancyAction& water() const { return *scene->find("Hull")->buoyancy; }
    double tiltDegrees() const { return degreesOfTilt(*scene->find("Hull")); }

    std::unique_ptr<Scene> scene;
};

TEST(HullScene, FloatsABargeAtTheDraftOfItsMassWithOrWithoutItsDeck) {
    for (const std::string& mesh : {barge, replaced(barge, "f 5 6 7 8\n", "")}) {
        const ScratchFile file(mesh);
        const Afloat hull({{"hull", file.path}, {"up", "z"}, {"mass", "30000"}});
        EXPECT_NEAR(hull.water().submergedVolume(), 30, 0.1);
        EXPECT_NEAR(hull.water().draft(), 30.0 / (10 * 4), 0.02);
        EXPECT_THAT(hull.scene->summary(), HasSubstr(std::string(instructionSet())));
    }
}

TEST(HullScene, CapsizesOnceItsCentreOfMassIsAboveItsMetacentre) {
    // Half under, the barge's metacentre is draft / 2 + beam² / (12 draft) = 1.83 m up.
    const ScratchFile file(barge);
    EXPECT_LT(Afloat({{"hull", file.path}, {"com-height", "1.6"}}, 120).tiltDegrees(), 3);
    EXPECT_GT(Afloat({{"hull", file.path}, {"com-height", "2.6"}}).tiltDegrees(), 60);
}

TEST(HullScene, ReportsAndPlotsItsStability) {
    const ScratchFile file(barge);
    const auto stiff = open("hull", {{"hull", file.path}, {"com-height", "1"}});
    EXPECT_THAT(stiff->summary(), ::testing::ContainsRegex("GM in roll, pitch +0.833, 7.83 m"));
    Overlay overlay;
    stiff->present(overlay);
    EXPECT_EQ(overlay.plots.at(0).curves.at(0).points.back().x, 180);
    EXPECT_THAT(open("hull", {{"hull", file.path}, {"com-height", "2.6"}})->summary(),
                HasSubstr("capsizes"));
}

TEST(HullScene, TakesMillimetresWithAScale) {
    const ScratchFile file(replaced(
        replaced(replaced(barge, "v 10", "v 1e4"), " 4 0\n", " 4e3 0\n"), " 4 2\n", " 4e3 2\n"));
    EXPECT_THAT(refusalOf("hull", {{"hull", file.path}}), HasSubstr("10000 m long"));
    const auto scene = open("hull", {{"hull", file.path}, {"scale", "0.001"}});
    EXPECT_THAT(scene->summary(), HasSubstr("10.0 × 4.00"));
}

TEST(HullScene, NamesABadOptionOrAMeshThatEnclosesNothing) {
    EXPECT_THAT(refusalOf("hull", {{"up", "w"}}), HasSubstr("up is 'w'"));
    EXPECT_THAT(refusalOf("hull", {{"mass", "-5"}}), HasSubstr("mass is -5"));
    EXPECT_THAT(refusalOf("hull", {{"com-height", "900"}}), HasSubstr("com-height is 900"));
    EXPECT_THAT(refusalOf("hull", {{"scale", "0"}}), HasSubstr("scale is 0"));
    const ScratchFile flat("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    EXPECT_THAT(refusalOf("hull", {{"hull", flat.path}}), HasSubstr("Cannot float"));
}

TEST(HullScene, GuessesUpWhicheverWayAHullLies) {
    // A V-shaped trough, deeper than it is wide.
    for (const int up : {1, 2}) {
        for (const int along : {0, 3 - up}) {
            const auto point = [&](btScalar length, btScalar width, btScalar height) {
                btVector3 placed(width, width, width);
                placed[along] = length;
                placed[up] = height;
                return placed;
            };
            EXPECT_EQ(guessUpAxis(loft(
                          {{point(0, -1, 3), point(0, 0, 0), point(0, 1, 3), point(0, -1, 3)},
                           {point(9, -1, 3), point(9, 0, 0), point(9, 1, 3), point(9, -1, 3)}})),
                      up);
        }
    }
}

TEST(HullScene, FloatsItsOwnSampleOnItsWaterline) {
    // Wigley's form fills 4/9 of the box of its length, beam and draft.
    const Afloat hull({});
    EXPECT_NEAR(hull.water().submergedVolume(), 4.0 / 9 * 12 * 3.2 * 1, 0.1);
    EXPECT_NEAR(hull.water().draft(), 1, 0.01);
}

TEST(HullScene, FloatsRealHullsUprightWithNoOptions) {
    const std::string folder = BT_FLUID_SHARED_DATA "/hulls/";
    if (!std::filesystem::exists(folder)) GTEST_SKIP() << "There is no " << folder;

    const Afloat wigley({{"hull", folder + "wigley.obj"}});
    EXPECT_NEAR(readoutOf(*wigley.scene, "Archimedes"), 930.03, 0.011);
    EXPECT_NEAR(wigley.water().submergedVolume(), 930.03, 5);
    EXPECT_NEAR(wigley.water().draft(), 3.5, 0.05);
    EXPECT_LT(wigley.tiltDegrees(), 2);

    // The tanker has no deck, and holds 92,310 m³ by WAMIT.
    const Afloat tanker({{"hull", folder + "mss_tanker_wetted.obj"}});
    EXPECT_NEAR(tanker.water().submergedVolume(), 92310.0 / 2, 460);
    EXPECT_LT(tanker.tiltDegrees(), 2);
}

}  // namespace
}  // namespace bt_fluid::demos
