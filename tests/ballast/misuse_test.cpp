#include <limits>

#include "tests/ballast/vessel.h"

namespace bt_fluid::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr btScalar notANumber = std::numeric_limits<btScalar>::quiet_NaN();

TEST(FloodingMisuse, BadSettingsAreNamedOnceAndLeaveTheBoatAsItWas) {
    const Compartment aft = room(at(-1, 0, 0), 2, 9, 9);
    const btStaticPlaneShape plane({0, 1, 0}, 0);
    const btTransform stretched(btMatrix3x3::getIdentity().scaled({2, 1, 1}));
    const std::pair<FloodingSettings, const char*> cases[] = {
        {{{aft, room(at(9, 0, 0), 1, 1, 1)}}, "Compartment 1: its region at (9, 0, 0) is outside"},
        {{{room(at(0, 1, 0), 1, 1, 1)}}, "is outside the hull"},
        {{{aft, room(at(0, 0, 0), 1, 9, 9)}}, "Compartment 1: it shares 1 m³ with compartment 0"},
        {{{room(at(0, 0, 0), 1, -1, 1)}}, "halfExtents is (0.5, -0.5, 0.5)"},
        {{{room(at(notANumber, 0, 0), 1, 1, 1)}}, "its region's origin is (NaN, 0, 0)"},
        {{{room(stretched, 1, 1, 1)}}, "that of a rotation"},
        {{{{{}, 0}}}, "permeability is 0"},
        {{std::vector<Compartment>()}, "the number of compartments is 0"},
        {{std::vector<Compartment>(257)}, "the number of compartments is 257"},
        {{{aft}, std::vector<Hole>(4097)}, "the number of holes is 4097"},
        {{{aft}, {hole(vec(0, 30, 0), 1)}},
         "Hole 0: position is (0, 30, 0); it must be on the hull"},
        {{{aft}, {hole(vec(2, 0, 0), 1)}}, "it must be at a compartment"},
        {{{aft}, {hole(vec(-1, 0, 1), -1)}}, "area is -1"},
        {{{aft}, {door(vec(0, 0, 0), 1, 0, 3)}}, "neighbor is 3; it must be below 1"},
        {{{aft}, {door(vec(0, 0, 0), 1, 0, 0)}}, "are both 0"},
        {{{aft}, {}, &plane}, "Shape"},
    };
    for (const auto& [settings, complaint] : cases) {
        Pool pool;
        Floater& boat = pool.addFloating(box(4, 1, 2), Density{500});
        FloodingAction flooding(pool.environment, boat.body, settings);
        flooding.setPump(0, 1);
        EXPECT_FALSE(flooding.addHole({}));
        pool.run(Seconds{0.5});
        EXPECT_FALSE(flooding.valid());
        EXPECT_THAT(pool.errors, ElementsAre(HasSubstr(complaint)));
        EXPECT_NEAR(boat.height(), 0, 1e-4);

        flooding.setSettings({});
        flooding.setWater(0, 1);
        flooding.setSettings(settings);
        EXPECT_TRUE(flooding.valid());
        EXPECT_EQ(flooding.waterVolume(), 1);
        EXPECT_EQ(pool.errors.size(), 2U);
    }
}

TEST(FloodingMisuse, ABadSetterKeepsTheOldValue) {
    Pool pool;
    FloodingAction flooding(pool.environment, pool.addFloating(box(4, 1, 2), Density{500}).body,
                            {{{}}, {hole(vec(0, 0, 1), 0.25)}});
    flooding.setPump(0, 0.5F);
    flooding.setWater(0, 1);
    flooding.setPump(0, notANumber);
    flooding.setPump(2, 1);
    flooding.setWater(0, -1);
    flooding.setWater(0, 2, 0);
    flooding.setHoleArea(0, notANumber);
    flooding.setHoleArea(1, 1);
    EXPECT_FALSE(flooding.addHole(hole(vec(notANumber, 0, 0), 1)));
    EXPECT_THAT(pool.errors, ElementsAre(HasSubstr("rate is NaN"), HasSubstr("compartment is 2"),
                                         HasSubstr("volume is -1"), HasSubstr("density is 0"),
                                         HasSubstr("area is NaN"), HasSubstr("hole is 1"),
                                         HasSubstr("Hole 1: position")));
    EXPECT_EQ(flooding.pump(0), 0.5F);
    EXPECT_EQ(flooding.waterVolume(), 1);
    ASSERT_EQ(flooding.settings().holes.size(), 1U);
    EXPECT_EQ(flooding.settings().holes[0].area, 0.25F);
}

TEST(FloodingLifetime, KeepsItsWaterWhileDisabledAndOutlivesItsEnvironment) {
    Pool pool;
    Floater& boat = pool.addFloating(box(4, 1, 4), Density{250}, at(0, 0.25, 0));
    auto other = std::make_unique<Environment>(pool.world);
    FloodingAction orphan(*other, boat.body);
    other.reset();
    orphan.setSettings({});
    orphan.setWater(0, 1);
    EXPECT_FALSE(orphan.valid());

    FloodingAction flooding(pool.environment, boat.body, {{room(at(0, 0, 0), 1, 1, 1)}});
    flooding.setWater(0, 1);
    flooding.setEnabled(false);
    pool.run(Seconds{1});
    EXPECT_NEAR(boat.submergedVolume(), 4, 0.01);
    flooding.setEnabled(true);
    pool.run(Seconds{20});
    EXPECT_NEAR(boat.submergedVolume(), 5, 0.01);
}

}  // namespace
}  // namespace bt_fluid::testing
