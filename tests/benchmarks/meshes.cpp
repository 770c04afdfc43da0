// How cost grows with the triangles of a mesh.

#include <cmath>

#include "tests/benchmarks/timed_world.h"

namespace bt_fluid::benchmarks {
namespace {

constexpr int coarse = 10'000;
constexpr int fine = 100'000;

/// A lumpy boulder about 4 m long, in rings of triangles.
void addBoulder(btTriangleMesh& mesh, int triangles) {
    const int rings = int(std::lround(std::sqrt(triangles / 4.0)));
    const auto corner = [&](int ring, int meridian) {
        const double polar = testing::pi * ring / rings;
        const double around = testing::pi * (meridian % (2 * rings)) / rings;
        const double girth = ring == rings ? 0 : std::sin(polar);
        const double lump = 1 + 0.08 * girth * std::sin(5 * polar) * std::cos(3 * around);
        return testing::vec(2 * std::cos(polar), 0.8 * lump * girth * std::cos(around),
                            1.2 * lump * girth * std::sin(around));
    };
    for (int i = 0; i < rings; ++i) {
        for (int j = 0; j < 2 * rings; ++j) {
            mesh.addTriangle(corner(i, j), corner(i + 1, j), corner(i + 1, j + 1));
            mesh.addTriangle(corner(i, j), corner(i + 1, j + 1), corner(i, j + 1));
        }
    }
}

struct MeshCost {
    double setUp;  ///< With the first substep, which finishes it, µs.
    double step;   ///< For one body, ns.
};

MeshCost costOf(int triangles, Immersion immersion, const WaterSettings& water) {
    btTriangleMesh mesh;
    addBoulder(mesh, triangles);
    const btBvhTriangleMeshShape shape(&mesh, false, false);
    BuoyancySettings settings;
    settings.shape = &shape;

    TimedWorld timed;
    timed.environment.addWater(water);
    const testing::Shape collider = testing::box(3, 1.2, 1.8);
    std::vector<BuoyancyAction> actions;
    Stopwatch setUp;
    setUp.time([&] {
        for (const Launch& launch : fleet(immersion, 2, 4)) {
            btRigidBody& body = timed.addBody(collider, testing::Kilograms{4000}, launch);
            actions.emplace_back(timed.environment, body, settings);
        }
        timed.world.stepSimulation(btScalar(timeStep), 0);
    });
    const double step = timed.measure().library;
    for (const auto& action : actions) expectImmersion(immersion, action.submergedFraction());
    return {setUp.nanoseconds() / 1000, step};
}

bool addMeshRow(const std::string& name, double MeshCost::*figure, Immersion immersion,
                const WaterSettings& water) {
    return addComparison("mesh/" + name + ", 100,000 triangles : 10,000", 6, [=] {
        return Comparison{costOf(fine, immersion, water).*figure,
                          costOf(coarse, immersion, water).*figure};
    });
}

bool addMeshRows() {
    WaterSettings sea;
    sea.waves = jonswapWaves({});
    return addMeshRow("at the surface", &MeshCost::step, Immersion::Surface, {}) &&
           addMeshRow("under", &MeshCost::step, Immersion::Under, {}) &&
           addMeshRow("in 32 waves", &MeshCost::step, Immersion::Surface, sea) &&
           addMeshRow("set-up, microseconds", &MeshCost::setUp, Immersion::Surface, {});
}

[[maybe_unused]] const bool addedMeshes = addMeshRows();

}  // namespace
}  // namespace bt_fluid::benchmarks
