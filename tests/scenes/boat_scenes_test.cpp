#include "demos/scenes/boat_designs.h"
#include "tests/scenes/scene_support.h"

namespace bt_fluid::demos {
namespace {

/// The most that a boat heels in a time, in degrees.
btScalar worstHeel(Scene& scene, const std::string& name, int seconds,
                   const Controls& controls = {}) {
    const btRigidBody& body = *scene.find(name)->body;
    btScalar worst = 0;
    for (int i = 0; i < 60 * seconds; ++i) {
        scene.step(fineStep, controls);
        worst = btMax(worst, btFabs(btDegrees(heelOf(body))));
    }
    return worst;
}

TEST(MotorboatScene, TheBoatJumpsTheSwellAndTheSeaplaneTakesOff) {
    const auto scene = open("motorboat");
    EXPECT_LT(worstHeel(*scene, "Motorboat", 42), 45);
    EXPECT_GT(readoutOf(*scene, "Jumps"), 0);
    EXPECT_GT(scene->find("Seaplane")->pose().getOrigin().y(), 15);
    EXPECT_GT(scene->find("Plank")->pose().getOrigin().z(), 30);
    EXPECT_THAT(scene->errors(), ::testing::IsEmpty());
}

TEST(MotorboatScene, APlayerCanHoldTheHelmHardOverAtFullThrottleAndBackOut) {
    const auto scene = open("motorboat");
    const btRigidBody& boat = *scene->find("Motorboat")->body;
    scene->run(12, fineStep, {0, 1});
    EXPECT_GT(boat.getLinearVelocity().x(), 14);
    for (const btScalar right : {1.0F, -1.0F}) {
        EXPECT_LT(worstHeel(*scene, "Motorboat", 10, {right, 1}), 50);
        EXPECT_LT(right * boat.getAngularVelocity().y(), 0);
    }
    scene->run(15, fineStep, {0, -1});
    EXPECT_LT(boat.getLinearVelocity().dot(boat.getWorldTransform().getBasis().getColumn(0)), -1);
}

TEST(SailingScene, TheAutopilotBeatsToWindwardAndSailsTheCourse) {
    const auto scene = open("sailing");
    EXPECT_LT(worstHeel(*scene, "Sloop", 150), 40);
    EXPECT_GE(readoutOf(*scene, "Marks rounded"), 3);
    EXPECT_THAT(scene->errors(), ::testing::IsEmpty());
}

TEST(SailingScene, APlayerCanTackAndCanStopByEasingTheSheets) {
    const auto scene = open("sailing");
    const btRigidBody& boat = *scene->find("Sloop")->body;
    scene->run(15);
    for (int i = 0; i < 60 * 20; ++i) scene->step(fineStep, {helmFor(boat, -0.9F)});
    EXPECT_NEAR(headingOf(boat), -0.9, 0.2);
    EXPECT_GT(boat.getLinearVelocity().length(), 2.3);
    for (int i = 0; i < 60 * 25; ++i) scene->step(fineStep, {helmFor(boat, -0.9F), -1});
    EXPECT_LT(boat.getLinearVelocity().length(), 1.2);
}

}  // namespace
}  // namespace bt_fluid::demos
