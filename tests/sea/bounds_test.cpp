#include "bt_fluid/fields/water/water_query.h"
#include "tests/sea/exact_sea.h"

namespace bt_fluid::testing {
namespace {

/// 10 m square and 3 m deep, with 1 m of wall above the water.
WaterSettings pond(double x, double level, double z) {
    WaterSettings settings;
    settings.level = btScalar(level);
    settings.region = Region::box(at(x, level - 1, z), {5, 2, 5});
    return settings;
}

TEST(WaterAt, FindsPondsAtAnyHeightAndNothingBesideUnderOrOver) {
    World land;
    const Water& low = land.environment.addWater(pond(0, -25, 0));
    const Water& high = land.environment.addWater(pond(0, 40, 0));
    EXPECT_EQ(land.environment.waterAt({4, -26, 4}), &low);
    EXPECT_EQ(land.environment.waterAt({4, 38, 4}), &high);
    for (const btVector3& point : {vec(6, 38, 0), vec(0, 36, 0), vec(0, 40.5, 0), vec(NAN, 0, 0)}) {
        EXPECT_EQ(land.environment.waterAt(point), nullptr);
    }
}

TEST(WaterAt, FollowsATurnedBox) {
    World land;
    WaterSettings canal;
    canal.region = Region::box(at(0, 0, 0, {0, 1, 0}, 45), {20, 2, 1});
    const Water& water = land.environment.addWater(canal);
    EXPECT_EQ(land.environment.waterAt({10, -1, -10}), &water);
    EXPECT_EQ(land.environment.waterAt({10, -1, 10}), nullptr);
}

TEST(WaterAt, FollowsTheWaves) {
    const Pool pool(withWaves({wave(1, 40)}));
    EXPECT_EQ(pool.environment.waterAt(vec(0, 0.9, 0)), &pool.water);
    EXPECT_EQ(pool.environment.waterAt(vec(20, -0.9, 0)), nullptr);
}

TEST(WaterAt, TheLaterWaterWinsSoOilLiesOnWater) {
    World tank;
    const Water& oil = tank.environment.addWater({800, 1});
    const Water& water = tank.environment.addWater({1000, 0});
    EXPECT_EQ(tank.environment.waterAt(vec(0, 0.5, 0)), &oil);
    EXPECT_EQ(tank.environment.waterAt(vec(0, -0.5, 0)), &water);
}

TEST(WaterAt, ADryRegionEmptiesEarlierWatersOnly) {
    Pool sea({1000, 5});
    WaterSettings dock;
    dock.region = Region::box(at(0, 0, 0), {20, 10, 20});
    dock.dry = true;
    const Water& dry = sea.environment.addWater(dock);
    const Water& puddle = sea.environment.addWater(pond(0, -5, 0));
    EXPECT_EQ(sea.environment.waterAt({10, 3, 0}), nullptr);
    EXPECT_EQ(sea.environment.waterAt({10, -11, 0}), &sea.water);
    EXPECT_EQ(sea.environment.waterAt({0, -6, 0}), &puddle);
    sea.environment.removeWater(dry);
    EXPECT_EQ(sea.environment.waterAt({10, 3, 0}), &sea.water);
}

TEST(WaterQueries, AgreeAmongOilASeaADryDockAndAPuddle) {
    Pool oil({800, 6});
    const Water& sea = oil.environment.addWater({1000, 5});
    WaterSettings dock;
    dock.region = Region::box(at(0, 0, 0), {20, 7, 20});
    dock.dry = true;
    oil.environment.addWater(dock);
    const Water& puddle = oil.environment.addWater(pond(0, -3, 0));

    const detail::Waters& waters = detail::WaterBody::of(sea).waters();
    detail::WaterSampler sampler(waters);
    const auto expectWater = [&](const btVector3& point, const Water* water, double depth) {
        SCOPED_TRACE(::testing::Message() << "x " << point.x() << ", y " << point.y());
        EXPECT_EQ(oil.environment.waterAt(point), depth > 0 ? water : nullptr);
        detail::WaterSample sample;
        sampler.read(waters, point, 20, &point, &sample, 1);
        for (const detail::NearWater& found :
             {detail::waterNear(waters, point, 20), detail::NearWater(sample)}) {
            EXPECT_EQ(found.waterBody, water ? &detail::WaterBody::of(*water) : nullptr);
            if (water != nullptr) {
                EXPECT_NEAR(found.depth, depth, 1e-5);
            }
        }
    };
    expectWater({30, 8, 0}, &oil.water, -2);
    expectWater({30, 5.5, 0}, &oil.water, 0.5);
    expectWater({30, 2, 0}, &sea, 4);  // The air begins above the oil.
    expectWater({10, -8, 0}, &sea, 14);
    expectWater({10, 3, 0}, nullptr, 0);
    expectWater({10, 8, 0}, nullptr, 0);
    expectWater({0, 8, 0}, &puddle, -11);
    expectWater({0, -4, 0}, &puddle, 1);
}

TEST(WaterAt, FollowsAWaterThatIsMovedFreedAndRemoved) {
    World land;
    Water& water = land.environment.addWater(pond(0, 0, 0));
    water.setSettings(pond(100, 0, 0));
    EXPECT_EQ(land.environment.waterAt({0, -1, 0}), nullptr);
    EXPECT_EQ(land.environment.waterAt({100, -1, 0}), &water);
    water.setSettings({});
    EXPECT_EQ(land.environment.waterAt({0, -1, 0}), &water);
    water.fadeToWaves({wave(0.1, 10)}, 1);
    land.environment.removeWater(water);
    land.step();
    EXPECT_EQ(land.environment.waterAt({100, -1, 0}), nullptr);
}

TEST(NearbyWaters, MissesNoneOfAThousandPondsAndKeepsTheirOrder) {
    World land;
    std::vector<Water*> all;
    for (const btVector3& place : scatter(1000, 300)) {
        all.push_back(&land.environment.addWater(pond(place.x(), 0, place.z())));
        if (all.size() == 500) all.push_back(&land.environment.addWater({}));
    }
    const detail::Waters& waters = detail::WaterBody::of(*all[0]).waters();
    detail::NearbyWaters nearby(waters);
    for (int step = 0; step < 600; ++step) {
        const btVector3 center = vec(0.4 * step - 120, 0, 0.3 * step - 90);
        if (step % 50 == 1) all[std::size_t(step)]->setSettings(pond(center.x(), 0, center.z()));
        const auto& found = nearby.find(waters, center, 2);
        EXPECT_LT(found.size(), 12U);
        auto next = found.begin();
        for (const Water* water : all) {
            if (!detail::WaterBody::of(*water).mayTouch(center, 2)) continue;
            next = std::find(next, found.end(), &detail::WaterBody::of(*water));
            ASSERT_NE(next, found.end()) << "step " << step;
        }
    }
}

/// Runs 100 m along x while falling 2 m, then 100 m along z, level, faster and narrower.
WaterSettings bentRiver() {
    WaterSettings settings;
    settings.river = {{{0, 2, 0}, 10, 1, 3}, {{100, 0, 0}, 10, 1, 3}, {{100, 0, 100}, 4, 3, 3}};
    return settings;
}

TEST(River, RunsDownItsSlopeAtItsSpeed) {
    WaterSettings settings;
    settings.level = 1;
    settings.river = {{{0, 10, 0}, 10, 2}, {{30, 7, 0}, 10, 2}, {{100, 0, 0}, 10, 2}};
    const Pool river(settings);
    for (const btVector3& point : scatter(30, 9, {30, 5, 0})) {
        EXPECT_NEAR(river.water.heightAt(point), 11 - point.x() / 10, 1e-5);
        EXPECT_THAT(river.water.velocityAt(point), isNear(vec(10, -1, 0).normalized() * 2, 1e-5));
        EXPECT_THAT(river.water.normalAt(point), isNear(vec(1, 10, 0).normalized(), 1e-5));
    }
}

TEST(River, EndsAtItsBanksBedSourceAndMouth) {
    const Pool river(bentRiver());
    for (const btVector3& in : {vec(50, 0.9, 4.9), vec(50, -1.9, 0), vec(0.1, 1, 0),
                                vec(103, -1, -3), vec(101.9, -1, 99.9)}) {
        EXPECT_EQ(river.environment.waterAt(in), &river.water) << in.x();
    }
    for (const btVector3& out : {vec(50, 1.1, 0), vec(50, 0, 5.1), vec(50, -2.1, 0),
                                 vec(-0.1, 1, 0), vec(102.5, -1, 99), vec(100, -1, 100.1)}) {
        EXPECT_EQ(river.environment.waterAt(out), nullptr) << out.x();
    }
}

TEST(River, HasNoStepInHeightOrFlowRoundABend) {
    const Pool river(bentRiver());
    for (const btVector3& point : scatter(20000, 12, {100, -1, 0})) {
        const btVector3 next = point + vec(0.05, 0, 0.05);
        ASSERT_NEAR(river.water.heightAt(point), river.water.heightAt(next), 0.003);
        // The flow turns on no less than an eighth of the width.
        ASSERT_LT(river.water.velocityAt(point).distance(river.water.velocityAt(next)), 0.1);
    }
}

TEST(River, CarriesItsWaterRoundASharpBendWithoutSpilling) {
    WaterSettings settings;
    settings.river = {{{0, 0, 0}}, {{100, 0, 0}}, {{100, 0, 30}}, {{130, 0, 60}}};
    const Pool river(settings);
    for (const double across : {-4.5, 0.0, 4.0}) {
        btVector3 drop = vec(1, -1, across);
        for (int step = 0; step < 10000 && drop.z() < 50; ++step) {
            drop += river.water.velocityAt(drop) * 0.02F;
            ASSERT_NE(river.environment.waterAt(drop), nullptr) << drop.x() << ", " << drop.z();
        }
        EXPECT_GE(drop.z(), 50);
    }
}

TEST(River, FollowsAThousandStationsOfASpiral) {
    const auto spiral = [](double turn) {
        return vec((50 + 4 * turn) * std::cos(turn), -turn, (50 + 4 * turn) * std::sin(turn));
    };
    WaterSettings settings;
    for (int i = 0; i <= 1000; ++i) settings.river.push_back({spiral(i / 50.0), 8, 2});
    const Pool river(settings);
    const double halfKink = 0.0101;  // rad
    for (int i = 1; i < 270; ++i) {
        const double turn = i * 0.0737;
        const btVector3 downstream = (spiral(turn + 0.01) - spiral(turn - 0.01)).normalized();
        EXPECT_NEAR(river.water.heightAt(spiral(turn)), -turn, 1e-3);
        EXPECT_THAT(river.water.velocityAt(spiral(turn)), isNear(downstream * 2, 2 * halfKink));
    }
}

/// A plane that tilts along x and rises with time, and flows faster toward +z.
struct Ramp : WaterSource {
    void sample(double time, const btVector3* points, Sample* samples,
                std::size_t count) const override {
        for (std::size_t i = 0; i < count; ++i) {
            samples[i].height = btScalar(points[i].x() / 10 + time);
            samples[i].velocity = {points[i].z(), 0, 0};
        }
    }
};

TEST(WaterSource, AddsToTheLevelAndTheCurrent) {
    WaterSettings settings{1000, 5, {0, 0, 1}};
    settings.source = std::make_shared<Ramp>();
    Pool pool(settings);
    pool.environment.setTime(2);
    EXPECT_NEAR(pool.water.heightAt({10, 0, 3}), 8, 1e-5);
    EXPECT_THAT(pool.water.normalAt({10, 0, 3}), isNear(vec(-1, 10, 0).normalized(), 1e-5));
    EXPECT_THAT(pool.water.velocityAt({10, 0, 3}), isNear({3, 0, 1}, 1e-5));
    EXPECT_EQ(pool.environment.waterAt(vec(10, 7.9, 3)), &pool.water);
    EXPECT_EQ(pool.environment.waterAt(vec(10, 8.1, 3)), nullptr);
}

}  // namespace
}  // namespace bt_fluid::testing
