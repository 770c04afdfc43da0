// Bodies among wakes, and the budget that they share.

#include <gmock/gmock.h>

#include <thread>

#include "tests/support/decay.h"
#include "tests/wakes/wake_scenes.h"

namespace bt_fluid::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

TEST(RidingWakes, APassingShipWakesAndRocksABuoy) {
    Pool sea(withWakes());
    sea.timeStep = 1.0 / 30;
    Floater& buoy = sea.addFloating(sphere(0.6), Density{500}, at(150, 0, 25));
    Floater& chip = sea.addFloating(box(0.2, 0.02, 0.2), Density{50}, at(150, 0.009, -25));
    sea.run(Seconds{8});
    ASSERT_FALSE(buoy.body.isActive());
    Floater& ship = sea.addFloating(coasterHull(), Kilograms{250e3}, at(0, 0.38, 0));
    tow(ship.body, 8, 0.38);

    double wave = 0, heave = 0, chipError = 0;
    sea.run(Seconds{36}, [&] {
        wave = std::max<double>(wave,
                                std::abs(sea.water.heightAt(buoy.body.getCenterOfMassPosition())));
        heave = std::max(heave, std::abs(buoy.height()));
        const double surface = sea.water.heightAt(chip.body.getCenterOfMassPosition());
        chipError = std::max(chipError, std::abs(chip.height() - 0.009 - surface));
    });
    // Bodies much smaller than a wave follow its surface.
    EXPECT_GT(wave, 0.1);
    EXPECT_NEAR(heave, wave, 0.2 * wave);
    EXPECT_LT(chipError, 0.05 * wave);
}

// The library's response to a train of waves is checked against Capytaine elsewhere.
TEST(RidingWakes, RingsMoveABodyAsOtherWavesOfTheirLengthDo) {
    constexpr double wavelength = 12;
    const double frequency = std::sqrt(gravity * 2 * pi / wavelength);
    for (const Shape& shape : {sphere(0.5), sphere(1.5), box(4, 1, 2), box(0.8, 0.8, 0.8)}) {
        const auto responseIn = [&](const WaterSettings& settings) {
            Pool pool(settings);
            pool.timeStep = 1.0 / 30;
            Floater& maker = pool.addFloating(sphere(2), Density{500}, at(-25, 0, 0));
            maker.body.setLinearFactor({0, 0, 0});
            Floater& rider = pool.addFloating(shape, Density{450}, at(0, 0.05, 0));
            // A wave as far from the maker, where the rider does not disturb it.
            std::array<double, 2> low{1e9, 1e9}, high{-1e9, -1e9};
            pool.run(Seconds{42}, [&] {
                const double time = pool.environment.time();
                maker.body.setLinearVelocity(vec(0, 0.5 * std::cos(frequency * time), 0));
                const double values[] = {rider.height(), pool.water.heightAt(vec(-50, 0, 0))};
                for (int i = 0; i < 2 && time > 36; ++i) {
                    low[i] = std::min(low[i], values[i]);
                    high[i] = std::max(high[i], values[i]);
                }
            });
            return (high[0] - low[0]) / (high[1] - low[1]);
        };
        WaterSettings train;
        train.waves = {{0.025F, wavelength}};
        const double expected = responseIn(train);
        const double measured = responseIn(withWakes());
        EXPECT_NEAR(measured, expected, 0.15 * expected);
    }
}

TEST(RidingWakes, ALoneBodyDoesNotFeelItsOwn) {
    const auto measure = [](const WaterSettings& settings) {
        Pool pool(settings);
        Floater& ball = pool.addFloating(sphere(0.5), Density{500}, at(0, 0.15, 0));
        const Decay decay = measureDecay(
            pool, [&] { return ball.height(); }, 6);
        EXPECT_EQ(pool.water.wakeGrids().size(), settings.wakes ? 1U : 0U);

        Pool lake(settings);
        lake.timeStep = 1.0 / 30;
        Floater& ship = lake.addFloating(coasterHull(), Kilograms{250e3}, at(0, 0.38, 0));
        ship.body.setAngularFactor({0, 0, 1});
        lake.run(Seconds{30}, [&] { ship.body.applyCentralForce(vec(1.5e5, 0, 0)); });
        return std::array{decay.period, decay.dampingRatio, ship.speed()};
    };
    const auto without = measure({});
    const auto with = measure(withWakes());
    for (std::size_t i = 0; i < with.size(); ++i)
        EXPECT_NEAR(with[i], without[i], 0.02 * without[i]);
}

struct Raft {
    Shape shape;
    double density, size, gap, step;
};

void expectToSleep(const Raft& raft) {
    // The smaller patches reach across the raft too, and take a quarter of the time.
    WaterSettings settings;
    settings.wakes = WakeSettings{6, raft.step > 0.02 && raft.gap == 0 ? 128 : 64};
    Pool pool(settings);
    pool.timeStep = raft.step;
    std::vector<Floater*> bodies;
    for (int i = 0; i < 36; ++i) {
        const double pitch = raft.size * (1 + raft.gap);
        bodies.push_back(
            &pool.addFloating(raft.shape, Density{raft.density},
                              at(pitch * (i % 6), raft.size * (0.15 + 0.1 * std::sin(i * i)),
                                 pitch * (i - i % 6) / 6)));
    }
    const auto isAwake = [](const Floater* each) { return each->body.isActive(); };
    std::size_t patches = 0;
    int secondsAsleep = 0;
    while (pool.environment.time() < 200 && secondsAsleep < 4) {
        pool.run(Seconds{1});
        patches = std::max(patches, pool.water.wakeGrids().size());
        secondsAsleep = std::any_of(bodies.begin(), bodies.end(), isAwake) ? 0 : secondsAsleep + 1;
    }
    EXPECT_GE(patches, 5U);
    EXPECT_EQ(secondsAsleep, 4) << raft.density << ", " << raft.gap << ", " << raft.step;
}

TEST(PackedRafts, ComeToRestAndSleep) {
    for (const double step : everyStep) {
        // The finest step takes most of the time, and the wakes are floats in both precisions.
        if (sizeof(btScalar) > sizeof(float) && step < 0.01) continue;
        for (const double gap : {0.0, 0.5}) {
            expectToSleep({sphere(0.5), 500, 1, gap, step});
            expectToSleep({box(1, 1, 1), 850, 1, gap, step});
            expectToSleep({box(1, 0.1, 1), 30, 1, gap, step});
        }
    }
}

TEST(WakeBudget, TheStrongestSourcesGetItAndNoWakeJumps) {
    WaterSettings settings;
    settings.wakes = WakeSettings{3, 64};
    Pool pool(settings);
    const btVector3 weak = vec(0, 0, 0);
    ASSERT_TRUE(pool.water.disturb({weak, 1, 0.1F}));
    ASSERT_TRUE(pool.water.disturb({vec(500, 0, 0), 1, 0.3F}));
    EXPECT_FALSE(pool.water.disturb({vec(-500, 0, 0), 1, 0.05F}));
    pool.step();
    ASSERT_TRUE(pool.water.disturb({vec(-500, 0, 0), 1, 0.5F}));
    EXPECT_EQ(pool.water.wakeGrids().size(), 3U);

    // No part of the hollow moves faster than its depth times the frequency of its waves.
    double last = pool.water.heightAt(weak);
    pool.run(Seconds{1}, [&] {
        const double height = pool.water.heightAt(weak);
        EXPECT_NEAR(height, std::exchange(last, height), 0.1 * std::sqrt(gravity * 3) / 60);
    });
    EXPECT_EQ(last, 0);
    EXPECT_EQ(pool.water.wakeGrids().size(), 2U);
    pool.run(Seconds{60});
    EXPECT_TRUE(pool.water.wakeGrids().empty());
}

TEST(WakeBudget, ANewShellOutranksAnOldOneAndMorePatchesKeepTheWaves) {
    WaterSettings settings;
    settings.wakes = WakeSettings{3, 64};
    Pool pool(settings);
    for (int i = 0; i < 8; ++i) {
        pool.run(Seconds{0.6});
        EXPECT_TRUE(pool.water.disturb({vec(100 * i, 0, 0), 1, 0.2F})) << i;
    }
    settings.wakes->patches = 8;
    pool.water.setSettings(settings);
    EXPECT_NEAR(pool.water.heightAt(vec(700, 0, 0)), -0.2, 1e-4);
}

TEST(WakeBudget, BadInputIsNamedAndChangesNothing) {
    Pool pool;
    EXPECT_FALSE(pool.water.disturb({}));
    WaterSettings settings;
    settings.wakes = WakeSettings{6, 100};
    pool.water.setSettings(settings);
    settings.wakes = WakeSettings{1 << 30, 128};
    pool.water.setSettings(settings);
    EXPECT_FALSE(pool.water.settings().wakes);
    pool.water.setSettings(withWakes());
    EXPECT_FALSE(pool.water.disturb({vec(0, NAN, 0)}));
    EXPECT_FALSE(pool.water.disturb({vec(0, 0, 0), 0}));
    EXPECT_TRUE(pool.water.wakeGrids().empty());
    EXPECT_THAT(pool.errors, ElementsAre(HasSubstr("wakes.emplace()"),
                                         HasSubstr("resolution is 100"), HasSubstr("patches is"),
                                         HasSubstr("position is"), HasSubstr("radius is 0")));
}

/// Bodies that are too far apart to touch, and splash down one after another.
struct Splashes : Pool {
    explicit Splashes(const WaterSettings& settings) : Pool(withWakes(settings)) {
        for (int i = 0; i < 10; ++i) {
            const Shape shape = i % 2 == 0 ? sphere(0.3 + 0.04 * i) : box(0.5 + 0.1 * i, 0.5, 0.8);
            bodies.push_back(&addFloating(shape, Density{400}, at(3 * i, i * i * 0.4, i % 3)).body);
        }
    }
    std::vector<btScalar> record(Seconds time) {
        std::vector<btScalar> values;
        run(time, [&] {
            values.push_back(water.heightAt(vec(13, 0, 2)));
            values.push_back(water.foamAt(vec(15, 0, 2)));
            for (const btRigidBody* body : bodies)
                values.push_back(body->getCenterOfMassPosition().y());
        });
        return values;
    }

    std::vector<btRigidBody*> bodies;
};

TEST(WakeState, ARollbackReplaysBitForBitOnThreads) {
    WaterSettings sea;
    sea.waves = {{0.1F, 9}};
    for (const WaterSettings& settings : {WaterSettings{}, sea}) {
        Splashes first(settings);
        first.run(Seconds{2});
        const std::vector<std::byte> saved = first.environment.saveState();
        EXPECT_GE(first.water.wakeGrids().size(), 5U);
        EXPECT_LT(saved.size(), 1000000U);

        Splashes second(settings);
        second.environment.setParallelFor([](int count, const std::function<void(int)>& task) {
            std::thread other([&] {
                for (int i = 1; i < count; i += 2) task(i);
            });
            for (int i = 0; i < count; i += 2) task(i);
            other.join();
        });
        second.run(Seconds{0.7});
        for (std::size_t i = 0; i < first.bodies.size(); ++i) {
            second.bodies[i]->setLinearVelocity(first.bodies[i]->getLinearVelocity());
            second.bodies[i]->setAngularVelocity(first.bodies[i]->getAngularVelocity());
            second.bodies[i]->setCenterOfMassTransform(first.bodies[i]->getWorldTransform());
        }
        ASSERT_TRUE(second.environment.restoreState(saved));
        EXPECT_EQ(second.environment.saveState(), saved);
        EXPECT_EQ(second.record(Seconds{1.5}), first.record(Seconds{1.5}));
    }
}

TEST(WakeState, AShiftOfTheOriginTakesTheWavesAlong) {
    Splashes pool({});
    pool.run(Seconds{2});
    const btVector3 point = vec(13, 0, 2);
    const btScalar before = pool.water.heightAt(point);
    const btVector3 origin = vec(100, 2, -300);
    pool.environment.shiftOrigin(origin);
    EXPECT_GT(std::abs(before), 1e-3);
    EXPECT_NEAR(pool.water.heightAt(point - origin), before - 2, 1e-5);
}

}  // namespace
}  // namespace bt_fluid::testing
