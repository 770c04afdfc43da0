#include <cmath>

#include "tests/benchmarks/fleet.h"
#include "tests/benchmarks/timed_world.h"

namespace bt_fluid::benchmarks {
namespace {

/// 32 waves. A steepness of 0 gives sine waves, and 1 Gerstner waves.
WaterSettings seaOf(btScalar steepness) {
    SeaState sea{2, 7};
    sea.steepness = steepness;
    WaterSettings settings;
    settings.waves = jonswapWaves(sea);
    return settings;
}

/// Times the fleet's boxes on the surface of some waters, and gives the time to a counter.
void floatBoxes(benchmark::State& state, const std::vector<WaterSettings>& waters,
                const char* counter) {
    TimedWorld timed;
    const Water* last = nullptr;
    for (const WaterSettings& settings : waters) last = &timed.environment.addWater(settings);
    const auto& [x, y, z] = boxHalfSize;
    const testing::Shape box = testing::box(2 * x, 2 * y, 2 * z);
    std::vector<BuoyancyAction> actions;
    for (Launch launch : fleet(Immersion::Surface)) {
        launch.position[1] += float(last->heightAt(toBullet(launch.position)));
        btRigidBody& body = timed.addBody(box, {fleetDensity * 8 * x * y * z}, launch);
        body.setLinearVelocity(body.getLinearVelocity() +
                               last->velocityAt(body.getCenterOfMassPosition()));
        actions.emplace_back(timed.environment, body);
    }
    timed.measure(state);
    for (const auto& action : actions) {
        expectImmersion(Immersion::Surface, action.submergedFraction());
    }
    const double time = state.counters["bt_fluid"];
    state.counters = {{counter, time}};
}

void compareWaters(const std::string& name, const std::vector<WaterSettings>& waters,
                   const std::vector<WaterSettings>& baseline) {
    addRow(name, [=](benchmark::State& state) { floatBoxes(state, waters, "bt_fluid"); });
    addRow(name, [=](benchmark::State& state) { floatBoxes(state, baseline, "Baseline"); });
}

WaterSettings pondAt(const Triple& center, btScalar halfWidth) {
    WaterSettings pond;
    pond.region = Region::box(testing::at(center[0], 0, center[2]), {halfWidth, 3, halfWidth});
    return pond;
}

/// Heights on a grid, against the plain sum of as many sines. The times are for one point.
void queryHeights(benchmark::State& state, btScalar steepness) {
    const testing::Pool pool(seaOf(steepness));
    std::vector<btVector3> points;
    for (int row = 0; row < 64; ++row) {
        for (int column = 0; column < 64; ++column) points.push_back(testing::vec(column, 0, row));
    }
    struct Sine {
        float amplitude, alongX, alongZ, phase;
    };
    std::vector<Sine> sines;
    for (const Wave& wave : pool.water.settings().waves) {
        const btVector3 k = wave.direction * SIMD_2_PI / wave.wavelength;
        sines.push_back({float(wave.amplitude), float(k.x()), float(k.z()), float(wave.phase)});
    }

    std::vector<btScalar> heights(points.size());
    const auto sumSines = [&] {
        for (std::size_t i = 0; i < points.size(); ++i) {
            const auto x = float(points[i].x());
            const auto z = float(points[i].z());
            float height = 0;
            for (const Sine& sine : sines) {
                height += sine.amplitude * sinf(sine.alongX * x + sine.alongZ * z + sine.phase);
            }
            heights[i] = height;
        }
    };
    Stopwatch batched;
    Stopwatch summed;
    while (state.KeepRunning()) {
        batched.time([&] { pool.water.heightsAt(points.data(), heights.data(), points.size()); });
        summed.time(sumSines);
        benchmark::DoNotOptimize(heights.data());
        benchmark::ClobberMemory();
    }
    state.counters["bt_fluid"] = batched.nanosecondsEach(points.size());
    state.counters["Baseline"] = summed.nanosecondsEach(points.size());
}

bool addMovingWaterRows() {
    compareWaters("sea_to_flat/sine", {seaOf(0)}, {WaterSettings{}});
    compareWaters("sea_to_flat/gerstner", {seaOf(1)}, {WaterSettings{}});
    std::vector<WaterSettings> ponds;
    for (const Launch& launch : fleet(Immersion::Surface)) {
        ponds.push_back(pondAt(launch.position, 2.9F));
    }
    compareWaters("ponds_to_one/1000", ponds, {pondAt({0, 0, 0}, 1000)});
    addRow("height_to_sinf/sine", [](benchmark::State& state) { queryHeights(state, 0); });
    addRow("height_to_sinf/gerstner", [](benchmark::State& state) { queryHeights(state, 1); });
    return true;
}

[[maybe_unused]] const bool addedMovingWater = addMovingWaterRows();

}  // namespace
}  // namespace bt_fluid::benchmarks
