#include <gtest/gtest.h>

#include <algorithm>

#include "tests/shipping/dice.h"

namespace bt_fluid::testing {
namespace {

/// No wider than twice `size`.
Shape randomShape(Dice& dice, double size) {
    const auto x = btScalar(size * dice.scale(0.05, 1));
    const auto y = btScalar(size * dice.scale(0.05, 1));
    const auto z = btScalar(size);
    switch (dice.below(7)) {
        case 0:
            return sphere(size / 2);
        case 1:
            return std::make_shared<btCapsuleShape>(x / 2, z);
        case 2:
            return std::make_shared<btCylinderShape>(vec(x, y, x) / 2);
        case 3:
            return std::make_shared<btConeShape>(x / 2, z);
        case 4: {
            auto hull = std::make_shared<btConvexHullShape>();
            for (int i = 0; i < 8; ++i) {
                const auto reach = btScalar(dice.between(0.3, 0.5));
                hull->addPoint(vec(i % 2 == 0 ? x : -x, i % 4 < 2 ? y : -y, i < 4 ? z : -z) *
                               reach);
            }
            hull->setMargin(0);
            return hull;
        }
        case 5:
            return compound(
                {{box(x / 3, y, z), at(x / 2, 0, 0)}, {box(x / 3, y, z), at(-x / 2, 0, 0)}});
        default:
            return box(x, y, z);
    }
}

/// A body that is dropped from rest into still water can never have more energy than it began with.
TEST(Soak, LaunchesNoneOfTenThousandBodies) {
    Dice dice(4);
    int launched = 0;
    for (int round = 0; round < 50; ++round) {
        Pool pool;
        const double size = dice.scale(0.01, 50);
        pool.timeStep = dice.scale(1.0 / 240, 0.1);
        std::vector<Shape> shapes(20);
        for (Shape& shape : shapes) shape = randomShape(dice, size);
        // So that all are in the water for most of their steps.
        const double highest = std::min(2 * size, gravity * std::pow(20 * pool.timeStep, 2) / 2);
        std::vector<std::pair<Floater*, double>> bodies;
        for (int i = 0; i < 200; ++i) {
            const Shape& shape = shapes[dice.below(shapes.size())];
            const int row = i / 15;
            btTransform pose = dice.turnedAt(8 * size * (i % 15), 0, 8 * size * row);
            btVector3 low;
            btVector3 high;
            shape->getAabb(pose, low, high);
            pose.getOrigin().setY(btScalar(dice.between(0, highest) - low.y()));
            Floater& body = pool.addFloating(shape, Density{dice.scale(1, 20000)}, pose);
            body.body.getBroadphaseHandle()->m_collisionFilterMask = 0;
            bodies.emplace_back(&body, body.height());
        }
        for (int step = 0; step < 80; ++step) {
            pool.step();
            for (auto& [body, start] : bodies) {
                const double head = body->height() + body->speed() * body->speed() / (2 * gravity);
                if (head <= start + 0.01 * size && std::isfinite(body->spin())) continue;
                ADD_FAILURE() << "round " << round << ", step " << step << " of " << pool.timeStep
                              << " s: a " << body->body.getCollisionShape()->getName() << " of "
                              << size << " m and " << body->body.getMass() / body->volume()
                              << " kg/m³, dropped from " << start << " m, can reach " << head;
                start = HUGE_VAL;
                ASSERT_LT(++launched, 20);
            }
        }
        EXPECT_TRUE(pool.errors.empty()) << pool.errors.front();
    }
}

/// Here the sea and the wind do give energy, but no more than their own speeds can.
TEST(Soak, LaunchesNoneOfTwoThousandBodiesInWindAndWaves) {
    Dice dice(13);
    for (int round = 0; round < 20; ++round) {
        const double size = dice.scale(0.05, 20);
        const double height = dice.scale(0.1, 3);
        SeaState sea{btScalar(height), btScalar(4.5 * std::sqrt(height))};
        sea.seed = std::uint64_t(round);
        sea.steepness = btScalar(round % 2);
        sea.waveCount = 8;
        Pool pool({1000, 0, vec(0, 0, 0), jonswapWaves(sea)});
        pool.environment.setAir({vec(3, 0, 0), {1}});
        pool.timeStep = dice.scale(1.0 / 240, 0.1);
        std::vector<Shape> shapes(10);
        for (Shape& shape : shapes) shape = randomShape(dice, size);
        std::vector<Floater*> bodies;
        std::vector<AeroAction> flying;
        for (int i = 0; i < 100; ++i) {
            btTransform pose = dice.turnedAt(8 * size * i, 0, 0);
            pose.getOrigin().setY(pool.water.heightAt(pose.getOrigin()) + btScalar(size));
            Floater& body = pool.addFloating(shapes[dice.below(shapes.size())],
                                             Density{dice.scale(5, 20000)}, pose);
            body.body.getBroadphaseHandle()->m_collisionFilterMask = 0;
            if (i % 2 == 0) flying.emplace_back(pool.environment, body.body);
            bodies.push_back(&body);
        }
        // From a crest as high as the sea, with the speed of its water or of a gust, 6 m/s.
        const double highest = size + height + 6 * 6 / (2 * gravity);
        for (int step = 0; step < 80; ++step) {
            pool.step();
            for (const Floater* body : bodies) {
                const double head = body->height() + body->speed() * body->speed() / (2 * gravity);
                ASSERT_TRUE(head < highest && std::isfinite(body->spin()))
                    << "round " << round << ", step " << step << ": a "
                    << body->body.getCollisionShape()->getName() << " of " << size << " m and "
                    << body->body.getMass() / body->volume() << " kg/m³ can reach " << head;
            }
        }
        EXPECT_TRUE(pool.errors.empty()) << pool.errors.front();
    }
}

/// Such a stick often has just two faces wet, and so no added mass along its length.
TEST(Soak, KeepsLightSticksOnTheWaves) {
    Dice dice(17);
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        SeaState sea{0.4F, 3, vec(1, 0, 0), seed};
        sea.waveCount = 8;
        Pool pool({1000, 0, vec(0, 0, 0), jonswapWaves(sea)});
        std::vector<Floater*> sticks;
        for (int i = 0; i < 10; ++i) {
            const Shape stick = box(dice.scale(0.03, 0.2), dice.scale(0.03, 0.2), 1);
            sticks.push_back(
                &pool.addFloating(stick, Density{dice.scale(5, 100)}, dice.turnedAt(20 * i, 1, 0)));
        }
        pool.run(Seconds{10}, [&] {
            for (const Floater* stick : sticks) ASSERT_LT(stick->speed(), std::sqrt(3 * gravity));
        });
        EXPECT_TRUE(pool.errors.empty()) << pool.errors.front();
    }
}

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
