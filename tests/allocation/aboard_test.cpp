#include "tests/aboard/hulls.h"
#include "tests/allocation/counting_new.h"

namespace bt_fluid::testing {
namespace {

TEST(Allocation, NoneAboardOrInWhatARendererAsks) {
    WaterSettings sea;
    sea.waves = jonswapWaves({1.5F, 5});
    Pool pool(sea);
    auto& hull = pool.addFloating(ship.ofPlanks(), Kilograms{200e3}, ship.afloat(200e3));
    hull.body.setLinearVelocity(vec(6, 0, 0));
    FloodingAction flooding(pool.environment, hull.body);
    flooding.setPump(0, 20);
    pool.addFloating(box(1, 1, 1), Kilograms{200}, at(0, 1, 0));
    auto& dinghy = pool.addFloating(Tub().ofPlanks(), Kilograms{200}, at(0, -1, 20));
    CharacterAction swimmer(pool.environment,
                            pool.addFloating(sphere(0.3), Kilograms{75}, at(0, 3, 18.5)).body);
    swimmer.setControls({{0, 0, 1}, false, true});

    const std::size_t before = allocationsSoFar();
    std::array<WaterlineSegment, 16> segments;
    std::size_t splashes = 0;
    for (int step = 0; step < 240; ++step) {
        pool.step();
        dinghy.bail(0.001F);
        hull.waterline(segments.data(), segments.size());
        pool.environment.castRay(vec(0, 5, 0), vec(50, -2, 30));
        pool.environment.waterBelow(hull.body.getCenterOfMassPosition() + vec(0, 9, 0));
        while (pool.environment.nextSplashEvent()) ++splashes;
    }
    EXPECT_EQ(allocationsSoFar(), before);
    EXPECT_GT(splashes, 10U);
    EXPECT_GT(dinghy.waterAboard(), 0);
}

TEST(Allocation, NoneWhileAChildKeepsMoving) {
    WaterSettings sea;
    sea.waves = jonswapWaves({1, 5});
    Pool pool(sea);
    auto children = ship.planks();
    children.emplace_back(box(1.5, 1, 1), at(0, 0, 0));
    const Shape shape = compound(children);
    const auto& hull = pool.addFloating(shape, Kilograms{200e3}, ship.afloat(200e3));
    const AeroAction air(pool.environment, hull.body);
    std::size_t before = 0;
    for (int step = 0; step < 240; ++step) {
        if (step == 4) before = allocationsSoFar();
        static_cast<btCompoundShape&>(*shape).getChildTransform(5) =
            at(2 * std::sin(0.03 * step), 3, 2.8, vec(0, 1, 0), 3 * step);
        pool.step();
    }
    EXPECT_EQ(allocationsSoFar(), before);
}

}  // namespace
}  // namespace bt_fluid::testing
