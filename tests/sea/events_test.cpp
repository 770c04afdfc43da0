#include <algorithm>

#include "tests/sea/exact_sea.h"

namespace bt_fluid::testing {
namespace {

using Kind = WaterEvent::Kind;
using ::testing::ElementsAre;
using ::testing::IsEmpty;

std::vector<WaterEvent> eventsOver(World& world, Seconds time) {
    std::vector<WaterEvent> events;
    world.run(time, [&] {
        while (const auto event = world.environment.nextWaterEvent()) events.push_back(*event);
    });
    return events;
}

std::vector<Kind> kindsOver(World& world, Seconds time) {
    std::vector<Kind> kinds;
    for (const WaterEvent& event : eventsOver(world, time)) kinds.push_back(event.kind);
    return kinds;
}

TEST(Events, AStoneEntersWithItsPlaceSpeedAndEnergyThenGoesUnder) {
    for (const double step : everyStep) {
        Pool pool({1000, 2});
        pool.timeStep = step;
        Floater& stone = pool.addFloating(sphere(0.25), Density{2500}, at(3, 7.25, -4));
        const std::vector<WaterEvent> events = eventsOver(pool, Seconds{4});
        ASSERT_EQ(events.size(), 2U);
        const double speed = std::sqrt(2 * gravity * 5);
        EXPECT_EQ(events[0].kind, Kind::Entered);
        EXPECT_EQ(events[0].body, &stone.body);
        EXPECT_EQ(events[0].water, &pool.water);
        EXPECT_NEAR(events[0].time, speed / gravity, 2 * step);
        EXPECT_THAT(events[0].position, isNear({3, 2, -4}, 1e-3));
        EXPECT_NEAR(events[0].speed, speed, 1.5 * gravity * step);
        // A plastic collision with a fifth of its own mass takes a sixth of its energy.
        const double kinetic = stone.body.getMass() * std::pow(events[0].speed, 2) / 2;
        EXPECT_NEAR(events[0].energy, kinetic / 6, kinetic / 1000);
        EXPECT_EQ(events[1].kind, Kind::WentUnder);
    }
}

TEST(Events, SpeedIsThroughTheWater) {
    Pool river({1000, 0, {3, 0, 0}});
    river.addFloating(sphere(0.25), Density{500}, at(0, 0.3, 0));
    EXPECT_NEAR(eventsOver(river, Seconds{1}).at(0).velocity.x(), -3, 1e-4);
}

TEST(Events, ABodyLiftedOutLeavesOnceAndCanEnterAgain) {
    Pool pool;
    Floater& crate = pool.addFloating(box(1, 1, 1), Density{1500}, at(2, -3, 0));
    crate.body.setGravity({0, 5, 0});
    const std::vector<WaterEvent> events = eventsOver(pool, Seconds{4});
    ASSERT_EQ(events.size(), 1U);
    EXPECT_EQ(events[0].kind, Kind::Left);
    EXPECT_THAT(events[0].position, isNear({2, 0, 0}, 0.05));
    EXPECT_GT(events[0].velocity.y(), 1);
    crate.body.setGravity(vec(0, -gravity, 0));
    EXPECT_THAT(kindsOver(pool, Seconds{8}), ElementsAre(Kind::Entered, Kind::WentUnder));
}

TEST(Events, BodiesThatStartWetGiveNone) {
    Pool pool;
    pool.addFloating(box(2, 0.5, 2), Density{400}, at(0, 0, 0));
    pool.addFloating(sphere(0.5), Density{3000}, at(5, -2, 0)).body.setLinearVelocity({0, -9, 0});
    pool.addFloating(sphere(0.5), Density{850}, at(10, -2, 0));  // A lighter ball would leap out.
    EXPECT_THAT(kindsOver(pool, Seconds{10}), IsEmpty());
}

TEST(Events, ABulletFiredFromJustAboveTheWaterStillEnters) {
    Pool pool;
    pool.addFloating(sphere(0.02), Density{7874}, at(0, 0.05, 0))
        .body.setLinearVelocity({0, -50, 0});
    EXPECT_THAT(kindsOver(pool, Seconds{1}), ElementsAre(Kind::Entered, Kind::WentUnder));
}

TEST(Events, BobbingDoesNotChatter) {
    for (const double density : {4.0, 30.0, 500.0, 917.0, 968.0}) {
        for (const double size : {0.1, 1.0, 5.0}) {
            Pool pool;
            pool.addFloating(box(size, size, size), Density{density}, at(0, size, 0));
            const std::vector<Kind> kinds = kindsOver(pool, Seconds{30});
            SCOPED_TRACE(std::to_string(density) + " kg/m³, " + std::to_string(size) + " m");
            EXPECT_EQ(std::count(kinds.begin(), kinds.end(), Kind::Entered), 1);
            EXPECT_EQ(std::count(kinds.begin(), kinds.end(), Kind::Left), 0);
            EXPECT_LE(std::count(kinds.begin(), kinds.end(), Kind::WentUnder), 1);
        }
    }
}

TEST(Events, RidingASeaGivesOneEntryOnItsSurface) {
    for (const double density : {10.0, 150.0, 600.0, 968.0}) {
        Pool pool(withWaves(jonswapWaves(seaState(2, 6, 1))));
        pool.addFloating(box(1, 1, 1), Density{density}, at(0, 2, 0));
        const std::vector<WaterEvent> events = eventsOver(pool, Seconds{10});
        ASSERT_EQ(events.at(0).kind, Kind::Entered);
        for (const Kind kind : kindsOver(pool, Seconds{60})) {
            // A crest can really wash over a cube that stands 3 cm out of the water.
            EXPECT_TRUE(kind == Kind::WentUnder && density == 968) << density;
        }
        pool.environment.setTime(events[0].time);
        EXPECT_NEAR(events[0].position.y(), pool.water.heightAt(events[0].position), 1e-3);
    }
}

TEST(Events, DriftingFromOneWaterIntoTheNextGivesNone) {
    WaterSettings reach{1000, 0, {2, 0, 0}, {}, Region::box(at(0, 0, 0), {5, 5, 5})};
    Pool canal(reach);
    reach.region = Region::box(at(55, 0, 0), {50, 5, 5});
    canal.environment.addWater(reach);
    const Floater& raft = canal.addFloating(box(2, 0.5, 2), Density{400});
    EXPECT_THAT(kindsOver(canal, Seconds{15}), IsEmpty());
    EXPECT_GT(raft.body.getCenterOfMassPosition().x(), 10);
}

TEST(Events, WaterThatComesAndGoesWakesABodyAndTellsOfIt) {
    World land;
    land.addBody(box(50, 1, 50), Kilograms{0}, at(0, -0.5, 0));
    btRigidBody& stone = land.addBody(box(1, 1, 1), Kilograms{2500}, at(0, 0.5, 0));
    const BuoyancyAction floating(land.environment, stone);
    land.run(Seconds{4});
    ASSERT_FALSE(stone.isActive());
    Water& flood = land.environment.addWater({1000, 0.5});
    EXPECT_THAT(kindsOver(land, Seconds{6}), ElementsAre(Kind::Entered));
    ASSERT_FALSE(stone.isActive());
    flood.setSettings(flood.settings());
    land.step();
    EXPECT_FALSE(stone.isActive());
    land.environment.removeWater(flood);
    const std::vector<WaterEvent> events = eventsOver(land, Seconds{1});
    ASSERT_EQ(events.size(), 1U);
    EXPECT_EQ(events[0].kind, Kind::Left);
    EXPECT_EQ(events[0].water, nullptr);
}

TEST(Events, ABodyAndItsActionMayBeDestroyedAsItsEventIsTaken) {
    Pool pool;
    btSphereShape shape(0.1F);
    auto shell = std::make_unique<btRigidBody>(30, nullptr, &shape, btVector3(1, 1, 1));
    shell->setWorldTransform(at(0, 2, 0));
    pool.world.addRigidBody(shell.get());
    auto floating = std::make_unique<BuoyancyAction>(pool.environment, *shell);
    const Floater& other = pool.addFloating(sphere(0.5), Density{100}, at(5, 3, 0));
    pool.run(Seconds{1});  // The shell has entered and gone under.

    ASSERT_EQ(pool.environment.nextWaterEvent().value().body, shell.get());
    floating.reset();
    pool.world.removeRigidBody(shell.get());
    shell.reset();
    EXPECT_EQ(pool.environment.nextWaterEvent().value().body, &other.body);
    EXPECT_FALSE(pool.environment.nextWaterEvent());
    pool.step();
}

TEST(Events, TheOldestMakeWayWhenNoneAreTaken) {
    Pool pool;
    Floater& stone = pool.addFloating(sphere(0.1), Density{2500});
    for (int dip = 0; dip < 4000; ++dip) {
        stone.body.setCenterOfMassTransform(at(0, dip % 2 == 0 ? 9 : -0.2, 0));
        pool.environment.setVelocity(stone.body, {0, 0, 0}, {0, 0, 0});
        pool.run(Seconds{dip % 2 == 0 ? 0.3 : 0.02});
    }
    EXPECT_THAT(pool.errors, IsEmpty());  // A game need not take events.
    int count = 0;
    double last = 0;
    for (; const auto event = pool.environment.nextWaterEvent(); ++count) last = event->time;
    EXPECT_THAT(count, ::testing::AllOf(::testing::Ge(258), ::testing::Lt(1000)));
    EXPECT_NEAR(last, pool.environment.time(), 1e-9);
    // Each of 2,000 dips gives three events, but the last has not left the water yet.
    const std::string loss = std::to_string(5999 - count) + " water events were dropped";
    EXPECT_THAT(pool.errors, ElementsAre(::testing::HasSubstr(loss)));
}

}  // namespace
}  // namespace bt_fluid::testing
