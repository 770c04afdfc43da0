#include <cstdio>
#include <cstdlib>

#include "demos/scenes/airframes.h"
#include "tests/benchmarks/fleet.h"
#include "tests/benchmarks/timed_world.h"

namespace bt_fluid::benchmarks {
namespace {

using testing::vec;

/// The light aircraft with each half of its wing and tailplane a surface of its own.
AeroSettings fiveSurfaces() {
    AeroSettings settings;
    for (const Wing& whole : demos::lightAircraft().aero.wings) {
        if (!whole.rootToTip.isZero()) {
            settings.wings.push_back(whole);
            continue;
        }
        for (const double side : {-1, 1}) {
            Wing& half = settings.wings.emplace_back(whole);
            half.span /= 2;
            half.rootToTip = vec(0, 0, side);
            half.position += vec(0, std::sin(whole.dihedral), side) * (whole.span / 4);
        }
    }
    return settings;
}

/// A thousand fuselages in level flight high over the ground, too far apart to touch.
template <class Kind, class Settings>
void fly(benchmark::State& state, const Settings& settings, const AirSettings& air = {}) {
    TimedWorld timed;
    timed.environment.setAir(air);
    btBoxShape groundShape(vec(5000, 1, 5000));
    btRigidBody ground(0, nullptr, &groundShape);
    timed.world.addRigidBody(&ground);

    const testing::Shape fuselage = testing::box(7, 1.2, 1.1);
    std::vector<Kind> actions;
    for (const Launch& launch : fleet(Immersion::Dry)) {
        btRigidBody& body =
            timed.addBody(fuselage, testing::Kilograms{1157},
                          testing::at(4 * launch.position[0], 300, 4 * launch.position[2]));
        body.setLinearVelocity(
            vec(50 + launch.velocity[0], launch.velocity[1], launch.velocity[2]));
        body.setAngularVelocity(vec(launch.spin[0], launch.spin[1], launch.spin[2]) / 10);
        actions.emplace_back(timed.environment, body, settings);
    }

    timed.measure(state);
    timed.world.removeRigidBody(&ground);
    for (const Kind& action : actions) {
        if (action.airspeed() > 40) continue;
        std::fprintf(stderr, "An aircraft at %g m/s is not flying.\n", double(action.airspeed()));
        std::exit(EXIT_FAILURE);
    }
}

[[maybe_unused]] const bool addedAir =
    addRow("air/five_surfaces", [](auto& state) { fly<AeroAction>(state, fiveSurfaces()); }) &&
    addRow("air/five_surfaces_in_gusts",
           [](auto& state) {
               fly<AeroAction>(state, fiveSurfaces(), {vec(0, 0, 3), {1}});
           }) &&
    addRow("air/box_alone", [](auto& state) { fly<AeroAction>(state, AeroSettings{}); }) &&
    addRow("air/arcade", [](auto& state) {
        fly<ArcadeAeroAction>(
            state, ArcadeAeroSettings{vec(1, 0, 0), vec(0, 1, 0), liftFactorFor(1157, 50)});
    });

}  // namespace
}  // namespace bt_fluid::benchmarks
