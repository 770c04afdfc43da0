#include <gtest/gtest.h>

#include <array>
#include <cmath>

#include "tests/support/pool.h"
#include "tests/validation/record.h"

namespace bt_fluid::testing {
namespace {

/// Of a body held at `height` and towed along x at 2 m/s.
double towingDrag(const Shape& shape, double height, double viscosity = 1e-6) {
    WaterSettings water;
    water.viscosity = btScalar(viscosity);
    Pool pool(water);
    auto& body = pool.addFloating(shape, Density{1000}, at(0, height, 0));
    body.body.setLinearFactor(vec(0, 0, 0));
    body.body.setAngularFactor(0);
    body.body.setLinearVelocity(vec(2, 0, 0));
    pool.run(Seconds{0.1});
    return -body.force().x();
}

TEST(Drag, MatchesMeasuredCoefficients) {
    const std::array measured{0.47, 1.05, 1.17, 0.74};
    record("drag.md", "Handbook | %s", cellsOf(measured, 2).c_str());
    for (const double d : {0.1, 1.0, 4.0}) {
        // The handbook's figures hold below the drag crisis, so every size is at a Reynolds number
        // of 10⁵.
        const auto coefficientOf = [d](const Shape& shape, double area) {
            return towingDrag(shape, -10, 2 * d / 1e5) / (0.5 * 1000 * 4 * area);
        };
        const std::array ours{
            coefficientOf(sphere(d / 2), pi * d * d / 4), coefficientOf(box(d, d, d), d * d),
            coefficientOf(box(d / 50, d, d), d * d),
            coefficientOf(std::make_shared<btCylinderShapeZ>(vec(d, d, 5 * d) / 2), 5 * d * d)};
        record("drag.md", "bt_fluid, %g m across | %s", d, cellsOf(ours, 2).c_str());
        for (std::size_t i = 0; i < ours.size(); ++i) {
            if (d == 1) recordError("Drag", ours[i] / measured[i] - 1);
            EXPECT_NEAR(ours[i], measured[i], 0.2 * measured[i]) << "shape " << i << ", " << d;
        }
    }
}

TEST(Drag, ActsOnlyOnTheWettedPart) {
    for (const Shape& shape : {box(1, 1, 1), sphere(0.5)}) {
        EXPECT_NEAR(towingDrag(shape, 0) / towingDrag(shape, -10), 0.5, 0.01);
        EXPECT_EQ(towingDrag(shape, 0.6), 0);
    }
}

TEST(IronCube, SinksAtItsTerminalSpeed) {
    for (const double timeStep : everyStep) {
        Pool pool;
        pool.timeStep = timeStep;
        auto& cube = pool.addFloating(box(1, 1, 1), Density{7874}, at(0, 1, 0));
        cube.body.setAngularFactor(0);
        pool.run(Seconds{15});
        EXPECT_NEAR(cube.speed(), 11.3, 0.1 * 11.3);
    }
}

double startingAcceleration(const Shape& shape, double mass, double timeStep) {
    Pool pool;
    pool.timeStep = timeStep;
    auto& body = pool.addFloating(shape, Kilograms{mass}, at(0, -10, 0));
    pool.step();
    return body.body.getLinearVelocity().y() / timeStep;
}

TEST(AddedMass, OfASphereIsHalfWhatItDisplaces) {
    for (const double timeStep : everyStep) {
        EXPECT_NEAR(startingAcceleration(sphere(0.25), 10, timeStep), 12.73, 0.02 * 12.73);
    }
}

// Capytaine 2.3.1, without a free surface.
TEST(AddedMass, OfBoxesMatchesPotentialFlow) {
    const auto addedMass = [](double x, double y, double z) {
        return (1000 * x * y * z - 10) * gravity /
                   startingAcceleration(box(x, y, z), 10, 1.0 / 240) -
               10;
    };
    EXPECT_NEAR(addedMass(1, 1, 1), 654, 0.1 * 654);
    EXPECT_NEAR(addedMass(2, 0.3, 2), 4375, 0.1 * 4375);
    EXPECT_NEAR(addedMass(0.3, 2, 2), 250, 0.2 * 250);
}

// Von Kármán: the momentum is shared with the water under the face, 0.23 to 0.3 m³ of it.
TEST(Slamming, SharesAFlatFallWithTheWater) {
    for (const double timeStep : everyStep) {
        Pool pool;
        pool.timeStep = timeStep;
        BuoyancySettings slamOnly;
        slamOnly.pressureDragScale = slamOnly.frictionScale = slamOnly.waveDampingScale = 0;
        auto& cube = pool.addFloating(box(1, 1, 1), Kilograms{10}, at(0, 0.6, 0), slamOnly);
        cube.body.setGravity(vec(0, 0, 0));
        cube.body.setLinearVelocity(vec(0, -10, 0));
        pool.run(Seconds{0.1});
        EXPECT_NEAR(100 / cube.speed() - 10, 240, 30);
    }
}

}  // namespace
}  // namespace bt_fluid::testing
