// Bullet does not use operator new in a step, so all that is counted is the library's.

#include <gtest/gtest.h>

#include "tests/allocation/counting_new.h"
#include "tests/shores/coast.h"

namespace bt_fluid::testing {
namespace {

/// From the very first step.
std::size_t allocationsIn(World& world, Seconds time) {
    const std::size_t before = allocationsSoFar();
    world.run(time);
    return allocationsSoFar() - before;
}

TEST(Allocation, IsCountedWhenAStepDoesAllocate) {
    struct Hoarder : btActionInterface {
        void updateAction(btCollisionWorld*, btScalar) override { hoard.push_back(0); }
        void debugDraw(btIDebugDraw*) override {}
        std::vector<int> hoard;
    } hoarder;
    Pool pool;
    pool.world.addAction(&hoarder);
    EXPECT_GT(allocationsIn(pool, Seconds{0.1}), 0U);
    pool.world.removeAction(&hoarder);
}

TEST(Allocation, NoneOverADepthMapAsFadesEndAndStartOrInAGridOcean) {
    const std::shared_ptr<GridOcean> ocean = *GridOcean::make({{{50, 16}}});
    const std::vector<float> grid(3 * 16 * 16, 0.1F);
    WaterSettings settings = over(beach(), {swell(0.4, 7)});
    settings.source = ocean;
    Pool pool(settings);
    for (const double x : {-60, -5, 0}) pool.addFloating(box(2, 1, 2), Density{500}, at(x, 0, 0));
    pool.water.fadeToWaves({swell(0.3, 7, 20), swell(0.2, 9, -20, 1)}, 0.3);
    pool.water.fadeToWaves({swell(0.4, 8)}, 0.3);
    const std::size_t before = allocationsSoFar();
    EXPECT_TRUE(ocean->setDisplacements(0, 0, grid.data(), grid.size()));
    pool.run(Seconds{1});
    EXPECT_EQ(allocationsSoFar(), before);
}

TEST(Allocation, NoneAsEveryShapeFallsInAndFloatsOrSinks) {
    const btScalar corners[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1};
    const Shape shapes[] = {
        sphere(0.5),
        box(2, 0.5, 1),
        std::make_shared<btCapsuleShape>(0.3, 1),
        std::make_shared<btCylinderShape>(vec(0.4, 0.6, 0.4)),
        std::make_shared<btConeShape>(0.5, 1),
        std::make_shared<btConvexHullShape>(corners, 4, 3 * sizeof(btScalar)),
        compound({{box(1, 1, 1), at(0.3, 0, 0)}, {sphere(0.5), at(-0.3, 0, 0)}}),
    };
    Pool pool;
    std::vector<const Floater*> floaters;
    for (const Shape& shape : shapes) {
        for (const double density : {30, 500, 3000}) {
            const btTransform pose = at(10.0 * double(floaters.size()), 3, 0, vec(1, 0, 0), 20);
            floaters.push_back(&pool.addFloating(shape, Density{density}, pose));
        }
    }
    EXPECT_EQ(allocationsIn(pool, Seconds{5}), 0U);
    for (const Floater* floater : floaters) EXPECT_GT(floater->submergedVolume(), 0);
}

TEST(Allocation, NoneAsWakesAreMadeRiddenAndTakenOver) {
    WaterSettings settings;
    settings.wakes = WakeSettings{3, 64};
    settings.waves = {{0.05F, 8}};
    Pool pool(settings);
    for (int i = 0; i < 8; ++i) {
        const Shape shape = i % 2 == 0 ? sphere(0.2 + 0.1 * i) : box(0.4 * i, 0.5, 1);
        pool.addFloating(shape, Density{400}, at(3 * i, 0.5 * i * i, 0));
    }
    EXPECT_EQ(allocationsIn(pool, Seconds{4}), 0U);
    EXPECT_GE(pool.water.wakeGrids().size(), 2U);
}

TEST(Allocation, NoneAsARaftTakesCargoAndFallsAsleep) {
    Pool pool;
    const Floater& raft = pool.addFloating(box(3, 0.3, 3), Kilograms{81});
    pool.addFloating(box(0.6, 0.4, 0.6), Kilograms{500}, at(0, 0.5, 0));
    EXPECT_EQ(allocationsIn(pool, Seconds{60}), 0U);
    EXPECT_FALSE(raft.body.isActive());
}

TEST(Allocation, NoneForThousandsThatStartOrWakeTogether) {
    Pool pool;
    const Shape crate = box(1, 1, 1);
    std::vector<const Floater*> crates;
    std::vector<AeroAction> airborne;
    for (int i = 0; i < 1500; ++i) {
        const int row = i / 40;
        crates.push_back(&pool.addFloating(crate, Density{500}, at(3 * (i % 40), 0, 3 * row)));
        btRigidBody& kite = pool.addBody(crate, Kilograms{5}, at(3 * (i % 40), 200, 3 * row));
        airborne.emplace_back(pool.environment, kite);
    }
    EXPECT_EQ(allocationsIn(pool, Seconds{0.1}), 0U);
    for (const Floater* one : crates) one->body.setActivationState(ISLAND_SLEEPING);
    EXPECT_EQ(allocationsIn(pool, Seconds{0.1}), 0U);
    for (const Floater* one : crates) one->body.activate();
    EXPECT_EQ(allocationsIn(pool, Seconds{0.1}), 0U);
}

TEST(Allocation, NoneOnceUnderWayOnManyTilesAndInManyLayers) {
    World sea;
    for (int i = 0; i < 900; ++i) {
        const int row = i / 30;
        const Region tile = Region::box(at(2 * (i % 30) - 29, 0, 2 * row - 29), {1, 9, 1});
        sea.environment.addWater({900, 0, {0.5F, 0, 0}, {}, tile});
    }
    for (int i = 1; i <= 8; ++i) {
        sea.environment.addWater({btScalar(900 + 10 * i), -0.1F * btScalar(i), {0.5F, 0, 0}});
    }
    const Floater barge(sea.environment, sea.addBody(box(30, 3, 8), Kilograms{4e5}, at(-5, 0, 0)),
                        {});
    sea.run(Seconds{1});
    EXPECT_EQ(allocationsIn(sea, Seconds{10}), 0U);
    EXPECT_GT(barge.body.getCenterOfMassPosition().x(), -4.8);
}

TEST(Allocation, NoneInFadesRiversAndEvents) {
    SeaState sea{1, 5};
    Pool pool({1025, 0, {0, 0, 0}, jonswapWaves(sea)});
    WaterSettings river;
    river.river = {{{0, 9, 0}}, {{9, 8, 0}}};
    pool.environment.addWater(river);
    const Shape crate = box(1, 1, 1);
    pool.addFloating(crate, Density{400}, at(0, 9, 0));
    pool.addFloating(crate, Density{400}, at(0, 0, 30));
    pool.addFloating(crate, Density{3000}, at(0, 3, 20));
    for (const int count : {16, 40}) {
        sea.waveCount = count;
        pool.water.fadeToWaves(jonswapWaves(sea), 1);
    }
    EXPECT_EQ(allocationsIn(pool, Seconds{8}), 0U);
    EXPECT_TRUE(pool.environment.nextWaterEvent());
}

}  // namespace
}  // namespace bt_fluid::testing
