#include <cstdio>
#include <cstdlib>

#include "demos/scenes/boat_look.h"
#include "tests/benchmarks/fleet.h"
#include "tests/benchmarks/timed_world.h"

namespace bt_fluid::benchmarks {
namespace {

using testing::vec;

/// A thousand round-bottomed boats under power, too far apart to touch, on 32 waves or none.
void cruise(benchmark::State& state, const std::vector<Wave>& waves) {
    TimedWorld timed;
    timed.environment.addWater({1025, 0, {0, 0, 0}, waves});

    demos::BoatDesign design = demos::sloop(11, 9);
    btTriangleMesh mesh;
    for (const auto& [a, b, c] : demos::surfaceOf(design.sections)) {
        if (!(b - a).cross(c - a).isZero()) mesh.addTriangle(a, b, c);
    }
    const btBvhTriangleMeshShape hull(&mesh, true);
    const BuoyancySettings settings{&hull, {design.buoyancy.fins.back()}};
    const testing::Shape collider = demos::convexShapeOf(design.sections);

    std::vector<BuoyancyAction> hulls;
    std::vector<PropellerAction> propellers;
    for (const Launch& launch : fleet(Immersion::Dry)) {
        btRigidBody& body = timed.addBody(
            collider, testing::Kilograms{design.mass},
            testing::at(4 * launch.position[0], -design.waterline, 4 * launch.position[2]));
        body.setLinearVelocity(vec(3, 0, 0));
        hulls.emplace_back(timed.environment, body, settings).setRudder(0.2F);
        propellers.emplace_back(timed.environment, body, design.propeller).setThrottle(0.5F);
    }

    timed.measure(state);
    std::size_t driven = 0;
    for (std::size_t i = 0; i < hulls.size(); ++i) {
        driven += propellers[i].thrust() > 0 && !hulls[i].loads().fins.force.isZero() ? 1 : 0;
    }
    if (mesh.getNumTriangles() >= 200 && 10 * driven >= 9 * hulls.size()) return;
    std::fprintf(stderr, "Only %zu boats, of %d triangles, are under way.\n", driven,
                 mesh.getNumTriangles());
    std::exit(EXIT_FAILURE);
}

[[maybe_unused]] const bool addedBoats =
    addRow("boat/on_32_waves",
           [](auto& state) {
               cruise(state, jonswapWaves({0.6F, 5}));
           }) &&
    addRow("boat/on_flat_water", [](auto& state) { cruise(state, {}); });

}  // namespace
}  // namespace bt_fluid::benchmarks
