#include "tests/aboard/hulls.h"
#include "tests/benchmarks/fleet.h"
#include "tests/benchmarks/timed_world.h"

namespace bt_fluid::benchmarks {
namespace {

/// Times the fleet afloat, with one more body of some shape in the middle of it.
void floatBeside(benchmark::State& state, const testing::Shape& neighbor, const char* counter) {
    TimedWorld timed;
    timed.environment.addWater({});
    const auto& [x, y, z] = boxHalfSize;
    const testing::Shape box = testing::box(2 * x, 2 * y, 2 * z);
    std::vector<BuoyancyAction> actions;
    const std::vector<Launch> launches = fleet(Immersion::Surface);
    for (const Launch& launch : launches) {
        const bool isNeighbor = actions.size() == launches.size() / 2;
        actions.emplace_back(
            timed.environment,
            timed.addBody(isNeighbor ? neighbor : box, {fleetDensity * 8 * x * y * z}, launch));
    }
    timed.measure(state);
    const double time = state.counters["bt_fluid"];
    state.counters = {{counter, time}};
}

[[maybe_unused]] const bool addedAboard =
    addRow("aboard/boxes_beside_an_open_boat",
           [](auto& state) {
               floatBeside(state, testing::Tub{2, 1, 1}.ofPlanks(), "bt_fluid");
           }) &&
    addRow("aboard/boxes_beside_an_open_boat",
           [](auto& state) { floatBeside(state, testing::box(2, 1, 1), "Baseline"); });

}  // namespace
}  // namespace bt_fluid::benchmarks
