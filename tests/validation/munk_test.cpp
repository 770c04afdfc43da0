// What an added mass that turns with its body does: Munk's moment, flutter and tumbling.

#include <gtest/gtest.h>

#include <algorithm>

#include "tests/support/dice.h"
#include "tests/validation/record.h"
#include "tests/validation/towing.h"

namespace bt_fluid::testing {
namespace {

TEST(Spheroid, FeelsMostOfMunksMomentAtADriftAngle) {
    for (const double fineness : {2.0, 4.0, 10.0}) {
        const Shape shape = spheroid(fineness, 1);
        Pool pool;
        const double ours =
            towed(pool, shape, at(0, -20, 0, vec(0, 1, 0), 5), vec(3, 0, 0)).torque().y();
        const LambSpheroid lamb(fineness);
        const double munk =
            500 * pi / 6 * fineness * (lamb.across - lamb.along) * 9 * std::sin(pi / 18);
        record("munk.md",
               "A spheroid of %g:1 at 5° of drift: share of Munk's moment | %.2f | 0.6 to 1",
               fineness, ours / munk);
        EXPECT_NEAR(ours / munk, 0.8, 0.2);
    }
}

/// Returns the greatest angle in degrees between a coasting torpedo and its path, after a second.
double greatestDriftOf(const std::vector<Wing>& fins, double timeStep) {
    const Shape shape = spheroid(3, 0.4);
    Pool pool;
    pool.timeStep = timeStep;
    Floater& torpedo = pool.addFloating(box(2.3, 0.3, 0.3), Kilograms{250},
                                        at(0, -50, 0, vec(0, 1, 0), 3), {shape.get(), fins});
    torpedo.body.setGravity(vec(0, 0, 0));
    torpedo.body.setLinearVelocity(vec(5, 0, 0));
    pool.run(Seconds{1});
    double greatest = 0;
    pool.run(Seconds{9}, [&] {
        const btVector3 nose = torpedo.body.getWorldTransform().getBasis().getColumn(0);
        greatest = std::max(greatest, nose.angle(torpedo.body.getLinearVelocity()) * 180 / pi);
    });
    return greatest;
}

TEST(Torpedo, TurnsBroadsideUnlessItHasFins) {
    const Wing upright{vec(-1.35, 0, 0), vec(1, 0, 0), vec(0, 0, 1), 0.6F, 0.25F};
    const Wing level{vec(-1.35, 0, 0), vec(1, 0, 0), vec(0, 1, 0), 0.6F, 0.25F};
    for (const double timeStep : everyStep) {
        EXPECT_GT(greatestDriftOf({}, timeStep), 70);
        EXPECT_LT(greatestDriftOf({upright, level}, timeStep), 2);
    }
}

// Thin-aerofoil theory has the quarter chord. Lifting-surface theory gives a square plate a slope
// of 1.46 and its centre at 0.17 of the chord.
TEST(Plate, HasItsCentreOfPressureAheadOfItsMiddle) {
    const auto centerOf = [](double span, double degrees) {
        const Shape plate = box(1, 0.005, span);
        const btTransform pose = at(0, -50, 0, vec(0, 0, 1), degrees);
        Pool pool;
        const Floater& held = towed(pool, plate, pose, vec(3, 0, 0));
        const double normal =
            (held.force() - held.loads().buoyancy.force).dot(pose.getBasis().getColumn(1));
        return 0.5 - held.torque().z() / normal;
    };
    record("munk.md",
           "A square plate at 3°: centre of pressure from its front edge | %.2f chords | 0.17, "
           "lifting-surface theory",
           centerOf(1, 3));
    record("munk.md",
           "The same for a plate of aspect ratio 20 | %.2f chords | 0.25, thin-aerofoil theory",
           centerOf(20, 3));
    EXPECT_NEAR(centerOf(1, 3), 0.17, 0.06);
    EXPECT_NEAR(centerOf(20, 3), 0.25, 0.06);
    EXPECT_NEAR(centerOf(1, 90), 0.5, 0.01);
}

struct Fall {
    double sinkRate;
    double turning;  ///< The whole angle that it turned through, either way, radians.
};

Fall fallOf(World& world, const btRigidBody& body, Seconds leg) {
    world.run(leg);
    const double start = body.getCenterOfMassPosition().y();
    double turning = 0;
    world.run(leg, [&] { turning += body.getAngularVelocity().length() * world.timeStep; });
    return {(start - body.getCenterOfMassPosition().y()) / leg.value, turning};
}

TEST(SheetOfPaper, FluttersOrTumblesDownAtEveryStep) {
    for (const double tilt : {45.0, 80.0}) {
        std::vector<double> rates;
        for (const double timeStep : everyStep) {
            World sky;
            sky.timeStep = timeStep;
            btRigidBody& sheet = sky.addBody(box(0.21, 1e-4, 0.297), Kilograms{0.005},
                                             at(0, 50, 0, vec(0, 0, 1), tilt));
            const AeroAction flying(sky.environment, sheet);
            const Fall fall = fallOf(sky, sheet, Seconds{10});
            EXPECT_GT(fall.sinkRate, 0.8) << tilt << "°, " << timeStep;
            EXPECT_LT(fall.sinkRate, 2.5) << tilt << "°, " << timeStep;
            EXPECT_GT(fall.turning, 4 * pi) << tilt << "°, " << timeStep;
            rates.push_back(fall.sinkRate);
        }
        record("munk.md",
               "An A4 sheet of 5 g let go at %g°: sink rate at 30, 60 and 240 Hz | %.2f, %.2f, "
               "%.2f m/s | 0.8 to 2.5 m/s",
               tilt, rates[0], rates[1], rates[2]);
    }
}

// Andersen, Pesavento and Wang 2005 dropped such aluminium strips. They sank at about the speed at
// which a drag coefficient of 2 carries them broadside.
TEST(MetalStrip, FluttersOrTumblesInWater) {
    for (const double timeStep : everyStep) {
        Pool pool;
        pool.timeStep = timeStep;
        Floater& strip = pool.addFloating(box(0.0113, 0.00081, 0.19), Density{2700},
                                          at(0, -1, 0, vec(0, 0, 1), 45));
        // Their strips fell in a narrow tank, which kept the motion in one plane.
        strip.body.setLinearFactor(vec(1, 1, 0));
        strip.body.setAngularFactor(vec(0, 0, 1));
        const Fall fall = fallOf(pool, strip.body, Seconds{3});
        EXPECT_NEAR(fall.sinkRate / std::sqrt(1.7 * gravity * 0.00081), 1, 0.5) << timeStep;
        EXPECT_GT(fall.turning, 4 * pi) << timeStep;
    }
}

TEST(KirchhoffsTerms, AddNoEnergyWithoutDragAtAnyStep) {
    Dice dice(21);
    BuoyancySettings inviscid;
    inviscid.pressureDragScale = inviscid.frictionScale = inviscid.waveDampingScale = 0;
    for (int round = 0; round < 40; ++round) {
        Pool pool({1000, 1000});
        pool.world.setGravity(vec(0, 0, 0));
        pool.timeStep = round % 4 == 3 ? 0.1 : everyStep[round % 4];
        const Shape shape =
            compound({{box(dice.scale(0.02, 3), dice.scale(0.1, 3), 1), dice.turnedAt(0.2, 0, 0)}});
        Floater& floater =
            pool.addFloating(shape, Density{dice.scale(30, 3000)}, at(0, 0, 0), inviscid);
        btRigidBody& body = floater.body;
        body.setActivationState(DISABLE_DEACTIVATION);
        pool.step();
        const MassMatrix added = floater.addedMass();
        const btVector3 velocity = dice.turnedAt(0, 0, 0)(vec(dice.scale(0.1, 20), 0, 0));
        pool.environment.setVelocity(body, velocity,
                                     dice.turnedAt(0, 0, 0)(vec(dice.scale(0.1, 5), 0, 0)));
        const auto twiceEnergy = [&] {
            const btVector3 v = body.getLinearVelocity() * body.getWorldTransform().getBasis();
            const btVector3 w = body.getAngularVelocity() * body.getWorldTransform().getBasis();
            const std::array<double, 6> u{v.x(), v.y(), v.z(), w.x(), w.y(), w.z()};
            double sum = body.getMass() * v.length2() + w.dot(body.getLocalInertia() * w);
            for (std::size_t i = 0; i < 36; ++i) sum += u[i / 6] * added[i / 6][i % 6] * u[i % 6];
            return sum;
        };
        for (int step = 0; step < 60; ++step) {
            const double before = twiceEnergy();
            pool.step();
            ASSERT_LE(twiceEnergy(), before * (1 + 1e-4)) << "round " << round << ", step " << step;
        }
    }
}

}  // namespace
}  // namespace bt_fluid::testing
