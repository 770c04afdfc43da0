#include "tests/aboard/hulls.h"

namespace bt_fluid::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr double shipMass = 200e3;

Floater& addShip(Pool& pool, const BuoyancySettings& settings = {}) {
    return pool.addFloating(ship.ofPlanks(), Kilograms{shipMass}, ship.afloat(shipMass), settings);
}

/// The pose of a point at a height above the floor of the hold.
btTransform inHold(double x, double height, double z = 0) {
    return ship.afloat(shipMass) * at(x, ship.floor() + height, z);
}

TEST(Hold, ACrateBelowTheWaterlineLiesOnTheFloor) {
    const Shape outline = compound({{box(20, 4, 6), at(0, 1, 0)}});
    for (const btCollisionShape* shape : {static_cast<btCollisionShape*>(nullptr), outline.get()}) {
        Pool pool;
        const auto& hull = addShip(pool, {shape});
        const auto& crate = pool.addFloating(box(1, 1, 1), Kilograms{200}, inHold(2, 0.5));
        EXPECT_EQ(pool.environment.waterAt(inHold(-3, 0.2).getOrigin()), nullptr);
        pool.run(Seconds{10});
        EXPECT_NEAR(placeOn(hull.body, crate.body).y(), ship.floor() + 0.5, 0.01);
        EXPECT_NEAR(hull.submergedVolume(), 200.2, 0.1);
        EXPECT_EQ(crate.submergedVolume(), 0);
        EXPECT_EQ(pool.environment.waterAt(inHold(-3, 0.2).getOrigin()), nullptr);
        EXPECT_EQ(pool.environment.waterAt(inHold(-3, 0.2, 3.1).getOrigin()), &pool.water);
        EXPECT_THAT(waterEventsOf(pool.environment), IsEmpty());
    }
}

TEST(Hold, ACrateThatFallsInMakesNoSplashAndOneBesideTheShipDoes) {
    Pool pool;
    pool.timeStep = 1.0 / 30;
    addShip(pool);
    pool.addFloating(box(0.5, 0.5, 0.5), Kilograms{20}, at(0, 4, 0));
    const auto& beside = pool.addFloating(box(0.5, 0.5, 0.5), Kilograms{20}, at(0, 4, 3.3));
    pool.run(Seconds{2});
    const std::vector<WaterEvent> events = waterEventsOf(pool.environment);
    ASSERT_FALSE(events.empty());
    for (const WaterEvent& event : events) EXPECT_EQ(event.body, &beside.body);
}

TEST(Hold, ADecklessMeshAndAKinematicShipAreDryInsideToo) {
    Pool pool;
    auto& canoe = pool.addFloating(meshShape(canoeSkin()), Kilograms{300}, at(0, 0, 20));
    holdStill(canoe.body);
    auto& hull = addShip(pool);
    hull.body.setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
    const auto& crate = pool.addFloating(box(1, 1, 1), Kilograms{200}, inHold(2, 0.5));
    pool.run(Seconds{1});
    EXPECT_EQ(pool.environment.waterAt(vec(0, -0.1, 20)), nullptr);
    EXPECT_EQ(crate.submergedVolume(), 0);

    hull.setEnabled(false);
    EXPECT_EQ(pool.environment.waterAt(inHold(-3, 0.2).getOrigin()), &pool.water);
}

TEST(Hold, SomeoneWhoStandsInADinghyHasDryFeet) {
    const Tub dinghy;
    Pool pool;
    const auto& boat = pool.addFloating(dinghy.ofPlanks(), Kilograms{1200}, dinghy.afloat(1275));
    auto& person = pool.addFloating(std::make_shared<btCapsuleShape>(0.3F, 1.2F), Kilograms{75},
                                    dinghy.afloat(1275) * at(0, dinghy.floor() + 0.9, 0));
    person.body.setAngularFactor(0);
    pool.run(Seconds{5});
    EXPECT_EQ(person.submergedVolume(), 0);
    EXPECT_NEAR(boat.submergedVolume(), 1.275, 0.005);
}

TEST(Hold, ABalloonThereIsInAir) {
    Pool pool;
    addShip(pool);
    btRigidBody& balloon = pool.addBody(sphere(0.3), Kilograms{0.05}, inHold(0, 0.4));
    const AeroAction air(pool.environment, balloon);
    pool.step();
    EXPECT_NEAR(air.force().y(), 1.225 * gravity * 4 / 3 * pi * 0.027, 0.02);
}

TEST(FloodedHold, FloatsACrateThatWeighsOnTheShipOnce) {
    for (const double step : everyStep) {
        Pool pool;
        pool.timeStep = step;
        auto& hull = addShip(pool);
        hull.body.setAngularFactor(0);
        FloodingAction flooding(pool.environment, hull.body);
        flooding.setWater(0, 100);
        hull.body.setCenterOfMassTransform(ship.afloat(shipMass + 110e3));
        const auto& raft = pool.addFloating(box(5, 1, 4), Kilograms{10e3}, at(3, -1.2, 0));
        pool.run(Seconds{25});

        EXPECT_NEAR(raft.submergedVolume(), 10, 0.1) << step;
        EXPECT_NEAR(hull.submergedVolume(), 310, 0.3) << step;
        const double level = ship.floor() + 110 / ship.floorArea();
        EXPECT_NEAR(placeOn(hull.body, raft.body).y(), level, 0.01) << step;
        EXPECT_NEAR(flooding.waterVolume(), 100, 1e-3);
    }
}

TEST(FloodedHold, ARaftThatCoversMostOfItComesToRest) {
    for (const double step : everyStep) {
        World world;
        world.timeStep = step;
        const Tub tank{2.2, 1.5, 2.2, 0.1, 0.1};
        btRigidBody& hull = world.addBody(tank.ofPlanks(), Kilograms{5000}, at(0, 0, 0));
        holdStill(hull);
        FloodingAction flooding(world.environment, hull);
        flooding.setWater(0, 1.76F);
        btRigidBody& raft = world.addBody(box(1.8, 0.5, 1.8), Kilograms{810}, at(0, 0.66, 0));
        const BuoyancyAction floating(world.environment, raft);
        world.run(Seconds{20});
        EXPECT_NEAR(floating.submergedVolume(), 0.81, 0.01) << step;
        EXPECT_LT(raft.getLinearVelocity().length(), 0.01) << step;
    }
}

TEST(FloodedHold, ABoatThatSwampsInItTakesItsWaterFromTheHold) {
    Pool pool;
    auto& hull = addShip(pool);
    holdStill(hull.body);
    FloodingAction flooding(pool.environment, hull.body);
    flooding.setWater(0, 100);
    const Tub skiff{2, 0.6, 1.2, 0.04, 0.2};
    const auto& boat = pool.addFloating(skiff.ofPlanks(), Kilograms{1600}, inHold(0, 1.1));
    pool.run(Seconds{10});
    EXPECT_NEAR(boat.waterAboard(), skiff.capacity(), 0.02);
    EXPECT_NEAR(flooding.waterVolume() + boat.waterAboard(), 100, 0.02);
}

TEST(FloodedHold, ASunkStoneWeighsItsWholeMass) {
    Pool pool;
    auto& hull = addShip(pool);
    hull.body.setAngularFactor(0);
    FloodingAction flooding(pool.environment, hull.body);
    flooding.setWater(0, 150);
    hull.body.setCenterOfMassTransform(ship.afloat(shipMass + 160e3));
    const auto& stone = pool.addFloating(box(2, 1, 2), Kilograms{10e3}, at(0, -2.1, 0));
    pool.run(Seconds{30});
    EXPECT_NEAR(stone.submergedFraction(), 1, 1e-3);
    EXPECT_NEAR(hull.submergedVolume(), 360, 0.4);
}

TEST(FloodedHold, ItsWaterAnswersQueriesAndEvents) {
    Pool pool;
    auto& hull = addShip(pool);
    holdStill(hull.body);
    FloodingAction flooding(pool.environment, hull.body);
    flooding.setWater(0, btScalar(0.5 * ship.floorArea()), 1025);
    const double surface = inHold(0, 0.5).getOrigin().y();

    Water* water = pool.environment.waterAt(inHold(1, 0.4).getOrigin());
    ASSERT_NE(water, nullptr);
    EXPECT_NE(water, &pool.water);
    EXPECT_NEAR(water->heightAt(vec(1, 0, 0)), surface, 1e-3);
    EXPECT_NEAR(water->settings().density, 1025, 1e-2);
    EXPECT_EQ(pool.environment.waterAt(inHold(1, 0.6).getOrigin()), nullptr);
    EXPECT_NEAR(pool.environment.waterBelow(vec(1, 9, 0))->position.y(), surface, 1e-3);

    pool.addFloating(sphere(0.2), Kilograms{5}, at(0, 2, 0));
    pool.run(Seconds{1});
    const WaterEvent entry = waterEventsOf(pool.environment).at(0);
    EXPECT_EQ(entry.water, water);
    EXPECT_NEAR(entry.position.y(), surface, 0.01);
    EXPECT_NEAR(entry.speed, std::sqrt(2 * gravity * (1.8 - surface)), 0.15);

    water->setSettings({});
    EXPECT_THAT(pool.errors, ElementsAre(HasSubstr("rides on a body")));
}

TEST(FloodedHold, WakesACrateThatSleptOnTheFloor) {
    Pool pool;
    auto& hull = addShip(pool);
    FloodingAction flooding(pool.environment, hull.body);
    const auto& crate = pool.addFloating(box(1, 0.4, 1), Kilograms{100}, inHold(0, 0.2));
    pool.run(Seconds{25});
    ASSERT_FALSE(crate.body.isActive());
    flooding.setPump(0, 10);
    pool.run(Seconds{4});
    flooding.setPump(0, 0);
    pool.run(Seconds{6});
    EXPECT_NEAR(crate.submergedVolume(), 0.1, 0.01);
    EXPECT_GT(placeOn(hull.body, crate.body).y(), ship.floor() + 0.4);
}

/// A barge of 100 t with a pool 6 × 1.5 × 3 on its deck.
struct Liner {
    static PoolSettings settings() {
        return {Region::box(at(4, 1.75, 0), vec(3, 0.75, 1.5)), 0.6F};
    }

    explicit Liner(Pool& sea)
        : hull(sea.addFloating(box(30, 2, 10), Kilograms{100e3}, at(0, 0.61, 0))),
          pool(sea.environment, hull.body, settings()),
          ball(sea.addFloating(sphere(0.25), Kilograms{30}, at(4, 2.55, 0))) {}

    Floater& hull;
    PoolAction pool;
    Floater& ball;
};

TEST(PoolOnAShip, ItsBallTravelsWithTheShipThroughWaves) {
    for (const double step : everyStep) {
        WaterSettings waves;
        waves.waves = jonswapWaves({1, 6});
        Pool sea(waves);
        sea.timeStep = step;
        Liner liner(sea);
        double furthest = 0;
        sea.run(Seconds{25}, [&] {
            liner.hull.body.applyCentralForce(
                vec(liner.hull.body.getLinearVelocity().x() < 5 ? 60e3 : 0, 0, 0));
            const btVector3 offset = placeOn(liner.hull.body, liner.ball.body) - vec(4, 1.9, 0);
            furthest = std::max<double>(furthest, offset.length());
        });
        EXPECT_GT(liner.hull.body.getCenterOfMassPosition().x(), 50);
        // The pool has no walls here, so only the water can have carried the ball.
        EXPECT_LT(furthest, 0.6) << step;
        EXPECT_NEAR(liner.ball.submergedVolume(), 0.03, 0.004) << step;
        EXPECT_NEAR(liner.pool.water().volume, 16.2, 0.01);
    }
}

TEST(PoolOnAShip, WeighsOnItAndSleepsWithIt) {
    Pool sea;
    Liner liner(sea);
    sea.run(Seconds{50});
    EXPECT_NEAR(liner.hull.submergedVolume(), 100 + 16.2 + 0.03, 0.02);
    ASSERT_FALSE(liner.hull.body.isActive() || liner.ball.body.isActive());

    sea.environment.setVelocity(liner.hull.body, vec(0.5, 0, 0), vec(0, 0, 0));
    sea.run(Seconds{3});
    EXPECT_NEAR(liner.ball.body.getLinearVelocity().x(), liner.hull.body.getLinearVelocity().x(),
                0.2);
}

TEST(PoolOnAShip, TakesUpTheMomentumThatABallLosesInIt) {
    World world;
    btRigidBody& cart = world.addBody(box(8, 0.2, 3), Kilograms{500}, at(0, 0, 0));
    cart.setLinearFactor({1, 0, 0});
    cart.setAngularFactor(0);
    const PoolAction pool(world.environment, cart,
                          {Region::box(at(0, 1.1, 0), vec(4, 1, 0.5)), 0.5F});
    btRigidBody& ball = world.addBody(sphere(0.3), Kilograms{60}, at(-3, 1.1, 0));
    const BuoyancyAction floating(world.environment, ball);
    ball.setLinearVelocity(vec(2, 0, 0));
    world.run(Seconds{6});
    const double momentum = (500 + pool.water().mass) * cart.getLinearVelocity().x() +
                            60 * ball.getLinearVelocity().x();
    EXPECT_LT(ball.getLinearVelocity().x(), 0.7);
    EXPECT_NEAR(momentum, 120, 6);
}

TEST(PoolOnAShip, SpillsUnlessToldNotToAndNamesBadFields) {
    World world;
    btRigidBody& truck = world.addBody(box(8, 0.2, 3), Kilograms{500}, at(0, 0, 0));
    holdStill(truck);
    PoolSettings settings{Region::box(at(0, 1, 0), vec(1, 0.5, 0.5)), 1};
    const PoolAction open(world.environment, truck, settings);
    settings.spills = false;
    PoolAction tight(world.environment, truck, settings);
    truck.setCenterOfMassTransform(at(0, 0, 0, {1, 0, 0}, 45));
    world.run(Seconds{30});
    EXPECT_NEAR(open.water().volume, 1, 0.02);
    EXPECT_NEAR(tight.water().volume, 2, 1e-5);

    tight.setSettings({});
    tight.setSettings({settings.region, 2});
    EXPECT_THAT(world.errors,
                ElementsAre(HasSubstr("region is unbounded"), HasSubstr("fill is 2")));
}

TEST(PoolOnAShip, MayBeDestroyedUnderItsBallAndAfterItsEnvironment) {
    Pool sea;
    auto& hull = sea.addFloating(box(30, 2, 10), Kilograms{100e3}, at(0, 0.61, 0));
    auto pool = std::make_unique<PoolAction>(sea.environment, hull.body, Liner::settings());
    const auto& ball = sea.addFloating(sphere(0.25), Kilograms{30}, at(4, 3.2, 0));
    sea.run(Seconds{1});
    ASSERT_GT(ball.submergedVolume(), 0);
    pool.reset();
    EXPECT_EQ(sea.environment.nextWaterEvent()->water, nullptr);
    sea.run(Seconds{1});
    EXPECT_EQ(ball.submergedVolume(), 0);

    auto other = std::make_unique<Environment>(sea.world, Stepping::Manual);
    const PoolAction orphan(*other, hull.body, Liner::settings());
    other.reset();
    EXPECT_NEAR(orphan.water().volume, 16.2, 1e-3);
}

}  // namespace
}  // namespace bt_fluid::testing
