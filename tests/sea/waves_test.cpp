#include "bt_fluid/core/simd/targets.h"

#include <hwy/targets.h>

#include <numeric>
#include <random>

#include "tests/sea/exact_sea.h"
#include "tests/support/instruction_sets.h"

namespace bt_fluid::testing {
namespace {

double worstHeightError(const Pool& pool, const std::vector<btVector3>& rests) {
    std::vector<btVector3> vertices;
    for (const btVector3& rest : rests) {
        vertices.push_back(
            exactSurface(pool.water.settings().waves, rest.x(), rest.z(), pool.environment.time()));
    }
    const std::vector<btScalar> heights = heightsOf(pool.water, vertices);
    double worst = 0;
    for (std::size_t i = 0; i < heights.size(); ++i) {
        const double error = std::abs(heights[i] - vertices[i].y());
        if (!(error <= worst)) worst = error;
    }
    return worst;
}

TEST(Waves, ASineWaveIsItsFormulaAboveTheLevel) {
    WaterSettings settings = withWaves({wave(0.5, 40, {3, 0, 4}, 0.7)});
    settings.level = 2;
    Pool pool(settings);
    pool.run(Seconds{1.5});
    const double k = 2 * pi / 40;
    const double angle = k * (0.6 * 7 - 0.8 * 3) - std::sqrt(gravity * k) * 1.5 + 0.7;
    EXPECT_NEAR(pool.water.heightAt({7, 99, -3}), 2 + 0.5 * std::cos(angle), 1e-5);
}

TEST(Waves, SteepSeasGiveTheHeightOfTheirVerticesOnEveryInstructionSet) {
    const std::vector<std::vector<Wave>> seas = {
        {wave(0.71, 10, {1, 0, 0}, 0, 1)},
        {wave(0.71, 10, {1, 0, 0}, 0, 1), wave(0.5, 7, {1, 0, 0}, 1, 1)},
        {wave(21, 300, {1, 0, 0}, 0, 1), wave(0.07, 1, {1, 0, 0.1F}, 1, 1)},
        {wave(2, 30, {1, 0, 0}, 0, 1), wave(2, 31, {0, 0, 1}, 1, 1), wave(1, 14, {1, 0, 1}, 2, 1)},
        jonswapWaves(seaState(8, 9, 1)),
        jonswapWaves(seaState(0.05, 0.8, 1)),
    };
    for (const auto target : instructionSets()) {
        hwy::SetSupportedTargetsForTest(target);
        for (const std::vector<Wave>& waves : seas) {
            Pool pool(withWaves(waves));
            ASSERT_THAT(pool.errors, ::testing::IsEmpty());
            pool.environment.setTime(12.3);
            EXPECT_LT(worstHeightError(pool, scatter(4001, 400)), 1e-3)
                << hwy::TargetName(target) << ", sea " << &waves - seas.data();
        }
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST(Waves, RandomSeasAtTheLimitOfFoldingGiveTheHeightOfTheirVertices) {
    std::minstd_rand dice(1);
    const auto roll = [&] { return double(dice()) / double(std::minstd_rand::max()); };
    for (int trial = 0; trial < 200; ++trial) {
        const int count = 3 + trial % 7;
        const double spread = trial % 2 == 0 ? 0.2 : 3;
        std::vector<Wave> waves;
        for (int i = 0; i < count; ++i) {
            const double length = std::pow(300, roll());
            const double heading = spread * roll();
            waves.push_back(wave(0.899 / count * length / (2 * pi), length,
                                 vec(std::cos(heading), 0, std::sin(heading)), 7 * roll(), 1));
        }
        const Pool pool(withWaves(waves));
        ASSERT_TRUE(pool.water.valid());
        EXPECT_LT(worstHeightError(pool, scatter(2000, 300)), 1e-3) << "trial " << trial;
    }
}

TEST(Waves, BatchesOfAnySizeAndSpreadMatchSingleQueries) {
    const Pool pool(withWaves(jonswapWaves(seaState(3, 7, 1))));
    for (const auto& [count, side] : {std::pair{1, 1.0}, {17, 50.0}, {131, 500.0}, {70, 1e6}}) {
        const std::vector<btVector3> points = scatter(count, side);
        const std::vector<btScalar> heights = heightsOf(pool.water, points);
        std::vector<btVector3> normals = points;
        std::vector<btVector3> velocities = points;
        pool.water.normalsAt(points.data(), normals.data(), points.size());
        pool.water.velocitiesAt(points.data(), velocities.data(), points.size());
        for (std::size_t i = 0; i < points.size(); ++i) {
            EXPECT_NEAR(heights[i], pool.water.heightAt(points[i]), 3e-4);
            EXPECT_THAT(normals[i], isNear(pool.water.normalAt(points[i]), 0.01));
            EXPECT_THAT(velocities[i], isNear(pool.water.velocityAt(points[i]), 0.01));
        }
    }
    pool.water.heightsAt(nullptr, nullptr, 0);
}

TEST(Waves, TheNormalIsSquareToTheSurface) {
    for (const double steepness : {0.0, 1.0}) {
        const std::vector<Wave> waves = jonswapWaves(seaState(3, 6, steepness));
        const Pool pool(withWaves(waves));
        for (const btVector3& rest : scatter(200, 60)) {
            const auto surface = [&](double dx, double dz) {
                return exactSurface(waves, rest.x() + dx, rest.z() + dz, 0);
            };
            const btVector3 across = surface(0, 0.02) - surface(0, -0.02);
            const btVector3 along = surface(0.02, 0) - surface(-0.02, 0);
            EXPECT_THAT(pool.water.normalAt(surface(0, 0)),
                        isNear(across.cross(along).normalized(), 0.01));
        }
    }
}

TEST(Waves, WaterAtAGerstnerSurfaceMovesWithIt) {
    const std::vector<Wave> waves = {wave(1, 20, {1, 0, 1}, 0, 1), wave(0.3, 9, {0, 0, 1}, 2, 1)};
    const Pool pool(withWaves(waves));
    for (const btVector3& rest : scatter(50, 30)) {
        const auto surface = [&](double t) { return exactSurface(waves, rest.x(), rest.z(), t); };
        EXPECT_THAT(pool.water.velocityAt(surface(0)),
                    isNear((surface(0.01) - surface(-0.01)) / 0.02F, 0.02));
    }
}

TEST(Waves, WaterOnTheSurfaceStaysOnIt) {
    for (const double steepness : {0.0, 0.5, 1.0}) {
        WaterSettings settings = withWaves(jonswapWaves(seaState(3, 6, steepness)));
        settings.current = {0.5F, 0, 1};
        Pool pool(settings);
        btVector3 drop(0, pool.water.heightAt({0, 0, 0}), 0);
        constexpr btScalar step = 0.01F;
        for (int i = 0; i < 1000; ++i) {  // The midpoint rule.
            const btVector3 middle = drop + pool.water.velocityAt(drop) * (step / 2);
            pool.environment.setTime((i + 0.5) * step);
            drop += pool.water.velocityAt(middle) * step;
            pool.environment.setTime((i + 1.0) * step);
            ASSERT_NEAR(drop.y(), pool.water.heightAt(drop), 0.005) << steepness;
        }
    }
}

TEST(Waves, HaveTheirMeanSurfaceAtTheLevel) {
    const Pool pool(withWaves({wave(1, 20, {1, 0, 0}, 0, 1), wave(0.4, 10, {0, 0, 1}, 1, 0.5)}));
    const std::vector<btScalar> heights = heightsOf(pool.water, scatter(20000, 20));
    EXPECT_NEAR(std::accumulate(heights.begin(), heights.end(), 0.0) / 20000, 0, 1e-3);
}

TEST(Waves, AreCarriedByTheCurrentAndDoNotJumpWhenItChanges) {
    WaterSettings settings = withWaves({wave(0.5, 12, {3, 0, 4}, 0, 1)});
    const std::vector<Wave> waves = settings.waves;
    settings.current = {2, 0, 0};
    Pool pool(settings);
    const auto expectCarriedBy = [&](double x, double z) {
        const btVector3 vertex = exactSurface(waves, 1, 2, pool.environment.time());
        EXPECT_NEAR(pool.water.heightAt(vertex + vec(x, 0, z)), vertex.y(), 1e-3);
    };
    pool.environment.setTime(100);
    expectCarriedBy(200, 0);
    settings.current = {0, 0, -1};
    pool.water.setSettings(settings);
    expectCarriedBy(200, 0);
    const std::vector<std::byte> saved = pool.environment.saveState();
    pool.environment.setTime(110);
    expectCarriedBy(200, -10);
    settings.current = {5, 0, 5};
    pool.water.setSettings(settings);
    ASSERT_TRUE(pool.environment.restoreState(saved));
    expectCarriedBy(200, 0);
}

TEST(Waves, OrbitsShrinkWithDepthAndRideOnTheCurrent) {
    WaterSettings settings = withWaves({wave(0.005, 40)});
    settings.current = {0, 0, 2};
    const Pool pool(settings);
    const double k = 2 * pi / 40;
    const double speed = 0.005 * std::sqrt(gravity * k) * std::exp(-k * 20);
    EXPECT_THAT(pool.water.velocityAt({0, -20, 0}), isNear(vec(speed, 0, 2), speed / 200));
    EXPECT_THAT(pool.water.velocityAt({10, -20, 0}), isNear(vec(0, speed, 2), speed / 200));
    EXPECT_THAT(pool.water.velocityAt({0, -1e6, 0}), isNear({0, 0, 2}, 1e-9));
}

TEST(Waves, ShallowsSlowThemAndFlattenTheirOrbits) {
    WaterSettings settings = withWaves({wave(0.002, 40)});
    settings.depth = 3;
    Pool pool(settings);
    const double k = 2 * pi / 40;
    const double omega = std::sqrt(gravity * k * std::tanh(3 * k));
    const double atBed = 0.002 * omega / std::sinh(3 * k);
    EXPECT_NEAR(pool.water.velocityAt({0, -1, 0}).x(), atBed * std::cosh(2 * k), atBed / 500);
    EXPECT_NEAR(pool.water.velocityAt({10, -1, 0}).y(), atBed * std::sinh(2 * k), atBed / 500);
    EXPECT_NEAR(pool.water.velocityAt({10, -3, 0}).y(), 0, atBed / 500);
    pool.environment.setTime(10.25 * 2 * pi / omega);
    EXPECT_NEAR(pool.water.heightAt({10, 0, 0}), 0.002, 1e-7);
    EXPECT_NEAR(pool.water.heightAt({0, 0, 0}), 0, 1e-7);
}

TEST(Waves, FollowTheWorldsGravityInStrengthAndDirection) {
    World moon;
    moon.world.setGravity({0, 0, -1.62F});
    const Water& water = moon.environment.addWater(withWaves({wave(0.5, 40, {0, 1, 0})}));
    moon.run(Seconds{2});
    const double k = 2 * pi / 40;
    const double angle = 5 * k - std::sqrt(1.62 * k) * 2;
    EXPECT_NEAR(water.heightAt({9, 5, 1}), 0.5 * std::cos(angle), 1e-5);
    EXPECT_THAT(water.normalAt({9, 5, 1}),
                isNear(vec(0, 0.5 * k * std::sin(angle), 1).normalized(), 1e-5));
}

TEST(Waves, MoveSmoothlyAfterADayFiveKilometresOut) {
    const std::vector<Wave> waves = jonswapWaves(seaState(2, 5));
    Pool pool(withWaves(waves));
    pool.environment.setTime(24 * 3600);
    pool.timeStep = 1.0 / 240;
    pool.run(Seconds{1}, [&] {
        // The surface moves some 4 mm a step, so this leaves no room for a stutter.
        ASSERT_NEAR(pool.water.heightAt({4000, 0, 3000}),
                    exactSurface(waves, 4000, 3000, pool.environment.time()).y(), 2e-5);
    });
    EXPECT_NEAR(pool.environment.time(), 24 * 3600 + 1, 1e-6);
}

TEST(Waves, ClientsWithTheSameClockAgree) {
    Pool early(withWaves(jonswapWaves(seaState(2, 6, 1))));
    Pool late(early.water.settings());
    early.run(Seconds{3});
    late.environment.setTime(early.environment.time());
    EXPECT_EQ(heightsOf(early.water, scatter(50, 100)), heightsOf(late.water, scatter(50, 100)));
}

TEST(Fade, IsHalfOfEachSeaHalfwayAndTheNewOneAtItsEnd) {
    const std::vector<Wave> before = jonswapWaves(seaState(1, 5));
    const std::vector<Wave> after = jonswapWaves(seaState(4, 9, 0, 2));
    Pool pool(withWaves(before));
    pool.water.fadeToWaves(after, 4);
    EXPECT_EQ(pool.water.settings().waves, after);
    const auto exact = [&](const std::vector<Wave>& waves) {
        return exactSurface(waves, 3, 4, pool.environment.time()).y();
    };
    EXPECT_NEAR(pool.water.heightAt({3, 0, 4}), exact(before), 1e-4);
    pool.run(Seconds{2});
    EXPECT_NEAR(pool.water.heightAt({3, 0, 4}), (exact(before) + exact(after)) / 2, 1e-4);
    pool.run(Seconds{2.5});
    EXPECT_NEAR(pool.water.heightAt({3, 0, 4}), exact(after), 1e-4);
}

TEST(Fade, StaysSmoothUnderASliderThatMovesEveryStep) {
    Pool pool;
    double last = 0;
    double rise = 0;
    const auto expectSmooth = [&] {
        const double height = pool.water.heightAt({3, 0, 4});
        EXPECT_LT(std::abs(height - last - rise), gravity * pool.timeStep * pool.timeStep);
        rise = height - last;
        last = height;
    };
    pool.run(Seconds{3}, [&] {
        const double time = pool.environment.time();
        pool.water.fadeToWaves(jonswapWaves(seaState(time, 5 + time, 1)), 2);
        expectSmooth();
    });
    pool.run(Seconds{4}, expectSmooth);
    EXPECT_LT(worstHeightError(pool, scatter(50, 100)), 1e-3);
}

TEST(Fade, GoesOnThroughOtherChangesAndAClockSetBack) {
    Pool pool;
    pool.environment.setTime(1000);
    pool.water.fadeToWaves({wave(1, 40)}, 2);
    WaterSettings settings = pool.water.settings();
    settings.density = 1025;
    pool.water.setSettings(settings);
    EXPECT_EQ(pool.water.heightAt({0, 0, 0}), 0);
    pool.environment.setTime(0);
    pool.run(Seconds{2.1});
    EXPECT_LT(worstHeightError(pool, scatter(10, 40)), 1e-4);
}

}  // namespace
}  // namespace bt_fluid::testing
