#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "tests/support/dice.h"

namespace bt_fluid::testing {
namespace {

TEST(Bodies, ChangedBetweenAnyTwoStepsSettleAtArchimedesDraft) {
    Pool pool;
    Dice dice(1);
    std::vector<Floater*> rafts(12);
    for (int i = 0; i < 12; ++i)
        rafts[i] = &pool.addFloating(box(2, 0.5, 2), Kilograms{20.0 + 60 * i}, at(40 * i, 0.2, 0));
    const auto change = [&](btRigidBody& body, std::size_t how) {
        const int flags = body.getCollisionFlags();
        if (how == 0 && body.isInWorld()) pool.world.removeRigidBody(&body);
        if (how == 1 && !body.isInWorld()) pool.world.addRigidBody(&body);
        if (how == 2) body.setCollisionFlags(flags | btCollisionObject::CF_KINEMATIC_OBJECT);
        if (how == 3) body.setCollisionFlags(flags & ~btCollisionObject::CF_KINEMATIC_OBJECT);
        if (how == 4) {
            body.getCollisionShape()->setLocalScaling(vec(1, 1, 1) *
                                                      btScalar(dice.scale(0.9, 1.2)));
        }
        body.activate(true);
    };
    pool.run(Seconds{10}, [&] {
        for (Floater* raft : rafts) {
            change(raft->body, dice.below(20));
            ASSERT_LT(std::abs(raft->height()), 1);
        }
    });
    for (Floater* raft : rafts) {
        change(raft->body, 1);
        change(raft->body, 3);
    }
    pool.run(Seconds{20});
    for (Floater* raft : rafts)
        EXPECT_NEAR(raft->submergedVolume() * 1000 * raft->body.getInvMass(), 1, 0.005);
    EXPECT_TRUE(pool.errors.empty());
}

TEST(Steps, OfAnyLengthUpToAQuarterSecondLeaveBodiesAtTheirDraft) {
    for (const double density : {1.0, 30.0, 500.0, 950.0}) {
        Pool pool;
        Dice dice(2);
        Floater& raft = pool.addFloating(box(2, 0.5, 2), Density{density}, at(0, 0.5, 0));
        raft.body.setActivationState(DISABLE_DEACTIVATION);
        while (pool.environment.time() < 90) {
            const double steps[] = {0, dice.scale(1e-7, 0.25), dice.between(0, 0.25), 0.25};
            pool.world.stepSimulation(btScalar(steps[dice.below(4)]), 0);
            ASSERT_LE(raft.height(), 0.5) << density << " kg/m³";
        }
        EXPECT_NEAR(raft.height(), 0.25 - density / 2000, 1e-3) << density << " kg/m³";
        EXPECT_LT(raft.speed(), 0.01) << density << " kg/m³";
        EXPECT_TRUE(pool.errors.empty());
    }
}

TEST(Steps, ThatVaryLeaveCargoOnItsRaft) {
    Pool pool;
    Dice dice(3);
    Floater& raft = pool.addFloating(box(3, 0.3, 3), Kilograms{81}, at(0, 0.09, 0));
    btRigidBody& cargo = pool.addBody(box(0.6, 0.4, 0.6), Kilograms{500}, at(0, 0.44, 0));
    cargo.setActivationState(DISABLE_DEACTIVATION);
    while (pool.environment.time() < 30) {
        const double steps[] = {0, dice.between(0.002, 0.05), 1.0 / 60};
        pool.world.stepSimulation(btScalar(steps[dice.below(3)]), 0);
    }
    pool.run(Seconds{3});
    EXPECT_NEAR(raft.submergedVolume(), 0.581, 0.005);
}

TEST(Steps, ThatAreNegativeAreReportedOnce) {
    Pool pool;
    pool.addFloating(box(2, 0.5, 2), Density{400});
    pool.world.stepSimulation(-0.01F, 0);
    EXPECT_EQ(pool.errors.size(), 1U);
    EXPECT_EQ(pool.environment.time(), 0);
}

TEST(Body, ThatArrivesWithANaNHarmsNoneThatShareItsShape) {
    static constexpr btScalar nan = std::numeric_limits<btScalar>::quiet_NaN();
    const std::function<void(btRigidBody&)> mishaps[] = {
        [](btRigidBody& body) {
            body.setLinearVelocity({0, nan, 0});
        },
        [](btRigidBody& body) {
            body.setAngularVelocity({nan, 0, 0});
        },
        [](btRigidBody& body) {
            body.applyCentralForce({nan, 0, 0});
        },
        [](btRigidBody& body) { body.getWorldTransform().getOrigin().setX(nan); },
        [](btRigidBody& body) { body.getWorldTransform().getBasis()[2].setY(nan); }};
    const auto play = [](const std::function<void(btRigidBody&)>& mishap) {
        Pool pool({1000, 0, vec(0, 0, 0), {{0.2F, 30}}});
        const Shape shape = box(2, 0.5, 2);
        std::vector<Floater*> rafts(12);
        for (int i = 0; i < 12; ++i) {
            rafts[i] = &pool.addFloating(shape, Density{400}, at(5 * i, 0, 0));
            rafts[i]->body.getBroadphaseHandle()->m_collisionFilterMask = 0;
        }
        pool.run(Seconds{1});
        if (mishap) mishap(rafts[0]->body);
        pool.run(Seconds{1});
        EXPECT_EQ(pool.errors.size(), mishap ? 1U : 0U);
        EXPECT_TRUE(std::isfinite(rafts[0]->force().length()));
        double sum = 0;
        for (int i = 1; i < 12; ++i) sum += rafts[i]->height();
        return sum;
    };
    const double undisturbed = play(nullptr);
    for (const auto& mishap : mishaps) EXPECT_NEAR(play(mishap), undisturbed, 1e-3);
}

TEST(Body, AtTenKilometresASecondIsOnlySlowed) {
    for (const double density : {1.0, 500.0, 8000.0}) {
        for (const btVector3& heading : {vec(0, -1, 0), vec(0.8, -0.6, 0), vec(1, -0.01, 0)}) {
            for (const Shape& shape : {sphere(0.2), box(1, 0.2, 2)}) {
                Pool pool;
                Floater& shot = pool.addFloating(shape, Density{density}, at(0, 3, 0));
                shot.body.setLinearVelocity(heading * 1e4F);
                pool.run(Seconds{2}, [&] { ASSERT_LT(shot.speed(), 1.001e4); });
                // At a slant it may skip off the surface, and fly on.
                EXPECT_LT(shot.speed(), heading.x() == 0 ? 20 : 1e4) << density << " kg/m³";
                EXPECT_TRUE(pool.errors.empty());
            }
        }
    }
}

TEST(OriginShift, ChangesNothingButTheCoordinates) {
    const auto play = [](const btVector3& shift) {
        Pool pool({1000, 0, vec(1, 0, 0)});
        Floater& bobbing = pool.addFloating(box(2, 0.5, 2), Density{100}, at(0, 1, 10));
        Floater& raft = pool.addFloating(box(3, 0.3, 3), Kilograms{81}, at(0, 0.09, 0));
        btRigidBody& cargo = pool.addBody(box(0.6, 0.4, 0.6), Kilograms{500}, at(0, 0.44, 0));
        for (btRigidBody* body : {&raft.body, &cargo}) body->setLinearVelocity(vec(1, 0, 0));
        pool.run(Seconds{3});
        for (btRigidBody* body : {&bobbing.body, &raft.body, &cargo}) body->translate(shift);
        pool.water.setSettings({1000, shift.y(), vec(1, 0, 0)});
        std::vector<double> heights;
        pool.run(Seconds{1}, [&] {
            heights.push_back(bobbing.height() - shift.y());
            heights.push_back(raft.height() - shift.y());
        });
        return heights;
    };
    const std::vector<double> unshifted = play(vec(0, 0, 0));
    for (const btVector3& shift : {vec(-500, 0, 300), vec(100, -40, 0)}) {
        const std::vector<double> shifted = play(shift);
        double worst = 0;
        for (std::size_t i = 0; i < shifted.size(); ++i)
            worst = std::max(worst, std::abs(shifted[i] - unshifted[i]));
        EXPECT_LT(worst, 1e-3);
    }
}

TEST(OriginShift, InWavesAndAPondChangesNothingButTheCoordinates) {
    const auto play = [](const btVector3& shift) {
        WaterSettings pond{1000, 0, vec(0, 0, 0), jonswapWaves({0.5F, 4})};
        pond.region = Region::box(at(0, 0, 0), vec(40, 10, 40));
        Pool pool(pond);
        Floater* rafts[] = {&pool.addFloating(box(2, 0.5, 2), Density{30}, at(0, 0.2, 10)),
                            &pool.addFloating(sphere(0.5), Density{600}, at(0, 0, -10)),
                            &pool.addFloating(box(6, 1, 2), Density{400}, at(0, 0.1, 0))};
        pool.run(Seconds{5});
        while (pool.environment.nextWaterEvent()) continue;

        for (Floater* raft : rafts) raft->body.translate(shift);
        pond.level = shift.y();
        pond.region = Region::box(at(shift.x(), shift.y(), shift.z()), vec(40, 10, 40));
        for (Wave& wave : pond.waves) {
            wave.phase -= SIMD_2_PI * wave.direction.dot(shift) / wave.wavelength;
        }
        pool.water.setSettings(pond);
        std::vector<btVector3> path;
        pool.run(Seconds{2}, [&] {
            for (Floater* raft : rafts)
                path.push_back(raft->body.getWorldTransform()(vec(1, 0, 0)) - shift);
        });
        EXPECT_FALSE(pool.environment.nextWaterEvent());
        return path;
    };
    const std::vector<btVector3> unshifted = play(vec(0, 0, 0));
    for (const btVector3& shift : {vec(-500, 0, 300), vec(100, -40, 0)}) {
        const std::vector<btVector3> shifted = play(shift);
        double worst = 0;
        for (std::size_t i = 0; i < shifted.size(); ++i)
            worst = std::max<double>(worst, shifted[i].distance(unshifted[i]));
        EXPECT_LT(worst, 0.005) << "a hundredth of the waves' height";
    }
}

TEST(Teleport, FromUnderCargoLeavesItsWeightBehind) {
    Pool pool;
    Floater& raft = pool.addFloating(box(3, 0.3, 3), Kilograms{81}, at(0, 0.09, 0));
    pool.addBody(box(0.6, 0.4, 0.6), Kilograms{500}, at(0, 0.44, 0));
    pool.run(Seconds{1.5});
    raft.body.setCenterOfMassTransform(at(100, 0.15 - 0.009, 0));
    pool.environment.setVelocity(raft.body, vec(0, 0, 0), vec(0, 0, 0));
    double worst = 0;
    pool.run(Seconds{1}, [&] { worst = std::max(worst, std::abs(raft.height() - 0.141)); });
    EXPECT_LT(worst, 0.009) << "it moved by more than its draft";
}

TEST(Gravity, MayWeakenVanishAndTurn) {
    Pool pool;
    Floater& ball = pool.addFloating(sphere(0.5), Density{500}, at(0.2, 0.2, 0));
    ball.body.setActivationState(DISABLE_DEACTIVATION);
    pool.world.setGravity(vec(0, -1.62, 0));
    pool.run(Seconds{60});
    EXPECT_NEAR(ball.height(), 0, 2e-3);
    EXPECT_NEAR(ball.force().y() / (ball.body.getMass() * 1.62), 1, 0.01);

    pool.world.setGravity(vec(0, 0, 0));
    pool.environment.setVelocity(ball.body, vec(0, -1, 0), vec(0, 0, 0));
    double speed = 1;
    pool.run(Seconds{2},
             [&] { ASSERT_LE(ball.speed(), std::exchange(speed, ball.speed()) + 1e-6); });
    EXPECT_LT(ball.height(), -0.5);

    pool.world.setGravity(vec(-gravity, 0, 0));
    pool.run(Seconds{30});
    EXPECT_NEAR(ball.body.getCenterOfMassPosition().x(), 0, 2e-3);
    EXPECT_TRUE(pool.errors.empty());
}

}  // namespace
}  // namespace bt_fluid::testing
