#include <gtest/gtest.h>

#include <algorithm>

#include "tests/shipping/random_shape.h"

namespace bt_fluid::testing {
namespace {

double kineticEnergyOf(const btRigidBody& body) {
    const btVector3 spin = body.getAngularVelocity() * body.getWorldTransform().getBasis();
    return (body.getMass() * body.getLinearVelocity().length2() +
            spin.dot(body.getLocalInertia() * spin)) /
           2;
}

/// Kinetic, and potential of the box and of the water that it displaces, J.
double energyOf(const btRigidBody& body, const btVector3& size) {
    constexpr int cuts = 10;
    const btVector3 rise = body.getWorldTransform().getBasis()[1] * size;
    const double height = body.getCenterOfMassPosition().y();
    double depths = 0;
    for (int i = 0; i < cuts * cuts * cuts; ++i) {
        const auto along = [](int cut) { return (cut % cuts + 0.5) / cuts - 0.5; };
        depths -= std::min(0.0, height + rise.x() * along(i) + rise.y() * along(i / cuts) +
                                    rise.z() * along(i / cuts / cuts));
    }
    const double displaced = 1000 * size.x() * size.y() * size.z() * depths / (cuts * cuts * cuts);
    return gravity * (body.getMass() * height + displaced) + kineticEnergyOf(body);
}

/// The water's own motion starts at nothing and cannot fall below it, so it need not be known.
TEST(StillWater, NeverAddsEnergyToABoxLetGoAnywhere) {
    Dice dice(5);
    for (int round = 0; round < 100; ++round) {
        Pool pool;
        pool.timeStep = everyStep[round % 3];
        const btVector3 size{btScalar(dice.scale(0.2, 3)), btScalar(dice.scale(0.2, 3)), 1};
        const double density = dice.scale(5, 3000);
        Floater& box = pool.addFloating(testing::box(size.x(), size.y(), size.z()),
                                        Density{density}, dice.turnedAt(0, dice.between(-2, 2), 0));
        const double start = energyOf(box.body, size);
        const double millimetre = 1e-3 * gravity * box.body.getMass();
        for (int step = 0; step < 150; ++step) {
            pool.step();
            ASSERT_LE(energyOf(box.body, size), start + millimetre) << "round " << round;
        }
    }
}

/// The same, with the displaced water's height from the action's own read-outs.
TEST(StillWater, NeverAddsEnergyToAnyShapeLetGoAnywhere) {
    Dice dice(14);
    for (int round = 0; round < 150; ++round) {
        Pool pool;
        pool.timeStep = everyStep[round % 3];
        const Shape shape = randomShape(dice, dice.scale(0.3, 3));
        Floater& body = pool.addFloating(shape, Density{dice.scale(5, 3000)},
                                         dice.turnedAt(0, dice.between(-2, 2), 0));
        // A second world weighs the water at each pose, since read-outs are a substep old.
        Pool gauge;
        gauge.timeStep = 1e-5;
        Floater& twin = gauge.addFloating(shape, Kilograms{1e9});
        const auto energy = [&] {
            twin.body.setCenterOfMassTransform(body.body.getWorldTransform());
            gauge.environment.setVelocity(twin.body, vec(0, 0, 0), vec(0, 0, 0));
            gauge.step();
            const double lifted = -1000 * twin.submergedVolume() * twin.centerOfBuoyancy().y();
            return gravity * (body.body.getMass() * body.height() + lifted) +
                   kineticEnergyOf(body.body);
        };
        const double limit = energy() + 1e-3 * gravity * body.body.getMass();
        for (int step = 0; step < 150; ++step) {
            pool.step();
            ASSERT_LE(energy(), limit) << "round " << round << ", step " << step;
        }
    }
}

/// It slips through the water edge first, with much water behind its face for the joint to swing.
TEST(StillWater, BringsAPlankOnABallJointToRest) {
    for (const double density : {20.0, 100.0, 400.0}) {
        for (const double timeStep : everyStep) {
            std::unique_ptr<btPoint2PointConstraint> joint;
            Pool pool({1000, 10});
            pool.timeStep = timeStep;
            const btTransform leaning = at(0, 0, 0, vec(0, 0, 1), 80) * at(0, 1.5, 0);
            Floater& plank = pool.addFloating(box(1, 0.1, 0.3), Density{density}, leaning);
            joint = std::make_unique<btPoint2PointConstraint>(plank.body, vec(0, -1.5, 0));
            pool.world.addConstraint(joint.get());
            const double rise = 1.5 - plank.height();
            double fastest = 0;
            pool.run(Seconds{10}, [&] { fastest = std::max(fastest, plank.speed()); });
            EXPECT_LT(fastest, std::sqrt(2 * (1000 / density - 1) * gravity * rise));
            EXPECT_LT(plank.speed(), 0.2) << density << " kg/m³, " << timeStep << " s";
        }
    }
}

/// A ball's added mass is half of what it displaces, so all of its energy is known at every step.
TEST(StillFluid, TakesEnergyFromAThrownBallInEveryStep) {
    Dice dice(15);
    for (int round = 0; round < 120; ++round) {
        const bool inWater = round % 2 == 0;
        const double density = inWater ? 1000 : 1.225;
        World scene;
        scene.timeStep = everyStep[round % 3];
        if (inWater) scene.environment.addWater({1000, 1000});
        AirSettings even;
        even.density = btScalar(1.225);
        scene.environment.setAir(even);
        const double radius = dice.scale(0.05, 3);
        const double displaced = density * 4 * pi / 3 * std::pow(radius, 3);
        const double mass = displaced * dice.scale(0.01, 100);
        btRigidBody& ball = scene.addBody(sphere(radius), Kilograms{mass}, at(0, 0, 0));
        std::unique_ptr<Action> action;
        if (inWater) action = std::make_unique<BuoyancyAction>(scene.environment, ball);
        if (!inWater) action = std::make_unique<AeroAction>(scene.environment, ball);
        ball.setLinearVelocity(dice.turnedAt(0, 0, 0)(vec(dice.scale(0.1, 30), 0, 0)));
        ball.setAngularVelocity(dice.turnedAt(0, 0, 0)(vec(dice.scale(0.1, 10), 0, 0)));
        const auto energy = [&] {
            return kineticEnergyOf(ball) + displaced / 4 * ball.getLinearVelocity().length2() +
                   (mass - displaced) * gravity * ball.getCenterOfMassPosition().y();
        };
        for (int step = 0; step < 60; ++step) {
            const double before = energy();
            const double rounding = 1e-5 * (std::abs(before) + kineticEnergyOf(ball));
            scene.step();
            ASSERT_LE(energy(), before + rounding) << "round " << round << ", step " << step;
        }
    }
}

/// A box's added mass differs from axis to axis, and turns with it. It is weighed by how much of a
/// blow the box keeps.
TEST(StillWater, TakesEnergyFromATumblingBoxAndItsWaterInEveryStep) {
    Dice dice(16);
    for (int round = 0; round < 30; ++round) {
        Pool pool({1000, 1000});
        pool.world.setGravity(vec(0, 0, 0));
        const btVector3 size{btScalar(dice.scale(0.1, 3)), btScalar(dice.scale(0.1, 3)), 1};
        btRigidBody& body =
            pool.addFloating(box(size.x(), size.y(), size.z()), Density{dice.scale(30, 3000)}).body;
        body.setActivationState(DISABLE_DEACTIVATION);
        pool.timeStep = 1e-5;
        pool.step();
        body.applyCentralImpulse(vec(1, 1, 1));
        body.applyTorqueImpulse(vec(1, 1, 1));
        pool.step();
        const btVector3 masses = vec(1, 1, 1) / body.getLinearVelocity();
        const btVector3 inertias = vec(1, 1, 1) / body.getAngularVelocity();
        ASSERT_GT(masses[masses.minAxis()], body.getMass());

        pool.timeStep = everyStep[round % 3];
        const btVector3 velocity = dice.turnedAt(0, 0, 0)(vec(dice.scale(0.1, 10), 0, 0));
        pool.environment.setVelocity(body, velocity,
                                     dice.turnedAt(0, 0, 0)(vec(dice.scale(0.1, 10), 0, 0)));
        const auto energy = [&] {
            const btVector3 linear = body.getLinearVelocity() * body.getWorldTransform().getBasis();
            const btVector3 spin = body.getAngularVelocity() * body.getWorldTransform().getBasis();
            return (linear.dot(masses * linear) + spin.dot(inertias * spin)) / 2;
        };
        for (int step = 0; step < 120; ++step) {
            const double before = energy();
            pool.step();
            ASSERT_LE(energy(), before * (1 + 1e-5)) << "round " << round << ", step " << step;
        }
    }
}

}  // namespace
}  // namespace bt_fluid::testing
