#include <btBulletDynamicsCommon.h>
#include <bt_fluid/bt_fluid.h>

#include <cmath>
#include <cstdio>
#include <type_traits>

#if BT_FLUID_VERSION < 300
#error "The game did not get the version macro"
#endif

#ifdef GAME_SCALAR
static_assert(std::is_same_v<btScalar, GAME_SCALAR>, "The game did not get its Bullet's precision");
#endif

struct GameSolver : btSequentialImpulseConstraintSolver {};

int main() {
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher(&configuration);
    btDbvtBroadphase broadphase;
    GameSolver solver;
    btDiscreteDynamicsWorld world(&dispatcher, &broadphase, &solver, &configuration);

    constexpr btScalar mass = 800;
    btBoxShape shape({1, 0.25, 1});
    btVector3 inertia;
    shape.calculateLocalInertia(mass, inertia);
    btRigidBody raft(mass, nullptr, &shape, inertia);
    world.addRigidBody(&raft);
    constexpr btScalar cargoMass = 100;
    btBoxShape cargoShape({0.25, 0.25, 0.25});
    cargoShape.calculateLocalInertia(cargoMass, inertia);
    btRigidBody cargo(cargoMass, nullptr, &cargoShape, inertia);
    cargo.translate({0, 0.5, 0});
    world.addRigidBody(&cargo);

    bt_fluid::Environment environment(world);
    environment.addWater({});
    const bt_fluid::BuoyancyAction floating(environment, raft);
    for (int frame = 0; frame < 30 * 60; ++frame) world.stepSimulation(btScalar(1) / 60, 4);

    const double displaced = 1000 * floating.submergedVolume();
    std::printf("A laden raft of %g kg displaces %g kg\n", mass + cargoMass, displaced);
    world.removeRigidBody(&cargo);
    world.removeRigidBody(&raft);
    return std::abs(displaced / (mass + cargoMass) - 1) < 0.01 ? 0 : 1;
}
