#include <cmath>
#include <string>

#include "tests/air/sky.h"

namespace bt_fluid::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

struct Design {
    btScalar span, chord, mass, speed;
};

constexpr Design sailplane{15, 0.8F, 350, 25};
constexpr Design designs[] = {sailplane,
                              {1.5F, 0.2F, 0.6F, 8},
                              {11, 1.5F, 1100, 45},
                              {6, 2, 120, 18},
                              {35, 3.5F, 60000, 130}};

/// As a game makes it: a box round the wings, or round the fuselage, with Bullet's inertia.
Flyer& launch(Sky& sky, const Design& design, const AeroSettings& settings, double width = 1) {
    sky.useEvenAir();
    const Shape shape = box(design.span / 2, design.span / 16, design.span * width);
    Flyer& plane = sky.addFlying(shape, Kilograms{design.mass}, at(0, 0, 0), settings);
    plane.body.setLinearVelocity({design.speed, 0, 0});
    return plane;
}

void holdBank(Flyer& plane, btScalar bank) {
    plane.setControls({0, 2 * (bank - plane.bankAngle()), 2 * plane.sideslip()});
}

/// A first try: no incidence anywhere, so that untrimmed it dives.
AeroSettings flatWings(double wingAhead) {
    AeroSettings settings;
    settings.wings = {plainWing(15, 0.8, vec(wingAhead, 0.3, 0)),
                      plainWing(2.6, 0.5, vec(wingAhead - 4, 0, 0)),
                      plainFin(1.3, 0.8, vec(wingAhead - 4, 0.6, 0))};
    settings.wings[1].controls = {{Control::Elevator}};
    settings.dragArea = 0.04F;
    return settings;
}

void expectHolds(Sky& sky, Flyer& plane, double speed) {
    sky.run(Seconds{60});
    double worst = 0;
    sky.run(Seconds{60}, [&] { worst = std::max(worst, std::abs(plane.airspeed() / speed - 1)); });
    EXPECT_LT(worst, 0.06);
    EXPECT_EQ(plane.stall(), 0);
}

TEST(Airframe, GlidesHandsOffAtItsTrimmedSpeedAtEverySize) {
    for (const Design& design : designs) {
        for (const double width : {1.0, 0.05}) {
            SCOPED_TRACE(std::to_string(design.span) + " m, " + std::to_string(width));
            Sky sky;
            Flyer& plane = launch(sky, design, airframe(design.span, design.chord), width);
            ASSERT_TRUE(plane.trimFor(design.speed));
            expectHolds(sky, plane, design.speed);
            EXPECT_THAT(sky.errors, IsEmpty());

            // Prandtl's parabolic polar, with the sections' least drag on the wing and a tail of a
            // quarter of its area, the fuselage's 0.005, and Obert's estimate of Oswald's factor.
            const double area = design.span * design.chord;
            const double lift =
                2 * design.mass * gravity / (seaLevelDensity * area * design.speed * design.speed);
            const double aspectRatio = design.span / design.chord;
            const double oswald = 1 / (1.05 + 0.007 * pi * aspectRatio);
            const double drag = 1.25 * 0.008 + 0.005 + lift * lift / (oswald * pi * aspectRatio);
            const double lost =
                -plane.height() -
                (plane.speed() * plane.speed() - design.speed * design.speed) / (2 * gravity);
            const double ratio = plane.body.getCenterOfMassPosition().x() / lost;
            EXPECT_NEAR(ratio / (lift / drag), 1, 0.15);
        }
    }
}

TEST(Airframe, LevelsItsWingsHandsOff) {
    for (const Design& design : designs) {
        for (const double width : {1.0, 0.05}) {
            Sky sky;
            Flyer& plane = launch(sky, design, airframe(design.span, design.chord), width);
            plane.body.setCenterOfMassTransform(at(0, 0, 0, {1, 0, 0}, 20));
            plane.trimFor(design.speed);
            sky.run(Seconds{150});
            double worst = 0;
            sky.run(Seconds{30},
                    [&] { worst = std::max<double>(worst, btFabs(plane.bankAngle())); });
            EXPECT_LT(worst, 10 * degrees) << design.span << " m, " << width;
        }
    }
}

TEST(Airframe, GlidesEvenUntrimmed) {
    Sky sky;
    Flyer& plane = launch(sky, sailplane, airframe(15, 0.8F));
    sky.run(Seconds{60}, [&] { ASSERT_EQ(plane.stall(), 0); });
    EXPECT_GT(plane.body.getCenterOfMassPosition().x(), -12 * plane.height());
}

TEST(Airframe, TurnsAtTheRateOfItsBankInAnyAxes) {
    for (const bool zUp : {false, true}) {
        Sky sky;
        sky.useEvenAir();
        const btVector3 up = zUp ? vec(0, 0, 1) : vec(0, 1, 0);
        const btVector3 forward = zUp ? vec(0, 1, 0) : vec(0, 0, -1);
        sky.world.setGravity(up * btScalar(-gravity));
        Flyer& plane =
            sky.addFlying(sphere(2), Kilograms{350}, at(0, 0, 0), airframe(15, 0.8F, forward, up));
        plane.body.setLinearVelocity(forward * 25);
        ASSERT_TRUE(plane.trimFor(25));
        sky.run(Seconds{90}, [&] { holdBank(plane, 0.5F); });
        EXPECT_NEAR(plane.bankAngle(), 0.5, 0.05);
        const double toTheRight = -plane.body.getAngularVelocity().dot(up);
        EXPECT_NEAR(toTheRight * plane.speed() / (gravity * std::tan(plane.bankAngle())), 1, 0.08);
    }
}

TEST(Airframe, OfBadFiguresIsNamed) {
    Sky sky;
    launch(sky, sailplane, airframe(-15, 1));
    launch(sky, sailplane, airframe(15, 0));
    launch(sky, sailplane, airframe(15, 1, {0, 1, 0}));
    EXPECT_THAT(sky.errors, ElementsAre(HasSubstr("span is -15"), HasSubstr("chord is 0"),
                                        HasSubstr("across forward")));
}

TEST(Attitude, IsReadAgainstTheHorizon) {
    Sky sky;
    const btTransform pose =
        at(0, 0, 0, {0, 1, 0}, 70) * at(0, 0, 0, {0, 0, 1}, 20) * at(0, 0, 0, {1, 0, 0}, 130);
    const Flyer& plane = sky.addFlying(sphere(1), Kilograms{1}, pose, airframe(15, 1));
    EXPECT_NEAR(plane.pitchAngle(), 20 * degrees, 1e-5);
    EXPECT_NEAR(plane.bankAngle(), 130 * degrees, 1e-5);
}

TEST(Trim, MakesFlatWingsGlide) {
    Sky sky;
    Flyer& plane = launch(sky, sailplane, flatWings(0), 0.05);
    plane.setInertia(vec(1900, 2350, 520));
    ASSERT_TRUE(plane.trimFor(25));
    expectHolds(sky, plane, 25);
}

TEST(Trim, AllowsForThinAirAndFlapsBeforeTheBodyJoinsTheWorld) {
    Sky sky;
    btSphereShape shape(1);
    btRigidBody body(350, nullptr, &shape, {1900, 2350, 520});
    body.translate({0, 6000, 0});
    body.setLinearVelocity({32, -1.3F, 0});
    Flyer plane(sky.environment, body, airframe(15, 0.8F));
    plane.setControls({0, 0, 0, 1});
    EXPECT_TRUE(plane.trimFor(32));
    sky.world.addRigidBody(&body);
    double mean = 0;
    sky.run(Seconds{30}, [&] { mean += plane.airspeed() * sky.timeStep / 30; });
    EXPECT_NEAR(mean, 32, 0.5);
    sky.world.removeRigidBody(&body);
}

/// The number that follows some words of the only error.
double figureAfter(const Sky& sky, const std::string& words) {
    EXPECT_THAT(sky.errors, ElementsAre(HasSubstr(words)));
    const std::string& error = sky.errors.at(0);
    return std::stod(error.substr(error.find(words) + words.size()));
}

TEST(Trim, SaysHowFarToMoveWingsThatWouldTumble) {
    for (const double ahead : {0.5, 1.0, 2.0}) {
        Sky sky;
        Flyer& plane = launch(sky, sailplane, flatWings(ahead), 0.05);
        plane.setInertia(vec(1900, 2350, 520));
        EXPECT_FALSE(plane.trimFor(25));
        EXPECT_EQ(plane.settings().trim, 0);
        plane.setSettings(flatWings(ahead - figureAfter(sky, "move every wing ")));
        ASSERT_TRUE(plane.trimFor(25)) << ahead;
        expectHolds(sky, plane, 25);
    }
}

TEST(Trim, GivesTheStallingSpeed) {
    Sky sky;
    Flyer& plane = launch(sky, sailplane, airframe(15, 0.8F));
    EXPECT_FALSE(plane.trimFor(10));
    const double stallSpeed = figureAfter(sky, "airspeed is 10; it must be above ");
    const double maxLift = Section{}.maxLift;
    EXPECT_NEAR(stallSpeed / std::sqrt(2 * 350 * gravity / (seaLevelDensity * 12 * maxLift)), 1,
                0.06);
    EXPECT_TRUE(plane.trimFor(btScalar(stallSpeed)));
}

TEST(Trim, NamesWhatElseIsWrong) {
    Sky sky;
    EXPECT_FALSE(launch(sky, sailplane, {nullptr, {plainWing(15, 1)}}).trimFor(25));
    EXPECT_FALSE(launch(sky, sailplane, flatWings(-1.5)).trimFor(25));
    Flyer& plane = launch(sky, sailplane, airframe(15, 1));
    EXPECT_FALSE(plane.trimFor(NAN));
    plane.body.setGravity({0, 0, 0});
    EXPECT_FALSE(plane.trimFor(25));
    AeroSettings settings = plane.settings();
    settings.trim = 2;
    plane.setSettings(settings);
    EXPECT_THAT(sky.errors,
                ElementsAre(HasSubstr("nothing to trim with"), HasSubstr("cannot hold the nose up"),
                            HasSubstr("airspeed is NaN"), HasSubstr("weight in air is 0"),
                            HasSubstr("trim is 2")));
}

TEST(Controls, ThatNoSurfaceAnswersAreReportedOnce) {
    Sky sky;
    launch(sky, sailplane, airframe(15, 1)).setControls({1, 1, 1, 1});
    Flyer& noAilerons = launch(sky, sailplane, flatWings(0));
    noAilerons.setControls({1, 0.5F});
    noAilerons.setControls({1, 1});
    AeroSettings levelFin = airframe(15, 1);
    levelFin.wings[2].up = {0, 1, 0};
    levelFin.wings[2].rootToTip.setZero();
    launch(sky, sailplane, levelFin).setControls({0, 0, 1});
    EXPECT_THAT(sky.errors,
                ElementsAre(HasSubstr("roll does nothing"), HasSubstr("yaw does nothing")));
}

}  // namespace
}  // namespace bt_fluid::testing
