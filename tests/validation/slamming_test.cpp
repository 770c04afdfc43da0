// Bodies that enter the water.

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
        recordError("Slamming", ours / expected - 1);
        EXPECT_NEAR(ours / expected, 1, 0.2) << deadrise;
    }
}

TEST(FlatBottom, PlungesToOneDepthAtEveryStep) {
    const double rise = std::tan(10 * pi / 180);
    std::vector<btVector3> cone{vec(0, 0, 0)};
    std::vector<btVector3> wedge{vec(-5, 0, 0), vec(5, 0, 0)};
    for (const double y : {rise, rise + 1}) {
        for (int i = 0; i < 24; ++i)
            cone.push_back(vec(std::cos(i * pi / 12), y, std::sin(i * pi / 12)));
        wedge.insert(wedge.end(), {vec(-5, y, -1), vec(-5, y, 1), vec(5, y, -1), vec(5, y, 1)});
    }
    const auto depthOf = [](const Shape& shape, double mass, double timeStep) {
        Pool pool;
        pool.timeStep = timeStep;
        Floater& body = pool.addFloating(shape, Kilograms{mass}, at(0, 0.01, 0));
        body.body.setLinearFactor(vec(0, 1, 0));
        body.body.setAngularFactor(0);
        body.body.setLinearVelocity(vec(0, -6, 0));
        double depth = 0;
        pool.run(Seconds{1}, [&] { depth = std::max(depth, -body.height()); });
        return depth;
    };
    for (const auto& [shape, mass] :
         {std::pair{convexHullOf(cone), 800.0}, {convexHullOf(wedge), 5000.0}}) {
        const double converged = depthOf(shape, mass, 1e-3);
        for (const double timeStep : everyStep)
            EXPECT_NEAR(depthOf(shape, mass, timeStep) / converged, 1, 0.03) << mass << " kg";
    }
}

TEST(Sphere, SlamsWithAPeakCoefficientNearOne) {
    double peak = 0;
    driveIn(sphere(0.5), 0.5, 10, 0.4, [&](double /*depth*/, double force) {
        peak = std::max(peak, force / (500 * 100 * pi * 0.25));
    });
    record("slamming.md", "A sphere: greatest force over ½ρV²πr² | %.2f | About 1, measured", peak);
    recordError("Slamming", peak - 1);
    EXPECT_NEAR(peak, 1, 0.25);
}

}  // namespace
}  // namespace bt_fluid::testing
