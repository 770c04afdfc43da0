#include <algorithm>
#include <cmath>

#include "tests/air/sky.h"
#include "tests/validation/record.h"

namespace bt_fluid::testing {
namespace {

TEST(Balloon, LevelsOffWhereTheAirIsAsDenseAsItself) {
    Sky sky;
    sky.timeStep = 1.0 / 30;
    Flyer& balloon = sky.addFlying(sphere(5), Kilograms{527}, at(0, 0, 0));
    sky.run(Seconds{2000});
    // It still swings, every few minutes, and must not fall asleep at either end.
    double lowest = 1e9, highest = 0;
    sky.run(Seconds{400}, [&] {
        lowest = std::min(lowest, balloon.height());
        highest = std::max(highest, balloon.height());
    });
    const double level = (lowest + highest) / 2;
    record(
        "flight.md",
        "A balloon of radius 5 m and 527 kg, after 40 minutes at 30 Hz | %.0f m, swinging %.0f m "
        "each way | 2000 m, where the standard air is as dense",
        level, highest - level);
    EXPECT_NEAR(level, 2000, 2);
    EXPECT_LT(highest - level, 10);
    EXPECT_NEAR(balloon.height(), 2000, 10);
    EXPECT_LT(balloon.speed(), 0.2);
}

TEST(Balloon, StartsUpWithHalfItsDisplacedAir) {
    Sky sky;
    Flyer& balloon = sky.addFlying(sphere(1), Kilograms{1}, at(0, 0, 0));
    sky.step();
    const double displaced = seaLevelDensity * 4 * pi / 3;
    const double expected = gravity * (displaced - 1) / (1 + displaced / 2);
    EXPECT_NEAR(balloon.speed() / sky.timeStep, expected, 0.02 * expected);
}

TEST(Balloon, DriftsWithTheWindAndNeverSleeps) {
    Sky sky;
    sky.setWind(vec(0.5, 0, 0));
    Flyer& balloon = sky.addFlying(sphere(0.5), Kilograms{seaLevelDensity * pi / 6}, at(0, 0, 0));
    sky.run(Seconds{120});
    EXPECT_NEAR(balloon.body.getLinearVelocity().x(), 0.48, 0.02);
}

TEST(Ball, FallsAtItsTerminalSpeedAtEveryStep) {
    for (const double step : everyStep) {
        Sky sky;
        sky.useEvenAir();
        sky.timeStep = step;
        Flyer& ball = sky.addFlying(sphere(0.02), Kilograms{0.0027}, at(0, 0, 0));
        sky.run(Seconds{8});
        const double expected =
            std::sqrt(2 * 0.0027 * gravity / (seaLevelDensity * 0.47 * pi * 4e-4));
        EXPECT_NEAR(ball.speed(), expected, 0.1 * expected);
        EXPECT_NEAR(ball.force().y(), 0.0027 * gravity, 1e-5);
    }
}

// Bearman and Harvey's golf ball.
TEST(Ball, BackspinLiftsIt) {
    for (const auto& [spinRatio, lift] : {std::pair{0.1, 0.146}, {0.3, 0.279}}) {
        Sky sky;
        const double radius = 0.02135;
        Flyer& ball = sky.addFlying(sphere(radius), Kilograms{0.0459}, at(0, 0, 0));
        ball.body.setLinearVelocity(vec(40, 0, 0));
        ball.body.setAngularVelocity(vec(0, 0, spinRatio * 40 / radius));
        sky.step();
        const double ours = ball.force().y() / (seaLevelDensity / 2 * 1600 * pi * radius * radius);
        record("flight.md",
               "Lift coefficient of a ball at spin ratio %g | %.3f | %.3f, measured: Bearman and "
               "Harvey's golf ball",
               spinRatio, ours, lift);
        EXPECT_NEAR(ours, lift, lift / 3);
        EXPECT_NEAR(ball.force().z(), 0, 1e-6);
    }
}

TEST(Ball, KeepsMostOfItsSpinThroughADrive) {
    Sky sky;
    Flyer& ball = sky.addFlying(sphere(0.02135), Kilograms{0.0459}, at(0, 0, 0));
    Flyer& unspun = sky.addFlying(sphere(0.02135), Kilograms{0.0459}, at(0, 0, 5));
    ball.body.setLinearVelocity(vec(68, 14, 0));
    unspun.body.setLinearVelocity(vec(68, 14, 0));
    ball.body.setAngularVelocity(vec(0, 0, 300));
    sky.run(Seconds{4});
    EXPECT_GT(ball.spin().z(), 200);
    EXPECT_LT(ball.spin().z(), 300);
    EXPECT_GT(ball.height(), unspun.height() + 10);
}

TEST(DragArea, ReplacesTheShapesDrag) {
    Sky sky;
    sky.useEvenAir();
    AeroSettings settings;
    settings.dragArea = 0.45F;
    Flyer& diver = sky.addFlying(box(1.8, 0.11, 0.4), Kilograms{80}, at(0, 0, 0), settings);
    sky.run(Seconds{40});
    EXPECT_NEAR(diver.speed(), std::sqrt(2 * 80 * gravity / (seaLevelDensity * 0.45)), 0.1);
}

TEST(AeroShape, StandsInForTheBodysOwn) {
    Sky sky;
    const Shape envelope = sphere(2);
    Flyer& basket =
        sky.addFlying(box(0.1, 0.1, 0.1), Kilograms{100}, at(0, 0, 0), {envelope.get()});
    sky.step();
    EXPECT_NEAR(basket.force().y(), seaLevelDensity * gravity * 32 * pi / 3, 0.1);
}

TEST(Seaplane, GetsEachFluidOnItsOwnPart) {
    Sky sky;
    sky.environment.addWater({});
    Flyer& raft = sky.addFlying(box(2, 1, 2), Kilograms{1000}, at(0, 0.25, 0));
    const BuoyancyAction floating(sky.environment, raft.body);
    sky.run(Seconds{30});
    const double dry = 4 - floating.submergedVolume();
    EXPECT_NEAR(raft.force().y(), seaLevelDensity * gravity * dry, 0.1);
    EXPECT_NEAR(1000 * floating.submergedVolume() + seaLevelDensity * dry, 1000, 1);

    raft.body.setLinearFactor({0, 0, 0});
    raft.body.setAngularFactor({0, 0, 0});
    sky.setWind(vec(10, 0, 0));
    sky.run(Seconds{0.1});
    const double freeboard = dry / 4;
    EXPECT_NEAR(raft.force().x() / (seaLevelDensity / 2 * 100 * 2 * freeboard), 1.05, 0.2);
}

TEST(Seaplane, WingsGetNoAirUnderWater) {
    Tunnel tunnel({plainFin(2, 0.5, vec(0, 0, 0))});
    const double dry = tunnel.moving(vec(0, 0, 20)).force.z();
    tunnel.furnish = [](Sky& sky) { sky.environment.addWater({}); };
    EXPECT_NEAR(tunnel.moving(vec(0, 0, 20)).force.z() / dry, 0.5, 0.01);
    tunnel.furnish = [](Sky& sky) { sky.environment.addWater({1000, 1.1F}); };
    EXPECT_EQ(tunnel.moving(vec(0, 0, 20)).force.z(), 0);
}

TEST(Seaplane, BeachBallFallsOnTheWaterAndSettlesAtEveryStep) {
    for (const double step : everyStep) {
        Sky sky;
        sky.timeStep = step;
        sky.environment.addWater({});
        Flyer& ball = sky.addFlying(sphere(0.25), Kilograms{0.2}, at(0, 5, 0));
        const BuoyancyAction floating(sky.environment, ball.body);
        sky.run(Seconds{20});
        const double carried = 0.2 - seaLevelDensity * floating.volume();
        EXPECT_NEAR(floating.submergedVolume() * (1000 - seaLevelDensity), carried, 0.02 * carried);
        EXPECT_LT(ball.speed(), 1e-3);
    }
}

TEST(AeroAction, FliesTheSameWithZUp) {
    const auto heightAfterGlide = [](const btMatrix3x3& turn) {
        Sky sky;
        sky.world.setGravity(turn * vec(0, -gravity, 0));
        std::vector<Wing> wings{plainWing(2, 0.3), plainWing(0.7, 0.2, vec(-1, 0, 0))};
        wings[0].incidence = 0.06F;
        for (Wing& wing : wings) {
            wing.position = turn * wing.position;
            wing.up = turn * wing.up;
        }
        Flyer& glider = sky.addFlying(
            sphere(0.1), Kilograms{2},
            btTransform(btMatrix3x3::getIdentity(), turn * vec(0, 3000, 0)), {nullptr, wings});
        glider.body.setLinearVelocity(vec(15, 0, 0));
        sky.run(Seconds{5});
        return sky.environment.up().dot(glider.body.getCenterOfMassPosition());
    };
    EXPECT_NEAR(heightAfterGlide({1, 0, 0, 0, 0, -1, 0, 1, 0}),
                heightAfterGlide(btMatrix3x3::getIdentity()), 0.01);
}

TEST(ShapeInAir, GivesNoForceOnceTheSettingsReplaceIt) {
    Sky sky;
    Flyer& crate = sky.addFlying(box(2, 2, 2), Kilograms{50}, at(0, 100, 0));
    sky.run(Seconds{1});
    EXPECT_GT(crate.force().y(), 100);
    const btEmptyShape point;
    AeroSettings frictionless;
    frictionless.dragArea = 0;
    frictionless.shape = &point;
    crate.setSettings(frictionless);
    sky.step();
    EXPECT_EQ(crate.force(), vec(0, 0, 0));
}

}  // namespace
}  // namespace bt_fluid::testing
