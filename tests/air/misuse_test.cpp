#include <cmath>

#include "tests/air/sky.h"
#include "tests/support/line_recorder.h"

namespace bt_fluid::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

const btScalar notANumber = std::numeric_limits<btScalar>::quiet_NaN();

TEST(BadWing, IsNamedOnceAndItsBodyFallsFreely) {
    Sky sky;
    Flyer& plane = sky.addFlying(box(1, 1, 1), Kilograms{1}, at(0, 0, 0),
                                 {nullptr, {plainWing(1, 1), plainWing(1, 1), plainWing(1, -0.3)}});
    plane.setControls({1});
    sky.run(Seconds{1});
    EXPECT_THAT(sky.errors, ElementsAre("AeroAction: Wing 2: chord is -0.3; it must be above 0"));
    EXPECT_FALSE(plane.valid());
    EXPECT_NEAR(plane.speed(), gravity, 1e-4);

    plane.setSettings({nullptr, {plainWing(1, 1)}});
    EXPECT_TRUE(plane.valid());
}

TEST(BadWing, LeavesTheOldSettings) {
    const std::pair<void (*)(Wing&), const char*> faults[] = {
        {[](Wing& wing) { wing.span = 0; }, "span is 0"},
        {[](Wing& wing) { wing.up = wing.forward; }, "it must be across forward"},
        {[](Wing& wing) { wing.forward.setZero(); }, "forward is (0, 0, 0)"},
        {[](Wing& wing) { wing.position.setX(notANumber); }, "position is (NaN"},
        {[](Wing& wing) { wing.sweep = 30; }, "sweep is 30"},
        {[](Wing& wing) { wing.rootToTip = wing.up; }, "rootToTip"},
        {[](Wing& wing) {
             wing.controls = {{Control::Flap, 0.6F, 0.2F}};
         },
         "control 0: to is 0.2"}};
    for (const auto& [spoil, message] : faults) {
        Sky sky;
        Flyer& plane =
            sky.addFlying(box(1, 1, 1), Kilograms{1}, at(0, 0, 0), {nullptr, {plainWing(3, 1)}});
        AeroSettings settings = plane.settings();
        spoil(settings.wings[0]);
        plane.setSettings(settings);
        EXPECT_THAT(sky.errors, ElementsAre(HasSubstr(message)));
        EXPECT_TRUE(plane.valid());
        EXPECT_EQ(plane.settings().wings[0].span, 3);
    }
}

TEST(Wings, MayCoincideUpToTheLimit) {
    Sky sky;
    Flyer& stack = sky.addFlying(box(1, 1, 1), Kilograms{100}, at(0, 0, 0),
                                 {nullptr, std::vector<Wing>(32, plainWing(3, 1))});
    stack.body.setLinearVelocity(vec(30, -3, 0));
    sky.run(Seconds{0.5});
    EXPECT_LT(stack.speed(), 31);
    EXPECT_THAT(sky.errors, IsEmpty());
    stack.setSettings({nullptr, std::vector<Wing>(33)});
    EXPECT_THAT(sky.errors, ElementsAre(HasSubstr("there are 33")));
}

TEST(EmptyShape, IsAFaultOnlyWithNothingElseToMeetTheAir) {
    Sky sky;
    btEmptyShape nothing;
    AeroSettings settings{&nothing};
    EXPECT_FALSE(sky.addFlying(box(1, 1, 1), Kilograms{1}, at(0, 0, 0), settings).valid());
    settings.dragArea = 1;
    EXPECT_TRUE(sky.addFlying(box(1, 1, 1), Kilograms{1}, at(5, 0, 0), settings).valid());
    sky.step();
    EXPECT_EQ(sky.errors.size(), 1U);
}

TEST(BadInput, IsReportedAndNotTaken) {
    Sky sky;
    Flyer& plane = sky.addFlying(box(1, 1, 1), Kilograms{100}, at(0, 0, 0), airframe(1, 0.2F));
    ArcadeAeroAction arcade(sky.environment, plane.body, {});
    PropellerAction propeller(sky.environment, plane.body, {});
    plane.setControls({0.5F});
    plane.setControls({0, notANumber});
    arcade.setControls({0, 0, 0, notANumber});
    arcade.setSettings({vec(1, 0, 0), vec(0, 1, 0), liftFactorFor(100, 0)});
    propeller.setThrottle(0.5F);
    propeller.setThrottle(notANumber);
    propeller.setSettings({{0, 0, 0}, {1, 0, 0}, -2});
    sky.setWind({notANumber, 0, 0});
    sky.run(Seconds{0.5});
    EXPECT_THAT(sky.errors,
                ElementsAre(HasSubstr("roll is NaN"), HasSubstr("throttle is NaN"),
                            HasSubstr("liftFactor is inf"), HasSubstr("throttle is NaN"),
                            HasSubstr("diameter is -2"), HasSubstr("wind is (NaN")));
    EXPECT_EQ(plane.controls().pitch, 0.5F);
    EXPECT_EQ(propeller.throttle(), 0.5F);
    EXPECT_LT(plane.speed(), 6);
}

TEST(BadWindField, IsReportedOnceAndTakenAsCalm) {
    Sky sky;
    AirSettings air;
    air.windField = [](const btVector3& /*point*/, double /*time*/) {
        return btVector3(0, notANumber, 0);
    };
    sky.environment.setAir(air);
    Flyer& ball = sky.addFlying(sphere(0.1), Kilograms{100}, at(0, 0, 0));
    sky.run(Seconds{1});
    EXPECT_THAT(sky.errors, ElementsAre(HasSubstr("windField gave (0, NaN, 0)")));
    EXPECT_NEAR(ball.speed(), gravity, 0.01);
}

TEST(AirActions, OutliveTheirEnvironment) {
    World world;
    btRigidBody& body = world.addBody(box(1, 1, 1), Kilograms{1}, at(0, 0, 0));
    std::optional<Environment> environment(std::in_place, world.world);
    AeroAction aero(*environment, body, {nullptr, {plainWing(3, 1)}});
    ArcadeAeroAction arcade(*environment, body, {});
    PropellerAction propeller(*environment, body, {});
    world.step();
    environment.reset();

    aero.setSettings({nullptr, {plainWing(2, 1)}});
    aero.setControls({1});
    arcade.setControls({0, 0, 0, 1});
    propeller.setThrottle(1);
    world.step();
    EXPECT_FALSE(aero.valid() || arcade.valid() || propeller.valid());
    EXPECT_TRUE(aero.force().isZero() && arcade.lift().isZero() && propeller.thrust() == 0);
}

TEST(DebugDraw, ShowsEachStripsForce) {
    Sky sky;
    Flyer& wing =
        sky.addFlying(sphere(0.01), Kilograms{100}, at(0, 0, 0), {nullptr, {plainWing(6, 1)}});
    wing.body.setLinearVelocity(vec(30, -3, 0));
    sky.step();
    LineRecorder recorder;
    sky.environment.debugDraw(recorder);
    std::vector<btScalar> rising;
    for (const LineRecorder::Line& line : recorder.lines) {
        if (line.to.y() - line.from.y() > 0.1) rising.push_back(line.from.z());
    }
    ASSERT_EQ(rising.size(), 8U);
    EXPECT_LT(rising.front(), -2.8);
    EXPECT_GT(rising.back(), 2.8);
}

}  // namespace
}  // namespace bt_fluid::testing
