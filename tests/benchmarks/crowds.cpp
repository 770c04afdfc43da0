// How cost grows with the number of bodies.

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <optional>
#include <random>

#include "tests/benchmarks/spinning_helper.h"
#include "tests/benchmarks/timed_world.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace bt_fluid::benchmarks {
namespace {

constexpr int crowd = 10'000;
constexpr int throng = 100'000;

enum class Shapes { One, EqualEach, DifferentEach };

/// Half-sunk crates in a world that has no water yet.
struct Crates {
    explicit Crates(int count, Shapes shapes = Shapes::One) {
        testing::Shape shape;
        const auto [x, y, z] = boxHalfSize;
        const testing::Kilograms mass{fleetDensity * 8 * x * y * z};
        const int columns = count > crowd ? 400 : 100;
        for (const Launch& launch : fleet(Immersion::Surface, count / columns, columns)) {
            const float growth = shapes == Shapes::DifferentEach ? 1e-5F * float(bodies.size()) : 0;
            if (!shape || shapes != Shapes::One)
                shape = std::make_shared<btBoxShape>(btVector3(x + growth, y, z));
            bodies.push_back(&timed.addBody(shape, mass, launch));
        }
    }

    void floatOn(const WaterSettings& water) {
        timed.environment.addWater(water);
        actions.reserve(bodies.size());
        for (btRigidBody* body : bodies) actions.emplace_back(timed.environment, *body);
    }

    TimedWorld timed;
    std::vector<btRigidBody*> bodies;
    std::vector<BuoyancyAction> actions;
};

Comparison sleepingToAwake() {
    Crates crates(crowd);
    crates.floatOn({});
    const double awake = crates.timed.measure().bullet;
    for (btRigidBody* body : crates.bodies) body->setActivationState(ISLAND_SLEEPING);
    const double asleep = crates.timed.measure().library;
    for (const btRigidBody* body : crates.bodies) {
        if (!body->isActive()) continue;
        std::fprintf(stderr, "A body that its row says is asleep has woken.\n");
        std::exit(EXIT_FAILURE);
    }
    return {asleep, awake};
}

/// Bullet's own step is all that a world without water takes.
Comparison wholeStep(const WaterSettings& water) {
    const double without = Crates(crowd).timed.measure().bullet;
    Crates crates(crowd);
    crates.floatOn(water);
    const TimedWorld::Cost cost = crates.timed.measure();
    return {cost.library + cost.bullet, without};
}

TimedWorld::Cost costOfFloating(int count, const ParallelFor& parallelFor = {}) {
    Crates crates(count);
    crates.floatOn({});
    crates.timed.environment.setParallelFor(parallelFor);
    const TimedWorld::Cost cost = crates.timed.measure();
    for (const BuoyancyAction& action : crates.actions) {
        expectImmersion(Immersion::Surface, action.submergedFraction());
    }
    return cost;
}

Comparison toOneShape(Shapes shapes) {
    const auto costWith = [](Shapes given) {
        Crates crates(1000, given);
        crates.floatOn({});
        return crates.timed.measure().library;
    };
    return {costWith(shapes), costWith(Shapes::One)};
}

Comparison oneThreadToTwo() {
    const double one = costOfFloating(crowd).libraryByWallClock;
    SpinningHelper helper;
    const auto share = [&](int count, const auto& task) { helper.share(count, task); };
    return {one, costOfFloating(crowd, share).libraryByWallClock};
}

enum class Order { AsMade, Shuffled };

/// Nanoseconds to make one action and to destroy it.
double costOfLifetime(int count, Order order) {
    Crates crates(count);
    Environment& environment = crates.timed.environment;
    environment.addWater({});
    std::vector<std::size_t> deaths(crates.bodies.size());
    std::iota(deaths.begin(), deaths.end(), 0);
    if (order == Order::Shuffled) std::shuffle(deaths.begin(), deaths.end(), std::mt19937(1));

    std::vector<std::optional<BuoyancyAction>> actions(deaths.size());
#ifdef __GLIBC__
    malloc_trim(0);  // Or a small round would find its pages mapped, and a large one would not.
#endif
    Stopwatch watch;
    watch.time([&] {
        for (std::size_t i = 0; i < actions.size(); ++i) {
            actions[i].emplace(environment, *crates.bodies[i]);
        }
        for (const std::size_t i : deaths) actions[i].reset();
    });
    return watch.nanoseconds() / count;
}

bool addLifetimeRow(const std::string& name, Order order) {
    return addComparison("actions/made and destroyed " + name + ", 100,000 : 10,000", 3, [order] {
        return Comparison{costOfLifetime(throng, order), costOfLifetime(crowd, order)};
    });
}

#ifdef __GLIBC__
/// What making the actions and stepping them takes. Bullet has taken its own by then.
Comparison heapToKilobyte() {
    const auto inUse = [] { return double(mallinfo2().uordblks + mallinfo2().hblkhd); };
    Crates crates(crowd);
    crates.timed.world.stepSimulation(btScalar(timeStep), 0);
    const double before = inUse();
    crates.floatOn({});
    crates.timed.measure();
    return {(inUse() - before) / crowd, 1024};
}
#endif

bool addCrowdRows() {
    addComparison("crates/asleep : Bullet's step awake", 5, sleepingToAwake);
    addComparison("crates/whole step of 10,000, flat water : none", 5,
                  [] { return wholeStep({}); });
    addComparison("crates/whole step of 10,000, 32 waves : none", 5, [] {
        WaterSettings sea;
        sea.waves = jonswapWaves({});
        return wholeStep(sea);
    });
    addComparison("crates/each of 100,000 : of 10,000", 3, [] {
        return Comparison{costOfFloating(throng).library, costOfFloating(crowd).library};
    });
    addComparison("crates/an equal shape each : one shape", 10,
                  [] { return toOneShape(Shapes::EqualEach); });
    addComparison("crates/a different shape each : one shape", 10,
                  [] { return toOneShape(Shapes::DifferentEach); });
    addComparison("crates/10,000 by the wall clock, one thread : two", 10, oneThreadToTwo);
#ifdef __GLIBC__
    addComparison("crates/heap bytes each : 1 KB", 1, heapToKilobyte);
#endif
    return addLifetimeRow("in order", Order::AsMade) && addLifetimeRow("shuffled", Order::Shuffled);
}

[[maybe_unused]] const bool addedCrowds = addCrowdRows();

}  // namespace
}  // namespace bt_fluid::benchmarks
