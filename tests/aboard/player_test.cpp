#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>

#include "tests/aboard/hulls.h"

namespace bt_fluid::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::HasSubstr;
/// The character of the manual.
struct Player {
    Player(Pool& pool, const btTransform& pose)
        : floating(pool.addFloating(std::make_shared<btCapsuleShape>(0.3F, 1.2F), Kilograms{75},
                                    pose, {&slim})),
          body(floating.body),
          legs(pool.environment, body) {}

    btCapsuleShape slim{0.135F, 1.53F};
    Floater& floating;
    btRigidBody& body;
    CharacterAction legs;
};

WaterSettings choppySea() {
    WaterSettings sea;
    sea.waves = jonswapWaves({1, 5});
    return sea;
}

TEST(Character, KeepsItsPlaceOnADeckUnderWayInWaves) {
    for (const double step : everyStep) {
        Pool pool(choppySea());
        pool.timeStep = step;
        auto& boat = pool.addFloating(box(10, 1.2, 4), Kilograms{12000}, at(0, 0.3, 0));
        PropellerAction motor(pool.environment, boat.body,
                              outboardFor(pool.environment, boat.body, 150e3));
        const Player player(pool, at(1, 1.82, 0.5));
        double furthest = 0;
        double fastest = 0;
        pool.run(Seconds{60}, [&] {
            const double speed = boat.body.getLinearVelocity().length();
            motor.setThrottle(speed < 5 ? 1 : 0.2F);
            fastest = std::max(fastest, speed);
            const btVector3 place = placeOn(boat.body, player.body);
            furthest = std::max(furthest, std::hypot(place.x() - 1.0, place.z() - 0.5));
        });
        EXPECT_GT(fastest, 5);
        // It stays upright, so its middle sways over its feet as the deck tilts.
        EXPECT_LT(furthest, 0.3) << step;
    }
}

TEST(Character, WalksAtItsSpeedRelativeToTheDeckAndPushesItBack) {
    World world;
    btRigidBody& cart = world.addBody(box(20, 0.2, 4), Kilograms{225}, at(0, -0.1, 0));
    cart.setLinearFactor({1, 0, 0});
    cart.setAngularFactor(0);
    btRigidBody& body =
        world.addBody(std::make_shared<btCapsuleShape>(0.3F, 1.2F), Kilograms{75}, at(-5, 0.9, 0));
    CharacterAction legs(world.environment, body);
    legs.setControls({{1, 0, 0}});
    world.run(Seconds{2});
    EXPECT_TRUE(legs.standing());
    EXPECT_NEAR(body.getLinearVelocity().x(), 2.25, 0.02);
    EXPECT_NEAR(cart.getLinearVelocity().x(), -0.75, 0.02);
}

TEST(Character, StandsOnASlopeAndJumpsAtItsSpeed) {
    Pool pool;
    pool.addBody(box(20, 1, 20), Kilograms{0}, at(0, 10, 0, {0, 0, 1}, 25));
    Player player(pool, at(0, 11.5, 0));
    pool.run(Seconds{1});
    const btVector3 start = player.body.getCenterOfMassPosition();
    pool.run(Seconds{3});
    EXPECT_LT(player.body.getCenterOfMassPosition().distance(start), 0.005);

    player.legs.setControls({{0, 0, 0}, true});
    double highest = 0;
    pool.run(Seconds{0.6},
             [&] { highest = std::max(highest, player.floating.height() - start.y()); });
    EXPECT_NEAR(highest, 4 * 4 / (2 * gravity), 0.08);

    player.legs.setControls({vec(NAN, 0, 0)});
    player.legs.setSettings({-1});
    EXPECT_THAT(pool.errors, ElementsAre(HasSubstr("way is"), HasSubstr("walkingSpeed is -1")));
}

TEST(Character, DivesAndComesUpAgain) {
    Pool pool;
    Player player(pool, at(0, -0.4, 0));
    player.legs.setControls({{0, -1, 0}});
    pool.run(Seconds{5});
    EXPECT_LT(player.floating.height(), -4);
    player.legs.setControls({});
    pool.run(Seconds{20});
    EXPECT_NEAR(player.floating.submergedVolume(), 0.075, 0.005);
}

TEST(Character, ClimbsOntoADeckAndIntoADinghy) {
    const Tub dinghy;
    for (const double step : everyStep) {
        for (const bool open : {false, true}) {
            Pool pool(open ? WaterSettings{} : choppySea());
            pool.timeStep = step;
            const auto& boat =
                open ? pool.addFloating(dinghy.ofPlanks(), Kilograms{250}, dinghy.afloat(250))
                     : pool.addFloating(box(10, 1.2, 4), Kilograms{12000}, at(0, 0.3, 0));
            Player player(pool, at(0, -0.4, -4));
            pool.run(Seconds{15}, [&] {
                const btVector3 way = -placeOn(boat.body, player.body) * vec(1, 0, 1);
                player.legs.setControls(
                    {boat.body.getWorldTransform().getBasis() * way, false,
                     player.floating.submergedFraction() > 0 || !player.legs.standing()});
            });
            EXPECT_TRUE(player.legs.standing()) << step << open;
            EXPECT_NEAR(placeOn(boat.body, player.body).y(), (open ? dinghy.floor() : 0.6) + 0.9,
                        0.05)
                << step << open;
            EXPECT_LT(boat.waterAboard(), 0.05);
        }
    }
}

TEST(Character, CannotClimbAWallThatIsOutOfReach) {
    Pool pool;
    pool.addBody(box(4, 6, 4), Kilograms{0}, at(2.5, 0, 0));
    Player player(pool, at(0, -0.4, 0));
    player.legs.setControls({{1, 0, 0}, false, true});
    pool.run(Seconds{4});
    EXPECT_LT(player.floating.height(), 0);
}

/// Lowers an object at 2 m/s until it is well under, in frames of several substeps, and lifts it
/// out.
void dip(Pool& pool, btCollisionObject& cube, const BuoyancyAction& sensor) {
    const auto moveTo = [&](double height) {
        cube.setWorldTransform(at(3, height, 0));
        pool.world.stepSimulation(1.0F / 32, 4, 1.0F / 128);
    };
    for (int frame = 0; frame <= 64; ++frame) {
        const double height = 2 - frame / 16.0;
        moveTo(height);
        EXPECT_NEAR(sensor.submergedVolume(), std::clamp(0.5 - height, 0.0, 1.0), 1e-4);
        EXPECT_TRUE(sensor.force().isZero() && sensor.loads().slamming.force.isZero());
    }
    EXPECT_NEAR(sensor.draft(), 2.5, 1e-4);
    for (int frame = 0; frame <= 80; ++frame) moveTo(frame / 16.0 - 2);

    const std::vector<WaterEvent> events = waterEventsOf(pool.environment);
    ASSERT_THAT(events, ElementsAre(Field(&WaterEvent::kind, WaterEvent::Kind::Entered),
                                    Field(&WaterEvent::kind, WaterEvent::Kind::WentUnder),
                                    Field(&WaterEvent::kind, WaterEvent::Kind::Left)));
    EXPECT_EQ(events[0].body, &cube);
    EXPECT_NEAR(events[0].speed, 2, 0.01);
    EXPECT_LT(events[0].position.distance(vec(3, 0, 0)), 0.01);
    EXPECT_TRUE(pool.errors.empty());
}

TEST(Sensor, AKinematicBodyGetsItsReadOutsAndEvents) {
    Pool pool;
    btRigidBody& cube = pool.addBody(box(1, 1, 1), Kilograms{0}, at(3, 2, 0));
    cube.setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
    cube.forceActivationState(DISABLE_DEACTIVATION);
    dip(pool, cube, BuoyancyAction(pool.environment, cube));
}

TEST(Sensor, SoDoesAGhostObject) {
    Pool pool;
    const Shape shape = box(1, 1, 1);
    btGhostObject cube;
    cube.setCollisionShape(shape.get());
    cube.setWorldTransform(at(3, 2, 0));
    dip(pool, cube, BuoyancyAction(pool.environment, cube));
}

TEST(Sensor, AKinematicCharacterControllerWadesIn) {
    btGhostPairCallback pairs;
    Pool pool;
    pool.world.getPairCache()->setInternalGhostPairCallback(&pairs);
    pool.addBody(box(20, 1, 20), Kilograms{0}, at(0, -1.5, 0));
    btBoxShape shape(vec(0.3, 0.9, 0.3));
    btPairCachingGhostObject ghost;
    ghost.setCollisionShape(&shape);
    ghost.setWorldTransform(at(0, 3, 0));
    ghost.setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
    btKinematicCharacterController controller(&ghost, &shape, 0.3F, {0, 1, 0});
    controller.setGravity(vec(0, -gravity, 0));
    ghost.setWorldTransform(at(0, 3, 0));
    pool.world.addCollisionObject(&ghost, btBroadphaseProxy::CharacterFilter,
                                  btBroadphaseProxy::AllFilter);
    pool.world.addAction(&controller);
    {
        const BuoyancyAction sensor(pool.environment, ghost);
        pool.run(Seconds{2});
        EXPECT_NEAR(sensor.draft(), 1, 0.1);
        EXPECT_NEAR(waterEventsOf(pool.environment).at(0).speed, std::sqrt(2 * gravity * 2.1), 0.4);
    }
    pool.world.removeAction(&controller);
    pool.world.removeCollisionObject(&ghost);
}

}  // namespace
}  // namespace bt_fluid::testing
