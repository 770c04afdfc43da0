#include <cmath>

#include "tests/boat/harbor.h"
#include "tests/validation/record.h"

namespace bt_fluid::testing {
namespace {

constexpr double airDensity = 1.225;

/// The wind that comes from so many degrees to the right of +x.
btVector3 windFrom(double bearing, double speed) {
    return vec(std::cos(bearing * pi / 180), 0, std::sin(bearing * pi / 180)) * btScalar(-speed);
}

/// The default sail, of 5 m², on a mast that does not move.
class Sail : public ::testing::Test {
protected:
    Sail() { mast.setGravity({0, 0, 0}); }

    /// Over ½ρv²A.
    btVector3 coefficients(double bearing, double sheet) {
        world.environment.setAir({windFrom(bearing, 10)});
        sail.setSheet(btScalar(sheet));
        world.step();
        return sail.force() / btScalar(0.5 * airDensity * 100 * 5);
    }

    World world;
    btRigidBody& mast = world.addBody(sphere(1), Kilograms{1e9}, at(0, 0, 0));
    SailAction sail{world.environment, mast};
};

TEST_F(Sail, FlapsUntilItsSheetHoldsIt) {
    EXPECT_LT(coefficients(60, 1).length(), 0.05);
    EXPECT_NEAR(degrees(sail.angle()), -60, 0.01);
    EXPECT_EQ(sail.angleOfAttack(), 0);

    const btVector3 drawing = coefficients(60, 0.55);
    EXPECT_NEAR(sail.angle(), -0.55 * 1.4, 1e-5);
    EXPECT_GT(drawing.x(), 0.6);
    EXPECT_LT(drawing.z(), -0.4);
    EXPECT_LT(coefficients(-60, 0.55).distance(drawing * vec(1, 1, -1)), 1e-3);
}

TEST_F(Sail, PullsAtAboutTheCentreOfItsCloth) {
    coefficients(90, 0);
    EXPECT_NEAR(sail.torque().x() / sail.force().z(), 5.0 / 3, 0.2);
    EXPECT_NEAR(-sail.torque().y() / sail.force().z(), -2.0 / 3, 0.15);
}

TEST_F(Sail, DragsLikeAPlateBeforeTheWindAndGybesOnlyWellByTheLee) {
    EXPECT_NEAR(coefficients(170, 1).x(), 1.17, 0.2);
    coefficients(190, 1);
    EXPECT_LT(sail.angle(), 0);
    coefficients(205, 1);
    EXPECT_GT(sail.angle(), 0);
}

TEST_F(Sail, TrimmedSheetDrivesNearlyAsHardAsAny) {
    for (const double bearing : {45, 70, 100, 150}) {
        double best = 0;
        for (int sheet = 0; sheet <= 40; ++sheet) {
            best = std::max<double>(best, coefficients(bearing, sheet / 40.0).x());
        }
        EXPECT_GT(coefficients(bearing, sail.trimmedSheet()).x(), 0.8 * best) << bearing;
    }
}

TEST_F(Sail, DoesNothingUnderWater) {
    world.environment.addWater({1000, 6});
    EXPECT_EQ(coefficients(60, 0.5), vec(0, 0, 0));
}

struct Passage {
    btVector3 velocity;
    double heel;
    double leeway;
};

/// The sloop's mean motion in a wind of 6 m/s, steering +x.
Passage sail(double bearing, double timeStep = 1.0 / 60) {
    Pool pool;
    pool.timeStep = timeStep;
    pool.environment.setAir({windFrom(bearing, 6)});
    Boat boat(pool, demos::sloop());
    double aim = 0;
    const auto keepCourse = [&] {
        // Steering past the mark takes out what the helm needs to hold the boat against its sails.
        aim -= 0.2 * timeStep * headingOf(boat.body);
        boat.steerFor(aim);
        for (SailAction& each : boat.sails) each.setSheet(each.trimmedSheet());
    };
    pool.run(Seconds{60}, keepCourse);
    const btVector3 start = boat.body.getCenterOfMassPosition();
    pool.run(Seconds{10}, keepCourse);
    EXPECT_NEAR(degrees(headingOf(boat.body)), 0, 0.5);
    const btVector3 velocity = (boat.body.getCenterOfMassPosition() - start) / 10;
    return {velocity, degrees(heelOf(boat.body)),
            degrees(headingOf(boat.body) - std::atan2(velocity.z(), velocity.x()))};
}

TEST(Sloop, HeelsAndMakesGroundToWindwardAt45Degrees) {
    for (const double timeStep : everyStep) {
        const Passage beat = sail(45, timeStep);
        record("boats.md",
               "An 8 m sloop, 45° off a wind of 6 m/s, at %.0f Hz | %.1f m/s, heeled %.0f°, with "
               "%.1f° of leeway",
               1 / timeStep, beat.velocity.length(), -beat.heel, beat.leeway);
        EXPECT_GT(beat.velocity.dot(-windFrom(45, 1)), 1.2);
        // Its hull speed is at a Froude number of 0.4.
        EXPECT_LT(beat.velocity.length(), 0.4 * std::sqrt(gravity * 8));
        EXPECT_NEAR(beat.heel, -17, 12);
        // A keelboat's leeway is a few degrees.
        EXPECT_NEAR(beat.leeway, 4, 3);
    }
}

TEST(Sloop, IsFastestOnAReachAndStaysUnderHullSpeed) {
    const double reaching = sail(-95).velocity.length();
    EXPECT_GT(reaching, sail(-45).velocity.length());
    EXPECT_GT(reaching, sail(180).velocity.length());
    EXPECT_LT(reaching, 0.45 * std::sqrt(gravity * 7));
}

}  // namespace
}  // namespace bt_fluid::testing
