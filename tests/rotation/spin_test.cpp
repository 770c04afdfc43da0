#include <gmock/gmock.h>

#include "tests/rotation/bodies.h"
#include "tests/validation/record.h"

namespace bt_fluid::testing {
namespace {

btVector3 spinOnOwnAxes(const btRigidBody& body) {
    return body.getAngularVelocity() * body.getWorldTransform().getBasis();
}

TEST(Spin, ATumblingBodyKeepsItsEnergyAndAngularMomentum) {
    for (const double step : everyStep) {
        Space space;
        space.timeStep = step;
        btRigidBody& body = space.addSpinning({1, 2, 3}, {3, 3, 3});
        const btRigidBody& alone = space.addSpinning({1, 2, 3}, {3, 3, 3});
        const SpinAction spin(space.environment, body);
        space.run(Seconds{60});
        const double swerve = angularMomentum(body).distance({3, 6, 9}) / std::sqrt(126);
        record("spin.md", "%.0f Hz | %+.0f%% | %+.4f%% | %.4f%%", 1 / step,
               100 * (rotationalEnergy(alone) / 27 - 1), 100 * (rotationalEnergy(body) / 27 - 1),
               100 * swerve);
        EXPECT_NEAR(rotationalEnergy(body) / 27, 1, 1e-3);
        EXPECT_LT(swerve, 1e-3);
        EXPECT_LT(rotationalEnergy(alone) / 27, 0.9);
    }
}

TEST(Spin, ConservesAtAnySpeedAndWithoutBulletsFlag) {
    for (const btScalar speed : {0.1f, 20.f, 100.f, 3000.f}) {
        Space space;
        btRigidBody& body = space.addSpinning(vec(0.1, 2, 2.05), vec(1, 1, 1) * speed);
        body.setFlags(BT_DISABLE_WORLD_GRAVITY);
        const SpinAction spin(space.environment, body);
        const double energy = rotationalEnergy(body);
        const double momentum = angularMomentum(body).length();
        space.run(Seconds{60});
        EXPECT_NEAR(rotationalEnergy(body) / energy, 1, 0.01) << speed;
        EXPECT_NEAR(angularMomentum(body).length() / momentum, 1, 0.01) << speed;
        EXPECT_EQ(body.getFlags(), BT_DISABLE_WORLD_GRAVITY);
    }
}

TEST(Spin, ASymmetricTopWobblesAtEulersRateEvenWithTwoActions) {
    Space space;
    btRigidBody& top = space.addSpinning({2, 2, 3}, {1, 0, 4});
    const SpinAction first(space.environment, top);
    const SpinAction second(space.environment, top);
    space.run(Seconds{5});
    // (3 − 2) / 2 × 4 = 2 rad/s
    EXPECT_LT(spinOnOwnAxes(top).distance(vec(std::cos(10), std::sin(10), 4)), 0.005);
}

TEST(Spin, ATopOnAPivotPrecessesWithoutFalling) {
    for (const double step : {1.0 / 120, 1.0 / 240, 1.0 / 480}) {
        World world;
        world.timeStep = step;
        btRigidBody& top = world.addBody(std::make_shared<btCylinderShapeX>(vec(0.05, 1, 1)),
                                         Kilograms{2}, at(0.2, 0, 0));
        btPoint2PointConstraint pivot(top, vec(-0.2, 0, 0));
        world.world.addConstraint(&pivot);
        // The rate is the weight's torque over the spin's momentum.
        const double rate = 2 * gravity * 0.2 / 30;
        top.setAngularVelocity(vec(30, rate, 0));
        top.setLinearVelocity(vec(0, 0, -0.2 * rate));
        const SpinAction spin(world.environment, top);
        world.run(Seconds{pi / 2 / rate});
        // The error is of second order in the turn that the top makes in a step.
        EXPECT_LT(top.getWorldTransform().getBasis().getColumn(0).distance({0, 0, -1}),
                  2 * std::pow(30 * step, 2))
            << step;
        world.world.removeConstraint(&pivot);
    }
}

TEST(Spin, AnUnbalancedRotorOnAHingeGainsNothingAndOutlastsBulletsOwn) {
    const btVector3 axis = vec(1, 2, 2) / 3;
    for (const btScalar speed : {3.f, 10.f, 100.f}) {
        const auto speedLeft = [&](bool withAction) {
            Space space;
            btRigidBody& rotor = space.addSpinning({1, 2, 3}, axis * speed);
            btHingeConstraint bearing(rotor, {0, 0, 0}, axis);
            space.world.addConstraint(&bearing);
            SpinAction spin(space.environment, rotor);
            spin.setEnabled(withAction);
            space.run(Seconds{10});
            space.world.removeConstraint(&bearing);
            return rotor.getAngularVelocity().length();
        };
        EXPECT_LT(speedLeft(true), speed);
        EXPECT_GT(speedLeft(true), speedLeft(false));
    }
}

TEST(Spin, AboutTheMiddleAxisKeepsFlipping) {
    Space space;
    btRigidBody& body = space.addSpinning({1, 2, 3}, vec(0.05, 5, 0));
    const SpinAction spin(space.environment, body);
    int flips = 0;
    space.run(Seconds{58},
              [&] { flips += spinOnOwnAxes(body).y() * (flips % 2 == 0 ? 1 : -1) < 0; });
    // Jacobi's solution flips every 2K/λ, with λ = 5/√3 and K = ln(4/k′) at k′ = 0.01: 4.15 s.
    // The first flip comes after half of that, so the run ends midway between two flips.
    EXPECT_EQ(flips, 14);
}

TEST(Spin, DragIsExponentialAtEveryStep) {
    for (const double step : everyStep) {
        Space space;
        space.timeStep = step;
        btRigidBody& body = space.addSpinning({1, 2, 3}, {0, 0, 20});
        const SpinAction spin(space.environment, body, {10});
        space.run(Seconds{0.5}, [&] {
            EXPECT_NEAR(
                body.getAngularVelocity().z() / (20 * std::exp(-10 * space.environment.time())), 1,
                1e-4);
        });
        EXPECT_NEAR(body.getOrientation().getAngle(), 2 * (1 - std::exp(-5)), 0.01);
    }
}

TEST(Spin, NoTorqueOrBlowPassesTheCap) {
    for (const double step : everyStep) {
        for (const btScalar torque : {30.f, 1e4f}) {
            Space space;
            space.timeStep = step;
            btRigidBody& body = space.addSpinning({1, 2, 3}, {50, 0, 0});
            const SpinAction spin(space.environment, body, {0, 7});
            btQuaternion before = body.getOrientation();
            space.run(Seconds{3}, [&] {
                EXPECT_LE(body.getAngularVelocity().length(), 7.00001);
                EXPECT_LE((body.getOrientation() * before.inverse()).getAngleShortestPath(),
                          7.05 * step);
                before = body.getOrientation();
                body.applyTorque(vec(0, 0.6, 0.8) * torque);
            });
            EXPECT_GT(body.getAngularVelocity().length(), 6.9);
        }
    }
}

TEST(Spin, LockedAxesStayLocked) {
    Space space;
    btRigidBody& body =
        space.addBody(box(1, 2, 3), Kilograms{5}, at(0, 0, 0, vec(0.6, 0, 0.8), 40));
    body.setAngularFactor({0, 1, 0});
    body.setAngularVelocity({0, 3, 0});
    const SpinAction spin(space.environment, body);
    space.run(Seconds{5});
    EXPECT_EQ(body.getAngularVelocity(), btVector3(0, 3, 0));
}

TEST(Spin, ATumblingPlankComesToRestOnLandAndOnWater) {
    Pool pool;
    pool.addBody(box(100, 2, 100), Kilograms{0}, at(-100, 1, 0));
    auto& dry = pool.addFloating(box(2, 0.2, 0.6), Density{500}, at(-100, 6, 0));
    auto& wet = pool.addFloating(box(2, 0.2, 0.6), Density{10}, at(0, 4, 0));
    std::vector<SpinAction> spins;
    for (Floater* plank : {&dry, &wet}) {
        plank->body.setAngularVelocity({9, 12, 6});
        spins.emplace_back(pool.environment, plank->body);
    }
    pool.run(Seconds{120});
    EXPECT_FALSE(dry.body.isActive());
    EXPECT_LT(wet.spin(), 0.02);
    EXPECT_NEAR(wet.submergedFraction(), 0.01, 1e-4);
}

TEST(Spin, BadSettingsAreReportedAndNotTaken) {
    Space space;
    btRigidBody& body = space.addSpinning({1, 1, 1}, {0, 5, 0});
    SpinAction spin(space.environment, body, {-1});
    space.step();
    EXPECT_FALSE(spin.valid());
    EXPECT_EQ(body.getAngularVelocity(), btVector3(0, 5, 0));
    spin.setSettings({0, 2});
    spin.setSettings({0, NAN});
    space.step();
    EXPECT_NEAR(body.getAngularVelocity().y(), 2, 1e-6);
    EXPECT_THAT(space.errors,
                ::testing::ElementsAre("SpinAction: angularDrag is -1; it must be 0 or more",
                                       "SpinAction: maxAngularSpeed is NaN; it must be 0 or more"));
}

}  // namespace
}  // namespace bt_fluid::testing
