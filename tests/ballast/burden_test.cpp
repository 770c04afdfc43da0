#include "tests/ballast/vessel.h"

namespace bt_fluid::testing {
namespace {

TEST(WaterAboard, RunsToTheLowSideOfAHeeledTank) {
    // While the surface meets both walls, the centre moves beam² tan(heel) / (12 depth) across.
    World land;
    btRigidBody& tank = clamped(land.addBody(box(2, 2, 3), Kilograms{10}, at(0, 0, 0)));
    FloodingAction flooding(land.environment, tank);
    flooding.setWater(0, 6);
    tank.setCenterOfMassTransform(at(0, 0, 0, {1, 0, 0}, 20));
    land.run(Seconds{5});
    EXPECT_NEAR(flooding.waterIn(0).center.z(), 9 * std::tan(20 * pi / 180) / 12, 1e-3);
}

TEST(WaterAboard, HasInertiaAndHeapsUpBehind) {
    for (const double step : everyStep) {
        World land;
        land.timeStep = step;
        btRigidBody& cart = clamped(land.addBody(box(2, 2, 1), Kilograms{100}, at(0, 0, 0)));
        cart.setLinearFactor({1, 0, 0});
        FloodingAction flooding(land.environment, cart);
        flooding.setWater(0, 1.9F);
        for (long i = std::lround(4 / step); i > 0; --i) {
            cart.applyCentralForce({2000, 0, 0});
            land.step();
        }
        EXPECT_NEAR(cart.getLinearVelocity().x(), 4, 0.004);
        const btVector3 up = flooding.waterIn(0).up;
        EXPECT_NEAR(up.x() / up.y(), 1 / gravity, 0.03 / gravity);
    }
}

TEST(WaterAboard, FallsAndTumblesWithALightBodyAsOneMass) {
    for (const double step : everyStep) {
        World sky;
        sky.timeStep = step;
        btRigidBody& can = sky.addBody(box(3, 1, 0.5), Kilograms{1}, at(0, 0, 0));
        FloodingAction flooding(sky.environment, can, {{room(at(1, 0, 0), 0.8, 9, 9)}});
        flooding.setWater(0, 9);
        const btVector3 spin(1, 2, 3);
        sky.environment.setVelocity(can, -spin.cross({1, 0, 0}), spin);
        sky.run(Seconds{5},
                [&] { ASSERT_LT(can.getAngularVelocity().length(), 1.3 * spin.length()); });
        const btVector3 arm = can.getWorldTransform().getBasis().getColumn(0);
        const btVector3 velocity = can.getVelocityInLocalPoint(arm);
        EXPECT_LT(velocity.distance(vec(0, -5 * gravity, 0)), 0.02 * 5 * gravity) << step;
    }
}

TEST(WaterAboard, FloatsAtArchimedesDraftThoughItIsAThousandTimesTheBody) {
    for (const double step : everyStep) {
        Pool pool;
        pool.timeStep = step;
        Floater& bag = pool.addFloating(box(3, 1, 2), Kilograms{2.4}, at(0, 3, 0, {1, 0, 1}, 25));
        FloodingAction flooding(pool.environment, bag.body, {{room(at(0, -0.3, 0), 9, 0.4, 9)}});
        flooding.setWater(0, 2.4F);
        pool.run(Seconds{120});
        EXPECT_NEAR(bag.submergedVolume(), 2.4024, 0.01) << step;
        EXPECT_NEAR(heelOf(bag.body), 0, 0.5);
        EXPECT_FALSE(bag.body.isActive());
    }
}

TEST(WaterAboard, InAFullTankMovesAsASolidOfTheSameMassDoes) {
    Pool pool;
    const btTransform drop = at(0, 2, 0, {1, 0, 1}, 25);
    Floater& shell = pool.addFloating(box(3, 1, 2), Kilograms{1}, drop);
    FloodingAction flooding(pool.environment, shell.body);
    flooding.setWater(0, 6, 400);
    Pool other;
    Floater& solid = other.addFloating(box(3, 1, 2), Kilograms{2401}, drop);
    pool.run(Seconds{3}, [&] {
        other.step();
        ASSERT_NEAR(shell.height(), solid.height(), 0.05);
        ASSERT_NEAR(heelOf(shell.body), heelOf(solid.body), 2);
    });
}

TEST(WaterAboard, SlackInALightShellOfAnySizeComesToRest) {
    for (const double size : {0.05, 1.0, 30.0}) {
        for (const double step : everyStep) {
            Pool pool;
            pool.timeStep = step;
            Floater& shell = pool.addFloating(box(2 * size, size, 1.5 * size), Density{1},
                                              at(0, size, 0, {1, 0, 1}, 25));
            FloodingAction flooding(pool.environment, shell.body,
                                    {{room(at(0, -0.2 * size, 0), size, 0.6 * size, size)}});
            flooding.setWater(0, btScalar(0.3 * size * size * size));
            pool.run(Seconds{40 * std::sqrt(size) + 10});
            EXPECT_NEAR(shell.submergedFraction(), 0.101, 0.002) << size << " m at " << step;
            EXPECT_LT(shell.speed(), 0.01 * std::sqrt(size)) << size << " m at " << step;
        }
    }
}

TEST(WaterAboard, AFreeSurfaceTakesItsMomentFromTheMetacentricHeight) {
    // A barge of 40 t in all, at 1 m draft, with 8 t of that 0.5 m deep in a tank 4 m square.
    Pool pool;
    Floater& barge = pool.addFloating(box(10, 2, 4), Kilograms{32000});
    FloodingAction flooding(pool.environment, barge.body, {{room(at(0, 0, 0), 4, 9, 9)}});
    flooding.setWater(0, 8);
    const double solid = 0.5 + 16.0 / 12 - (32 * 1 + 8 * 0.25) / 40;
    const double slack = solid - 4 * 64.0 / 12 / 40;
    barge.body.setActivationState(DISABLE_DEACTIVATION);
    for (int i = 0; i < 3600; ++i) {
        barge.body.applyTorque({3000, 0, 0});
        pool.step();
    }
    const double expected = 3000 / (40000 * gravity * slack) * 180 / pi;
    EXPECT_NEAR(heelOf(barge.body), expected, 0.01 * expected);
}

TEST(WaterAboard, WeighsOnAHook) {
    World land;
    btRigidBody& tub = land.addBody(box(1, 1, 1), Kilograms{5}, at(0, 0, 0));
    btPoint2PointConstraint hook(tub, vec(0, 0.5, 0));
    btJointFeedback feedback;
    hook.setJointFeedback(&feedback);
    land.world.addConstraint(&hook);
    FloodingAction flooding(land.environment, tub);
    flooding.setWater(0, 0.5F);
    land.run(Seconds{1.5});
    EXPECT_NEAR(feedback.m_appliedForceBodyA.y(), 505 * gravity, 5 * gravity);
    EXPECT_NEAR(tub.getCenterOfMassPosition().y(), 0, 0.01);
    land.world.removeConstraint(&hook);
}

TEST(WaterAboard, InALightTubDroppedOnTheGroundComesToRest) {
    for (const double step : everyStep) {
        World land;
        land.timeStep = step;
        land.addBody(box(50, 2, 50), Kilograms{0}, at(0, -1, 0));
        btRigidBody& tub = land.addBody(box(2, 1, 2), Kilograms{2}, at(0, 1.5, 0, {1, 0, 1}, 15));
        FloodingAction flooding(land.environment, tub);
        flooding.setWater(0, 2);
        land.run(Seconds{15}, [&] { ASSERT_LT(tub.getCenterOfMassPosition().y(), 1.5); });
        EXPECT_NEAR(tub.getCenterOfMassPosition().y(), 0.5, 0.02) << step;
        EXPECT_FALSE(tub.isActive()) << step;
    }
}

TEST(WaterAboard, InALightHullRidesASeaMuchAsASolidDoes) {
    for (const double step : everyStep) {
        WaterSettings sea;
        sea.waves = jonswapWaves({1.5, 5});
        Pool pool(sea);
        pool.timeStep = step;
        Floater& hull = pool.addFloating(box(4, 1, 3), Kilograms{3});
        FloodingAction flooding(pool.environment, hull.body, {{room(at(0, 0, 0), 3, 9, 2)}});
        flooding.setWater(0, 3);
        Pool other(sea);
        other.timeStep = step;
        Floater& solid = other.addFloating(box(4, 1, 3), Kilograms{3003});
        pool.run(Seconds{15}, [&] {
            other.step();
            ASSERT_NEAR(hull.height(), solid.height(), 0.15) << step;
        });
    }
}

TEST(HoledBoat, ListsTowardItsWaterAndSinks) {
    for (const double step : everyStep) {
        Pool pool;
        pool.timeStep = step;
        pool.addBody(box(100, 1, 100), Kilograms{0}, at(0, -8.5, 0));
        Floater& boat = pool.addFloating(box(3, 1, 1.6), Kilograms{2880}, at(0, -0.1, 0));
        FloodingAction flooding(pool.environment, boat.body,
                                {{{}}, {hole(vec(0, -0.4, 0.8), 0.01)}});
        pool.environment.setVelocity(boat.body, {0, 0, 0}, {0.01F, 0, 0});
        pool.run(Seconds{40}, [&] { ASSERT_TRUE(boat.body.isActive()); });
        const double heel = heelOf(boat.body);
        EXPECT_GT(std::abs(heel), 5);
        EXPECT_GT(flooding.waterIn(0).center.z() * heel, 0);
        EXPECT_LT(boat.submergedFraction(), 1);

        pool.run(Seconds{160});
        EXPECT_NEAR(boat.draft(), 8, 0.02) << step;  // It lies on the bed.
        EXPECT_NEAR(flooding.waterVolume(), 4.8, 0.01);
        EXPECT_FALSE(boat.body.isActive());
    }
}

TEST(HoledBoat, SettlesAtTheLostBuoyancyDraftAndSleepsUntilThePumpStarts) {
    // With its middle fifth open to the sea, the other four fifths carry it.
    Pool pool;
    Floater& barge = pool.addFloating(box(10, 2, 6), Kilograms{48000}, at(0, 0.2, 0));
    FloodingAction flooding(pool.environment, barge.body, {{room(at(0, 0, 0), 2, 9, 9)}});
    pool.run(Seconds{10});
    ASSERT_FALSE(barge.body.isActive());
    flooding.addHole(hole(vec(0, -1, 0), 0.2));
    pool.run(Seconds{120});
    EXPECT_NEAR(barge.draft(), 1, 0.003);
    EXPECT_FALSE(barge.body.isActive());

    flooding.setHoleArea(0, 0);
    pool.run(Seconds{10});
    ASSERT_FALSE(barge.body.isActive());
    flooding.setPump(0, -0.5F);
    pool.run(Seconds{60});
    EXPECT_NEAR(barge.draft(), 0.8, 0.003);
}

TEST(HoledBoat, AsleepOnAShoalFloodsWhenTheTideComes) {
    Pool pool({1000, -2});
    pool.addBody(box(9, 1, 9), Kilograms{0}, at(0, -1, 0));
    btRigidBody& wreck = pool.addBody(box(1, 1, 1), Kilograms{900}, at(0, 0, 0));
    FloodingAction flooding(pool.environment, wreck, {{{}}, {hole(vec(0.5, -0.4, 0), 0.05)}});
    pool.run(Seconds{5});
    ASSERT_FALSE(wreck.isActive());
    pool.water.setSettings({1000, 0});
    pool.run(Seconds{20});
    EXPECT_NEAR(flooding.waterVolume(), 0.5, 0.01);
}

TEST(Submarine, DivesHoldsItsDepthAndSurfacesOnItsTanks) {
    for (const double step : everyStep) {
        Pool pool;
        pool.timeStep = step;
        // The hull's axis is 0.2 m above the centre of mass.
        const Shape hull = compound({{std::make_shared<btCapsuleShapeX>(1, 10), at(0, 0.2, 0)}});
        Floater& boat = pool.addFloating(hull, Density{880}, at(0, -0.8, 0));
        FloodingAction tanks(pool.environment, boat.body,
                             {{room(at(-3, 0, 0), 1, 9, 9), room(at(3, 0, 0), 1, 9, 9)}});
        const double neutral = 0.12 * boat.volume();
        const auto makeFor = [&](double depth, double seconds) {
            pool.run(Seconds{seconds}, [&] {
                const double sinking = std::clamp(0.15 * (depth + boat.height()), -0.5, 0.5);
                const double wanted = neutral + 4 * (sinking + boat.body.getLinearVelocity().y());
                for (const std::size_t tank : {0, 1}) {
                    const double lack = wanted / 2 - tanks.waterIn(tank).volume;
                    tanks.setPump(tank, btScalar(std::clamp(2 * lack, -0.2, 0.2)));
                }
            });
        };
        makeFor(15, 90);
        EXPECT_NEAR(boat.height(), -15, 0.05) << step;
        EXPECT_NEAR(tanks.waterVolume(), neutral, 0.01);

        for (const std::size_t tank : {0, 1}) tanks.setPump(tank, 0);
        pool.run(Seconds{20});
        EXPECT_NEAR(boat.height(), -15, 0.2) << step;

        for (const std::size_t tank : {0, 1}) tanks.setPump(tank, -0.2F);
        pool.run(Seconds{70});
        EXPECT_EQ(tanks.waterVolume(), 0);
        EXPECT_NEAR(boat.submergedFraction(), 0.88, 0.005);
        EXPECT_NEAR(heelOf(boat.body), 0, 1);
    }
}

}  // namespace
}  // namespace bt_fluid::testing
