#include <thread>

#include "tests/aboard/hulls.h"

namespace bt_fluid::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

struct Bulge final : WaterSource {
    void sample(double /*time*/, const btVector3* points, Sample* samples,
                std::size_t count) const override {
        for (std::size_t i = 0; i < count; ++i) samples[i].height = 0.2F * btSin(points[i].x() / 9);
    }
};

/// A raft on a mooring, and a balloon, in a rough sea and gusts. `turn` takes y to the world's up.
struct Anchorage : World {
    explicit Anchorage(const btMatrix3x3& turn) {
        world.setGravity(turn * vec(0, -gravity, 0));
        WaterSettings settings;
        settings.waves = jonswapWaves({2, 7});
        settings.current = turn * vec(0.3, 0, 0.2);
        settings.source = std::make_shared<Bulge>();
        sea = &environment.addWater(settings);
        environment.setAir({turn * vec(3, 0, 0), {2}});
        raft = &addBody(box(3, 0.5, 3), Kilograms{1500}, btTransform(turn));
        balloon = &addBody(sphere(1), Kilograms{5}, btTransform(turn, turn * vec(0, 20, 0)));
        mooring = std::make_unique<btPoint2PointConstraint>(*raft, vec(1.5, 0, 0));
        world.addConstraint(mooring.get());
        floating.emplace(environment, *raft);
        flying.emplace(environment, *balloon);
    }
    ~Anchorage() { world.removeConstraint(mooring.get()); }

    Water* sea;
    btRigidBody* raft;
    btRigidBody* balloon;
    std::unique_ptr<btPoint2PointConstraint> mooring;
    std::optional<BuoyancyAction> floating;
    std::optional<AeroAction> flying;
};

TEST(OriginShift, NothingJumpsWithYOrZUp) {
    for (const btScalar degrees : {0.0F, 90.0F}) {
        const btMatrix3x3 turn =
            degrees == 0 ? btMatrix3x3::getIdentity() : btMatrix3x3(1, 0, 0, 0, 0, -1, 0, 1, 0);
        Anchorage kept(turn);
        Anchorage shifted(turn);
        kept.run(Seconds{2});
        shifted.run(Seconds{2});
        const btVector3 origin = turn * vec(-1000, 30, -500);
        shifted.environment.shiftOrigin(origin);
        for (int i = 0; i < 20; ++i) {
            const btVector3 point = vec(7 * i, 0, 0);
            EXPECT_NEAR(shifted.sea->heightAt(point - origin) + 30, kept.sea->heightAt(point),
                        1e-3);
            EXPECT_LT(shifted.sea->velocityAt(point - origin).distance(kept.sea->velocityAt(point)),
                      2e-3);
        }
        kept.run(Seconds{2});
        shifted.run(Seconds{2});
        for (const auto body : {&Anchorage::raft, &Anchorage::balloon}) {
            EXPECT_LT(((shifted.*body)->getCenterOfMassPosition() + origin)
                          .distance((kept.*body)->getCenterOfMassPosition()),
                      0.02);
        }
        EXPECT_THAT(shifted.errors, IsEmpty());
    }
}

TEST(OriginShift, MovesPondsAndRiversAndWakesNoSleeper) {
    WaterSettings pond;
    pond.region = Region::box(at(0, -2, 0), vec(5, 3, 5));
    Pool pool(pond);
    WaterSettings stream;
    stream.river = {{vec(20, 3, 0)}, {vec(60, 2, 0)}};
    const Water& river = pool.environment.addWater(stream);
    auto& raft = pool.addFloating(box(2, 0.5, 2), Density{500});
    pool.run(Seconds{10});
    ASSERT_FALSE(raft.body.isActive());

    raft.body.getWorldTransform().getOrigin() -= vec(100, 8, 0);
    pool.environment.shiftOrigin(vec(100, 8, 0), Shift::FluidsOnly);
    pool.step();
    EXPECT_FALSE(raft.body.isActive());
    EXPECT_NEAR(raft.centerOfBuoyancy().x(), -100, 1e-3);
    EXPECT_EQ(pool.environment.waterAt(vec(-100, -9, 0)), &pool.water);
    EXPECT_EQ(pool.environment.waterAt(vec(-60, -6, 0)), &river);
    EXPECT_NEAR(river.heightAt(vec(-60, 0, 0)), -5.5, 1e-4);

    pool.environment.shiftOrigin(vec(NAN, 0, 0));
    EXPECT_THAT(pool.errors, ElementsAre(HasSubstr("newOrigin is")));
}

/// Nothing here touches anything else, so Bullet keeps no state beyond the bodies' own.
struct Regatta : Pool {
    static WaterSettings sea() {
        WaterSettings settings;
        settings.waves = jonswapWaves({1.5F, 4});
        return settings;
    }

    explicit Regatta(int crates) : Pool(sea()) {
        const Tub dinghy;
        boats = {&addFloating(dinghy.ofPlanks(), Kilograms{250}, at(0, -1.5, 20, {1, 0, 0}, 20)),
                 &addFloating(dinghy.ofPlanks(), Kilograms{900}, at(0, 0, 30, {1, 0, 0}, 180))};
        Floater& liner = addFloating(box(30, 2, 10), Kilograms{100e3}, at(0, 0.6, 0));
        for (int i = 0; i < crates; ++i) {
            const int row = i / 20;
            addFloating(box(1, 1, 1), Density{400}, at(4 * (i % 20), 2, 40 + 4 * row));
        }
        pool.emplace(environment, liner.body,
                     PoolSettings{Region::box(at(0, 2, 0), vec(4, 1, 2)), 0.7F});
        for (const double x : {-2, 2}) addFloating(sphere(0.3), Kilograms{40}, at(x, 3.6, 0));
        ghost.setCollisionShape(ghostShape.get());
        sensor.emplace(environment, ghost);
    }

    void play(int frames) {
        for (int i = 0; i < frames; ++i) {
            ghost.setWorldTransform(at(-30, std::cos(3 * environment.time()), 0));
            step();
        }
    }

    std::vector<Floater*> boats;
    std::optional<PoolAction> pool;
    Shape ghostShape = sphere(0.3);
    btCollisionObject ghost;
    std::optional<BuoyancyAction> sensor;
};

TEST(AboardState, ARestoredSceneReplaysBitForBit) {
    for (const int frames : {20, 47, 130}) {
        Regatta original(2);
        original.environment.shiftOrigin(vec(8, 0, 4));
        original.play(frames);
        Regatta copy(2);
        for (int i = 0; i < original.world.getNumCollisionObjects(); ++i) {
            const btRigidBody& from =
                *btRigidBody::upcast(original.world.getCollisionObjectArray()[i]);
            btRigidBody& to = *btRigidBody::upcast(copy.world.getCollisionObjectArray()[i]);
            to.setCenterOfMassTransform(from.getWorldTransform());
            to.setLinearVelocity(from.getLinearVelocity());
            to.setAngularVelocity(from.getAngularVelocity());
        }
        copy.ghost.setWorldTransform(original.ghost.getWorldTransform());
        ASSERT_TRUE(copy.environment.restoreState(original.environment.saveState()));
        EXPECT_GT(copy.boats[0]->waterAboard(), 0.1);
        original.play(60);
        copy.play(60);
        EXPECT_TRUE(copy.environment.saveState() == original.environment.saveState()) << frames;
        EXPECT_THAT(copy.errors, IsEmpty());
    }
}

TEST(AboardState, IsTheSameOnThreadsThatRunBackward) {
    Regatta serial(300);
    Regatta threaded(300);
    threaded.environment.setParallelFor([](int count, const std::function<void(int)>& task) {
        std::vector<std::thread> threads;
        for (int i = count - 1; i >= 0; --i) threads.emplace_back(task, i);
        for (std::thread& thread : threads) thread.join();
    });
    serial.play(60);
    threaded.play(60);
    EXPECT_TRUE(serial.environment.saveState() == threaded.environment.saveState());
}

}  // namespace
}  // namespace bt_fluid::testing
