#include <cstdio>
#include <cstdlib>

#include "tests/benchmarks/timed_world.h"

namespace bt_fluid::benchmarks {
namespace {

enum class Sources { None, FarAway, AmongTheCrates };

/// Times 1,000 crates that lie almost still, and more boats under way than the budget has patches.
TimedWorld::Cost costWith(const std::optional<WakeSettings>& wakes, Sources sources) {
    TimedWorld timed;
    WaterSettings settings;
    settings.wakes = wakes;
    Water& water = timed.environment.addWater(settings);
    std::vector<BuoyancyAction> actions;
    const testing::Shape crate = testing::box(1.4, 0.8, 1);
    for (const Launch& launch : fleet(Immersion::Surface)) {
        btRigidBody& body = timed.addBody(crate, testing::Kilograms{560},
                                          testing::at(launch.position[0], 0, launch.position[2]));
        body.setActivationState(DISABLE_DEACTIVATION);
        actions.emplace_back(timed.environment, body);
    }
    const testing::Shape boat = testing::box(6, 1, 2);
    for (int i = 0; sources != Sources::None && i < 8; ++i) {
        const double x = sources == Sources::FarAway ? 1000 : 20 * i;
        btRigidBody& body =
            timed.addBody(boat, testing::Kilograms{3000}, testing::at(x, 0.25, 3 + 18 * i));
        body.setLinearFactor({0, 0, 0});
        body.setAngularFactor(0);
        body.setLinearVelocity({4, 0, 0});
        actions.emplace_back(timed.environment, body);
    }
    for (int i = 0; sources == Sources::AmongTheCrates && i < 300; ++i)
        timed.world.stepSimulation(btScalar(timeStep), 0);
    const TimedWorld::Cost cost = timed.measure();
    const int expected = wakes && sources != Sources::None ? wakes->patches - 1 : 0;
    if (int(water.wakeGrids().size()) >= expected) return cost;
    std::fprintf(stderr, "A row of wakes has not used its budget.\n");
    std::exit(EXIT_FAILURE);
}

/// Bullet's step for the moving bodies of the other rows.
double bulletsStep() {
    TimedWorld timed;
    const testing::Shape crate = testing::box(1.4, 0.8, 1);
    for (const Launch& launch : fleet(Immersion::Surface))
        timed.addBody(crate, testing::Kilograms{560}, launch);
    timed.world.setGravity({0, 0, 0});
    return timed.measure().bullet;
}

Comparison wakesToBullet(Sources sources) {
    return {costWith(WakeSettings{}, sources).library - costWith({}, sources).library,
            bulletsStep()};
}

/// A far body's whole cost for the wakes comes before Bullet's step, and the patches' after it.
Comparison farCratesToNoWakes() {
    const TimedWorld::Cost with = costWith(WakeSettings{}, Sources::FarAway);
    const TimedWorld::Cost without = costWith({}, Sources::FarAway);
    return {with.library - with.afterSubstep + without.afterSubstep, without.library};
}

[[maybe_unused]] const bool addedWakes =
    addComparison("wakes/the whole budget : Bullet's step of 1,000", 10,
                  [] { return wakesToBullet(Sources::FarAway); }) &&
    addComparison("wakes/the same among the 1,000, which ride them", 3,
                  [] { return wakesToBullet(Sources::AmongTheCrates); }) &&
    addComparison("wakes/crates far from every wake : no wakes", 10, farCratesToNoWakes) &&
    addComparison("wakes/crates on quiet water : no wakes", 10, [] {
        return Comparison{costWith(WakeSettings{}, Sources::None).library,
                          costWith({}, Sources::None).library};
    });

}  // namespace
}  // namespace bt_fluid::benchmarks
