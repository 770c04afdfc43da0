#include "bt_fluid/fields/water/shore/shore_waves.h"
#include "bt_fluid/fields/water/water_body.h"
#include "tests/shores/coast.h"

namespace bt_fluid::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::shared_ptr<DepthMap> roundLake() {
    return mapOf(-30, -30, 61, 61, 1,
                 [](double x, double z) { return (20 - std::hypot(x, z)) / 2; });
}

std::vector<Wave> smallSea(std::uint64_t seed = 1) {
    SeaState sea = seaState(1.5, 7, 1, seed);
    sea.waveCount = 5;
    return jonswapWaves(sea);
}

const std::vector<btVector3> nearBeach = scatter(60, 120, {-50, 0, 0});

TEST(Land, HoldsNoWater) {
    Pool pool(over(roundLake()));
    for (const btVector3& point : scatter(300, 100, {0, -0.5, 0})) {
        const double radius = std::hypot(point.x(), point.z());
        if (std::abs(radius - 20) < 0.05) continue;
        EXPECT_EQ(pool.environment.waterAt(point), radius < 20 ? &pool.water : nullptr);
        EXPECT_EQ(pool.environment.castRay(point + vec(0, 5, 0), point).has_value(), radius < 20);
        EXPECT_EQ(pool.environment.waterBelow(point + vec(0, 5, 0)).has_value(), radius < 20);
    }
    const Floater& afloat = pool.addFloating(box(1, 1, 1), Density{500}, at(18, 0, 0));
    const Floater& ashore = pool.addFloating(box(1, 1, 1), Density{500}, at(16, 0, 16));
    const Floater& halfway = pool.addFloating(box(2, 1, 2), Density{500}, at(0, 0, 20));
    pool.step();
    EXPECT_NEAR(halfway.submergedVolume(), 1, 0.02);
    pool.run(Seconds{59.0 / 60});
    EXPECT_NEAR(afloat.height(), 0, 1e-3);
    EXPECT_NEAR(ashore.body.getLinearVelocity().y(), -gravity, 0.01);
    EXPECT_TRUE(pool.errors.empty());
}

TEST(Land, DoesNotCutAHullThatLiesOverASteepBed) {
    Pool pool(over(mapOf(-20, -20, 41, 41, 1, [](double x, double /*z*/) {
        return x > 15 ? -1 : x > 0 ? 2 : 30;
    })));
    const Floater& barge = pool.addFloating(box(20, 1, 4), Density{500}, at(0.5, 0, 0));
    pool.run(Seconds{1});
    EXPECT_NEAR(barge.submergedVolume(), 40, 0.01);
}

TEST(Land, ThatRisesUnderASleepingBodyWakesIt) {
    Pool pool(over(roundLake()));
    const Floater& crate = pool.addFloating(box(1, 0.5, 1), Density{500});
    pool.run(Seconds{6});
    ASSERT_FALSE(crate.body.isActive());
    pool.water.setSettings(over(mapOf(0, 0, 2, 2, 1, [](double, double) { return 0; })));
    pool.run(Seconds{1});
    EXPECT_LT(crate.height(), -4);
}

TEST(Lake, HasItsWavesAllOverAndNoneOnItsShore) {
    Pool pool(over(roundLake(), {swell(0.1, 2, 40)}));
    const WaveGauge gauge{pool, 2};
    for (const double bearing : {0, 120, 240}) {
        EXPECT_NEAR(gauge.amplitudeAt(heading(bearing) * 12), 0.1, 1e-3);
        EXPECT_EQ(gauge.amplitudeAt(heading(bearing) * 21), 0);
    }
}

TEST(Currents, AreInterpolatedAndCarryABodyRoundAnEddy) {
    const auto map = mapOf(-20, -20, 21, 21, 2, [](double, double) { return 10; });
    for (int row = 0; row < 21; ++row) {
        for (int column = 0; column < 21; ++column)
            map->currents.push_back(vec(10 - row, 0, column - 10) * 0.4F);
    }
    Pool pool(over(map));
    EXPECT_THAT(pool.water.velocityAt(vec(3.3, -1, -7.1)), isNear(vec(1.42, 0, 0.66), 1e-4));
    EXPECT_THAT(pool.water.velocityAt(vec(100, -1, 0)), isNear(vec(0, 0, 4), 1e-4));
    Floater& ball = pool.addFloating(sphere(0.2), Density{1000}, at(8, -3, 0));
    ball.body.setLinearVelocity(vec(0, 0, 1.6));
    pool.run(Seconds{pi / 2 / 0.2});
    const btVector3 place = ball.body.getCenterOfMassPosition();
    EXPECT_THAT(place, isNear(vec(0, -3, 8), 0.1));
}

TEST(DepthMap, IsRefusedWithTheFieldThatIsWrong) {
    const auto expectRefused = [](const std::function<void(DepthMap&)>& spoil,
                                  const std::string& words) {
        Pool pool(over(roundLake()));
        const auto map = roundLake();
        spoil(*map);
        pool.water.setSettings(over(map, jonswapWaves(seaState(1, 6))));
        EXPECT_THAT(pool.errors, ElementsAre(HasSubstr(words)));
        EXPECT_TRUE(pool.water.settings().waves.empty());
        EXPECT_NEAR(pool.water.depthAt({0, 0, 0}), 10, 1e-5);
    };
    expectRefused([](DepthMap& map) { map.depths[7 * 61 + 3] = NAN; },
                  "depth at row 7, column 3 is NaN");
    expectRefused([](DepthMap& map) { map.depths.back() = INFINITY; }, "row 60, column 60 is inf");
    expectRefused([](DepthMap& map) { map.depths.pop_back(); },
                  "is 3720; it must be 3721, for 61 rows of 61 columns");
    expectRefused([](DepthMap& map) { map.rows = -61; }, "rows is -61");
    expectRefused([](DepthMap& map) { map.columns = 2000000000; }, "columns is 2e+09");
    expectRefused([](DepthMap& map) { map.columns = map.rows = 4096; }, "at most 67108864");
    expectRefused([](DepthMap& map) { map.origin.setX(NAN); }, "origin");
    expectRefused([](DepthMap& map) { map.rowStep = {0, 1, 0}; }, "rowStep");
    expectRefused([](DepthMap& map) { map.rowStep = map.columnStep; }, "10 degrees");
    expectRefused(
        [](DepthMap& map) {
            map.currents.assign(5, {0, 0, 0});
        },
        "number of currents is 5");
    expectRefused(
        [](DepthMap& map) {
            map.currents.assign(map.depths.size(), {0, 0, 0});
            map.currents[62].setZ(NAN);
        },
        "current at row 1, column 1");
}

TEST(DepthMap, OfRandomDepthsAndSizesGivesAFiniteSeaWithinItsLimits) {
    for (int seed = 1; seed <= 24; ++seed) {
        SCOPED_TRACE(seed);
        const double cell = std::pow(10.0, seed % 4 - 1.5);
        const double deepest = std::pow(10.0, seed % 7 - 2);
        const auto map = mapOf(0, 0, 2 + seed, 26 - seed, cell, [&](double x, double z) {
            return deepest *
                   (0.6 + std::sin((1234.5 * x + 5432.1 * z) * (x + seed * cell) / (cell * cell)));
        });
        Pool pool(over(map, smallSea(std::uint64_t(seed))));
        const Floater& crate = pool.addFloating(box(1, 1, 1), Density{500}, at(cell, 0, cell));
        pool.run(Seconds{0.3});
        EXPECT_LT(crate.speed(), 10);
        for (const btVector3& point : scatter(100, 60 * cell)) {
            ASSERT_LE(std::abs(pool.water.heightAt(point)),
                      std::max(0.5 * pool.water.depthAt(point), 0.0) + 1e-4 * deepest);
            ASSERT_LT(pool.water.velocityAt(point).length(), 20);
            ASSERT_NEAR(pool.water.normalAt(point).length(), 1, 1e-4);
        }
        pool.water.heightAt(vec(NAN, 0, 1e30));
        EXPECT_TRUE(pool.errors.empty());
    }
}

TEST(DepthMap, ThatTheGameWritesToChangesOnlyWhenItIsSetAgain) {
    const auto map = roundLake();
    Pool pool(over(map));
    std::fill(map->depths.begin(), map->depths.end(), 3.0F);
    EXPECT_NEAR(pool.water.depthAt({0, 0, 0}), 10, 1e-5);
    pool.water.setSettings(over(map));
    EXPECT_NEAR(pool.water.depthAt({0, 0, 0}), 3, 1e-5);
    pool.water.setSettings({});
    EXPECT_EQ(pool.water.depthAt({0, 0, 0}), INFINITY);
}

TEST(Shore, IsTheSameWithZUpInCentimetersAndAfterAShift) {
    Pool plain(over(beach(), {swell(0.6, 8, 30, 1)}));
    plain.environment.setTime(3);

    const auto turned = [](const btVector3& v) { return btVector3(v.x(), -v.z(), v.y()) * 100; };
    World world;
    world.world.setGravity(turned(vec(0, -gravity, 0)));
    world.environment.setMetersPerUnit(0.01);
    const auto map = beach();
    for (btVector3* v : {&map->origin, &map->columnStep, &map->rowStep}) *v = turned(*v);
    for (float& depth : map->depths) depth *= 100;
    Wave big = plain.water.settings().waves[0];
    big = {big.amplitude * 100, big.wavelength * 100, turned(big.direction), 0, 1};
    Water& water = world.environment.addWater(over(map, {big}));
    world.environment.setTime(3);

    const btVector3 shift(-4096, 2048, 512);
    world.environment.shiftOrigin(shift);
    water.setSettings(water.settings());
    for (const btVector3& point : nearBeach) {
        const btVector3 there = turned(point) - shift;
        EXPECT_NEAR((water.heightAt(there) + shift.z()) / 100, plain.water.heightAt(point), 2e-3);
        EXPECT_THAT(water.velocityAt(there), isNear(turned(plain.water.velocityAt(point)), 0.5));
        EXPECT_NEAR(water.depthAt(there) / 100, plain.water.depthAt(point), 1e-3);
    }
    EXPECT_TRUE(world.errors.empty());
}

TEST(Shore, FollowsAChangeOfGravity) {
    Pool changed(over(beach(), smallSea()));
    World fresh;
    for (World* world : {static_cast<World*>(&changed), &fresh})
        world->world.setGravity({0, -4, 0});
    const Water& water = fresh.environment.addWater(over(beach(), smallSea()));
    for (World* world : {static_cast<World*>(&changed), &fresh}) world->step();
    EXPECT_EQ(heightsOf(changed.water, nearBeach), heightsOf(water, nearBeach));

    // The map now stands on edge, and so is left out until gravity turns back.
    changed.world.setGravity({-4, 0, 0});
    changed.step();
    EXPECT_EQ(changed.water.depthAt({0, 0, 0}), INFINITY);
    changed.world.setGravity({0, -4, 0});
    changed.step();
    fresh.environment.setTime(changed.environment.time());
    EXPECT_EQ(heightsOf(changed.water, nearBeach), heightsOf(water, nearBeach));
}

TEST(Shore, FadesSmoothlyThroughAQueueOfSeas) {
    Pool pool(over(beach(), smallSea(1)));
    pool.water.fadeToWaves(smallSea(2), 1);
    pool.water.fadeToWaves(smallSea(3), 1);
    std::vector<btScalar> last = heightsOf(pool.water, nearBeach);
    pool.run(Seconds{2.5}, [&] {
        const std::vector<btScalar> heights = heightsOf(pool.water, nearBeach);
        for (std::size_t i = 0; i < heights.size(); ++i) ASSERT_NEAR(heights[i], last[i], 0.1);
        last = heights;
    });
    Pool direct(over(beach(), smallSea(3)));
    direct.environment.setTime(pool.environment.time());
    EXPECT_EQ(last, heightsOf(direct.water, nearBeach));
}

TEST(Shore, StopsARayOnItsSurface) {
    Pool pool(over(beach(), {swell(0.5, 10)}));
    for (int i = 0; i < 20; ++i) {
        pool.environment.setTime(0.5 * i);
        // The shoaled crest is higher than any in the open sea.
        const auto hit = pool.environment.castRay(vec(-21, 3, 0), vec(-19, -3, 1));
        ASSERT_TRUE(hit);
        EXPECT_NEAR(hit->position.y(), pool.water.heightAt(hit->position), 1e-3);
    }
}

TEST(Shore, RollsBackThroughAFadeAndAShift) {
    Pool pool(over(beach(), smallSea(1)));
    Floater& crate = pool.addFloating(box(2, 1, 1), Density{500}, at(-25, 0, 0));
    pool.water.fadeToWaves(smallSea(2), 1);
    pool.run(Seconds{0.5});
    const btTransform pose = crate.body.getWorldTransform();
    const btVector3 linear = crate.body.getLinearVelocity();
    const btVector3 angular = crate.body.getAngularVelocity();
    const std::vector<std::byte> saved = pool.environment.saveState();
    EXPECT_LT(saved.size(), 4000U);
    pool.run(Seconds{1});
    const btVector3 end = crate.body.getCenterOfMassPosition();

    pool.environment.shiftOrigin({64, 0, 32});
    crate.body.setCenterOfMassTransform(pose);
    crate.body.setLinearVelocity(linear);
    crate.body.setAngularVelocity(angular);
    ASSERT_TRUE(pool.environment.restoreState(saved));
    EXPECT_EQ(pool.water.settings().depthMap->origin, beach()->origin);
    pool.run(Seconds{1});
    EXPECT_EQ(crate.body.getCenterOfMassPosition(), end);

    pool.water.setSettings(over(roundLake()));
    EXPECT_FALSE(pool.environment.restoreState(saved));
    EXPECT_THAT(pool.errors, ElementsAre(HasSubstr("depth map is not the one that was saved")));
}

TEST(Shore, IsNotBakedAgainWhileItsMapAndWavesStay) {
    WaterSettings settings = over(island(), smallSea());
    Pool pool(settings);
    const auto firstGain = [&]() -> float& {
        return *detail::WaterBody::of(pool.water).waveState().shore()->sets()[1].field->first;
    };
    // No bake gives this gain to a corner in deep water.
    constexpr float mark = 0.125F;
    firstGain() = mark;
    const std::vector<std::byte> saved = pool.environment.saveState();
    settings.level = 1;
    settings.current = {1, 0, 0};
    settings.depthMap = island();
    pool.water.setSettings(settings);
    pool.environment.shiftOrigin({10, 0, 0});
    pool.water.fadeToWaves({}, 0);
    ASSERT_TRUE(pool.environment.restoreState(saved));
    EXPECT_EQ(firstGain(), mark);

    pool.water.fadeToWaves(smallSea(2), 0);
    EXPECT_NE(firstGain(), mark);
}

}  // namespace
}  // namespace bt_fluid::testing
