// The lift of fins that are part of a shape, and of a base.

#include <gtest/gtest.h>

#include <algorithm>

#include "tests/validation/record.h"
#include "tests/validation/towing.h"

namespace bt_fluid::testing {
namespace {

Shape coarseSpheroid(double length, double diameter) {
    return revolved(
        length, [&](double x) { return diameter / 2 * std::sqrt(1 - x * x); }, 12, 12);
}

/// A body with a cross of two boxes at `place` along x.
Shape withBoxFins(const Shape& body, double place, double chord, double span, double thickness) {
    return compound({{body, at(0, 0, 0)},
                     {box(chord, span, thickness), at(place, 0, 0)},
                     {box(chord, thickness, span), at(place, 0, 0)}});
}

/// Returns the lift and Munk's moment at a small drift, over ρ and the two speeds.
Load liftOf(const Shape& shape, double speed) {
    Pool pool;
    const auto [force, torque] =
        towed(pool, shape, at(0, -100, 0), vec(speed, 0, 0.01)).loads().underWay;
    return {force / btScalar(10 * std::abs(speed)), torque / btScalar(10 * std::abs(speed))};
}

TEST(BoxFins, LiftAsAWingOfTheirOwnWhereTheyAre) {
    constexpr double chord = 0.8;
    constexpr double span = 3;
    constexpr double aspectRatio = span / chord;
    const double helmbold = pi * aspectRatio / (1 + std::hypot(1, aspectRatio / 2));
    const Shape body = coarseSpheroid(8, 1);
    for (const double thickness : {0.02, 0.002}) {
        const Shape finned = withBoxFins(body, -3.3, chord, span, thickness);
        for (const double speed : {5, -5}) {
            const Load bare = liftOf(body, speed);
            const Load whole = liftOf(finned, speed);
            const double lift = bare.force.z() - whole.force.z();
            const double place = (whole.torque.y() - bare.torque.y()) / lift;
            if (thickness > 0.01 && speed > 0) {
                record("munk.md",
                       "Box fins of 3 × 0.8 m on a spheroid of 8 m: lift slope | %.2f | %.2f, "
                       "Helmbold's for the fins alone",
                       2 * lift / (chord * span), helmbold);
            }
            EXPECT_NEAR(2 * lift / (chord * span), helmbold, 0.2 * helmbold) << speed;
            EXPECT_NEAR(place, -3.3, chord) << speed;
        }
    }
}

// Slender-body theory gives a cone a lift slope of 2 on its base, at ⅔ of its length from the tip.
TEST(SlenderCone, LiftsByItsBase) {
    const Load load = liftOf(std::make_shared<btConeShapeX>(0.1F, 3), 5);
    EXPECT_NEAR(-2 * load.force.z() / (pi * 0.01), 2, 0.2);
    EXPECT_NEAR(-load.torque.y() / load.force.z(), 1.5 - 2, 0.15);
}

TEST(BoxFins, KeepABombOnItsPathOnlyAtItsTail) {
    const Shape body = coarseSpheroid(2, 0.28);
    const auto greatestDriftWith = [&](double place, double timeStep) {
        World sky;
        sky.timeStep = timeStep;
        btRigidBody& bomb = sky.addBody(withBoxFins(body, place, 0.35, 0.6, 0.01), Kilograms{230},
                                        at(0, 0, 0, vec(0, 1, 0.5), 3));
        const AeroAction flying(sky.environment, bomb);
        bomb.setLinearVelocity(vec(80, 0, 0));
        double greatest = 0;
        sky.run(Seconds{6}, [&] {
            const btVector3 nose = bomb.getWorldTransform().getBasis().getColumn(0);
            greatest = std::max(greatest, nose.angle(bomb.getLinearVelocity()) * 180 / pi);
        });
        return greatest;
    };
    for (const double timeStep : everyStep) EXPECT_LT(greatestDriftWith(-0.85, timeStep), 6);
    EXPECT_GT(greatestDriftWith(0.85, 1.0 / 60), 90);
}

}  // namespace
}  // namespace bt_fluid::testing
