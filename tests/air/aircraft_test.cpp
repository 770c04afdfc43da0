#include <cmath>

#include "tests/air/sky.h"
#include "tests/validation/record.h"

namespace bt_fluid::testing {
namespace {

constexpr double knots = 0.514444;

/// The light aircraft on three skids that do not rub, flown on its controls alone.
class LightAircraft : public ::testing::Test {
protected:
    LightAircraft() {
        sky.useEvenAir();
        plane.body.setFriction(0);
    }

    void launch(double speed) { plane.body.setLinearVelocity(vec(speed, 0, 0)); }
    void park() {
        sky.addGround();
        plane.body.setCenterOfMassTransform(at(0, 1.2, 0));
    }

    btVector3 axis(int i) const { return plane.body.getWorldTransform().getBasis().getColumn(i); }
    double pitch() const { return std::asin(axis(0).y()); }
    double bank() const { return std::atan2(-axis(2).y(), axis(1).y()); }
    double climb() const { return plane.body.getLinearVelocity().y(); }
    /// The velocity's, to the right.
    double track() const {
        return std::atan2(plane.body.getLinearVelocity().z(), plane.body.getLinearVelocity().x());
    }

    void holdAttitude(double wantedPitch, double wantedBank = 0) {
        trim_ = std::clamp(trim_ + 2 * (wantedPitch - pitch()) * sky.timeStep, -1.0, 1.0);
        plane.setControls({btScalar(trim_ + 4 * (wantedPitch - pitch()) - plane.spin().z()),
                           btScalar(2 * (wantedBank - bank()) - 0.3 * plane.spin().x()),
                           4 * plane.sideslip(), flaps});
    }
    void holdClimb(double wanted, double wantedBank = 0) {
        holdAttitude(pitch() + 1.5 * (wanted - climb()) / plane.speed(), wantedBank);
    }
    void holdSpeed(double wanted) {
        pitchForSpeed_ += 0.002 * (plane.speed() - wanted) * sky.timeStep;
        holdAttitude(pitchForSpeed_ + 0.02 * (plane.speed() - wanted));
    }

    /// Slows down by about a knot a second with the engine idle, as a flight test does. Gives the
    /// least speed at which the lift would carry the weight.
    double stallSpeed() {
        launch(38);
        double least = 1e9;
        double time = 0;
        sky.run(Seconds{45}, [&] {
            time += sky.timeStep;
            holdSpeed(38 - 0.5 * time);
            const btVector3 along = plane.body.getLinearVelocity().normalized();
            const double lift = plane.force().cross(along).length();
            least = std::min(least, plane.airspeed() * std::sqrt(airframe.mass * gravity / lift));
        });
        return least;
    }

    demos::Airframe airframe = demos::lightAircraft();
    Sky sky;
    Flyer& plane = sky.addAircraft(airframe,
                                   compound({{sphere(0.2), at(1.3, -1, 0)},
                                             {sphere(0.2), at(-0.35, -1, 1.2)},
                                             {sphere(0.2), at(-0.35, -1, -1.2)}}),
                                   1500);
    PropellerAction engine{sky.environment, plane.body, airframe.propeller};
    btScalar flaps = 0;

private:
    double trim_ = 0;
    double pitchForSpeed_ = 0;
};

TEST_F(LightAircraft, StallsAtTheHandbooksSpeed) {
    const double speed = stallSpeed() / knots;
    record("flight.md", "Light aircraft: stall | %.1f kt | 53 kt, the Cessna R172K's handbook",
           speed);
    EXPECT_NEAR(speed, 53, 0.08 * 53);
}

TEST_F(LightAircraft, StallsMoreSlowlyWithFlaps) {
    flaps = 1;
    const double speed = stallSpeed() / knots;
    record("flight.md", "Its stall with 30° of flap | %.1f kt |", speed);
    EXPECT_NEAR(speed, 48, 0.08 * 48);
}

TEST_F(LightAircraft, GlidesAtTheSameRatioAtEveryStep) {
    std::vector<double> ratios;
    for (const double step : everyStep) {
        sky.timeStep = step;
        launch(68 * knots);
        sky.run(Seconds{70}, [&] { holdSpeed(68 * knots); });
        ratios.push_back(plane.body.getLinearVelocity().x() / -climb());
        EXPECT_GT(ratios.back(), 9);
        EXPECT_LT(ratios.back(), 12.5);
        EXPECT_NEAR(ratios.back() / ratios.front(), 1, 0.005);
    }
    record("flight.md", "Its glide ratio at 68 kt, at 30, 60 and 240 Hz | %.2f, %.2f, %.2f |",
           ratios[0], ratios[1], ratios[2]);
}

TEST_F(LightAircraft, HasLanchestersPhugoid) {
    launch(50);
    std::vector<double> peaks;
    double time = 0, last = 50, lastChange = 0, meanSpeed = 0;
    sky.run(Seconds{120}, [&] {
        time += sky.timeStep;
        const double change = plane.speed() - last;
        if (time > 5 && lastChange > 0 && change <= 0 &&
            (peaks.empty() || time > peaks.back() + 5)) {
            peaks.push_back(time);
        }
        last = plane.speed();
        lastChange = change;
        meanSpeed += plane.speed() * sky.timeStep / 120;
    });
    ASSERT_GE(peaks.size(), 3U);
    const double period = (peaks[2] - peaks[0]) / 2;
    const double lanchester = pi * std::sqrt(2.0) * meanSpeed / gravity;
    record("flight.md",
           "Its phugoid's period at %.0f m/s | %.1f s | %.1f s, π√2·v/g, which leaves out pitch "
           "damping",
           meanSpeed, period, lanchester);
    // Lanchester leaves out pitch damping, which lengthens a real light aircraft's period.
    EXPECT_NEAR(period / lanchester, 1, 0.25);
    EXPECT_NEAR(plane.speed(), meanSpeed, 1);
}

TEST_F(LightAircraft, TakesOffAndClimbs) {
    park();
    engine.setThrottle(1);
    double groundRoll = 0;
    sky.run(Seconds{50}, [&] {
        if (plane.height() < 1.5) groundRoll = plane.body.getCenterOfMassPosition().x();
        if (plane.speed() > 55 * knots) holdAttitude(10 * degrees);
    });
    record("flight.md", "Its take-off roll, and climb after it | %.0f m, %.1f m/s |", groundRoll,
           climb());
    EXPECT_GT(groundRoll, 150);
    EXPECT_LT(groundRoll, 400);
    // The Cessna R172K's handbook gives a best rate of climb of 870 ft/min.
    EXPECT_NEAR(climb(), 4.4, 0.25 * 4.4);
    EXPECT_GT(plane.height(), 80);
    EXPECT_EQ(plane.stall(), 0);
}

TEST_F(LightAircraft, TurnsAtTheRateOfItsBank) {
    launch(50);
    engine.setThrottle(0.7F);
    const auto turn = [&] { holdClimb(0, 30 * degrees); };
    sky.run(Seconds{30}, turn);
    const double before = track();
    sky.run(Seconds{5}, turn);
    const double expected = gravity * std::tan(bank()) / plane.speed();
    EXPECT_NEAR(bank(), 30 * degrees, 3 * degrees);
    EXPECT_NEAR(btNormalizeAngle(btScalar(track() - before)) / 5, expected, 0.03 * expected);
    EXPECT_NEAR(plane.height(), 1500, 30);
}

TEST_F(LightAircraft, StallsAndRecovers) {
    launch(33);
    double mostStalled = 0;
    plane.setControls({1});
    sky.run(Seconds{10}, [&] { mostStalled = std::max<double>(mostStalled, plane.stall()); });
    EXPECT_GT(mostStalled, 0.5);
    EXPECT_LT(climb(), -3);

    plane.setControls({});
    engine.setThrottle(1);
    sky.run(Seconds{2});
    EXPECT_EQ(plane.stall(), 0);
    sky.run(Seconds{20}, [&] { holdAttitude(5 * degrees); });
    EXPECT_GT(climb(), 0);
    EXPECT_GT(plane.height(), 1300);
}

TEST_F(LightAircraft, SpinsFromAStallWithRudderWhenLoadedTooFarAft) {
    for (Wing& wing : airframe.aero.wings) wing.position += vec(0.2, 0, 0);
    plane.setSettings(airframe.aero);
    launch(28);
    plane.setControls({1, 0, 1});
    double turned = 0;
    sky.run(Seconds{15}, [&] { turned -= plane.body.getAngularVelocity().y() * sky.timeStep; });
    EXPECT_GT(turned, 2 * 2 * pi);
    EXPECT_GT(plane.stall(), 0.3);
    EXPECT_LT(plane.speed(), 45);  // A spiral dive would be far faster by now.
}

TEST_F(LightAircraft, ReadsItsInstrumentsFromTheAirflow) {
    sky.setWind(vec(-10, 0, 0));
    plane.body.setLinearVelocity(vec(30, -4, 3));
    sky.step();
    EXPECT_NEAR(plane.airspeed(), std::sqrt(1625.0), 1e-3);
    EXPECT_NEAR(plane.angleOfAttack(), std::atan(4.0 / 40), 1e-4);
    EXPECT_NEAR(plane.sideslip(), std::asin(3 / std::sqrt(1625.0)), 1e-4);
}

TEST_F(LightAircraft, ParkedSleepsAndWakesForThrottle) {
    park();
    sky.run(Seconds{8});
    ASSERT_FALSE(plane.body.isActive());
    engine.setThrottle(0.02F);  // It stays under Bullet's sleeping speed for over 2 s.
    sky.run(Seconds{10});
    EXPECT_GT(plane.speed(), 2);
}

TEST_F(LightAircraft, ParkedSleepsAndWakesForWind) {
    park();
    sky.run(Seconds{8});
    ASSERT_FALSE(plane.body.isActive());
    sky.setWind(vec(-15, 0, 0));
    sky.run(Seconds{10});
    EXPECT_LT(plane.body.getLinearVelocity().x(), -0.5);
}

}  // namespace
}  // namespace bt_fluid::testing
