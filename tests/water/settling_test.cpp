#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "tests/support/pool.h"

namespace bt_fluid::testing {
namespace {

double lowestPoint(const btRigidBody& cube, double side) {
    const btVector3 heights = cube.getWorldTransform().getBasis()[1].absolute();
    return cube.getCenterOfMassPosition().y() -
           side / 2 * (heights.x() + heights.y() + heights.z());
}

struct Drop {
    double side;
    double density;
    double timeStep;
    int tumble;  ///< 0 falls flat.
};

void expectToSettle(const Drop& drop, Seconds time) {
    SCOPED_TRACE(::testing::Message()
                 << "side " << drop.side << ", density " << drop.density << ", "
                 << 1 / drop.timeStep << " Hz, tumble " << drop.tumble);
    Pool pool;
    pool.timeStep = drop.timeStep;
    const double side = drop.side;
    const double height = std::max(12.0, side);
    auto& cube = pool.addFloating(box(side, side, side), Density{drop.density},
                                  at(0, height, 0, vec(1, drop.tumble, 2), 37 * drop.tumble));
    cube.body.setAngularVelocity(
        vec(1.5, 1, -0.8 * drop.tumble) *
        btScalar(drop.tumble > 0 ? 1 / std::sqrt(std::max(side, 1.0)) : 0));
    bool wasWet = false;
    double leap = 0;
    // A cube that has slept for ten seconds in still water has settled.
    for (double slept = 0; slept < 10 && pool.environment.time() < time.value;) {
        pool.step();
        wasWet = wasWet || cube.submergedVolume() > 0;
        if (wasWet) leap = std::max(leap, lowestPoint(cube.body, side));
        slept = cube.body.isActive() ? 0 : slept + pool.timeStep;
    }
    EXPECT_LT(leap, 0.5);
    EXPECT_NEAR(cube.submergedFraction() * 1000 / drop.density, 1, 0.01);
    const double pace = std::sqrt(side);
    EXPECT_LT(cube.speed(), 1e-3 * pace);
    EXPECT_LT(cube.spin(), 2e-3 / pace);
    EXPECT_TRUE(pool.errors.empty());
}

constexpr double densities[] = {1, 4, 30, 100, 150, 420, 917, 968};

void expectAllToSettle(double side, Seconds time) {
    for (const double density : densities) {
        for (const double timeStep : everyStep) {
            for (const int tumble : {0, 1, 2})
                expectToSettle({side, density, timeStep, tumble}, time);
        }
    }
}

TEST(DroppedCube, SettlesAtAnyDensityAndStep) {
    expectAllToSettle(1, Seconds{120});
}

TEST(DroppedCube, OfOneCentimetreSettles) {
    expectAllToSettle(0.01, Seconds{120});
}

// By Froude's law everything takes √50 times as long.
TEST(DroppedCube, OfFiftyMetresSettles) {
    expectAllToSettle(50, Seconds{120 * std::sqrt(50)});
}

TEST(Raft, FloatsAtArchimedesDraftAndReportsRest) {
    Pool pool;
    auto& raft = pool.addFloating(box(2, 0.5, 2), Kilograms{800}, at(0, 1.25, 0));
    raft.body.setActivationState(DISABLE_DEACTIVATION);
    pool.run(Seconds{30});
    EXPECT_NEAR(0.25 - raft.height(), 0.2, 1e-4);
    EXPECT_NEAR(raft.draft(), 0.2, 1e-4);
    EXPECT_LT(raft.speed(), 1e-3);
}

TEST(NeutralBody, StaysWhereItIs) {
    for (const Shape& shape : {box(1, 2, 0.5), sphere(0.3)}) {
        Pool pool;
        auto& body = pool.addFloating(shape, Density{1000}, at(0, -5, 0, vec(1, 2, 3), 40));
        body.body.setActivationState(DISABLE_DEACTIVATION);
        pool.run(Seconds{10});
        EXPECT_LT(body.body.getCenterOfMassPosition().distance(vec(0, -5, 0)), 0.01);
    }
}

/// The angle from a face of a bar along x to the level, from 0 to 45°.
double heelOfBar(double density, double startDegrees) {
    Pool pool;
    auto& bar = pool.addFloating(box(4, 0.5, 0.5), Density{density},
                                 at(0, 0.2, 0, vec(1, 0, 0), startDegrees));
    pool.run(Seconds{90});
    const btVector3 up = bar.body.getWorldTransform().getBasis()[1].absolute();
    return std::atan2(std::min(up.y(), up.z()), std::max(up.y(), up.z())) * 180 / pi;
}

// Huygens' result for a square bar.
TEST(SquareBar, FloatsFaceDownWhenLight) {
    EXPECT_NEAR(heelOfBar(100, 40), 0, 0.5);
}
TEST(SquareBar, FloatsEdgeDownAtHalfTheDensity) {
    EXPECT_NEAR(heelOfBar(500, 2), 45, 0.5);
}

TEST(Slug, NeverMovesUpward) {
    for (const double timeStep : everyStep) {
        for (const double start : {0.006, 0.1, 0.24, 0.4}) {
            Pool pool;
            pool.timeStep = timeStep;
            auto& slug =
                pool.addFloating(box(0.03, 0.01, 0.01), Kilograms{0.0255}, at(0, start, 0));
            slug.body.setLinearVelocity(vec(0, -15, 0));
            double last = start;
            pool.run(Seconds{3}, [&] {
                EXPECT_LT(slug.body.getLinearVelocity().y(), 0);
                EXPECT_LT(slug.height(), last);
                last = slug.height();
            });
        }
    }
}

}  // namespace
}  // namespace bt_fluid::testing
