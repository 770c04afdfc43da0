#include <BulletDynamics/Featherstone/btMultiBodyJointMotor.h>
#include <BulletDynamics/Featherstone/btMultiBodyLinkCollider.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "tests/shipping/craft.h"
#include "tests/support/any_world.h"

namespace bt_fluid::testing {
namespace {

/// Planks of 1 × 0.2 × 0.6 m in a row along x, hinged to bend up and down.
class Chain {
public:
    Chain(AnyWorld& scene, const std::vector<double>& densities, const btTransform& pose)
        : body(int(densities.size()) - 1, massAt(densities[0]), inertiaAt(densities[0]), false,
               true),
          world_(static_cast<btMultiBodyDynamicsWorld&>(scene.world())) {
        for (int i = 0; i < body.getNumLinks(); ++i) {
            body.setupRevolute(i, massAt(densities[i + 1]), inertiaAt(densities[i + 1]), i - 1,
                               btQuaternion::getIdentity(), vec(0, 0, 1), vec(0.5, 0, 0),
                               vec(0.5, 0, 0), true);
        }
        body.finalizeMultiDof();
        body.setHasSelfCollision(false);
        body.setBaseWorldTransform(pose);
        world_.addMultiBody(&body);
        for (int i = -1; i < body.getNumLinks(); ++i) {
            btMultiBodyLinkCollider& collider = colliders.emplace_back(&body, i);
            collider.setCollisionShape(plank_.get());
            collider.setWorldTransform(pose * at(i + 1, 0, 0));
            world_.addCollisionObject(&collider);
            if (i < 0) body.setBaseCollider(&collider);
            if (i >= 0) body.getLink(i).m_collider = &collider;
        }
    }
    ~Chain() {
        for (btMultiBodyLinkCollider& collider : colliders) world_.removeCollisionObject(&collider);
        world_.removeMultiBody(&body);
    }
    Chain(const Chain&) = delete;
    Chain& operator=(const Chain&) = delete;

    std::vector<BuoyancyAction> floatIn(Environment& environment) {
        std::vector<BuoyancyAction> actions;
        for (int i = -1; i < body.getNumLinks(); ++i) actions.emplace_back(environment, body, i);
        return actions;
    }
    btVector3 place(std::size_t plank) const {
        return colliders[plank].getWorldTransform().getOrigin();
    }

    static btScalar massAt(double density) { return btScalar(0.12 * density); }

    btMultiBody body;
    std::deque<btMultiBodyLinkCollider> colliders;

private:
    static btVector3 inertiaAt(double density) {
        return vec(0.04 + 0.36, 1 + 0.36, 1 + 0.04) * massAt(density) / 12;
    }

    btMultiBodyDynamicsWorld& world_;
    Shape plank_ = box(1, 0.2, 0.6);
};

struct Lake {
    explicit Lake(Kind kind = Kind::MultiBody) : scene(kind) {
        environment.setErrorHandler([this](std::string_view error) { errors.emplace_back(error); });
    }

    AnyWorld scene;
    Environment environment{scene.world()};
    Water& water = environment.addWater({});
    std::vector<std::string> errors;
};

TEST(Links, FloatAtArchimedesDraftAtAnyDensity) {
    for (const Kind kind : {Kind::MultiBody, Kind::Deformable}) {
        for (const double density : {5.0, 30.0, 500.0, 900.0}) {
            for (const int substeps : {1, 4}) {
                Lake lake(kind);
                Chain chain(lake.scene, std::vector(4, density), at(0, 0.4, 0, vec(0, 0, 1), 10));
                const std::vector<BuoyancyAction> actions = chain.floatIn(lake.environment);
                double highest = 0;
                for (int frame = 0; frame < 30 * 64 / substeps; ++frame) {
                    lake.scene.run(1, substeps);
                    for (std::size_t i = 0; i < 4; ++i)
                        highest = std::max<double>(highest, chain.place(i).y());
                }
                SCOPED_TRACE(::testing::Message() << density << " kg/m³, world " << int(kind));
                EXPECT_LT(highest, 0.4 + 3 * std::sin(pi / 18));
                for (std::size_t i = 0; i < 4; ++i)
                    EXPECT_NEAR(chain.place(i).y(), 0.1 - density * 2e-4, 1e-3);
                EXPECT_EQ(chain.body.getLinkMass(1), Chain::massAt(density));
                EXPECT_TRUE(lake.errors.empty());
            }
        }
    }
}

TEST(Links, ThatFloatHoldUpOneThatSinks) {
    Lake lake;
    Chain chain(lake.scene, {50, 50, 1400, 50, 50}, at(0, 0.1, 0));
    const std::vector<BuoyancyAction> actions = chain.floatIn(lake.environment);
    lake.scene.run(30 * 64, 1);
    double displaced = 0;
    for (const BuoyancyAction& action : actions) displaced += 1000 * action.submergedVolume();
    EXPECT_NEAR(displaced / Chain::massAt(1600), 1, 0.005);
}

TEST(Links, SleepAtRestAndWakeWithTheTide) {
    Lake lake;
    Chain chain(lake.scene, {500, 500}, at(0, 0.2, 0));
    const std::vector<BuoyancyAction> actions = chain.floatIn(lake.environment);
    lake.scene.run(30 * 16, 4);
    EXPECT_FALSE(chain.colliders[0].isActive());
    const std::optional<WaterEvent> event = lake.environment.nextWaterEvent();
    ASSERT_TRUE(event);
    EXPECT_EQ(event->body, &chain.colliders[0]);
    lake.water.setSettings({1000, 0.5F});
    lake.scene.run(30 * 16, 4);
    EXPECT_NEAR(chain.place(1).y(), 0.5, 1e-3);
}

TEST(Base, SplashesAndGlidesAsARigidBodyDoes) {
    for (const double density : {30.0, 500.0}) {
        Lake lake;
        Chain lone(lake.scene, {density}, at(0, 3, 0));
        lone.body.setLinearDamping(0);
        lone.body.setAngularDamping(0);
        btRigidBody& rigid = lake.scene.add(box(1, 0.2, 0.6), Chain::massAt(density), at(0, 3, 10));
        lone.body.setBaseVel(vec(8, 0, 0));
        rigid.setLinearVelocity(vec(8, 0, 0));
        const AeroSettings winged{nullptr, {Wing{vec(-0.3, 0, 0), vec(1, 0, 0), vec(0, 1, 0), 2}}};
        const AeroAction flying[] = {{lake.environment, lone.body, -1, winged},
                                     {lake.environment, rigid, winged}};
        const BuoyancyAction floating[] = {{lake.environment, lone.body, -1},
                                           {lake.environment, rigid}};
        lake.scene.run(32, 1);
        EXPECT_GT(flying[0].force().length(), 1);
        EXPECT_LT(lone.place(0).distance(rigid.getCenterOfMassPosition() - vec(0, 0, 10)), 0.01);
        lake.scene.run(40, 1);
        EXPECT_GT(floating[0].submergedVolume(), 0);
        EXPECT_LT(lone.place(0).distance(rigid.getCenterOfMassPosition() - vec(0, 0, 10)), 0.05);
    }
}

/// Wings on two links, with the hinge between them held by a motor.
TEST(Links, GlideAsTheRigidBodyThatTheyMake) {
    for (const Kind kind : {Kind::MultiBody, Kind::Deformable}) {
        Lake lake(kind);
        Chain glider(lake.scene, {20, 20}, at(-0.5, 100, 0));
        glider.body.setLinearDamping(0);
        glider.body.setAngularDamping(0);
        btMultiBodyJointMotor brace(&glider.body, 0, 0, 1e3F);
        brace.setPositionTarget(0);
        auto& world = static_cast<btMultiBodyDynamicsWorld&>(lake.scene.world());
        world.addMultiBodyConstraint(&brace);
        btRigidBody& rigid = lake.scene.add(box(2, 0.2, 0.6), Chain::massAt(40), at(0, 100, 10));

        // So far apart in height, the wing's downwash misses the tail.
        const auto wingAt = [](double x) {
            Wing wing{vec(x, 0, 0), vec(1, 0, 0), vec(0, 1, 0), 2, 0.25F};
            wing.incidence = 0.08F;
            return wing;
        };
        const auto tailAt = [](double x) { return Wing{vec(x, 3, 0), vec(1, 0, 0), vec(0, 1, 0)}; };
        const AeroAction flying[] = {
            {lake.environment, glider.body, 0, {nullptr, {wingAt(-0.5)}, 0}},
            {lake.environment, glider.body, -1, {nullptr, {tailAt(-1)}, 0}},
            {lake.environment, rigid, {nullptr, {wingAt(0), tailAt(-1.5)}, 0}}};
        glider.body.setBaseVel(vec(20, 0, 0));
        rigid.setLinearVelocity(vec(20, 0, 0));
        lake.scene.run(2 * 64, 1);

        const btVector3 center = (glider.place(0) + glider.place(1)) / 2;
        EXPECT_GT(center.y(), 95) << "it would fall 20 m without lift";
        EXPECT_LT(center.distance(rigid.getCenterOfMassPosition() - vec(0, 0, 10)), 0.02 * 40);
        EXPECT_TRUE(lake.errors.empty());
        world.removeMultiBodyConstraint(&brace);
    }
}

TEST(Base, SailsWithEveryActionAsARigidBodyDoes) {
    Lake lake;
    lake.water.setSettings({1000, 0, vec(0, 0, 0), {{0.2F, 20}}});
    lake.environment.setAir({vec(3, 0, 4)});
    btRigidBody& rigid = lake.scene.add(craftsShape(), btScalar(craftsMass.value), at(0, 0.3, 50));
    Chain lone(lake.scene, {500}, at(0, 0.3, 0));
    lone.colliders[0].setCollisionShape(rigid.getCollisionShape());
    lone.body.setBaseMass(rigid.getMass());
    lone.body.setBaseInertia(rigid.getLocalInertia());
    lone.body.setLinearDamping(0);
    lone.body.setAngularDamping(0);
    const auto onLink = fitAll(lake.environment, lone.body, -1);
    const auto onRigid = fitAll(lake.environment, rigid);
    lake.scene.run(5 * 64, 1);
    EXPECT_GT(lone.place(0).x(), 3);
    EXPECT_LT(lone.place(0).distance(rigid.getCenterOfMassPosition() - vec(0, 0, 50)), 0.05);
    EXPECT_TRUE(lake.errors.empty());
}

TEST(Links, ThatAreNotThereAreReportedOnce) {
    Lake lake;
    Chain chain(lake.scene, {500, 500}, at(0, 0, 0));
    const BuoyancyAction beyond(lake.environment, chain.body, 1);
    btMultiBody bare(0, 1, vec(1, 1, 1), false, false);
    const AeroAction shapeless(lake.environment, bare, -1);
    lake.scene.run(2, 1);
    EXPECT_FALSE(beyond.valid() || shapeless.valid());
    EXPECT_THAT(lake.errors, ::testing::ElementsAre(::testing::HasSubstr("there is no link 1"),
                                                    ::testing::HasSubstr("has no collider")));
}

TEST(Links, AreGivenBackWhenTheirActionsDieInASubstep) {
    Lake lake;
    Chain chain(lake.scene, {30, 900}, at(0, 0, 0));
    std::vector<BuoyancyAction> actions = chain.floatIn(lake.environment);
    lake.scene.run(20, 1);
    lake.environment.beforeSubstep(0.01F);
    EXPECT_GT(chain.body.getBaseForce().length(), 1);
    actions.clear();
    EXPECT_EQ(chain.body.getBaseMass(), Chain::massAt(30));
    EXPECT_LT(chain.body.getBaseForce().length(), 1e-3);
    lake.environment.afterSubstep();
}

TEST(Links, ReplayBitForBit) {
    const auto play = [](std::vector<std::byte>& saved) {
        Lake lake;
        Chain chain(lake.scene, {30, 900, 200}, at(0, 0.3, 0));
        std::vector<BuoyancyAction> actions = chain.floatIn(lake.environment);
        lake.scene.run(20, 1);
        if (saved.empty()) {
            saved = lake.environment.saveState();
        } else {
            actions.clear();
            actions = chain.floatIn(lake.environment);
            EXPECT_TRUE(lake.environment.restoreState(saved));
        }
        lake.scene.run(60, 1);
        return chain.place(2);
    };
    std::vector<std::byte> saved;
    const btVector3 first = play(saved);
    EXPECT_EQ(play(saved).distance(first), 0);
}

}  // namespace
}  // namespace bt_fluid::testing
