// A change of the water wakes the bodies that can feel it, and no others.

#include <functional>

#include "tests/sea/exact_sea.h"

namespace bt_fluid::testing {
namespace {

using Change = std::function<void(WaterSettings&)>;

/// A rock at rest on a bed.
struct Seabed : Pool {
    explicit Seabed(const WaterSettings& settings = {}, double depth = 20)
        : Pool(settings), rock(addFloating(box(1, 1, 1), Density{3000}, at(0, 0.5 - depth, 0))) {
        addBody(box(20, 1, 20), Kilograms{0}, at(0, -0.5 - depth, 0));
    }

    void change(const Change& edit) {
        WaterSettings settings = water.settings();
        edit(settings);
        water.setSettings(settings);
    }
    /// Gives the number of steps after which the rock was awake.
    int runTide(Seconds time, double speed) {
        int awake = 0;
        run(time, [&] {
            awake += rock.body.isActive() ? 1 : 0;
            change([&](WaterSettings& tide) { tide.level += btScalar(speed * timeStep); });
        });
        return awake;
    }

    Floater& rock;
};

WaterSettings deepRiver() {
    WaterSettings settings;
    settings.river = {{{-100, 1, 0}, 50, 0.3F, 40}, {{5000, -50, 0}, 50, 0.3F, 40}};
    return settings;
}

TEST(Tide, LetsASunkRockFallAsleepAndSleepOn) {
    WaterSettings boxed;
    boxed.region = Region::box(at(0, 0, 0), {30, 30, 30});
    for (const WaterSettings& settings : {WaterSettings{}, WaterSettings{1025, 0, {0.5F, 0, 0}},
                                          boxed, deepRiver(), withWaves({wave(0.3, 8)})}) {
        for (const double step : everyStep) {
            Seabed sea(settings);
            sea.timeStep = step;
            sea.runTide(Seconds{8}, 6e-4);
            EXPECT_EQ(sea.runTide(Seconds{5}, 6e-4), 0);
            EXPECT_EQ(sea.runTide(Seconds{5}, -1), 0);
        }
    }
}

TEST(Tide, WakesARockWhenItFallsToItsTop) {
    for (const WaterSettings& settings : {WaterSettings{}, deepRiver()}) {
        Seabed sea(settings, 3);
        sea.run(Seconds{8});
        EXPECT_EQ(sea.runTide(Seconds{19}, -0.1), 0);
        EXPECT_GT(sea.runTide(Seconds{6}, -0.1), 0);
        EXPECT_NEAR(sea.rock.submergedFraction(), 0.5, 0.01);
    }
}

TEST(Tide, LiftsASleepingRaftHoweverSlowItIs) {
    for (const double speed : {1e-5, 6e-4, -6e-4}) {
        Pool pool;
        const Floater& raft = pool.addFloating(box(3, 0.3, 3), Kilograms{81}, at(0, 0.141, 0));
        pool.run(Seconds{10});
        ASSERT_FALSE(raft.body.isActive());
        pool.run(Seconds{60}, [&] {
            pool.water.setSettings({1000, btScalar(speed * (pool.environment.time() - 10))});
        });
        // Its damping holds it back by a fraction of a second.
        EXPECT_NEAR(raft.height(), 0.141 + 60 * speed, 2e-5 + 0.3 * std::abs(speed)) << speed;
    }
}

TEST(Tide, RefloatsAGroundedRaftButNotBeforeItComes) {
    Pool pool({1000, -0.1F});
    pool.addBody(box(20, 1, 20), Kilograms{0}, at(0, -0.5, 0));
    const Floater& raft = pool.addFloating(box(2, 0.5, 2), Kilograms{400}, at(0, 0.25, 0));
    pool.run(Seconds{5});
    pool.run(Seconds{100}, [&] {
        const double level = 0.004 * (pool.environment.time() - 5) - 0.1;
        ASSERT_TRUE(level > 0 || !raft.body.isActive()) << level;
        pool.water.setSettings({1000, btScalar(level)});
    });
    EXPECT_NEAR(raft.height(), 0.3 - 0.1 + 0.25, 1e-3);
}

bool wakes(const WaterSettings& settings, const std::function<void(Seabed&)>& event) {
    Seabed sea(settings);
    sea.run(Seconds{8});
    EXPECT_FALSE(sea.rock.body.isActive());
    event(sea);
    bool woke = false;
    sea.run(Seconds{1}, [&] { woke = woke || sea.rock.body.isActive(); });
    return woke;
}

bool wakesForChange(const WaterSettings& settings, const Change& change) {
    return wakes(settings, [&](Seabed& sea) { sea.change(change); });
}

TEST(SunkRock, SleepsThroughWhatItCannotFeel) {
    const WaterSettings stream{1000, 0, {0.5F, 0, 0}};
    EXPECT_FALSE(wakesForChange({}, [](WaterSettings& w) { w.viscosity = 1; }));
    EXPECT_FALSE(wakesForChange(stream, [](WaterSettings& w) { w.waves = {wave(0.3, 8)}; }));
    EXPECT_FALSE(wakesForChange(withWaves({wave(0.3, 8)}), [](WaterSettings& w) { w.waves = {}; }));
    EXPECT_FALSE(wakesForChange({}, [](WaterSettings& w) {
        w.region = Region::box(at(0, 0, 0), {5, 30, 5});
    }));
    EXPECT_FALSE(wakes({}, [](Seabed& sea) {
        sea.environment.addWater({800, 1, {0, 0, 0}, {}, Region::box(at(0, 1, 0), {9, 1, 9})});
    }));
    EXPECT_FALSE(wakes(stream, [&](Seabed& sea) {
        sea.environment.addWater(stream);
        sea.environment.removeWater(sea.water);
    }));
}

TEST(SunkRock, WakesForWhatItCanFeel) {
    EXPECT_TRUE(wakesForChange({}, [](WaterSettings& w) { w.density = 1001; }));
    EXPECT_TRUE(wakesForChange({}, [](WaterSettings& w) { w.current = {0.001F, 0, 0}; }));
    EXPECT_TRUE(wakesForChange({1000, 0, {0.5F, 0, 0}}, [](WaterSettings& w) { w.viscosity = 1; }));
    EXPECT_TRUE(wakesForChange({}, [](WaterSettings& w) { w.waves = {wave(2, 100)}; }));
    EXPECT_TRUE(wakesForChange(deepRiver(), [](WaterSettings& w) { w.river[0].speed = 1; }));
    EXPECT_TRUE(wakesForChange(deepRiver(), [](WaterSettings& w) { w.level = -30; }));
    EXPECT_TRUE(wakesForChange({}, [](WaterSettings& w) {
        w.region = Region::box(at(5, 0, 0), {5, 30, 5});
    }));
    EXPECT_TRUE(wakes({}, [](Seabed& sea) { sea.environment.addWater({13'500, -19.9F}); }));
    EXPECT_TRUE(wakes({}, [](Seabed& sea) { sea.environment.removeWater(sea.water); }));
    EXPECT_TRUE(wakes({}, [](Seabed& sea) { sea.world.setGravity({3, -9, 0}); }));
}

}  // namespace
}  // namespace bt_fluid::testing
