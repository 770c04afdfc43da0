#include <cstdio>
#include <cstdlib>

#include "tests/benchmarks/fleet.h"
#include "tests/benchmarks/timed_world.h"

namespace bt_fluid::benchmarks {
namespace {

/// A thousand craft that fly forward and turn high over the ground, too far apart to touch.
template <class Kind, class Design>
void flyRotorcraft(benchmark::State& state, const Design& design, const testing::Shape& shape,
                   double mass, btScalar size) {
    TimedWorld timed;
    btBoxShape groundShape(testing::vec(5000, 1, 5000));
    btRigidBody ground(0, nullptr, &groundShape);
    timed.world.addRigidBody(&ground);

    const auto settings = design(timed.environment, btScalar(mass), size, {1, 0, 0}, {0, 1, 0});
    std::vector<Kind> crafts;
    for (const Launch& launch : fleet(Immersion::Dry)) {
        btRigidBody& body =
            timed.addBody(shape, testing::Kilograms{mass},
                          testing::at(4 * launch.position[0], 300, 4 * launch.position[2]));
        body.setLinearVelocity(testing::vec(8, 0, 0) + toBullet(launch.velocity));
        crafts.emplace_back(timed.environment, body, settings).setControls({-0.3F, 0, 0.2F, 0});
    }
    // The rotors start without pitch, and the round should time them in flight.
    timed.measure();
    timed.measure(state);
    timed.world.removeRigidBody(&ground);
    for (const Kind& craft : crafts) {
        if (craft.thrust() > mass * testing::gravity / 2) continue;
        std::fprintf(stderr, "A craft with %g N of thrust is not flying.\n",
                     double(craft.thrust()));
        std::exit(EXIT_FAILURE);
    }
}

[[maybe_unused]] const bool addedRotors =
    addRow("rotors/quadcopter",
           [](auto& state) {
               flyRotorcraft<MultirotorAction>(state, quadcopter, testing::box(0.3, 0.1, 0.3), 1.5,
                                               0.45F);
           }) &&
    addRow("rotors/helicopter", [](auto& state) {
        flyRotorcraft<HelicopterAction>(state, helicopter, testing::box(6, 1.8, 1.5), 1000, 5);
    });

}  // namespace
}  // namespace bt_fluid::benchmarks
