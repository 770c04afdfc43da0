// Bodies that enter the water at a steady speed, without gravity.

#include <gtest/gtest.h>

#include <algorithm>

#include "tests/validation/record.h"
#include "tests/validation/towing.h"

namespace bt_fluid::testing {
namespace {

/// Drives a shape, whose lowest point is `keel` below its origin, down to a depth at `speed`. It
/// calls `note` with the depth and the water's force, less buoyancy, after each of the steps.
template <class Note>
void driveIn(const Shape& shape, double keel, double speed, double depth, const Note& note) {
    constexpr int steps = 40;
    Pool pool;
    pool.timeStep = depth / speed / steps;
    Floater& body = pool.addFloating(shape, Kilograms{1e9}, at(0, keel, 0));
    body.body.setLinearVelocity(vec(0, -speed, 0));
    body.body.setLinearFactor(vec(0, 0, 0));
    body.body.setAngularFactor(0);
    for (int step = 0; step < steps; ++step) {
        pool.step();
        const WaterLoads loads = body.loads();
        note(body.draft(), body.force().y() + loads.slamming.force.y() - loads.buoyancy.force.y());
    }
}

// Zhao and Faltinsen 1993, the similarity solution.
TEST(Wedge, SlamsWithTheWatersPileUp) {
    for (const auto& [deadrise, expected] : {std::pair{10.0, 214.0}, {20.0, 42.5}, {30.0, 14.1}}) {
        constexpr double length = 40;
        constexpr double speed = 10;
        const double rise = std::tan(deadrise * pi / 180);
        const auto wedge = std::make_shared<btConvexHullShape>();
        for (const double x : {-length / 2, length / 2}) {
            for (const btVector3& corner : {vec(x, 0, 0), vec(x, rise, 1), vec(x, rise, -1)})
                wedge->addPoint(corner);
        }
        double ours = 0;
        driveIn(wedge, 0, speed, rise / 2, [&](double depth, double force) {
            if (depth > 0) ours = force / (length * 1000 * speed * speed * depth);
        });
        record("slamming.md",
               "A wedge of %g°: force on a metre, over ρV³t | %.1f | %g, Zhao and Faltinsen",
               deadrise, ours, expected);
        EXPECT_NEAR(ours / expected, 1, 0.2) << deadrise;
    }
}

TEST(Sphere, SlamsWithAPeakCoefficientNearOne) {
    double peak = 0;
    driveIn(sphere(0.5), 0.5, 10, 0.4, [&](double /*depth*/, double force) {
        peak = std::max(peak, force / (500 * 100 * pi * 0.25));
    });
    record("slamming.md", "A sphere: greatest force over ½ρV²πr² | %.2f | About 1, measured", peak);
    EXPECT_NEAR(peak, 1, 0.25);
}

}  // namespace
}  // namespace bt_fluid::testing
