#include <cmath>
#include <memory>

#include "tests/benchmarks/timing.h"
#include "tests/shores/coast.h"

namespace bt_fluid::benchmarks {
namespace {

/// A square kilometre in 512 × 512 points: a beach with bars, an island, and a harbour behind a
/// breakwater.
WaterSettings coastOf(btScalar steepness) {
    const auto depthAt = [](double x, double z) {
        if (std::abs(x - 700) < 5 && z > 600 && std::abs(z - 800) > 30) return -2.0;
        if (x > 700 && std::abs(z - 600) < 5) return -2.0;
        const double slope = (950 - x) / 25 + std::sin(x / 23) * std::sin(z / 41);
        return std::min(slope, (std::hypot(x - 400, z - 300) - 50) / 5);
    };
    return testing::over(testing::mapOf(0, 0, 512, 512, 2, depthAt),
                         jonswapWaves(testing::seaState(2, 7, steepness)));
}

/// The second figure is the time allowed.
Comparison bakeCoast() {
    const WaterSettings settings = coastOf(0);
    testing::Pool pool;
    Stopwatch baking;
    baking.time([&] { pool.water.setSettings(settings); });
    return {baking.nanoseconds() / 1e6, 2000};
}

/// Times heights on a grid of 64 × 64 points, 1 m apart, with the map and without it.
void addHeightRows(const std::string& name, btScalar steepness) {
    // The rows share one bake, which is made when the first of them runs.
    const auto pools = std::make_shared<std::deque<testing::Pool>>();
    const auto add = [&](const std::string& place, double x, std::size_t batch) {
        addRow("shore_height_to_open/" + name + place, [=](benchmark::State& state) {
            if (pools->empty()) {
                pools->emplace_back(coastOf(steepness));
                pools->emplace_back(testing::withWaves(pools->front().water.settings().waves));
            }
            std::vector<btVector3> points;
            for (int row = 0; row < 64; ++row) {
                for (int column = 0; column < 64; ++column)
                    points.push_back(testing::vec(x + column, 0, 480 + row));
            }
            std::vector<btScalar> heights(points.size());
            const auto query = [&](const testing::Pool& pool) {
                for (std::size_t i = 0; i < points.size(); i += batch)
                    pool.water.heightsAt(&points[i], &heights[i], batch);
            };
            Stopwatch mapped;
            Stopwatch open;
            while (state.KeepRunning()) {
                mapped.time([&] { query(pools->front()); });
                open.time([&] { query(pools->back()); });
            }
            state.counters["bt_fluid"] = mapped.nanosecondsEach(points.size());
            state.counters["Baseline"] = open.nanosecondsEach(points.size());
        });
    };
    add("", 200, 4096);
    add("_surf", 860, 4096);
    add("_one", 860, 1);
}

/// Times one frame of three cascades of 256 × 256 points in µs, and a sample of them in ns.
Comparison feedOcean() {
    const std::shared_ptr<GridOcean> ocean = *GridOcean::make({{{500, 256}, {85, 256}, {13, 256}}});
    std::vector<float> grid(3 * 256 * 256);
    for (std::size_t i = 0; i < grid.size(); ++i)
        grid[i] = float(0.1 * std::sin(double(i % 768) * testing::pi / 192));
    Stopwatch feeding;
    feeding.time([&] {
        for (std::size_t i = 0; i < 3; ++i)
            benchmark::DoNotOptimize(ocean->setDisplacements(i, 0, grid.data(), grid.size()));
    });
    const std::vector<btVector3> points = testing::scatter(4096, 60, {0, -0.5, 0});
    std::vector<WaterSource::Sample> samples(points.size());
    Stopwatch sampling;
    sampling.time([&] { ocean->sample(0, points.data(), samples.data(), points.size()); });
    return {feeding.nanoseconds() / 1e3, sampling.nanoseconds() / double(points.size())};
}

bool addShoreRows() {
    addHeightRows("sine", 0);
    addHeightRows("gerstner", 1);
    addComparison("shore/bake of 512 x 512 x 32, and its limit, ms", 2, bakeCoast);
    return addComparison("grid_ocean/frame in us, and a sample in ns", 10, feedOcean);
}

[[maybe_unused]] const bool addedShores = addShoreRows();

}  // namespace
}  // namespace bt_fluid::benchmarks
