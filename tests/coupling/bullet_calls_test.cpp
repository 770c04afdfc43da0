// Bullet's own calls do to a floating body what they do to any other.

#include <gtest/gtest.h>

#include <cmath>

#include "tests/coupling/rig.h"

namespace bt_fluid::testing {
namespace {

/// A foam raft at its draft. About 6 t of water move with it vertically.
const Part& addFoamRaft(Rig& rig, Form form = Form::Plain) {
    return rig.add(box(3, 0.3, 3), Kilograms{81}, at(0, 0.141, 0), form);
}

/// Returns how far a raft sinks in the step after `act`, as a speed.
double sinkingAfter(Seconds rest, const std::function<void(btRigidBody&)>& act) {
    Rig rig(1.0 / 240);
    const Part& raft = addFoamRaft(rig);
    rig.run(rest);
    raft.object->activate();
    act(raft.rigid());
    const double height = raft.position().y();
    rig.step();
    return (height - raft.position().y()) / rig.timeStep;
}

constexpr Seconds awakeAndAsleep[] = {{0.1}, {10}};

TEST(SetLinearVelocity, GivesALightWetBodyThatVelocity) {
    const std::function<void(btRigidBody&)> ways[] = {
        [](btRigidBody& body) { body.setLinearVelocity(vec(0, -0.2, 0)); },
        [](btRigidBody& body) {
            btVector3 velocity = body.getLinearVelocity();
            velocity.setY(-0.2F);
            body.setLinearVelocity(velocity);
        },
    };
    for (const Seconds rest : awakeAndAsleep) {
        for (const auto& way : ways) EXPECT_NEAR(sinkingAfter(rest, way), 0.2, 0.004) << rest.value;
    }
}

TEST(SetLinearVelocity, HoldsInEveryFormAndUnderCargo) {
    for (const Form form : everyForm) {
        Rig rig(1.0 / 240, worldFor(form));
        const Part& raft = addFoamRaft(rig, form);
        rig.add(box(0.5, 0.5, 0.5), Kilograms{1}, at(0, 0.54, 0));
        rig.run(Seconds{0.5});
        raft.setVelocity(vec(0, -0.2, 0));
        rig.step();
        EXPECT_NEAR(raft.velocity().y(), -0.2, 0.004) << int(form);
    }
}

TEST(ApplyImpulse, IsSharedWithTheWaterWhateverElseIsSet) {
    const auto strike = [](btRigidBody& body) { body.applyCentralImpulse(vec(0, -81, 0)); };
    // A square plate at the surface carries about 0.23·ρ·side³.
    const double shared = 81 / (81 + 0.23 * 1000 * 27);
    for (const Seconds rest : awakeAndAsleep) {
        EXPECT_NEAR(sinkingAfter(rest, strike), shared, 0.2 * shared) << rest.value;
        const double withFriction = sinkingAfter(rest, [&](btRigidBody& body) {
            body.setFriction(0.9F);
            strike(body);
        });
        EXPECT_NEAR(withFriction, shared, 0.2 * shared) << rest.value;
    }
    const double keptUpright = sinkingAfter(Seconds{0.1}, [&](btRigidBody& body) {
        body.setAngularVelocity({0, 0, 0});
        strike(body);
    });
    EXPECT_NEAR(keptUpright, shared, 0.2 * shared);
}

TEST(ApplyImpulse, InEveryFrameActsAsAForceThoughASetterIsCalledToo) {
    const std::function<void(btRigidBody&)> setters[] = {
        [](btRigidBody& body) { body.setLinearVelocity(body.getLinearVelocity()); },
        [](btRigidBody& body) { body.setLinearVelocity(vec(1, body.getLinearVelocity().y(), 0)); },
        [](btRigidBody& body) { body.setFriction(body.getFriction()); },
        [](btRigidBody& body) { body.setWorldTransform(body.getWorldTransform()); },
    };
    for (const auto& setter : setters) {
        Rig rig;
        const Part& raft = addFoamRaft(rig);
        rig.run(Seconds{15}, [&] {
            raft.object->activate();
            setter(raft.rigid());
            raft.rigid().applyCentralImpulse(vec(0, -300 * gravity * rig.timeStep, 0));
        });
        EXPECT_NEAR(1000 * raft.buoyancy->submergedVolume(), 381, 8) << &setter - setters;
    }
}

TEST(SetLinearVelocity, InEveryFrameMovesALightWetBodyAlongThatPath) {
    for (const bool readsFirst : {false, true}) {
        Rig rig;
        const Part& raft = rig.add(box(3, 0.3, 3), Kilograms{2600}, at(0, -5, 0));
        double expected = -5;
        for (int step = 0; step < 120; ++step) {
            const double speed = readsFirst ? -0.5 : 0.2 * std::cos(3 * step * rig.timeStep);
            btVector3 velocity = readsFirst ? raft.rigid().getLinearVelocity() : vec(0, 0, 0);
            velocity.setY(btScalar(speed));
            raft.rigid().setLinearVelocity(velocity);
            rig.step();
            expected += speed * rig.timeStep;
        }
        EXPECT_NEAR(raft.position().y(), expected, 0.02) << readsFirst;
    }
}

TEST(SetAngularFactor, BetweenZeroAndOneLetsARaftSettleAtItsDraft) {
    for (const btVector3& factor : {vec(0.5, 0.5, 0.5), vec(0.1, 1, 0.1), vec(0, 1, 0.3)}) {
        for (const double mass : {30, 600}) {
            Rig rig;
            const Part& raft =
                rig.add(box(4, 0.5, 3), Kilograms{mass}, at(0, 0.2, 0, vec(0, 0, 1), 10));
            raft.rigid().setAngularFactor(factor);
            double fastest = 0;
            rig.run(Seconds{60},
                    [&] { fastest = std::max<double>(fastest, raft.velocity().length()); });
            EXPECT_LT(fastest, 2) << mass;
            EXPECT_NEAR(1000 * raft.buoyancy->submergedVolume() / mass, 1, 0.02) << mass;
        }
    }
}

/// Calls a function once, from the next contact callback.
class ContactCallback {
public:
    explicit ContactCallback(std::function<void()> call) {
        pending() = std::move(call);
        gContactProcessedCallback = [](btManifoldPoint& /*point*/, void* /*a*/, void* /*b*/) {
            if (const std::function<void()> once = std::exchange(pending(), {})) once();
            return true;
        };
    }
    ~ContactCallback() { gContactProcessedCallback = nullptr; }
    ContactCallback(const ContactCallback&) = delete;
    ContactCallback& operator=(const ContactCallback&) = delete;

private:
    static std::function<void()>& pending() {
        static std::function<void()> call;
        return call;
    }
};

TEST(ContactCallback, SeesTheBodysOwnMassAndMayChangeIt) {
    Rig rig;
    const Part& raft = addFoamRaft(rig);
    rig.add(box(0.5, 0.5, 0.5), Kilograms{200}, at(0, 0.54, 0));
    rig.run(Seconds{1});
    const ContactCallback callback([&] {
        EXPECT_FLOAT_EQ(raft.rigid().getMass(), 81);
        raft.rigid().setMassProps(500, vec(380, 750, 380));
    });
    rig.run(Seconds{30});
    EXPECT_FLOAT_EQ(raft.rigid().getMass(), 500);
    EXPECT_NEAR(raft.buoyancy->submergedVolume(), 0.7, 0.005);
}

TEST(ContactCallback, MaySetAVelocity) {
    Rig rig(1.0 / 240);
    const Part& raft = addFoamRaft(rig);
    rig.add(box(0.5, 0.5, 0.5), Kilograms{1}, at(0, 0.54, 0));
    rig.run(Seconds{0.5});
    const ContactCallback callback([&] { raft.setVelocity(vec(0, 0.2, 0)); });
    rig.step();
    rig.step();
    EXPECT_NEAR(raft.velocity().y(), 0.2, 0.01);
}

TEST(SetWorldTransform, PlacesAPoleAsSetCenterOfMassTransformDoes) {
    for (const Seconds before : {Seconds{0}, Seconds{0.5}, Seconds{20}}) {
        std::vector<btTransform> ends;
        for (const bool updatesInertia : {true, false}) {
            Rig rig;
            const Part& pole = rig.add(box(4, 0.1, 0.1), Kilograms{20}, at(0, 0, 0));
            rig.run(before);
            const btTransform yawed = at(0, 0, 0, vec(0, 1, 0), 90) * at(0, 0, 0, vec(0, 0, 1), 10);
            if (updatesInertia) pole.rigid().setCenterOfMassTransform(yawed);
            if (!updatesInertia) pole.rigid().setWorldTransform(yawed);
            pole.object->activate();
            rig.run(Seconds{2});
            ends.push_back(pole.pose());
        }
        EXPECT_LT(ends[0](vec(2, 0, 0)).distance(ends[1](vec(2, 0, 0))), 1e-4) << before.value;
    }
}

TEST(DeletedProjectile, IsNotReadThroughItsPredictiveContact) {
    Rig rig;
    addFoamRaft(rig);
    rig.add(box(0.5, 0.5, 0.5), Kilograms{200}, at(0, 0.54, 0));
    rig.add(box(0.2, 10, 10), Kilograms{0}, at(20, 10, 0));
    btSphereShape ball(0.05F);
    auto shot = std::make_unique<btRigidBody>(0.1F, nullptr, &ball, vec(1e-4, 1e-4, 1e-4));
    shot->setWorldTransform(at(10, 10, 0));
    shot->setCcdMotionThreshold(0.05F);
    shot->setCcdSweptSphereRadius(0.04F);
    shot->setLinearVelocity(vec(200, 0, 0));
    rig.world().addRigidBody(shot.get());
    while (shot->getLinearVelocity().x() > 199) rig.step();

    btDispatcher& dispatcher = *rig.world().getDispatcher();
    rig.world().removeRigidBody(shot.get());
    int stale = 0;
    for (int i = 0; i < dispatcher.getNumManifolds(); ++i) {
        btPersistentManifold& manifold = *dispatcher.getManifoldByIndexInternal(i);
        if (manifold.getBody0() != shot.get()) continue;
        manifold.setBodies(nullptr, nullptr);  // A read now crashes, even without a sanitizer.
        ++stale;
    }
    ASSERT_EQ(stale, 1);
    shot.reset();
    EXPECT_TRUE(rig.environment.restoreState(rig.environment.saveState()));
    rig.run(Seconds{0.1});
}

TEST(AdditionalDamping, LeavesTheDraftRightAtAnySize) {
    for (const double size : {2.0, 40.0}) {
        Rig rig;
        const Shape shape = box(size, size / 4, size);
        btRigidBody::btRigidBodyConstructionInfo info(btScalar(50 * std::pow(size, 3)), nullptr,
                                                      shape.get());
        shape->calculateLocalInertia(info.m_mass, info.m_localInertia);
        info.m_additionalDamping = true;
        info.m_startWorldTransform = at(0, 0.1 * size, 0);
        btRigidBody body(info);
        rig.world().addRigidBody(&body);
        {
            const BuoyancyAction floating(rig.environment, body);
            rig.run(Seconds{30 * std::sqrt(size)});
            EXPECT_NEAR(floating.draft() / (0.05 * size), 1, 0.005) << size;
        }
        rig.world().removeRigidBody(&body);
    }
}

/// The pre-ticks of an engine in which each one calls the one that it found in the slot.
struct PreTicks : btDiscreteDynamicsWorld {
    static btInternalTickCallback& slotOf(btDiscreteDynamicsWorld& world) {
        return world.*(&PreTicks::m_internalPreTickCallback);
    }
    template <int level>
    static void tick(btDynamicsWorld* world, btScalar timeStep) {
        if (previous[level] != nullptr) previous[level](world, timeStep);
        ++calls[level];
    }
    template <int level>
    static void push(btDiscreteDynamicsWorld& world) {
        previous[level] = std::exchange(slotOf(world), &tick<level>);
    }

    static inline std::array<btInternalTickCallback, 3> previous{};
    static inline std::array<int, 3> calls{};
};

TEST(ChainedPreTicks, EachRunOnceAsTheyAndTheEnvironmentComeAndGo) {
    AnyWorld scene(Kind::Discrete);
    const auto callsInThreeSteps = [&] {
        PreTicks::calls = {};
        scene.run(3, 1);
        return PreTicks::calls;
    };
    using Calls = std::array<int, 3>;
    PreTicks::push<0>(scene.world());
    std::optional<Environment> environment(std::in_place, scene.world());
    PreTicks::push<1>(scene.world());
    EXPECT_EQ(callsInThreeSteps(), (Calls{3, 3, 0}));
    PreTicks::push<2>(scene.world());
    EXPECT_EQ(callsInThreeSteps(), (Calls{3, 3, 3}));
    PreTicks::slotOf(scene.world()) = PreTicks::previous[2];
    EXPECT_EQ(callsInThreeSteps(), (Calls{3, 3, 0}));
    EXPECT_EQ(environment->time(), 9.0 / 64);

    environment.reset();
    EXPECT_EQ(callsInThreeSteps(), (Calls{3, 3, 0}));
    environment.emplace(scene.world());
    EXPECT_EQ(callsInThreeSteps(), (Calls{3, 3, 0}));
    EXPECT_EQ(environment->time(), 3.0 / 64);
}

}  // namespace
}  // namespace bt_fluid::testing
