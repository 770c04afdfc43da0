// Wings that turn, propellers and rotors, against momentum theory.

#include "tests/rotors/stand.h"
#include "tests/validation/record.h"

namespace bt_fluid::testing {
namespace {

using ::testing::AllOf;
using ::testing::Gt;
using ::testing::Lt;

/// Blades from 0.15 of the radius to the tip, which turn about y.
std::vector<Wing> bladesOf(int count, double radius, double chord, double degrees) {
    std::vector<Wing> wings;
    for (int i = 0; i < count; ++i) {
        const btVector3 out = vec(1, 0, 0).rotate({0, 1, 0}, btScalar(2 * pi * i / count));
        Wing& wing = wings.emplace_back(Wing{out * btScalar(0.575 * radius),
                                             vec(0, 1, 0).cross(out),
                                             {0, 1, 0},
                                             btScalar(0.85 * radius),
                                             btScalar(chord)});
        wing.incidence = btRadians(btScalar(degrees));
        wing.rootToTip = out;
    }
    return wings;
}

void compare(const char* name, double ours, double expected, double share) {
    record("momentum.md", "%s | %.4g | %.4g", name, ours, expected);
    EXPECT_NEAR(ours / expected, 1, share) << name;
}

TEST(TurningWings, HoverAsBladeElementTheorySays) {
    Hangar hangar;
    btRigidBody& hub = hangar.addStand();
    hub.setAngularVelocity({0, 35, 0});
    const AeroAction aero(hangar.environment, hub, {nullptr, bladesOf(2, 5, 0.33, 8), 0});
    hangar.run(Seconds{0.1});
    compare("Two `Wing`s of 5 m at 8° and 35 rad/s: thrust, kN", aero.force().y() / 1e3, 9.8, 0.2);
    compare("Their power, kW", -aero.torque().y() * 35 / 1e3, 105, 0.2);
}

TEST(TurningWings, HaveAFigureOfMeritBelowOneInAirAndWater) {
    for (const int count : {1, 2, 6}) {
        for (const double chord : {0.03, 0.3}) {
            for (const double degrees : {-10, 4, 12, 25}) {
                Hangar hangar;
                hangar.environment.addWater({});
                btRigidBody& dry = hangar.addStand(at(0, 50, 0));
                btRigidBody& wet = hangar.addStand(at(0, -50, 0));
                const std::vector<Wing> blades = bladesOf(count, 1, chord, degrees);
                const AeroAction aero(hangar.environment, dry, {nullptr, blades, 0});
                BuoyancySettings screw;
                screw.fins = blades;
                const BuoyancyAction fins(hangar.environment, wet, screw);
                dry.setAngularVelocity({0, 30, 0});
                wet.setAngularVelocity({0, 30, 0});
                hangar.step();
                EXPECT_THAT(figureOfMerit(aero.force().y(), -30 * aero.torque().y(), 1, airDensity),
                            AllOf(Gt(0.01), Lt(1)));
                EXPECT_THAT(figureOfMerit(fins.force().y(), -30 * fins.torque().y(), 1, 1000),
                            AllOf(Gt(0.01), Lt(1)));
            }
        }
    }
}

// A rotor in vertical autorotation sinks at about 1.8 times its induced velocity in a hover, which
// is 7.1 m/s here.
TEST(TurningWings, Autorotate) {
    Hangar hangar;
    btRigidBody& body = hangar.addFree(Kilograms{1000}, 900);
    body.setAngularFactor({0, 1, 0});
    body.setAngularVelocity({0, 35, 0});
    const AeroAction aero(hangar.environment, body, {nullptr, bladesOf(2, 5, 0.33, 2), 0});
    hangar.run(Seconds{40});
    compare("Those wings at 2° under 1,000 kg: sink, m/s", -body.getLinearVelocity().y(), 13,
            2.0 / 13);
}

TEST(Windmill, OfWingsOrOfBladeElementsStaysWithinBetzsLimit) {
    Hangar hangar;
    hangar.setWind({0, 10, 0});
    btRigidBody& hub = hangar.addStand();
    const AeroAction wings(hangar.environment, hub, {nullptr, bladesOf(3, 5, 0.5, -3), 0});
    RotorAction turbine(hangar.environment, hangar.addStand(at(100, 0, 0)),
                        {{0, 0, 0}, {0, 1, 0}, 5, 3, 0.4F, 0.3F});
    turbine.setCollective(-0.06F);
    const double inWind = airDensity / 2 * pi * 25 * 1000;
    double bestOfWings = 0, bestOfRotor = 0;
    for (int speed = 2; speed <= 24; ++speed) {
        hangar.environment.setVelocity(hub, {0, 0, 0}, vec(0, speed, 0));
        turbine.setSpeed(btScalar(speed));
        hangar.run(Seconds{0.1});
        bestOfWings = std::max(bestOfWings, wings.torque().y() * speed / inWind);
        bestOfRotor = std::max(bestOfRotor, -turbine.power() / inWind);
    }
    EXPECT_THAT(bestOfWings, AllOf(Gt(0.3), Lt(16.0 / 27)));
    EXPECT_THAT(bestOfRotor, AllOf(Gt(0.38), Lt(16.0 / 27)));

    // A generator takes the power that it is set to, and a free rotor starts by itself.
    turbine.setSpeed(0);
    turbine.setPower(0);
    hangar.run(Seconds{60});
    EXPECT_GT(turbine.speed(), 15);
    turbine.setPower(-12e3F);
    hangar.run(Seconds{20});
    EXPECT_NEAR(turbine.power(), -12e3, 50);
    EXPECT_GT(turbine.speed(), 10);
}

class SmallPropeller : public ::testing::Test {
protected:
    SmallPropeller() { propeller.setThrottle(1); }
    double thrustIn(const btVector3& wind) {
        hangar.setWind(wind);
        hangar.step();
        return propeller.thrust();
    }

    Hangar hangar;
    PropellerAction propeller{
        hangar.environment, hangar.addStand(), {{0, 0, 0}, {0, 1, 0}, 0.254F, 30}};
};

TEST_F(SmallPropeller, GainsThrustInACrossWindAsGlauertSays) {
    EXPECT_NEAR(thrustIn({0, 0, 0}), 3.976, 0.004);
    compare("A propeller of 0.254 m and 30 W across 10 m/s: thrust, N", thrustIn({10, 0, 0}), 5.494,
            0.2);
    compare("Across 20 m/s", thrustIn({0, 0, 20}), 7.516, 0.2);
}

TEST_F(SmallPropeller, IsSmoothThroughDescentAndTheVortexRing) {
    for (const double across : {0.0, 2.0, 8.0}) {
        double last = thrustIn(vec(across, -10, 0));
        for (double descent = -10; descent < 30; descent += 0.05) {
            const double thrust = thrustIn(vec(across, descent, 0));
            ASSERT_NEAR(thrust / last, 1, 0.01) << descent;
            last = thrust;
        }
    }
    // In the vortex ring a rotor needs about its hover power, where momentum theory gives it 38%
    // more thrust.
    EXPECT_NEAR(thrustIn({0, 5.66F, 0}) / 3.976, 1.1, 0.1);
}

// The tunnel runs of the APC 10 × 7 reach zero power at J = 0.99, with CT = −0.038.
TEST_F(SmallPropeller, WindmillsWithTheDragOfARealOne) {
    propeller.setThrottle(0);
    const double expected = 0.038 * airDensity * std::pow(20 / 0.99 * 0.254, 2);
    EXPECT_NEAR(-thrustIn({0, -20, 0}) / expected, 1, 0.25);
    EXPECT_NEAR(thrustIn({0, 20, 0}), -thrustIn({0, -20, 0}), 1e-5);
    propeller.setThrottle(-1e-6F);
    EXPECT_NEAR(-thrustIn({0, -20, 0}) / expected, 1, 0.25);
}

TEST(GroundEffect, AtOneRadiusIsCheesemanAndBennettsOverGroundAndWater) {
    const auto thrustsOver = [](const std::function<void(Hangar&)>& furnish) {
        Hangar hangar;
        furnish(hangar);
        PropellerAction propeller(hangar.environment, hangar.addStand(),
                                  {{0, 0, 0}, {0, 1, 0}, 10, 1e5F});
        propeller.setThrottle(1);
        RotorAction rotor(hangar.environment, hangar.addStand(at(150, 0, 0)), lightRotor());
        rotor.setSpeed(35);
        rotor.setCollective(btRadians(8));
        btRigidBody& hub = hangar.addStand(at(-150, 0, 0));
        hub.setAngularVelocity({0, 35, 0});
        const AeroAction wings(hangar.environment, hub, {nullptr, bladesOf(2, 5, 0.33, 8), 0});
        hangar.run(Seconds{0.3});
        return btVector3(propeller.thrust(), rotor.thrust(), wings.force().y());
    };
    const btVector3 aloft = thrustsOver([](Hangar&) {});
    const btVector3 ground = thrustsOver([](Hangar& hangar) { hangar.addGround(-5); }) / aloft;
    const btVector3 water = thrustsOver([](Hangar& hangar) {
                                hangar.environment.addWater({1000, -5});
                            }) /
                            aloft;
    compare("Thrust one radius above the ground over that aloft: a propeller", ground.x(), 1.067,
            0.03);
    compare("A rotor at a fixed pitch", ground.y(), 1.067, 0.03);
    EXPECT_NEAR(ground.z(), 1.067, 0.032);
    EXPECT_LT(water.distance(ground), 1e-3);
}

TEST(Rotor, HoversAndAutorotatesAsTheorySays) {
    for (const double step : everyStep) {
        Hangar hangar;
        hangar.timeStep = step;
        btRigidBody& body = hangar.addFree(Kilograms{1000}, 900);
        body.setAngularFactor({0, 0, 0});
        RotorAction rotor(hangar.environment, body, lightRotor());
        rotor.setSpeed(35);
        rotor.setCollective(btRadians(8));
        hangar.step();
        const btVector3 hover(rotor.thrust(), rotor.power(), 0);
        rotor.setCollective(btRadians(2));
        rotor.setPower(0);
        hangar.run(Seconds{60});
        EXPECT_NEAR(rotor.thrust(), 1000 * gravity, 2);
        EXPECT_EQ(rotor.power(), 0);
        if (step != everyStep[1]) {
            EXPECT_NEAR(body.getLinearVelocity().y(), -13, 2);
            continue;
        }
        compare("A `RotorAction` of 5 m at 8°: thrust, kN", hover.x() / 1e3, 9.8, 0.1);
        compare("Its power, kW", hover.y() / 1e3, 105, 0.1);
        compare("Its sink at 2° under 1,000 kg, m/s", -body.getLinearVelocity().y(), 13, 2.0 / 13);
    }
}

TEST(ShaftTorque, YawsAQuadcopterWithUnequalDiagonals) {
    Hangar hangar;
    btRigidBody& body = hangar.addFree(Kilograms{1.5}, 0.03);
    std::vector<PropellerAction> propellers;
    for (const PropellerSettings& settings :
         quadcopter(hangar.environment, 1.5F, 0.45F).propellers) {
        propellers.emplace_back(hangar.environment, body, settings)
            .setThrottle(settings.handedness == Handedness::Right ? 0.4F : 0.2F);
    }
    hangar.step();
    const double torque = 2 * (propellers[0].torque() - propellers[1].torque());
    EXPECT_LT(body.getAngularVelocity().distance(vec(0, -torque / 0.03 / 60, 0)), 1e-5);
    // The APC 10 × 5 at rest has a torque of 0.064 diameters times its thrust.
    EXPECT_NEAR(propellers[0].torque() / propellers[0].thrust() / (0.55 * 0.45), 0.064, 0.012);
}

TEST(ShaftTorque, YawsAHelicopterWithoutItsTailRotor) {
    for (const auto& [handedness, turn] :
         {std::pair{Handedness::Right, -1}, {Handedness::Left, 1}, {Handedness::None, 0}}) {
        Hangar hangar;
        btRigidBody& body = hangar.addFree(Kilograms{1000}, 3000);
        RotorSettings settings = lightRotor();
        settings.handedness = handedness;
        RotorAction rotor(hangar.environment, body, settings);
        rotor.setSpeed(35);
        rotor.setCollective(btRadians(8));
        hangar.run(Seconds{0.25});
        // 105 kW at 35 rad/s is 3,000 N·m.
        EXPECT_NEAR(body.getAngularVelocity().y(), 0.25 * turn, 0.025);
    }
}

class Downwash : public ::testing::Test {
protected:
    Downwash() {
        rotor.setSpeed(35);
        rotor.setCollective(btRadians(8));
    }
    /// The far wake of momentum theory has a dynamic pressure equal to the disc loading.
    double wakePressure() const { return rotor.thrust() / (pi * 25); }

    Hangar hangar;
    RotorAction rotor{hangar.environment, hangar.addStand(), lightRotor()};
};

TEST_F(Downwash, PressesOnACrateBelowAndIsBlownAsideByTheWind) {
    const auto crateAt = [&](double x) {
        return AeroAction(hangar.environment, hangar.addStand(at(x, -8, 0)), {nullptr, {}, 1});
    };
    const AeroAction below = crateAt(0), downwind = crateAt(16);
    hangar.run(Seconds{0.2});
    EXPECT_NEAR(-below.force().y() / wakePressure(), 0.75, 0.25);
    EXPECT_NEAR(downwind.force().y(), 0, 1e-3);
    hangar.setWind({15, 0, 0});
    hangar.run(Seconds{0.2});
    EXPECT_NEAR(below.force().y(), 0, 1e-3);
    EXPECT_LT(downwind.force().y(), -0.25 * wakePressure());
}

TEST_F(Downwash, WakesALightBoxAndBlowsItAlongTheGround) {
    hangar.addGround(-6);
    btRigidBody& carton = hangar.addBody(box(0.5, 0.5, 0.5), Kilograms{0.5}, at(7, -5.75, 0));
    const AeroAction air(hangar.environment, carton);
    rotor.setEnabled(false);
    hangar.run(Seconds{3});
    ASSERT_FALSE(carton.isActive());
    rotor.setEnabled(true);
    hangar.run(Seconds{3});
    EXPECT_THAT(carton.getCenterOfMassPosition().x(), AllOf(Gt(12), Lt(40)));
}

TEST(Slipstream, GivesATailAuthorityAtRest) {
    Hangar hangar;
    btRigidBody& body = hangar.addStand();
    Wing tail{{-3, 0, 0}, {1, 0, 0}, {0, 1, 0}, 1, 0.2F};
    tail.incidence = 0.1F;
    const AeroAction aero(hangar.environment, body, {nullptr, {tail}, 0});
    PropellerAction engine(hangar.environment, body, {{0, 0, 0}, {1, 0, 0}, 2, 1e5F});
    engine.setThrottle(1);
    hangar.step();
    // Helmbold's lift slope at an aspect ratio of 5 is 4.25. A jet that spreads by a tenth of the
    // distance has grown from 0.71 to 1.01 radii, and has half the far wake's dynamic pressure.
    const double inFarWake = engine.thrust() / pi * 0.2 * 4.25 * 0.1;
    EXPECT_NEAR(aero.force().y() / inFarWake, 0.5, 0.1);
}

}  // namespace
}  // namespace bt_fluid::testing
