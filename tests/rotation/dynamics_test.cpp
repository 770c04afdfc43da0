#include <gmock/gmock.h>

#include "tests/rotation/bodies.h"
#include "tests/support/line_recorder.h"

namespace bt_fluid::testing {
namespace {

TEST(TorqueImpulse, GivesTheWantedSpinInAnyAttitude) {
    Space space;
    for (const Shape& shape : {box(1, 2, 3), box(0.1, 0.1, 2), sphere(0.01), box(50, 10, 20)}) {
        for (int degrees = 0; degrees < 360; degrees += 37) {
            const btTransform pose = at(0, 0, 0, vec(1, degrees % 5, 2).normalized(), degrees);
            btRigidBody& body = space.addBody(shape, Kilograms{7}, pose);
            if (degrees % 2 == 0) body.setWorldTransform(pose * pose);
            if (degrees % 3 == 0) body.setAngularFactor(vec(0.5, 2, 1));
            body.applyTorqueImpulse(torqueImpulseFor(body, {0, 1, 0}));
            EXPECT_LT(body.getAngularVelocity().distance({0, 1, 0}), 2e-5) << degrees;
        }
    }
}

TEST(TorqueImpulse, LeavesLockedAxesOut) {
    Space space;
    btRigidBody& door = space.addBody(box(1, 2, 3), Kilograms{7}, at(0, 0, 0, {1, 0, 0}, 30));
    door.setAngularFactor({0, 1, 0});
    door.applyTorqueImpulse(torqueImpulseFor(door, {1, 2, 3}));
    EXPECT_LT(door.getAngularVelocity().distance({0, 2, 0}), 1e-5);
    EXPECT_EQ(torqueImpulseFor(space.addBody(box(1, 1, 1), Kilograms{0}, at(9, 0, 0)), {0, 1, 0}),
              btVector3(0, 0, 0));
}

TEST(Dynamics, MomentumEnergyAndAxesOfATurnedBox) {
    Space space;
    btRigidBody& body = space.addBody(box(1, 3, 2), Kilograms{12}, at(0, 0, 0, {0, 0, 1}, 90));
    body.setAngularVelocity({1, 2, 3});
    body.setLinearVelocity({0, 0, 2});
    // Its moments 13, 5 and 10 are now about y, x and z.
    EXPECT_LT(angularMomentum(body).distance({5, 26, 30}), 1e-4);
    EXPECT_NEAR(rotationalEnergy(body), (5 + 52 + 90) / 2.0, 1e-4);
    EXPECT_NEAR(kineticEnergy(body), (5 + 52 + 90) / 2.0 + 24, 1e-4);
    EXPECT_LT(principalAxis(body, PrincipalAxis::Least).distance({-1, 0, 0}), 1e-6);
    EXPECT_LT(principalAxis(body, PrincipalAxis::Middle).distance({0, 0, 1}), 1e-6);
    EXPECT_LT(principalAxis(body, PrincipalAxis::Greatest).distance({0, 1, 0}), 1e-6);
}

TEST(TerminalVelocity, IsReachedAtEveryStepAndDamping) {
    const btVector3 wanted(3, -4, 12);
    for (const double step : everyStep) {
        for (const btScalar damping : {0.05f, 0.5f, 0.99f, 1.f}) {
            World world;
            world.timeStep = step;
            btRigidBody& body = world.addBody(sphere(1), Kilograms{7}, at(0, 0, 0));
            body.setDamping(damping, 0);
            const btVector3 net = forceForTerminalVelocity(body, wanted, btScalar(step));
            world.run(Seconds{10 / damping},
                      [&] { body.applyCentralForce(net - body.getGravity() * 7); });
            EXPECT_LT(body.getLinearVelocity().distance(wanted) / 13, 1e-3)
                << step << " " << damping;
        }
    }
}

TEST(Blast, GivesTheSameVelocityAtEveryStepAndWakesWhatItHits) {
    for (const double step : everyStep) {
        Space space;
        space.timeStep = step;
        btRigidBody& close = space.addBody(sphere(1), Kilograms{10}, at(3, 0, 0));
        btRigidBody& distant =
            space.addBody(compound({{sphere(1), at(0, 0, 0)}}), Kilograms{10}, at(0, 0, -9));
        btRigidBody& beyond = space.addBody(sphere(1), Kilograms{10}, at(8, 8, 0));
        space.addBody(box(1, 1, 1), Kilograms{0}, at(0, -2, 0));
        space.run(Seconds{3});
        ASSERT_FALSE(close.isActive());

        EXPECT_EQ(*applyBlast(space.world, {{0, 0, 0}, 100, 10}), 2);
        space.run(Seconds{0.5});
        EXPECT_LT(close.getLinearVelocity().distance({8, 0, 0}), 1e-4);
        EXPECT_LT(distant.getLinearVelocity().distance({0, 0, -2}), 1e-4);
        EXPECT_NEAR(close.getCenterOfMassPosition().x(), 7, 1e-3);
        EXPECT_LT(close.getAngularVelocity().length(), 1e-4);
        EXPECT_FALSE(beyond.isActive());
    }
}

TEST(Blast, AtOneEndOfALongBodySpinsIt) {
    for (const Shape& shape :
         {box(40, 2, 2), Shape(std::make_shared<btCapsuleShapeX>(1.f, 38.f))}) {
        Space space;
        btRigidBody& ship = space.addBody(shape, Kilograms{100}, at(0, 0, 0));
        EXPECT_EQ(*applyBlast(space.world, {{18, -3, 0}, 100, 4}), 1);
        EXPECT_LT(ship.getLinearVelocity().distance(vec(0, 0.5, 0)), 1e-3);
        EXPECT_LT(angularMomentum(ship).distance({0, 0, 18 * 50}), 0.1);
    }
}

TEST(Blast, InsideABodyDrivesItAwayOrUp) {
    World world;
    btRigidBody& body = world.addBody(sphere(1), Kilograms{10}, at(0, 0, 0));
    ASSERT_TRUE(applyBlast(world.world, {{0, 0, 0}, 100, 10}));
    ASSERT_TRUE(applyBlast(world.world, {vec(0.5, 0, 0), 100, 10}));
    EXPECT_LT(body.getLinearVelocity().distance({-10, 10, 0}), 1e-5);
}

TEST(Blast, WithBadFiguresHitsNothing) {
    World world;
    const btRigidBody& body = world.addBody(sphere(1), Kilograms{10}, at(2, 0, 0));
    EXPECT_EQ(applyBlast(world.world, {{0, 0, 0}, 100, 0}).error(),
              "Blast: radius is 0; it must be above 0");
    EXPECT_THAT(applyBlast(world.world, {{0, 0, 0}, NAN, 5}).error(),
                ::testing::HasSubstr("impulse is NaN"));
    EXPECT_TRUE(body.getLinearVelocity().isZero());
}

TEST(MassDrawing, ShowsTheEllipsoidWithTheBodysInertia) {
    LineRecorder recorder;
    Space space;
    // A solid ellipsoid of mass 1 with half-axes 1, 3 and 2.
    drawMassProperties(recorder, space.addSpinning(vec(13, 5, 10) / 5, {0, 0, 0}));
    btVector3 reach(0, 0, 0);
    std::vector<btVector3> axes;
    for (const LineRecorder::Line& line : recorder.lines) {
        if (line.color == btVector3(1, 1, 1)) {
            reach.setMax(line.to);
        } else {
            axes.push_back(line.to.normalized());
        }
    }
    EXPECT_LT(reach.distance({1, 3, 2}), 0.01);
    ASSERT_EQ(axes.size(), 3U);
    EXPECT_LT(axes[0].distance({0, 1, 0}) + axes[2].distance({1, 0, 0}), 1e-6);
}

}  // namespace
}  // namespace bt_fluid::testing
