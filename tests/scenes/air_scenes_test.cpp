#include "demos/scenes/autopilot.h"
#include "tests/scenes/scene_support.h"

namespace bt_fluid::demos {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

FlightState stateOf(Scene& scene, const std::string& name) {
    return FlightState(*scene.find(name)->body);
}

TEST(ArcadeScene, RollsLiftsOffAndFliesThroughEveryHoop) {
    const auto scene = open("arcade");
    scene->run(7);
    EXPECT_LT(stateOf(*scene, "Racer").position.y(), 1.4);
    EXPECT_GT(stateOf(*scene, "Racer").velocity.x(), 25);
    scene->run(92);
    EXPECT_THAT(scene->summary(), ContainsRegex("Hoops +11"));
    EXPECT_THAT(scene->errors(), IsEmpty());
}

TEST(RotorsScene, TheCrateIsLandedTheGatesAreFlownAndTheTurbineGivesPower) {
    for (const btScalar step : {fineStep, coarseStep}) {
        const auto scene = open("rotors");
        for (int i = 0; i < 180 && readoutOf(*scene, "Crates landed") == 0; ++i)
            scene->run(0.5, step);
        scene->run(1, step);
        EXPECT_NEAR(stateOf(*scene, "Crate").position.y(), 3.55, 0.1);
        EXPECT_GT(readoutOf(*scene, "Gates"), scene->environment().time() / 4);
        EXPECT_EQ(readoutOf(*scene, "Gates missed"), 0);
        // The wind carries 60 kW through its disc.
        EXPECT_NEAR(readoutOf(*scene, "Turbine"), 27, 8);
        EXPECT_THAT(scene->errors(), IsEmpty());
    }
}

TEST(RotorsScene, TheHelicopterAutorotatesOntoItsFloats) {
    const auto scene = open("rotors", {{"start-in-autorotation", "on"}});
    btScalar sink = 0;
    for (int i = 0; i < 3000 && stateOf(*scene, "Helicopter").position.y() > 1.7; ++i) {
        scene->step(coarseStep);
        sink = -stateOf(*scene, "Helicopter").velocity.y();
    }
    EXPECT_LT(sink, 3);
    scene->run(10, coarseStep);
    EXPECT_LT(degreesOfTilt(*scene->find("Helicopter")), 10);
}

TEST(RotorsScene, ThePlayerTakesOverEitherCraft) {
    for (const char* name : {"Helicopter", "Quadcopter"}) {
        const auto scene = open("rotors", {{"craft", keyOf(name)}});
        scene->run(1.5, fineStep, {0, 0.8F, 0, 1});
        EXPECT_LT(stateOf(*scene, name).pitch, -0.2);
        EXPECT_GT(stateOf(*scene, name).velocity.y(), 1.5);
    }
}

TEST(FlightScene, TheAircraftLandsOnTheRunwayAndTheGliderClimbs) {
    const auto scene = open("flight");
    scene->run(150, coarseStep);
    btScalar sink = 0;
    for (int i = 0; i < 3000 && stateOf(*scene, "Light aircraft").position.y() > 1.3; ++i) {
        scene->step(coarseStep);
        sink = -stateOf(*scene, "Light aircraft").velocity.y();
    }
    const btVector3 touchdown = stateOf(*scene, "Light aircraft").position;
    EXPECT_LT(sink, 1.5);
    EXPECT_NEAR(touchdown.x(), 150, 150);
    EXPECT_NEAR(touchdown.z(), 0, 5);
    scene->run(20, coarseStep);
    EXPECT_THAT(scene->summary(), ContainsRegex("Landings +1"));
    EXPECT_GT(stateOf(*scene, "Glider").position.y(), 450);
    EXPECT_THAT(scene->errors(), IsEmpty());
}

TEST(AirScenes, FollowThePlayersStick) {
    const std::tuple<std::string, Values, std::string> seats[] = {
        {"arcade", {}, "Racer"},
        {"flight", {}, "Light aircraft"},
        {"flight", {{"aircraft", "glider"}}, "Glider"}};
    for (const auto& [name, values, aircraft] : seats) {
        const auto scene = open(name, values);
        scene->run(name == "arcade" ? 18 : 30, coarseStep);
        Controls pullingLeft;
        pullingLeft.forward = -0.5F;
        pullingLeft.right = -1;
        scene->run(0.5, coarseStep, pullingLeft);
        EXPECT_LT(stateOf(*scene, aircraft).rollRate, -0.2) << aircraft;
        EXPECT_GT(stateOf(*scene, aircraft).pitchRate, 0.1) << aircraft;
    }
}

TEST(FlightScene, FliesAndPlotsAPolarFromAFile) {
    const ScratchFile file("alpha;CL;CD\n-10;-0,7;0,02\n0;0,4;0,01\n10;1,4;0,02\n14;1,5;0,04\n");
    const auto scene = open("flight", {{"polar", file.path}});
    scene->run(40, coarseStep);
    EXPECT_GT(stateOf(*scene, "Light aircraft").position.y(), 50);
    Overlay overlay;
    scene->present(overlay);
    EXPECT_NEAR(overlay.plots.at(0).curves.at(0).points.at(80).y, 1.4, 1e-5);
}

TEST(FlightScene, NamesTheLineOfABadPolar) {
    const ScratchFile file("alpha,CL,CD\n0,0.4,0.01\n10,high,0.02\n");
    EXPECT_THAT(refusalOf("flight", {{"polar", file.path}}), HasSubstr("line 3: CL"));
}

TEST(BalloonsScene, BalloonsStayUpAndBallsCurveApart) {
    const auto scene = open("balloons");
    scene->run(22);
    const auto xOf = [&](const std::string& name) { return stateOf(*scene, name).position.x(); };
    EXPECT_LT(xOf("Left-spun ball"), xOf("Unspun ball") - 3);
    EXPECT_GT(xOf("Right-spun ball"), xOf("Unspun ball") + 3);
    EXPECT_NEAR(stateOf(*scene, "Hot-air balloon").position.y(), 27, 5);
    EXPECT_GT(stateOf(*scene, "Helium balloon").position.y(), 1);
    EXPECT_THAT(scene->errors(), IsEmpty());
}

}  // namespace
}  // namespace bt_fluid::demos
