#include <gtest/gtest.h>

#include "tests/support/pool.h"

namespace bt_fluid::testing {
namespace {

TEST(Sleep, ComesToACrateOnlyAtRest) {
    Pool pool;
    auto& crate = pool.addFloating(box(1, 1, 1), Density{150}, at(0, 3, 0, vec(1, 0, 1), 20));
    double lastSpeed = 0;
    pool.run(Seconds{120}, [&] {
        if (crate.body.isActive()) lastSpeed = crate.speed() + crate.spin() / 2;
    });
    EXPECT_FALSE(crate.body.isActive());
    EXPECT_LT(lastSpeed, 2e-3);
    EXPECT_NEAR(crate.submergedVolume(), 0.15, 0.001);
}

TEST(Sleep, ComesOnAMountainLakeToo) {
    for (const double level : {-400, 100, 2000}) {
        for (const double step : everyStep) {
            Pool pool({1000, btScalar(level)});
            pool.timeStep = step;
            std::vector<std::pair<Floater*, double>> floats;
            for (const double side : {0.2, 1.0, 5.0}) {
                for (const double density : {30, 150}) {
                    Floater& slab =
                        pool.addFloating(box(side, side / 2, side), Density{density},
                                         at(10.0 * double(floats.size()), level + side, 0));
                    floats.emplace_back(&slab, level + side / 2 * (0.5 - density / 1000));
                }
            }
            pool.run(Seconds{90});
            for (const auto& [slab, height] : floats) {
                EXPECT_FALSE(slab->body.isActive()) << level << " m, " << step << " s, " << height;
                EXPECT_NEAR(slab->height(), height, 3e-3) << level << " m, " << step << " s";
            }
        }
    }
}

TEST(Sleep, ComesToAStoneOnlyOnTheBottom) {
    for (const double density : {1020.0, 2600.0}) {  // The first sinks under Bullet's threshold.
        Pool pool;
        pool.addBody(box(50, 1, 50), Kilograms{0}, at(0, -4.5, 0));
        auto& stone = pool.addFloating(box(0.3, 0.2, 0.4), Density{density}, at(0, 0.5, 0));
        pool.run(Seconds{60});
        EXPECT_FALSE(stone.body.isActive());
        EXPECT_NEAR(stone.height(), -3.9, 0.005);
    }
}

TEST(Sleep, EndsWhenTheWaterOrTheMassChanges) {
    Pool pool;
    auto& raft = pool.addFloating(box(2, 0.5, 2), Kilograms{800}, at(0, 0.05, 0));
    const auto settledHeight = [&] {
        pool.run(Seconds{40});
        EXPECT_FALSE(raft.body.isActive());
        return raft.height();
    };
    EXPECT_NEAR(settledHeight(), 0.05, 1e-3);
    pool.water.setSettings({1000, 1});
    EXPECT_NEAR(settledHeight(), 1.05, 1e-3);
    raft.body.setMassProps(400, raft.body.getLocalInertia() / 2);
    EXPECT_NEAR(settledHeight(), 1.15, 1e-3);
    pool.environment.removeWater(pool.water);
    pool.run(Seconds{1});
    EXPECT_LT(raft.height(), -3);
}

Floater& addFoamRaft(Pool& pool) {
    return pool.addFloating(box(3, 0.3, 3), Kilograms{81}, at(0, 0.141, 0));
}

TEST(Sleep, EndsWhenTheCargoGoes) {
    for (const bool removed : {true, false}) {
        Pool pool;
        auto& raft = addFoamRaft(pool);
        auto& crate = pool.addBody(box(0.6, 0.4, 0.6), Kilograms{500}, at(0, 0.491, 0));
        pool.run(Seconds{40});
        ASSERT_FALSE(raft.body.isActive());
        if (removed) pool.world.removeRigidBody(&crate);
        crate.setCenterOfMassTransform(at(50, 0, 0));
        crate.activate();
        if (removed) pool.world.addRigidBody(&crate);
        pool.run(Seconds{20});
        EXPECT_NEAR(raft.submergedVolume(), 0.081, 0.001);
    }
}

TEST(Sleep, EndsWhenTheTetherIsSwitchedOff) {
    Pool pool;
    auto& buoy = pool.addFloating(sphere(0.5), Kilograms{20}, at(0, -3, 0));
    btPoint2PointConstraint tether(buoy.body, vec(0, -0.5, 0));
    pool.world.addConstraint(&tether);
    pool.run(Seconds{10});
    ASSERT_FALSE(buoy.body.isActive());
    tether.setEnabled(false);
    pool.run(Seconds{20});
    EXPECT_NEAR(buoy.submergedVolume(), 0.02, 0.001);
    pool.world.removeConstraint(&tether);
}

TEST(Sleep, DoesNotComeUnderAGamesForce) {
    for (const double turns : {0, 1}) {  // A locked axis keeps it out of the fast lane.
        Pool pool;
        auto& raft = addFoamRaft(pool);
        raft.body.setAngularFactor(btScalar(turns));
        pool.run(Seconds{20}, [&] { raft.body.applyCentralForce(vec(0, -3000, 0)); });
        pool.run(Seconds{20});
        EXPECT_NEAR(raft.submergedVolume(), 0.081, 0.001);
        EXPECT_FALSE(raft.body.isActive());
    }
}

TEST(Sleep, EndsWithTheBodysWeightOnIt) {
    Pool pool;
    auto& cube = pool.addFloating(box(1, 1, 1), Density{1000}, at(0, -5, 0));
    pool.run(Seconds{10});
    ASSERT_FALSE(cube.body.isActive());
    cube.body.applyCentralForce(vec(0.01, 0, 0));
    pool.water.setSettings({1000, 0, {1e-3F, 0, 0}});
    pool.world.stepSimulation(btScalar(4) / 64, 4, btScalar(1) / 64);
    EXPECT_TRUE(cube.body.isActive());
    EXPECT_LT(cube.speed(), 1e-4);
}

TEST(Sleep, DoesNotReturnWhileANudgedBodyDrifts) {
    Pool pool;
    auto& raft = pool.addFloating(box(2, 0.5, 2), Kilograms{800}, at(0, 0.05, 0));
    pool.run(Seconds{10});
    ASSERT_FALSE(raft.body.isActive());
    auto& ball = pool.addBody(sphere(0.2), Kilograms{100}, at(-1.5, 0.05, 0));
    ball.setGravity(vec(0, 0, 0));
    ball.setRestitution(1);
    raft.body.setRestitution(1);
    ball.setLinearVelocity(vec(2, 0, 0));
    pool.run(Seconds{2});
    EXPECT_GT(raft.body.getLinearVelocity().x(), 0.1);
}

TEST(Events, ResumeAfterAnActionWasOff) {
    Pool pool;
    auto& raft = pool.addFloating(box(2, 0.5, 2), Kilograms{1000});
    pool.step();
    raft.setEnabled(false);
    pool.step();
    raft.setEnabled(true);
    pool.run(Seconds{6}, [&] { raft.body.applyCentralForce(vec(0, -10500, 0)); });
    const auto event = pool.environment.nextWaterEvent();
    ASSERT_TRUE(event);
    EXPECT_EQ(event->kind, WaterEvent::Kind::WentUnder);
}

}  // namespace
}  // namespace bt_fluid::testing
