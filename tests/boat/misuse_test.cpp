#include <cmath>
#include <optional>

#include "tests/boat/harbor.h"

namespace bt_fluid::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::string refusalOf(const BuoyancySettings& settings) {
    Pool pool;
    Floater& bad = pool.addFloating(box(1, 1, 1), Kilograms{100}, at(0, 0, 0), settings);
    pool.step();
    EXPECT_FALSE(bad.valid());
    EXPECT_NEAR(bad.body.getLinearVelocity().y(), -gravity * pool.timeStep, 1e-5);
    return pool.errors.size() == 1 ? pool.errors.front() : "not one error";
}

TEST(BadBoat, AFinOfNoAreaIsNamed) {
    EXPECT_EQ(refusalOf({nullptr, {Wing{}, keelAt({0, 0, 0}, 1, 0)}}),
              "BuoyancyAction: Fin 1: chord is 0; it must be above 0");
    EXPECT_THAT(refusalOf({nullptr, {rudderAt({0, 0, 0}, 0, 1)}}), HasSubstr("Fin 0: span is 0"));
}

TEST(BadBoat, FloatsThatCannotCarryItAreNamed) {
    const btVector3 bow(1, 0, 0);
    const btVector3 stern(-1, 0, 0);
    EXPECT_THAT(refusalOf(onFloats({}, 0.1F)), HasSubstr("Floats: there are 0 points"));
    EXPECT_THAT(refusalOf(onFloats({bow, stern}, 0)), HasSubstr("draft is 0"));
    EXPECT_THAT(refusalOf(onFloats({bow, {NAN, 0, 0}}, 0.1F)), HasSubstr("point 1 is"));
    EXPECT_THAT(refusalOf(onFloats({bow, stern, bow}, 0.1F)), HasSubstr("points 0 and 2"));
    EXPECT_THAT(refusalOf(onFloats({bow, {-1, 1, 0}}, 0.1F)), HasSubstr("point 1 is 1 m above"));
    EXPECT_THAT(refusalOf(onFloats({bow, {2, 0, 1}, {2, 0, -1}}, 0.1F)),
                HasSubstr("is not between them"));
    BuoyancySettings both = onFloats({bow, stern}, 0.1F);
    both.floatingFraction = 0.5F;
    EXPECT_THAT(refusalOf(both), HasSubstr("floats replace shape"));
}

TEST(BadBoat, BadOrdersLeaveItAsItWas) {
    const auto voyage = [](bool badOrders) {
        Pool pool;
        Boat boat(pool, demos::sloop());
        pool.environment.setAir({vec(0, 0, 5)});
        boat.propeller.setThrottle(0.5F);
        boat.hull.setRudder(0.3F);
        boat.sails[0].setSheet(0.4F);
        if (badOrders) {
            boat.propeller.setThrottle(NAN);
            boat.propeller.setSteering(INFINITY);
            boat.hull.setRudder(NAN);
            boat.hull.setSettings({nullptr, {keelAt({0, 0, 0}, 1, 0)}});
            boat.hull.setSettings(onFloats({}, 1));
            boat.sails[0].setSheet(NAN);
            boat.sails[0].setSettings({{0, 0, 0}, {0, 5, 0}, {0, 2, 0}});
            EXPECT_THAT(pool.errors, ElementsAre(HasSubstr("throttle is"), HasSubstr("steering is"),
                                                 HasSubstr("rudder is"), HasSubstr("chord is 0"),
                                                 HasSubstr("0 points"), HasSubstr("sheet is"),
                                                 HasSubstr("the sail has no area")));
        }
        pool.run(Seconds{3});
        return boat.body.getCenterOfMassPosition();
    };
    EXPECT_EQ(voyage(true), voyage(false));
}

TEST(BadBoat, SteeringWithNothingToSteerByIsReportedOnce) {
    Pool pool;
    Floater& raft = pool.addFloating(box(2, 0.5, 2), Density{400});
    raft.setRudder(0.5F);
    raft.setRudder(1);
    PropellerAction fixed(pool.environment, raft.body, {});
    fixed.setSteering(0.5F);
    fixed.setSteering(1);
    EXPECT_THAT(pool.errors, ElementsAre(HasSubstr("no fin has a Control::Rudder"),
                                         HasSubstr("maxSteering is 0")));
}

TEST(BoatLifetime, ItsActionsMayOutliveTheEnvironment) {
    World world;
    btRigidBody& body = world.addBody(box(4, 1, 2), Kilograms{1000}, at(0, 0, 0));
    std::optional<Environment> environment(std::in_place, world.world);
    environment->addWater({});
    BuoyancyAction hull(*environment, body, demos::sloop().buoyancy);
    PropellerAction propeller(*environment, body, demos::sloop().propeller);
    SailAction sail(*environment, body);
    propeller.setThrottle(1);
    world.run(Seconds{1});
    EXPECT_NE(hull.loads().fins.force, vec(0, 0, 0));

    environment.reset();
    hull.setRudder(1);
    hull.setSettings({});
    propeller.setSteering(1);
    sail.setSheet(0);
    world.step();
    EXPECT_EQ(hull.force() + sail.force(), vec(0, 0, 0));
    EXPECT_EQ(propeller.thrust(), 0);
}

}  // namespace
}  // namespace bt_fluid::testing
