#include <gmock/gmock.h>

#include "tests/rotation/bodies.h"

namespace bt_fluid::testing {
namespace {

using ::testing::HasSubstr;

void expectSamePose(const btTransform& a, const btTransform& b) {
    EXPECT_LT(a.getOrigin().distance(b.getOrigin()), 1e-5);
    for (int i = 0; i < 3; ++i) EXPECT_LT(a.getBasis()[i].distance(b.getBasis()[i]), 1e-5);
}

TEST(CenteredBody, KeepsItsModelWhereItWasPut) {
    const Shape shape = twoBoxes();
    const btTransform pose = at(5, 6, 7, {0, 1, 0}, 90);
    CenteredBody centered = *centeredBody(*shape, massProperties(*shape, 1), pose);
    btRigidBody& body = centered.body();
    expectSamePose(centered.modelPose(), pose);
    expectSamePose(centered.drawnPose(), pose);
    EXPECT_LT(body.getCenterOfMassPosition().distance(pose * vec(0.5, 0.25, 0.25)), 1e-5);
    EXPECT_LT(body.getLocalInertia().distance(vec(3.7780, 14.2817, 15.9403)), 1e-4);
    EXPECT_LT(
        (body.getWorldTransform() * centered.bodyPoint({1, 2, 3})).distance(pose * vec(1, 2, 3)),
        1e-5);
    EXPECT_LT((body.getWorldTransform().getBasis() * centered.bodyDirection({1, 0, 0}))
                  .distance({0, 0, -1}),
              1e-5);

    Space space;
    space.world.addRigidBody(&body);
    btCollisionWorld::ClosestRayResultCallback ray(pose * vec(2, 9, 1), pose * vec(2, -9, 1));
    space.world.rayTest(ray.m_rayFromWorld, ray.m_rayToWorld, ray);
    ASSERT_TRUE(ray.hasHit());
    EXPECT_LT(ray.m_hitPointWorld.distance(pose * vec(2, 1.5, 1)), 0.01);

    centered.setModelPose(at(1, 2, 3));
    space.step();
    expectSamePose(centered.modelPose(), at(1, 2, 3));
    expectSamePose(centered.drawnPose(), at(1, 2, 3));
}

TEST(CenteredBody, OfASymmetricShapeKeepsItsAxesAndItsShape) {
    const Shape plank = box(1, 3, 2);
    const CenteredBody centered = *centeredBody(*plank, massPropertiesForMass(*plank, 12));
    EXPECT_EQ(centered.body().getCollisionShape(), plank.get());
    EXPECT_LT(centered.body().getLocalInertia().distance({13, 5, 10}), 1e-5);
}

TEST(CenteredBody, WithALoweredCentreOfMassASparFloatsUpright) {
    const Shape spar = box(0.5, 3, 0.5);
    for (const btScalar lowering : {0.f, 1.f}) {
        MassProperties properties = *massProperties(*spar, 500);
        properties.centerOfMass -= btVector3(0, lowering, 0);
        const CenteredBody centered = *centeredBody(*spar, properties, at(0, 0, 0, {0, 0, 1}, 20));
        Pool pool;
        pool.world.addRigidBody(&centered.body());
        const BuoyancyAction floating(pool.environment, centered.body());
        pool.run(Seconds{60});
        EXPECT_NEAR(centered.modelPose().getBasis()[1][1], lowering, 0.01);
        EXPECT_NEAR(centered.modelPose().getOrigin().y(), 0, 0.02);
    }
}

TEST(CenteredBody, SpinsTrueAboutItsSecondAxisAndPrecessesAboutWorldY) {
    const Shape shape = twoBoxes();
    const CenteredBody steady = *centeredBody(*shape, massProperties(*shape, 1));
    const CenteredBody wobbly = *centeredBody(*shape, massProperties(*shape, 1), at(20, 0, 0));
    Space space;
    space.world.addRigidBody(&steady.body());
    space.world.addRigidBody(&wobbly.body());
    const SpinAction first(space.environment, steady.body());
    const SpinAction second(space.environment, wobbly.body());
    const auto turnFor = [&](int seconds) {
        for (int i = 0; i < 60 * seconds; ++i) {
            applyPrincipalTorque(steady.body(), PrincipalAxis::Middle, 1);
            wobbly.body().applyTorque({0, 1, 0});
            space.step();
        }
    };
    turnFor(1);
    EXPECT_LT(steady.body().getAngularVelocity().distance(vec(-0.0279, 0.0620, 0.0167)), 1e-4);
    const btVector3 earlier = wobbly.body().getAngularVelocity();
    turnFor(8);
    EXPECT_LT(steady.body().getAngularVelocity().distance(vec(-0.2514, 0.5580, 0.1500)), 1e-4);
    EXPECT_GT(wobbly.body().getAngularVelocity().angle(earlier), 0.2);
    EXPECT_LT(angularMomentum(wobbly.body()).distance({0, 9, 0}), 0.01);
}

TEST(CenteredBody, IsRefusedWithTheReason) {
    const Shape cube = box(1, 1, 1);
    EXPECT_THAT(centeredBody(*cube, massProperties(*cube, -1)).error(), HasSubstr("density is -1"));
    EXPECT_THAT(centeredBody(*cube, MassProperties{}).error(), HasSubstr("mass is 0"));
    EXPECT_THAT(
        centeredBody(*cube, combine({pointMass(1, {0, 0, 0}), pointMass(1, {1, 2, 3})})).error(),
        HasSubstr("add a part that has some thickness"));
    EXPECT_THAT(centeredBody(*cube, massProperties(*cube, 1), at(0, NAN, 0)).error(),
                HasSubstr("modelPose's origin"));
}

TEST(CenteredBody, KeepsTheLeastMomentOfAThinTiltedRodOrStrip) {
    for (const double width : {0.001, 0.003}) {
        const Shape rod = box(3, 0.001, width);
        for (int degrees = 0; degrees < 360; degrees += 23) {
            const btTransform pose = at(0, 0, 0, vec(1, degrees % 5, 2).normalized(), degrees);
            const auto centered =
                centeredBody(*rod, combine({placedAt(massPropertiesForMass(*rod, 12), pose)}));
            ASSERT_TRUE(centered) << centered.error();
            const btVector3 inertia = centered->body().getLocalInertia();
            EXPECT_NEAR(inertia[inertia.minAxis()] / (1e-6 + width * width), 1, 1e-3) << degrees;
        }
    }
}

TEST(CenteredBody, FollowsATensorThatTheGameHasChanged) {
    const Shape rod = box(3, 0.01, 0.01);
    MassProperties properties = *massPropertiesForMass(*rod, 12);
    properties.inertia[0][0] = 2.02e-4F;
    EXPECT_NEAR(centeredBody(*rod, properties)->body().getLocalInertia().x(), 2.02e-4, 1e-9);
}

}  // namespace
}  // namespace bt_fluid::testing
