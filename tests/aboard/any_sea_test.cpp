#include "tests/aboard/hulls.h"

namespace bt_fluid::testing {
namespace {

/// Returns the heights at a point for a minute.
std::vector<double> recordOfSea(const SeaState& state, double strength, double depth,
                                const btVector3& point) {
    World world;
    world.world.setGravity(vec(0, -strength, 0));
    WaterSettings sea;
    sea.waves = jonswapWaves(state);
    sea.depth = btScalar(depth);
    const Water& water = world.environment.addWater(sea);
    EXPECT_THAT(world.errors, ::testing::IsEmpty());
    std::vector<double> heights;
    for (int second = 0; second < 60; ++second) {
        world.environment.setTime(second);
        heights.push_back(water.heightAt(point));
    }
    return heights;
}

TEST(SeaStatePeriod, HoldsOnTheMoonAndUnderAGamesGravity) {
    for (const double depth : {HUGE_VAL, 6.0}) {
        SeaState state{0.5F, 6};
        state.depth = btScalar(depth);
        // At the origin, the height depends on the waves' periods and not on their lengths.
        const auto onEarth = recordOfSea(state, gravity, depth, {0, 0, 0});
        for (const double strength : {1.62, 10.0, 30.0}) {
            EXPECT_THAT(recordOfSea(state, strength, depth, {0, 0, 0}),
                        ::testing::Pointwise(::testing::DoubleNear(1e-3), onEarth));
        }
    }
}

TEST(SeaStatePeriod, ASteepSeaInCentimetresIsTheSameSea) {
    SeaState state{3, 6};
    state.steepness = 1;
    const auto inMeters = recordOfSea(state, gravity, HUGE_VAL, {7, 0, 3});
    state.significantHeight *= 100;
    auto inCentimeters = recordOfSea(state, 100 * gravity, HUGE_VAL, {700, 0, 300});
    for (double& height : inCentimeters) height /= 100;
    EXPECT_THAT(inCentimeters, ::testing::Pointwise(::testing::DoubleNear(2e-3), inMeters));
}

TEST(SeaStatePeriod, IsSavedAndABadGravityIsNamed) {
    WaterSettings sea;
    sea.waves = jonswapWaves({1, 6});
    Pool pool(sea);
    const auto state = pool.environment.saveState();
    pool.water.setSettings({});
    ASSERT_TRUE(pool.environment.restoreState(state));
    EXPECT_EQ(pool.water.settings().waves, sea.waves);

    sea.waves[2].gravity = -1;
    pool.water.setSettings(sea);
    EXPECT_THAT(pool.errors, ::testing::ElementsAre(::testing::HasSubstr("Wave 2: gravity")));
    pool.errors.clear();
}

TEST(Foam, LiesOnSteepCrestsAlone) {
    for (const btScalar steepness : {0.0F, 1.0F}) {
        WaterSettings sea;
        sea.waves = {Wave{0.65F, 10, {1, 0, 0}, 0, steepness}};
        Pool pool(sea);
        EXPECT_EQ(pool.water.foamAt({10, 0, 3}), 1);
        EXPECT_EQ(pool.water.foamAt({5, 0, 3}), 0);
        EXPECT_NEAR(pool.water.squeezeAt({10, 0, 3}), steepness * 0.65 * 2 * pi / 10, 1e-4);
        sea.waves[0].wavelength = 40;
        pool.water.setSettings(sea);
        EXPECT_EQ(pool.water.foamAt({0, 0, 0}), 0);
    }
}

}  // namespace
}  // namespace bt_fluid::testing
