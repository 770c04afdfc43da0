// Drag from Stokes flow to the drag crisis, and on shapes behind which the flow closes.

#include <gtest/gtest.h>

#include "tests/validation/record.h"
#include "tests/validation/towing.h"

namespace bt_fluid::testing {
namespace {

double cliftGauvin(double reynolds) {
    return 24 / reynolds * (1 + 0.15 * std::pow(reynolds, 0.687)) +
           0.42 / (1 + 42500 * std::pow(reynolds, -1.16));
}

WaterSettings liquid(double density, double viscosity) {
    WaterSettings settings;
    settings.density = btScalar(density);
    settings.viscosity = btScalar(viscosity);
    return settings;
}

double sphereDragAt(double reynolds, double diameter, double viscosity) {
    const Shape ball = sphere(diameter / 2);
    Pool pool(liquid(1000, viscosity));
    const double speed = reynolds * viscosity / diameter;
    return -towed(pool, ball, at(0, -10, 0), vec(speed, 0, 0)).force().x() /
           (500 * speed * speed * pi / 4 * diameter * diameter);
}

TEST(Sphere, HasCliftAndGauvinsDragAtAnySize) {
    double worst = 0;
    for (int quarter = -20; quarter <= 20; ++quarter) {
        const double reynolds = std::pow(10, quarter / 4.0);
        for (const double diameter : {0.01, 0.2, 3.0}) {
            const double viscosity = std::clamp(diameter * 0.1 / reynolds, 1e-6, 10.0);
            const double error =
                sphereDragAt(reynolds, diameter, viscosity) / cliftGauvin(reynolds) - 1;
            EXPECT_NEAR(error, 0, 0.15) << "Re " << reynolds << ", " << diameter << " m";
            worst = std::max(worst, std::abs(error));
        }
        if (quarter % 2 == 0)
            record("sphere_drag_reference.dat", "%g %g", reynolds, cliftGauvin(reynolds));
    }
    record("reynolds.md",
           "A sphere's drag from Re 10⁻⁵ to 10⁵ | At worst %.0f%% off | Clift and Gauvin's curve",
           100 * worst);
}

TEST(Sphere, DragsMoreAtEverySpeedThroughTheDragCrisis) {
    double last = 0;
    for (int step = -20; step <= 140; ++step) {
        const double reynolds = std::pow(10, step / 20.0);
        const double coefficient = sphereDragAt(reynolds, 0.2, std::max(0.02 / reynolds, 1e-6));
        record("sphere_drag.dat", "%g %g", reynolds, coefficient);
        EXPECT_GT(coefficient * reynolds * reynolds, last) << reynolds;
        last = coefficient * reynolds * reynolds;
    }
}

TEST(Stone, SinksThroughLavaAtStokessSpeedHoweverItStarted) {
    for (const double viscosity : {1.0, 10.0}) {
        const double stokes = 2.0 / 9 * 1300 * gravity * 0.01 / (1400 * viscosity);
        for (const double timeStep : everyStep) {
            for (const double start : {0.0, -20.0, 5.0}) {
                Pool pool(liquid(1400, viscosity));
                pool.timeStep = timeStep;
                Floater& stone = pool.addFloating(sphere(0.1), Density{2700}, at(0, -5, 0));
                stone.body.setLinearVelocity(vec(start / 2, start, 0));
                stone.body.setAngularVelocity(vec(start, 0, 0));
                pool.run(Seconds{4});
                EXPECT_NEAR(-stone.body.getLinearVelocity().y(), stokes, 0.02 * stokes);
                EXPECT_LT(stone.spin(), 1e-3);
            }
        }
    }
}

TEST(Stone, StaysAwakeWhileItCreepsThroughLava) {
    const double stokes = 2.0 / 9 * 400 * gravity * 0.01 / (2600 * 100);
    for (const double turns : {0, 1}) {  // A locked axis takes another path through the step.
        Pool pool(liquid(2600, 100));
        Floater& stone = pool.addFloating(sphere(0.1), Density{3000}, at(0, -0.2, 0));
        stone.body.setAngularFactor(btScalar(turns));
        pool.run(Seconds{20});
        EXPECT_NEAR(-0.2 - stone.height(), 20 * stokes, 0.05 * 20 * stokes);
    }
}

// Slender-body theory gives 4πμL / (ln(L/r) + ½) across a spheroid and 2πμL / (ln(L/r) − ½) along.
TEST(Needle, SlidesThroughHoneyMostEasilyAlongItself) {
    const Shape needle = spheroid(0.1, 0.005);
    Pool pool(liquid(1000, 1));
    const btVector3 force = towed(pool, needle, at(0, -1, 0), vec(1e-4, 0, 1e-4)).force();
    EXPECT_NEAR(-force.x() / (2 * pi * 0.01 / (std::log(40) - 0.5)), 1, 0.03);
    EXPECT_NEAR(-force.z() / (4 * pi * 0.01 / (std::log(40) + 0.5)), 1, 0.03);
}

double terminalSpeedInAir(double diameter, double mass, Seconds time) {
    World sky;
    AirSettings air;
    air.density = btScalar(1.2);
    sky.environment.setAir(air);
    btRigidBody& ball = sky.addBody(sphere(diameter / 2), Kilograms{mass}, at(0, 0, 0));
    const AeroAction flying(sky.environment, ball);
    sky.run(time);
    return -ball.getLinearVelocity().y();
}

// Gunn and Kinzer 1949.
TEST(Raindrops, FallAtTheirMeasuredSpeeds) {
    for (const auto& [millimetres, measured] : {std::pair{0.1, 0.27}, {0.5, 2.06}, {2.0, 6.49}}) {
        const double d = millimetres / 1000;
        const double speed = terminalSpeedInAir(d, 1000 * pi / 6 * d * d * d, Seconds{5});
        record("reynolds.md",
               "A raindrop of %g mm | %.2f m/s | %.2f m/s, measured by Gunn and Kinzer",
               millimetres, speed, measured);
        EXPECT_NEAR(speed, measured, 0.15 * measured);
    }
}

TEST(Football, FallsPastTheDragCrisis) {
    const double speed = terminalSpeedInAir(0.22, 0.43, Seconds{25});
    record("reynolds.md", "A falling football | %.1f m/s | 24 to 30 m/s", speed);
    EXPECT_NEAR(speed, 27, 3);
}

TEST(Spheroid, HasHoernersDragEndOn) {
    for (const double fineness : {4.0, 6.0, 10.0}) {
        const double length = 5;
        const double d = length / fineness;
        const double e = std::sqrt(1 - 1 / (fineness * fineness));
        const double area = pi * d * d / 2 * (1 + fineness * std::asin(e) / e);
        const double hoerner = 1 + 1.5 * std::pow(fineness, -1.5) + 7 * std::pow(fineness, -3);
        const double ours = dragAreaOf(spheroid(length, d), 2) / (area * ittcFriction(1e7));
        record("streamlined.md",
               "A spheroid of %g:1, end on at Re 10⁷: drag over friction | %.2f | %.2f, Hoerner's "
               "form factor",
               fineness, ours, hoerner);
        EXPECT_NEAR(ours / hoerner, 1, 0.2);
    }
}

TEST(LongBodies, AreStreamlinedAheadAndBluffAbeam) {
    const auto expectBetween = [](const char* name, double coefficient, double low, double high) {
        record("streamlined.md", "%s: drag coefficient | %.2f | %g to %g", name, coefficient, low,
               high);
        EXPECT_GT(coefficient, low) << name;
        EXPECT_LT(coefficient, high) << name;
    };
    const double section = pi * 0.15 * 0.15;
    const Shape capsule = std::make_shared<btCapsuleShapeX>(0.15F, 1.2F);
    const Shape drum = std::make_shared<btCylinderShapeX>(vec(0.6, 0.15, 0.15));
    const Shape rod = std::make_shared<btCylinderShape>(vec(0.025, 2.5, 0.025));
    expectBetween("A capsule of 5 diameters, end on", dragAreaOf(capsule, 2) / section, 0.1, 0.35);
    expectBetween("A cylinder of 4 diameters, end on", dragAreaOf(drum, 2) / section, 0.8, 0.95);
    expectBetween("A rod of 100 diameters, across", dragAreaOf(rod, 1) / 0.25, 0.95, 1.3);
}

}  // namespace
}  // namespace bt_fluid::testing
