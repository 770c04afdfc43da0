#include <gtest/gtest.h>

#include <thread>

#include "tests/support/any_world.h"

namespace bt_fluid::testing {
namespace {

class EveryWorld : public ::testing::TestWithParam<Kind> {};

TEST_P(EveryWorld, FloatsBodiesAtArchimedesDraft) {
    for (const int substeps : {1, 4}) {
        AnyWorld scene(GetParam());
        Environment environment(scene.world());
        environment.addWater({});
        btRigidBody& damped = scene.add(box(2, 0.5, 2), 800, at(0, 1, 0));
        damped.setDamping(0.3F, 0.3F);
        const BuoyancyAction lone(environment, damped);
        const BuoyancyAction foam(environment, scene.add(box(1, 1, 1), 10, at(10, 1, 0)));
        const BuoyancyAction raft(environment, scene.add(box(3, 0.3, 3), 81, at(20, 0.09, 0)));
        scene.add(box(0.6, 0.4, 0.6), 500, at(20, 0.44, 0));
        scene.run(20 * 64 / substeps, substeps);
        EXPECT_NEAR(lone.draft(), 0.2, 1e-3);
        EXPECT_NEAR(foam.submergedVolume(), 0.01, 1e-4);
        EXPECT_NEAR(raft.submergedVolume(), 0.581, 0.003);
        EXPECT_FALSE(damped.isActive());
    }
}

/// Of a box that falls through air into water, tumbling.
btVector3 cornerAfterASplash(Kind kind) {
    AnyWorld scene(kind);
    Environment environment(scene.world());
    environment.addWater({});
    btRigidBody& body = scene.add(box(1, 0.5, 2), 400, at(0, 2, 0, vec(1, 0, 1), 30));
    const BuoyancyAction floating(environment, body);
    const AeroAction flying(environment, body);
    scene.run(64, 2);
    return body.getWorldTransform()(vec(0.5, 0.25, 1));
}

TEST_P(EveryWorld, GivesOnePath) {
    EXPECT_LT(cornerAfterASplash(GetParam()).distance(cornerAfterASplash(Kind::Discrete)), 1e-3);
}

TEST_P(EveryWorld, MovesADryBodyAsItWouldWithoutAnAction) {
    AnyWorld scene(GetParam());
    Environment environment(scene.world());
    environment.addWater({});
    btRigidBody& with = scene.add(box(1, 1, 1), 10, at(0, 100, 0));
    btRigidBody& without = scene.add(box(1, 1, 1), 10, at(0, 100, 10));
    const BuoyancyAction floating(environment, with);
    for (int frame = 0; frame < 20; ++frame) {
        for (btRigidBody* body : {&with, &without}) body->applyCentralForce(vec(30, 20, 0));
        scene.run(1, 3);
    }
    EXPECT_LT(with.getLinearVelocity().distance(without.getLinearVelocity()), 1e-4);
}

/// A push does not wake a body, but the tide does, after Bullet has dealt out the frame's gravity.
TEST_P(EveryWorld, GivesABodyItsWeightOnceWhenTheWaterWakesItUnderAPush) {
    for (const double push : {0.0, -0.05, 0.05, 0.5}) {
        AnyWorld scene(GetParam());
        Environment environment(scene.world());
        Water& water = environment.addWater({});
        btRigidBody& sleeper = scene.add(box(2, 0.5, 2), 800, at(0, 0.05, 0));
        btRigidBody& waker = scene.add(box(2, 0.5, 2), 800, at(10, 0.05, 0));
        const BuoyancyAction floating[] = {{environment, sleeper}, {environment, waker}};
        scene.run(5 * 64, 1);
        ASSERT_FALSE(sleeper.isActive());
        waker.activate();
        water.setSettings({1000, 0.01F});
        for (btRigidBody* body : {&sleeper, &waker})
            body->applyCentralForce(vec(0, push * 800 * gravity, 0));
        scene.run(1, 4);
        EXPECT_NEAR(sleeper.getLinearVelocity().y(), waker.getLinearVelocity().y(), 1e-3) << push;
    }
}

INSTANTIATE_TEST_SUITE_P(Bullet, EveryWorld,
                         ::testing::Values(Kind::Discrete, Kind::Mt, Kind::SoftRigid,
                                           Kind::MultiBody, Kind::Deformable));

TEST(Worlds, OnSeveralThreadsGiveTheBitsOfOneAlone) {
    const auto play = [](btVector3& corner) {
        Pool pool({1000, 0, vec(0, 0, 0), jonswapWaves({})});
        Floater& boat = pool.addFloating(box(1, 0.5, 2), Density{400}, at(0, 1, 0));
        const AeroAction sail(pool.environment, boat.body, {nullptr, {Wing{vec(0, 1, 0)}}});
        pool.run(Seconds{5});
        corner = boat.body.getWorldTransform()(vec(1, 1, 1));
    };
    btVector3 corners[4];
    std::vector<std::thread> threads;
    for (btVector3& corner : corners) threads.emplace_back(play, std::ref(corner));
    for (std::thread& thread : threads) thread.join();
    btVector3 alone;
    play(alone);
    for (const btVector3& corner : corners) EXPECT_EQ(corner.distance(alone), 0);
}

TEST(RaycastVehicle, FordsARiverOnItsWeightLessItsBuoyancy) {
    for (const bool vehicleFirst : {true, false}) {
        AnyWorld scene(Kind::Discrete);
        scene.add(box(200, 1, 200), 0, at(0, -1.25, 0));
        btRigidBody& car = scene.add(box(1.8, 0.8, 4), 2500, at(0, 0.25, 0));
        car.setActivationState(DISABLE_DEACTIVATION);
        btDefaultVehicleRaycaster raycaster(&scene.world());
        btRaycastVehicle::btVehicleTuning tuning;
        tuning.m_suspensionStiffness = 20;
        tuning.m_suspensionCompression = tuning.m_suspensionDamping = 2;
        tuning.m_maxSuspensionForce = 1e5F;
        btRaycastVehicle vehicle(tuning, &car, &raycaster);
        vehicle.setCoordinateSystem(0, 1, 2);
        for (int i = 0; i < 4; ++i) {
            vehicle.addWheel(vec(i % 2 == 0 ? 0.8 : -0.8, -0.41, i < 2 ? 1.5 : -1.5), vec(0, -1, 0),
                             vec(-1, 0, 0), 0.3F, 0.3F, tuning, i < 2);
            vehicle.applyEngineForce(100, i);
        }
        if (vehicleFirst) scene.world().addAction(&vehicle);
        Environment environment(scene.world());
        environment.addWater({1000, 0, vec(0.5, 0, 0)});
        const BuoyancyAction floating(environment, car);
        if (!vehicleFirst) scene.world().addAction(&vehicle);

        scene.run(10 * 64, 1);
        double carried = 0;
        for (int i = 0; i < 4; ++i) carried += vehicle.getWheelInfo(i).m_wheelsSuspensionForce;
        const double displaced = 1000 * 1.8 * 4 * (0.4 - car.getCenterOfMassPosition().y());
        EXPECT_GT(displaced, 1000);
        EXPECT_NEAR(carried / ((2500 - displaced) * gravity), 1, 0.05);
        EXPECT_GT(std::abs(car.getCenterOfMassPosition().z()), 2);
        scene.world().removeAction(&vehicle);
    }
}

}  // namespace
}  // namespace bt_fluid::testing
