#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <thread>

#include "tests/support/pool.h"

namespace bt_fluid::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

btMatrix3x3 isotropic(double value) {
    return btMatrix3x3::getIdentity() * btScalar(value);
}

/// A spring of no length and a damper, from a point of the body to the world's origin.
ForceAction::Function springTo(const btVector3& point, double stiffness, double damping = 0) {
    return [=](const BodyState& state) {
        LinearizedForce spring;
        spring.arm = state.transform.getBasis() * point;
        const btVector3 velocity = state.linearVelocity + state.angularVelocity.cross(spring.arm);
        spring.force = -state.transform(point) * btScalar(stiffness) - velocity * btScalar(damping);
        spring.linearStiffness = isotropic(stiffness);
        spring.linearDamping = isotropic(damping);
        return spring;
    };
}

TEST(ForceAction, HoldsFiftyGramsOnAStiffSpringAtEveryStep) {
    for (const double step : everyStep) {
        for (const double stiffness : {1e4, 1e6, 1e8}) {
            World world;
            world.timeStep = step;
            btRigidBody& body = world.addBody(sphere(0.02), Kilograms{0.05}, at(0.3, 0, 0));
            const ForceAction spring(world.environment, body, springTo({0, 0, 0}, stiffness));
            double furthest = 0;
            world.run(Seconds{3}, [&] {
                furthest = std::max<double>(furthest, body.getCenterOfMassPosition().length());
            });
            EXPECT_LE(furthest, 0.3) << stiffness << " N/m at " << step;
            // The spring cancels gravity in single precision, to a millionth of a step's fall.
            // docs/forces.md gives the least that any spring sags.
            const double sag = gravity * std::max(0.05 / stiffness, 1.5e-5 * step * step);
            const double tolerance = 0.01 * sag + 1e-6 * gravity * step * step;
            EXPECT_NEAR(body.getCenterOfMassPosition().y(), -sag, tolerance);
            EXPECT_NEAR(spring.force().y(), 0.05 * gravity, 0.01 * 0.05 * gravity);
            EXPECT_TRUE(world.errors.empty());
        }
    }
}

TEST(ForceAction, GivesASoftSpringItsPeriodAndKeepsItsAmplitude) {
    World world;
    world.world.setGravity({0, 0, 0});
    btRigidBody& body = world.addBody(sphere(0.1), Kilograms{2}, at(1, 0, 0));
    // The period 2π√(m/k) is 2 s.
    const ForceAction spring(world.environment, body, springTo({0, 0, 0}, 2 * pi * pi));
    world.run(Seconds{10});
    EXPECT_NEAR(body.getCenterOfMassPosition().x(), 1, 0.005);
    world.run(Seconds{0.5});
    EXPECT_NEAR(body.getCenterOfMassPosition().x(), 0, 0.05);
}

TEST(ForceAction, StopsABodyWithAStrongDamperAndNeverReversesIt) {
    World world;
    world.world.setGravity({0, 0, 0});
    btRigidBody& body = world.addBody(box(1, 1, 1), Kilograms{0.05}, at(0, 0, 0));
    body.setAngularVelocity(vec(0, 5, 0));
    const ForceAction brake(world.environment, body, [](const BodyState& state) {
        LinearizedForce result;
        result.torque = state.angularVelocity * -100;
        result.angularDamping = isotropic(100);
        return result;
    });
    world.run(Seconds{0.1}, [&] { EXPECT_GE(body.getAngularVelocity().y(), -1e-6); });
    EXPECT_LT(body.getAngularVelocity().length(), 1e-5);
}

TEST(ForceAction, HangsABodyUnderThePointOfAStiffSpring) {
    World world;
    world.timeStep = 1.0 / 30;
    btRigidBody& rod = world.addBody(box(0.4, 0.02, 0.02), Kilograms{0.05}, at(0.2, 0, 0));
    rod.setDamping(0.5F, 0.5F);
    const ForceAction spring(world.environment, rod, springTo(vec(-0.2, 0, 0), 1e5));
    world.run(Seconds{30});
    EXPECT_LT(rod.getCenterOfMassPosition().distance(vec(0, -0.2, 0)), 0.005);
}

/// A line of 2 m from a point of the body to the world's origin, which pulls only when it is taut.
ForceAction::Function lineTo(const btVector3& point, btScalar stiffness, btScalar damping) {
    return [=](const BodyState& state) {
        LinearizedForce line;
        line.arm = state.transform.getBasis() * point;
        const btVector3 span = -state.transform(point);
        const btVector3 along = span.normalized();
        const btVector3 velocity = state.linearVelocity + state.angularVelocity.cross(line.arm);
        const btScalar tension = stiffness * (span.length() - 2) - damping * velocity.dot(along);
        if (span.length() <= 2 || tension <= 0) return line;
        const btMatrix3x3 onlyAlong(along * along.x(), along * along.y(), along * along.z());
        line.force = along * tension;
        line.linearStiffness = onlyAlong * stiffness;
        line.linearDamping = onlyAlong * damping;
        return line;
    };
}

TEST(ForceAction, AddsNoEnergyWhenAStiffLineComesTaut) {
    for (const double step : everyStep) {
        for (const btScalar stiffness : {5e4F, 5e5F, 1e7F, 1e10F}) {
            for (const btScalar damping : {0.0F, 0.04F}) {
                World world;
                world.timeStep = step;
                btRigidBody& body =
                    world.addBody(box(0.2, 0.1, 0.1), Kilograms{0.05}, at(1, 0, 0.5));
                const ForceAction line(world.environment, body,
                                       lineTo(vec(0.1, 0.03, 0), stiffness, damping * stiffness));
                double fastest = 0;
                world.run(Seconds{4}, [&] {
                    fastest = std::max<double>(fastest, body.getLinearVelocity().length());
                });
                // It can fall by the line's length, its own arm and one step's travel.
                EXPECT_LT(fastest, std::sqrt(2 * gravity * 2.4)) << stiffness << " N/m at " << step;
                EXPECT_TRUE(world.errors.empty());
            }
        }
    }
}

TEST(ForceAction, ReportsTheForceThatChangedTheBodysMomentum) {
    for (const double step : everyStep) {
        World world;
        world.timeStep = step;
        btRigidBody& body = world.addBody(sphere(0.1), Kilograms{1}, at(1.2, -1.6, 0));
        const ForceAction line(world.environment, body, lineTo({0, 0, 0}, 5e4F, 2e3F));
        btVector3 impulse(0, 0, 0);
        world.run(Seconds{2},
                  [&] { impulse += (line.force() + body.getGravity()) * btScalar(step); });
        EXPECT_LT(impulse.distance(body.getLinearVelocity()), 0.01) << step;
    }
}

TEST(ForceAction, KeepsTheEnergyOfASpringThatTheStepCanFollow) {
    for (const bool locked : {false, true}) {
        World world;
        world.world.setGravity({0, 0, 0});
        // With ω·h = 0.5, and a long arm that must not count while the body cannot turn.
        const btVector3 arm = vec(0, locked ? 2 : 0, 0);
        btRigidBody& body = world.addBody(sphere(0.1), Kilograms{1}, at(1, -arm.y(), 0));
        if (locked) body.setAngularFactor(0);
        const ForceAction spring(world.environment, body, springTo(arm, 900));
        world.run(Seconds{2});
        double amplitude = 0;
        world.run(Seconds{1}, [&] {
            amplitude = std::max<double>(amplitude, body.getCenterOfMassPosition().x());
        });
        EXPECT_NEAR(amplitude, 1, 0.04);
    }
}

TEST(ForceAction, DoesNotPullABoxThroughTheFloor) {
    for (const double step : everyStep) {
        for (const double stiffness : {3e4, 1e5, 1e6}) {
            World world;
            world.timeStep = step;
            world.addBody(box(20, 2, 20), Kilograms{0}, at(0, -0.5, 0));
            btRigidBody& body = world.addBody(box(0.2, 0.2, 0.2), Kilograms{20}, at(0, 0.6, 0));
            world.run(Seconds{0.5});
            const ForceAction spring(world.environment, body, springTo({0, 0, 0}, stiffness));
            double lowest = 1;
            world.run(Seconds{2}, [&] {
                lowest = std::min<double>(lowest, body.getCenterOfMassPosition().y());
            });
            EXPECT_NEAR(lowest, 0.6, 0.01) << stiffness << " N/m at " << step;
        }
    }
}

TEST(ForceAction, WakesAHeavyBoatForALightTow) {
    Pool pool;
    const Floater& boat = pool.addFloating(box(6, 1, 2), Kilograms{3000}, at(0, 0.25, 0));
    LinearizedForce tow;
    const ForceAction towing(pool.environment, boat.body,
                             [&](const BodyState& /*state*/) { return tow; });
    pool.run(Seconds{20});
    ASSERT_FALSE(boat.body.isActive());
    tow.force = vec(25, 0, 0);
    pool.step();
    EXPECT_TRUE(boat.body.isActive());
    EXPECT_NEAR(towing.force().x(), 25, 1e-3);
}

TEST(ForceAction, IsSolvedTogetherWithTheWater) {
    for (const double step : everyStep) {
        Pool pool({1000, 5});
        pool.timeStep = step;
        const Floater& buoy = pool.addFloating(box(0.5, 0.5, 0.5), Kilograms{1});
        const ForceAction mooring(pool.environment, buoy.body, springTo({0, 0, 0}, 5000, 500));
        pool.run(Seconds{10});
        EXPECT_NEAR(buoy.height(), (125 - 1) * gravity / 5000, 1e-3) << step;
    }
}

TEST(ForceAction, WakesItsBodyWhenTheForceChanges) {
    World world;
    btRigidBody& body = world.addBody(box(1, 1, 1), Kilograms{10}, at(0, 0, 0));
    double anchor = 0;
    const ForceAction::Function spring = springTo({0, 0, 0}, 1000, 200);
    const ForceAction hanging(world.environment, body, [&](BodyState state) {
        state.transform.getOrigin() -= vec(anchor, 0, 0);
        return spring(state);
    });
    world.run(Seconds{10});
    ASSERT_FALSE(body.isActive());
    anchor = 1;
    world.run(Seconds{3});
    EXPECT_NEAR(body.getCenterOfMassPosition().x(), 1, 1e-3);
}

TEST(ForceAction, ReportsABadResultOnceAndSkipsIt) {
    std::vector<std::pair<LinearizedForce, const char*>> cases(4);
    cases[0].first.force.setX(NAN);
    cases[0].second = "force is (NaN";
    cases[1].first.angularDamping[1][2] = INFINITY;
    cases[1].second = "angularDamping has an element";
    cases[2].first.linearStiffness = isotropic(-1);
    cases[2].second = "linearStiffness would add energy";
    cases[3].first.linearDamping.setValue(1, 2, 0, 2, 1, 0, 0, 0, 1);
    cases[3].second = "linearDamping would add energy";
    for (auto& [result, message] : cases) {
        World world;
        result.torque = vec(0, 1, 0);
        btRigidBody& body = world.addBody(box(1, 1, 1), Kilograms{1}, at(0, 0, 0));
        const ForceAction bad(world.environment, body,
                              [copy = result](const BodyState& /*state*/) { return copy; });
        world.run(Seconds{1});
        EXPECT_THAT(world.errors, ElementsAre(HasSubstr(message)));
        EXPECT_LT(body.getLinearVelocity().distance(vec(0, -gravity, 0)), 1e-3);
        EXPECT_EQ(body.getAngularVelocity().length(), 0);
    }
}

TEST(ForceAction, RefusesAnEmptyFunction) {
    World world;
    const ForceAction empty(world.environment, world.addBody(sphere(1), Kilograms{1}, at(0, 0, 0)),
                            {});
    world.step();
    EXPECT_FALSE(empty.valid());
    EXPECT_THAT(world.errors, ElementsAre(HasSubstr("the function is empty")));
}

TEST(ForceAction, IsCalledOnTheSteppingThreadOnly) {
    World world;
    world.environment.setParallelFor([](int count, const std::function<void(int)>& task) {
        for (int i = 0; i < count; ++i) std::thread(task, i).join();
    });
    const std::thread::id stepping = std::this_thread::get_id();
    int calls = 0;
    std::vector<ForceAction> actions;
    for (int i = 0; i < 600; ++i) {
        btRigidBody& body = world.addBody(sphere(0.1), Kilograms{1}, at(i, 0, 0));
        actions.emplace_back(world.environment, body, [&](const BodyState& /*state*/) {
            calls += std::this_thread::get_id() == stepping ? 1 : 1000;
            return LinearizedForce{};
        });
    }
    world.step();
    EXPECT_EQ(calls, 600);
}

}  // namespace
}  // namespace bt_fluid::testing
