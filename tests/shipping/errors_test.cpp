#include <gmock/gmock.h>

#include <limits>

#include "tests/shipping/craft.h"

namespace bt_fluid::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

TEST(Errors, AreReturnedByEveryCallThatReportsThem) {
    WaterSettings withWakes;
    withWakes.wakes.emplace();
    Pool pool(withWakes);
    Environment& environment = pool.environment;
    Floater& hull = pool.addFloating(craftsShape(), craftsMass);
    AeroAction wings(environment, hull.body, airframe(10, 1.5F));
    ArcadeAeroAction arcade(environment, hull.body, {});
    PropellerAction screw(environment, hull.body, outboardFor(environment, hull.body, 1e4F));
    SailAction sail(environment, hull.body);
    FloodingAction hold(environment, hull.body, {{{}}, {{vec(1, -0.5, 0)}}});
    const Region basin = Region::box(at(0, 1, 0), vec(0.5, 0.5, 0.5));
    PoolAction bath(environment, hull.body, {basin});
    SpinAction spin(environment, hull.body);
    SelfRightingAction keel(environment, hull.body);
    RotorAction rotor(environment, hull.body, {});
    CharacterAction walker(environment, pool.addBody(sphere(1), craftsMass, at(9, 0, 0)));
    const MultirotorSettings drone = quadcopter(environment, 1500, 4);
    MultirotorAction multirotor(environment, hull.body, drone);
    const HelicopterSettings chopper = helicopter(environment, 1500, 5);
    HelicopterAction lifter(environment, hull.body, chopper);
    const auto with = [](auto settings, auto field, btScalar value) {
        settings.*field = value;
        return settings;
    };

    // Each works with 1, and not with NaN.
    const std::function<Result<void>(btScalar)> calls[] = {
        [&](btScalar x) { return environment.setMetersPerUnit(x); },
        [&](btScalar x) {
            return environment.shiftOrigin({x, 0, 0});
        },
        [&](btScalar x) {
            return environment.setAir({{x, 0, 0}});
        },
        [&](btScalar x) { return environment.setTime(x); },
        [&](btScalar x) {
            return environment.setVelocity(hull.body, {x, 0, 0}, {0, 0, 0});
        },
        [&](btScalar x) {
            return pool.water.setSettings(with(withWakes, &WaterSettings::level, x));
        },
        [&](btScalar x) { return pool.water.fadeToWaves({}, x); },
        [&](btScalar x) {
            return pool.water.disturb({{0, 0, 0}, x});
        },
        [&](btScalar x) {
            return hull.setSettings({nullptr, {rudderAt({-2, 0, 0}, x, 0.3F)}});
        },
        [&](btScalar x) { return hull.setRudder(x); },
        [&](btScalar x) {
            return hull.setControls({0, 0, x});
        },
        [&](btScalar x) { return hull.bail(x); },
        [&](btScalar x) { return wings.setSettings(airframe(10, x)); },
        [&](btScalar x) { return wings.setControls({x}); },
        [&](btScalar x) { return wings.trimFor(70 * x); },
        [&](btScalar x) {
            return arcade.setSettings({{x, 0, 0}});
        },
        [&](btScalar x) { return arcade.setControls({x}); },
        [&](btScalar x) { return screw.setThrottle(x); },
        [&](btScalar x) { return screw.setSteering(x); },
        [&](btScalar x) {
            return screw.setSettings({{x, 0, 0}});
        },
        [&](btScalar x) {
            return sail.setSettings({{x, 0, 0}});
        },
        [&](btScalar x) { return sail.setSheet(x); },
        [&](btScalar x) { return hold.setHoleArea(0, x); },
        [&](btScalar x) { return hold.setPump(0, x); },
        [&](btScalar x) { return hold.setWater(0, x); },
        [&](btScalar x) {
            return hold.setSettings({{{{}, x}}});
        },
        [&](btScalar x) {
            return bath.setSettings({basin, x});
        },
        [&](btScalar x) { return spin.setSettings({x}); },
        [&](btScalar x) { return keel.setSettings({x}); },
        [&](btScalar x) {
            return rotor.setSettings({{x, 0, 0}});
        },
        [&](btScalar x) { return rotor.setSpeed(x); },
        [&](btScalar x) { return rotor.setPower(x); },
        [&](btScalar x) { return rotor.setGovernor(x, 1); },
        [&](btScalar x) { return rotor.setCollective(x); },
        [&](btScalar x) {
            return rotor.setCyclic({x, 0, 0});
        },
        [&](btScalar x) { return walker.setSettings({x}); },
        [&](btScalar x) {
            return walker.setControls({{x, 0, 0}});
        },
        [&](btScalar x) { return multirotor.setControls({x}); },
        [&](btScalar x) {
            return multirotor.setSettings(with(drone, &MultirotorSettings::dragArea, x));
        },
        [&](btScalar x) {
            return lifter.setSettings(with(chopper, &HelicopterSettings::dragArea, x));
        },
    };
    for (const auto& call : calls) {
        SCOPED_TRACE(&call - calls);
        EXPECT_EQ(call(1).error(), "");
        const Result<void> refused = call(std::numeric_limits<btScalar>::quiet_NaN());
        EXPECT_FALSE(refused);
        EXPECT_THAT(std::exchange(pool.errors, {}), ElementsAre(refused.error()));
    }
}

TEST(Errors, OfAConstructorAreKeptUntilTheyAreFixed) {
    auto pool = std::make_unique<Pool>();
    btRigidBody& body = pool->addBody(craftsShape(), craftsMass, at(0, 0, 0));
    SpinAction spin(pool->environment, body, {-1});
    const SpinAction onStatic(pool->environment, pool->addBody(sphere(1), {0}, at(9, 0, 0)));
    const BuoyancyAction flat(pool->environment,
                              pool->addBody(compound({}), craftsMass, at(0, 0, 9)));
    Water& water = pool->environment.addWater({-1});
    EXPECT_THAT(pool->errors,
                ElementsAre(spin.error(), onStatic.error(), flat.error(), water.error()));

    EXPECT_TRUE(spin.setSettings({}));
    EXPECT_TRUE(water.setSettings({}));
    EXPECT_FALSE(spin.setSettings({-1}));
    EXPECT_EQ(spin.error() + water.error(), "");
    pool.reset();
    EXPECT_THAT(spin.error(), HasSubstr("environment has been destroyed"));
}

TEST(Errors, AreReturnedThoughTheHandlerDestroysTheAction) {
    Pool pool;
    auto spin = std::make_unique<SpinAction>(pool.environment,
                                             pool.addBody(sphere(1), craftsMass, at(0, 0, 0)));
    pool.environment.setErrorHandler([&](std::string_view /*message*/) { spin.reset(); });
    EXPECT_THAT(spin->setSettings({-1}).error(), HasSubstr("angularDrag is -1"));
    EXPECT_EQ(spin, nullptr);
}

TEST(Errors, ComeFromACallThatNeedsAValidObject) {
    World world;
    btRigidBody& body = world.addBody(sphere(1), craftsMass, at(0, 0, 0));
    AeroAction wings(world.environment, body, airframe(-1, 1));
    Water& water = world.environment.addWater({-1});
    world.errors.clear();
    const Result<void> trimmed = wings.trimFor(20);
    const Result<void> faded = water.fadeToWaves({Wave{}}, 1);
    EXPECT_FALSE(trimmed || faded);
    EXPECT_THAT(world.errors, ElementsAre(trimmed.error(), faded.error()));
    EXPECT_TRUE(water.settings().waves.empty());
}

TEST(Errors, InATakeOffSpeedAreFoundByTheAction) {
    World world;
    btRigidBody& body = world.addBody(sphere(1), craftsMass, at(0, 0, 0));
    for (const btScalar speed : {-30.0F, 0.0F}) {
        const ArcadeAeroAction plane(world.environment, body,
                                     {{1, 0, 0}, {0, 1, 0}, liftFactorFor(100, speed)});
        EXPECT_THAT(plane.error(), HasSubstr("liftFactor is"));
    }
}

TEST(Errors, OfAPinNameTheSetsThatThereAre) {
    EXPECT_THAT(pinInstructionSet("MMX").error(), HasSubstr("must be one of plain"));
}

TEST(Errors, InTheFirstSettingsOfACharacterLeaveItToBeLockedLater) {
    Pool pool;
    btRigidBody& body = pool.addBody(sphere(0.3), Kilograms{75}, at(0, 0, 0));
    CharacterAction walker(pool.environment, body, {-1});
    EXPECT_EQ(body.getAngularFactor(), vec(1, 1, 1));
    walker.setSettings({});
    EXPECT_EQ(body.getAngularFactor(), vec(0, 0, 0));
    EXPECT_EQ(body.getFriction(), 0);
}

}  // namespace
}  // namespace bt_fluid::testing
