// Rough handling of a craft that has one action of every kind, in wind and waves.

#include <gmock/gmock.h>

#include <algorithm>
#include <limits>

#include "tests/shipping/craft.h"
#include "tests/support/dice.h"

namespace bt_fluid::testing {
namespace {

using ::testing::IsEmpty;

/// The craft, and another of its kind that nothing should disturb.
struct Regatta : Pool {
    Regatta() {
        stirUp(*this);
        keepApart(craft);
    }
    static void keepApart(btRigidBody& body) {
        body.getBroadphaseHandle()->m_collisionFilterMask = 0;
    }
    btVector3 bystandersCorner() const { return bystander.getWorldTransform()(vec(2, 0.5, 1)); }
    static btVector3 undisturbedCorner(Seconds time) {
        Regatta calm;
        calm.run(time);
        return calm.bystandersCorner();
    }

    btRigidBody& craft = addBody(craftsShape(), craftsMass, at(0, 0.3, 0));
    btRigidBody& bystander = addBody(craftsShape(), craftsMass, at(0, 0.3, 500));
    std::vector<std::unique_ptr<Action>> actions = fitAll(environment, craft);
    std::vector<std::unique_ptr<Action>> bystanders = fitAll(environment, bystander);
};

TEST(Craft, MayBeChangedInAnyWayBetweenAnyTwoSteps) {
    Regatta regatta;
    btRigidBody& body = regatta.craft;
    Dice dice(7);
    const auto setKinematic = [&](bool kinematic) {
        body.setCollisionFlags(kinematic ? btCollisionObject::CF_KINEMATIC_OBJECT : 0);
    };
    const auto anyAction = [&] { return dice.below(regatta.actions.size()); };
    const std::function<void()> changes[] = {
        [&] { regatta.world.removeRigidBody(&body); },
        [&] { setKinematic(true); },
        [&] {
            setKinematic(false);
            if (!body.isInWorld()) regatta.world.addRigidBody(&body);
        },
        [&] {
            body.getCollisionShape()->setLocalScaling(vec(1, 1, 1) *
                                                      btScalar(dice.scale(0.8, 1.3)));
        },
        [&] { body.setMassProps(btScalar(dice.scale(800, 3000)), body.getLocalInertia()); },
        [&] { body.forceActivationState(ISLAND_SLEEPING); },
        [&] {
            // Bullet would give a kinematic body the speed of its jump.
            if (body.isKinematicObject()) return;
            body.setCenterOfMassTransform(dice.turnedAt(dice.between(-50, 50), 0.3, 0));
        },
        [&] { regatta.actions[anyAction()]->setEnabled(false); },
        [&] {
            const std::size_t i = anyAction();
            regatta.actions[i] = fit(everyFitting[i], regatta.environment, body);
        },
        [&] { regatta.actions[0]->setEnabled(true); }};
    regatta.run(Seconds{60}, [&] {
        const std::size_t how = dice.below(4 * std::size(changes));
        if (how < std::size(changes)) changes[how]();
        ASSERT_TRUE(isSound(body));
        // A fall of 20 m, which is more than it has time for with its hull switched off.
        ASSERT_LT(body.getLinearVelocity().length(), 20);
    });
    EXPECT_THAT(regatta.errors, IsEmpty());
    EXPECT_LT(regatta.bystandersCorner().distance(Regatta::undisturbedCorner(Seconds{60})), 1e-3);
}

TEST(Craft, RidesOnThroughStepsOfUpToAQuarterSecond) {
    Regatta regatta;
    Dice dice(8);
    while (regatta.environment.time() < 60) {
        const double steps[] = {0, dice.scale(1e-7, 0.25), dice.between(0, 0.25), 0.25};
        regatta.world.stepSimulation(btScalar(steps[dice.below(4)]), 0);
        const btVector3& place = regatta.craft.getCenterOfMassPosition();
        ASSERT_NEAR(place.y() - regatta.water.heightAt(place), 0.3, 0.3);
        ASSERT_GT(regatta.craft.getWorldTransform().getBasis()[1].y(), 0.9);
        ASSERT_LT(regatta.craft.getLinearVelocity().length(), 4);
    }
    EXPECT_THAT(regatta.errors, IsEmpty());
}

TEST(Craft, ThatArrivesWithANaNIsReportedOnceAndSailsOnWhenMended) {
    static constexpr btScalar nan = std::numeric_limits<btScalar>::quiet_NaN();
    static constexpr btScalar endless = std::numeric_limits<btScalar>::infinity();
    const std::function<void(btRigidBody&)> mishaps[] = {
        [](btRigidBody& body) { body.setLinearVelocity(vec(0, nan, 0)); },
        [](btRigidBody& body) { body.setLinearVelocity(vec(endless, 0, 0)); },
        [](btRigidBody& body) { body.setAngularVelocity(vec(nan, 0, 0)); },
        [](btRigidBody& body) { body.applyCentralForce(vec(nan, 0, 0)); },
        [](btRigidBody& body) { body.applyTorque(vec(0, 0, nan)); },
        [](btRigidBody& body) { body.getWorldTransform().getOrigin().setX(nan); },
        [](btRigidBody& body) { body.getWorldTransform().getBasis()[2].setY(nan); }};
    const btVector3 undisturbed = Regatta::undisturbedCorner(Seconds{4});
    for (const auto& mishap : mishaps) {
        SCOPED_TRACE(&mishap - mishaps);
        Regatta regatta;
        btRigidBody& body = regatta.craft;
        regatta.run(Seconds{1});
        mishap(body);
        regatta.run(Seconds{1});
        EXPECT_EQ(regatta.errors.size(), 1U);
        EXPECT_TRUE(regatta.environment.restoreState(regatta.environment.saveState()));

        body.setCenterOfMassTransform(at(0, 0.3, 0));
        regatta.environment.setVelocity(body, vec(0, 0, 0), vec(0, 0, 0));
        body.forceActivationState(ACTIVE_TAG);  // Bullet retires a body whose bounds are NaN.
        regatta.run(Seconds{2});
        EXPECT_NEAR(body.getCenterOfMassPosition().y(), 0.3, 0.4);
        EXPECT_GT(body.getLinearVelocity().x(), 0.3) << "its propeller has stopped";
        EXPECT_EQ(regatta.errors.size(), 1U);
        EXPECT_LT(regatta.bystandersCorner().distance(undisturbed), 1e-3);
    }
}

TEST(Craft, AtTenKilometresASecondIsOnlySlowedByEachAction) {
    Dice dice(9);
    for (int round = 0; round < 90; ++round) {
        SCOPED_TRACE(round);
        Regatta regatta;
        // Each action alone, and then all together.
        for (std::size_t i = 0; round % 9 < 8 && i < regatta.actions.size(); ++i) {
            regatta.actions[i]->setEnabled(int(i) == round % 9);
        }
        btRigidBody& body = regatta.craft;
        body.setCenterOfMassTransform(dice.turnedAt(0, dice.between(-3, 300), 0));
        body.setLinearVelocity(dice.turnedAt(0, 0, 0)(vec(1e4, 0, 0)));
        double fastest = 0;
        regatta.run(Seconds{0.5}, [&] {
            fastest = std::max<double>(fastest, body.getLinearVelocity().length());
        });
        EXPECT_TRUE(isSound(body));
        EXPECT_LT(fastest, 1.001e4);
        EXPECT_THAT(regatta.errors, IsEmpty());
    }
}

TEST(Craft, OutlastsGravityThatWeakensVanishesAndReturns) {
    Regatta regatta;
    for (const double strength : {1.62, 0.0, 1e-9, gravity, 25.0, 0.0, gravity}) {
        regatta.world.setGravity(vec(0, -strength, 0));
        regatta.run(Seconds{3}, [&] {
            ASSERT_TRUE(isSound(regatta.craft)) << strength;
            ASSERT_LT(regatta.craft.getLinearVelocity().length(), 10) << strength;
        });
    }
    regatta.run(Seconds{10});
    const btVector3& place = regatta.craft.getCenterOfMassPosition();
    EXPECT_NEAR(place.y() - regatta.water.heightAt(place), 0.3, 0.3);
    EXPECT_THAT(regatta.errors, IsEmpty());
}

/// Everything is on the heap, so that a sanitizer sees any use of what has gone.
TEST(Craft, MayBeTornDownInAnyOrder) {
    Dice dice(10);
    for (int round = 0; round < 200; ++round) {
        World scene;
        btRigidBody& witness = scene.addBody(sphere(1), Kilograms{1}, at(0, 100, 100));
        Shape shape = craftsShape();
        auto body = std::make_unique<btRigidBody>(1500, nullptr, shape.get(), vec(6e2, 25e2, 21e2));
        body->translate(vec(0, 0.55, 0));  // It falls in, so that an event is waiting.
        scene.world.addRigidBody(body.get());
        auto environment = std::make_unique<Environment>(scene.world);
        environment->setErrorHandler([](std::string_view error) { ADD_FAILURE() << error; });
        const Water& water = environment->addWater({1000, 0, vec(0, 0, 0), {{0.02F, 20}}});
        std::vector<std::unique_ptr<Action>> actions = fitAll(*environment, *body);
        scene.run(Seconds{0.25});

        std::vector<std::function<void()>> ends{[&] { environment.reset(); },
                                                [&] { scene.world.removeRigidBody(body.get()); },
                                                [&] {
                                                    if (environment)
                                                        environment->removeWater(water);
                                                }};
        for (auto& action : actions) ends.emplace_back([&action] { action.reset(); });
        int steps = 15;
        while (!ends.empty()) {
            std::swap(ends[dice.below(ends.size())], ends.back());
            ends.back()();
            ends.pop_back();
            const bool bare = std::all_of(actions.begin(), actions.end(),
                                          [](const auto& action) { return !action; });
            if (bare && body && !body->isInWorld()) {
                body.reset();
                shape.reset();
                ASSERT_FALSE(environment && environment->nextWaterEvent()) << round;
            }
            if (dice.below(2) == 0) continue;
            scene.step();
            ++steps;
            ASSERT_TRUE(!body || std::abs(body->getMass() - 1500) < 1e-3) << round;
        }
        ASSERT_NEAR(witness.getLinearVelocity().y(), -gravity * steps / 60, 1e-4) << round;
    }
}

}  // namespace
}  // namespace bt_fluid::testing
