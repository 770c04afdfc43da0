// A sea that is cut into boxes must act as the uncut sea does.

#include <functional>

#include "tests/sea/exact_sea.h"

namespace bt_fluid::testing {
namespace {

using Layers = std::vector<WaterSettings>;

struct Tiling {
    double size;
    double width;  ///< Of the whole square, m.
    double degrees = 0;
    double overlap = 0;
    int storeys = 1;  ///< The depth from −12 to 6 m is cut into this many.
};

/// Each tile gets all of its layers before the next tile gets any.
void addTiles(World& world, const Layers& layers, const Tiling& tiling) {
    const btTransform frame = at(0, 0, 0, {0, 1, 0}, tiling.degrees);
    const int half = int(std::ceil(tiling.width / tiling.size / 2));
    const double reach = tiling.size / 2 + tiling.overlap;
    const double height = 18.0 / tiling.storeys;
    for (int x = -half; x < half; ++x) {
        for (int z = -half; z < half; ++z) {
            for (int y = 0; y < tiling.storeys; ++y) {
                const btTransform pose =
                    frame *
                    at((x + 0.5) * tiling.size, (y + 0.5) * height - 12, (z + 0.5) * tiling.size);
                for (WaterSettings layer : layers) {
                    layer.region = Region::box(pose, vec(reach, height / 2, reach));
                    world.environment.addWater(layer);
                }
            }
        }
    }
}

/// Runs one body on the uncut layers and on their tiles, and compares its corners at every step.
void expectSamePath(const Layers& layers, const Tiling& tiling, const btVector3& size,
                    Density density, const btTransform& pose,
                    const btVector3& velocity = {0, 0, 0}) {
    World whole;
    World cut;
    for (const WaterSettings& layer : layers) whole.environment.addWater(layer);
    addTiles(cut, layers, tiling);
    const Shape shape = box(size.x(), size.y(), size.z());
    const Kilograms mass{density.value * size.x() * size.y() * size.z()};
    Floater expected(whole.environment, whole.addBody(shape, mass, pose), {});
    Floater found(cut.environment, cut.addBody(shape, mass, pose), {});
    expected.body.setLinearVelocity(velocity);
    found.body.setLinearVelocity(velocity);
    double furthest = 0;
    whole.run(Seconds{5}, [&] {
        cut.step();
        furthest = std::max<double>(furthest, found.body.getWorldTransform()(size / 2).distance(
                                                  expected.body.getWorldTransform()(size / 2)));
    });
    EXPECT_LT(furthest, 1e-3 * size.y());
    EXPECT_GT(found.submergedFraction(), 0.05);
    EXPECT_THAT(cut.errors, ::testing::IsEmpty());
}

const Layers lake{WaterSettings{}};
const btVector3 barge{30, 3, 8};

TEST(TiledSea, FloatsABargeAtArchimedesDraft) {
    for (const double size : {8.0, 4.0, 0.7}) {
        World sea;
        addTiles(sea, lake, {size, 36});
        const Floater floater(
            sea.environment,
            sea.addBody(box(30, 3, 8), Kilograms{360'000}, at(0.3, 0, 0.2, {0, 1, 0}, 25)), {});
        sea.run(Seconds{3});
        EXPECT_NEAR(floater.height(), 0, 1e-4) << size;
        EXPECT_NEAR(floater.submergedVolume(), 360, 0.01) << size;
    }
}

TEST(TiledSea, HoldsAHeeledAndMovingBargeAsOneWaterDoes) {
    const btTransform heeled = at(-8, 1, 0.2, {1, 0.5, 0.1}, 20);
    for (const Tiling& tiling :
         {Tiling{4, 60}, Tiling{3.3, 60, 37}, Tiling{4, 60, 0, 1.5}, Tiling{6, 60, 10, 0, 15}}) {
        SCOPED_TRACE(tiling.size);
        expectSamePath(lake, tiling, barge, Density{400}, heeled, {4, 0, 1});
    }
}

TEST(TiledSea, SlamsAFastBoxAsOneWaterDoes) {
    expectSamePath(lake, {0.5, 24}, {2, 0.5, 1}, Density{200}, at(-9, 1, 0), {12, -3, 0});
}

TEST(TiledSea, KeepsOilOnWater) {
    const Layers oilOnWater{{800, 1}, {1000, 0, {0.3F, 0, 0}}};
    for (const Tiling& tiling : {Tiling{4, 50}, Tiling{5, 50, 20, 1, 3}}) {
        expectSamePath(oilOnWater, tiling, barge, Density{850}, at(0, 0.3, 0, {1, 1, 0}, 10));
    }
}

TEST(TiledSea, HasTheWavesOfOneWater) {
    const Layers sea{withWaves(jonswapWaves(seaState(1.5, 6, 0.5)))};
    for (const Tiling& tiling : {Tiling{4, 50}, Tiling{5, 50, 20, 0, 3}}) {
        expectSamePath(sea, tiling, barge, Density{500}, at(0, 0, 0, {0, 1, 0}, 25), {1, 0, 0});
        expectSamePath(sea, tiling, {2, 1, 1.5}, Density{300}, at(0, 2, 0), {3, 0, 0});
        expectSamePath(sea, tiling, {2, 1, 1.5}, Density{1000}, at(0, -3, 0));
    }
}

TEST(TiledSea, DrivesAndSteersABoatAlongASeamAsOneWaterDoes) {
    const auto placeAfterATurn = [](World& sea) {
        btRigidBody& hull = sea.addBody(box(4, 0.8, 1.6), Kilograms{900}, at(-20, 0.26, 4.1));
        BuoyancySettings settings;
        settings.fins = {rudderAt({-1.9F, -0.4F, 0}, 0.5F, 0.3F)};
        Floater boat(sea.environment, hull, settings);
        PropellerAction motor(sea.environment, hull,
                              {{-1.6F, -0.6F, 0}, {1, 0, 0}, 0.3F, 5000, Medium::Water});
        motor.setThrottle(1);
        sea.run(Seconds{3});
        boat.setRudder(1);
        sea.run(Seconds{3});
        return hull.getCenterOfMassPosition();
    };
    Pool whole;
    World cut;
    addTiles(cut, lake, {4.1, 70});
    const btVector3 expected = placeAfterATurn(whole);
    EXPECT_GT(btFabs(expected.z() - 4.1F), 0.2);
    EXPECT_THAT(placeAfterATurn(cut), isNear(expected, 0.01));
}

/// The share of a held box that the waters count as under.
double wetShareOf(World& world, const Shape& shape, const btTransform& pose) {
    const Floater held(world.environment, world.addBody(shape, Kilograms{1000}, pose), {});
    held.body.setLinearFactor({0, 0, 0});
    held.body.setAngularFactor(0);
    world.run(Seconds{0.05});
    world.world.removeRigidBody(&held.body);
    return held.submergedFraction();
}

TEST(TiledSea, HasNoGapBetweenBoxesThatAreTurnedEachTheirOwnWay) {
    World sea;
    double degrees = 0;
    for (int x = -8; x <= 8; ++x) {
        for (int z = -8; z <= 8; ++z) {
            WaterSettings tile;  // Its inner circle covers its square of the grid.
            tile.region =
                Region::box(at(2 * x, 0, 2 * z, {0, 1, 0}, degrees += 29), {1.42F, 5, 1.42F});
            sea.environment.addWater(tile);
        }
    }
    for (const btVector3& place : scatter(20, 8)) {
        const btTransform pose = at(place.x(), 0, place.z(), {0, 1, 0}, degrees += 29);
        EXPECT_NEAR(wetShareOf(sea, box(9, 1, 3), pose), 0.5, 1e-5);
        EXPECT_NEAR(wetShareOf(sea, box(0.5, 1, 0.3), pose), 0.5, 1e-5);
    }
}

TEST(TiledSea, HasNoGapAtARiversMouth) {
    World land;
    WaterSettings river;
    river.river = {{{-100, 0, 0}, 10, 0}, {{0, 0, 0}, 10, 0}};
    land.environment.addWater(river);
    land.environment.addWater({1000, 0, {0, 0, 0}, {}, Region::box(at(50, 0, 0), {50, 5, 50})});
    for (const double x : {-40.0, -6.0, -2.0, 0.0, 3.0}) {
        EXPECT_NEAR(wetShareOf(land, box(30, 3, 8), at(x, 0, 0)), 0.5, 1e-4) << x;
    }
}

TEST(TiledSea, HasNoGapFromRoundingFarFromTheOrigin) {
    World sea;
    constexpr double size = 4.1;
    for (int i = 1000; i < 1100; ++i) {
        WaterSettings tile;
        tile.region = Region::box(at((i + 0.5) * size, 0, 0), vec(size / 2, 5, 5));
        sea.environment.addWater(tile);
    }
    for (int i = 1001; i < 1100; ++i) {
        ASSERT_NE(sea.environment.waterAt(vec(i * size, -1, 0)), nullptr) << i;
        ASSERT_NEAR(wetShareOf(sea, box(0.1, 0.1, 0.1), at(i * size, 0, 0)), 0.5, 1e-5) << i;
    }
}

TEST(TiledSea, LosesOnlyWhatADryBoxCovers) {
    World sea;
    addTiles(sea, lake, {1, 20});
    WaterSettings dock;
    dock.dry = true;
    dock.region = Region::box(at(20, 0, 0), {20, 20, 20});
    sea.environment.addWater(dock);
    sea.environment.addWater(dock);
    EXPECT_NEAR(wetShareOf(sea, box(12, 1, 4), at(0, 0, 0)), 0.25, 1e-4);
}

/// Twenty layers of 0.1 m, from 500 kg/m³ at the top to 1450 at the bottom.
void addTwentyLayers(World& tank) {
    for (int i = 0; i < 20; ++i)
        tank.environment.addWater({btScalar(500 + 50 * i), -0.1F * btScalar(i)});
}

TEST(Layers, AllCountHoweverManyThereAre) {
    World tank;
    addTwentyLayers(tank);
    // The column's mean density is that of the twenty layers, so it floats level with the top.
    const Floater column(tank.environment,
                         tank.addBody(box(4, 2, 4), Kilograms{975 * 32}, at(0, -1, 0)), {});
    tank.run(Seconds{2});
    EXPECT_NEAR(column.loads().buoyancy.force.y(), 975 * 32 * gravity, 10);
    EXPECT_NEAR(column.height(), -1, 1e-4);
}

TEST(Layers, AreAllSavedAndRestored) {
    World tank;
    addTwentyLayers(tank);
    const Floater column(tank.environment,
                         tank.addBody(box(4, 2, 4), Kilograms{975 * 32}, at(0, -0.8, 0)), {});
    tank.run(Seconds{0.3});
    const btVector3 force = column.force();
    const auto bytes = tank.environment.saveState();
    tank.run(Seconds{1});
    ASSERT_NE(column.force(), force);
    ASSERT_TRUE(tank.environment.restoreState(bytes));
    EXPECT_EQ(column.force(), force);
}

}  // namespace
}  // namespace bt_fluid::testing
