#include <cmath>

#include "tests/boat/harbor.h"

namespace bt_fluid::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

/// A game's first hull, 5 m long at a size of 1, with its origin in the middle of its bounds.
Shape firstHull(double size, const btVector3& forward, const btVector3& up) {
    const btMatrix3x3 axes(forward, up, forward.cross(up));
    auto shape = std::make_shared<btConvexHullShape>();
    const auto add = [&](double x, double y, double z) {
        shape->addPoint(vec(x, y, z) * btScalar(size) * axes);
    };
    for (const double x : {-2.5, 1.0}) {
        add(x, -0.4, 0);
        for (const double side : {-1, 1}) {
            add(x, -0.15, 0.9 * side);
            add(x, 0.4, side);
        }
    }
    add(2.5, 0.4, 0);
    return shape;
}

struct Voyage {
    double speed, rateOfTurn;
};

/// Mass and power follow Froude's laws of scale.
Voyage voyageOf(double size, const btVector3& forward, const btVector3& up, const btVector3& told) {
    World lake;
    lake.world.setGravity(up * btScalar(-gravity));
    lake.environment.addWater({});
    btRigidBody& body =
        lake.addBody(firstHull(size, forward, up), Kilograms{600 * std::pow(size, 3)}, at(0, 0, 0));
    const BuoyancyAction hull(lake.environment, body);
    const auto power = btScalar(30e3 * std::pow(size, 3.5));
    PropellerAction motor(lake.environment, body, outboardFor(lake.environment, body, power, told));
    const Seconds leg{25 * std::sqrt(size)};
    motor.setThrottle(1);
    lake.run(leg);
    const double speed = body.getLinearVelocity().dot(forward);
    motor.setSteering(1);
    lake.run(leg, [&] { ASSERT_GT(up.dot(body.getWorldTransform().getBasis() * up), 0.9); });
    // The hull corkscrews a little in the turn, so the rate is a mean.
    double turned = 0;
    lake.run(leg, [&] { turned -= body.getAngularVelocity().dot(up) * lake.timeStep; });
    EXPECT_THAT(lake.errors, IsEmpty());
    return {speed, turned / leg.value};
}

const btVector3 x(1, 0, 0), y(0, 1, 0), z(0, 0, 1), untold(0, 0, 0);

TEST(Outboard, DrivesAHullAtCrouchsSpeedInAnyAxes) {
    const Voyage usual = voyageOf(1, x, y, untold);
    const double crouch = usual.speed / 0.514444 * std::sqrt(600 / 0.4536 / (30e3 / 746));
    EXPECT_NEAR(crouch, 150, 0.15 * 150);  // An average runabout's, in knots × √(lb/hp).
    EXPECT_GT(usual.rateOfTurn, 0.2);
    for (const Voyage& other : {voyageOf(1, z, y, untold), voyageOf(1, x, z, untold),
                                voyageOf(1, y, z, untold), voyageOf(1, -z, y, z * -3)}) {
        EXPECT_NEAR(other.speed / usual.speed, 1, 0.01);
        EXPECT_NEAR(other.rateOfTurn / usual.rateOfTurn, 1, 0.02);
    }
}

TEST(Outboard, KeepsToFroudesLawsAtOtherSizes) {
    const Voyage usual = voyageOf(1, x, y, untold);
    for (const double size : {0.2, 4.0}) {
        const Voyage scaled = voyageOf(size, x, y, untold);
        // Friction does not scale: it is greater on a model.
        EXPECT_NEAR(scaled.speed / std::sqrt(size) / usual.speed, 1, 0.2) << size;
        EXPECT_NEAR(scaled.rateOfTurn * std::sqrt(size) / usual.rateOfTurn, 1, 0.2) << size;
    }
}

TEST(Outboard, DoesNotFlipAnOverpoweredBoatAtFullThrottle) {
    for (const double size : {0.15, 0.6}) {
        Pool lake;
        btRigidBody& body =
            lake.addFloating(firstHull(size, x, y), Kilograms{1500 * std::pow(size, 3)}).body;
        const auto power = btScalar(900e3 * std::pow(size, 3.5));
        PropellerAction motor(lake.environment, body, outboardFor(lake.environment, body, power));
        lake.run(Seconds{2});
        motor.setThrottle(1);
        lake.run(Seconds{3 * std::sqrt(size)}, [&] { ASSERT_LT(degrees(trimOf(body)), 30); });
        EXPECT_GT(body.getLinearVelocity().x(), 3 * std::sqrt(gravity * 5 * size));
    }
}

TEST(Outboard, WithABadForwardOrShapeIsNamed) {
    Pool pool;
    btRigidBody& body = pool.addFloating(box(4, 1, 2), Density{200}).body;
    for (const btVector3& forward : {y, vec(NAN, 0, 0)}) {
        const PropellerSettings motor = outboardFor(pool.environment, body, 1000, forward);
        EXPECT_FALSE(PropellerAction(pool.environment, body, motor).valid());
    }
    btRigidBody& ghost = pool.addBody(box(1, 0, 1), Kilograms{1}, at(9, 0, 0));
    EXPECT_FALSE(
        PropellerAction(pool.environment, ghost, outboardFor(pool.environment, ghost, 1)).valid());
    EXPECT_THAT(pool.errors, ElementsAre(HasSubstr("axis is"), HasSubstr("axis is"),
                                         HasSubstr("diameter is 0")));
}

TEST(RacingPropeller, SaysOnceWhyTheBoatDoesNotGo) {
    Pool pool;
    btRigidBody& body = pool.addFloating(box(4, 1, 2), Density{500}).body;
    PropellerAction forAir(pool.environment, body, {{-2, -0.7F, 0}, x, 0.3F});
    PropellerAction tooHigh(pool.environment, body, {{-2, 0.4F, 0}, x, 0.3F, 1000, Medium::Water});
    pool.run(Seconds{5});
    EXPECT_THAT(pool.errors, IsEmpty());
    forAir.setThrottle(1);
    tooHigh.setThrottle(1);
    pool.run(Seconds{10});
    EXPECT_THAT(pool.errors, ElementsAre(HasSubstr("a boat's must be Medium::Water"),
                                         HasSubstr("m above the water")));
}

TEST(RacingPropeller, IsSilentAshoreAndOnceItHasBeenWet) {
    Pool pool;
    btRigidBody& body = pool.addFloating(box(4, 1, 2), Density{200}, at(0, 1.5, 0)).body;
    PropellerAction motor(pool.environment, body, outboardFor(pool.environment, body, 100));
    motor.setThrottle(1);
    body.setGravity({0, 0, 0});
    pool.run(Seconds{5});
    body.setGravity(pool.world.getGravity());
    pool.run(Seconds{3});
    PropellerSettings raised = motor.settings();
    raised.position.setY(1);
    motor.setSettings(raised);
    pool.run(Seconds{5});
    EXPECT_THAT(pool.errors, IsEmpty());
}

TEST(Rudder, MadeForAnotherUpIsNamed) {
    World lake;
    lake.world.setGravity({0, 0, -10});
    btRigidBody& body = lake.addBody(box(4, 2, 1), Kilograms{500}, at(0, 0, 0));
    BuoyancyAction right(lake.environment, body, {nullptr, {rudderAt(x * -2, 1, 1, x, z)}});
    BuoyancyAction wrong(lake.environment, body, {nullptr, {rudderAt(x * -2, 1, 1)}});
    right.setRudder(1);
    wrong.setRudder(1);
    EXPECT_THAT(lake.errors, ElementsAre(HasSubstr("the rudder lies level")));
}

}  // namespace
}  // namespace bt_fluid::testing
