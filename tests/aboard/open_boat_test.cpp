#include "tests/aboard/hulls.h"

namespace bt_fluid::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr Tub dinghy;

BuoyancySettings withInterior(Interior interior) {
    BuoyancySettings settings;
    settings.interior = interior;
    return settings;
}

TEST(OpenBoat, OfPlanksFloatsAtTheDraftOfItsOutline) {
    for (const double step : everyStep) {
        Pool pool;
        pool.timeStep = step;
        const auto& boat = pool.addFloating(dinghy.ofPlanks(), Kilograms{900}, at(0, 0.25, 0));
        pool.run(Seconds{10});
        EXPECT_NEAR(boat.draft(), dinghy.draftFor(900), 0.002) << step;
        EXPECT_EQ(boat.waterAboard(), 0);
        EXPECT_THAT(pool.errors, IsEmpty());
    }
}

TEST(OpenBoat, AMeshWithThickWallsFloatsAsItsOuterSkinDoes) {
    const auto draftOf = [](const Surface& mesh) {
        Pool pool;
        auto& canoe = pool.addFloating(meshShape(mesh), Kilograms{110}, at(0, 0.15, 0));
        canoe.body.setAngularFactor(0);
        pool.run(Seconds{12});
        EXPECT_NEAR(canoe.submergedVolume(), 0.11, 0.001);
        return canoe.draft();
    };
    EXPECT_NEAR(draftOf(thickCanoe()), draftOf(canoeSkin()), 0.001);
}

TEST(OpenBoat, FillsAtAWeirsRate) {
    for (const double step : everyStep) {
        for (const double head : {0.02, 0.08}) {
            Pool pool;
            pool.timeStep = step;
            auto& boat =
                pool.addFloating(dinghy.ofPlanks(), Kilograms{200}, at(0, -dinghy.rim() - head, 0));
            holdStill(boat.body);
            pool.run(Seconds{1});
            // Poleni's formula for a sharp crest, on the inner edge of the rim.
            const double crest = 2 * (dinghy.length + dinghy.beam - 4 * dinghy.wall);
            const double rate =
                2.0 / 3 * 0.6 * crest * std::sqrt(2 * gravity) * std::pow(head, 1.5);
            EXPECT_NEAR(boat.waterAboard(), rate, 0.02 * rate) << step << ' ' << head;
        }
    }
}

TEST(OpenBoat, MadeUnderWaterItFloatsOrSinksAsItsMaterialDoes) {
    for (const double step : everyStep) {
        Pool pool;
        pool.timeStep = step;
        const auto& wooden = pool.addFloating(dinghy.ofPlanks(), Density{600}, at(0, -3, 0));
        const auto& steel = pool.addFloating(dinghy.ofPlanks(), Density{7800}, at(0, -3, 10));
        pool.run(Seconds{25});
        EXPECT_NEAR(wooden.waterAboard(), dinghy.capacity(), 0.03 * dinghy.capacity()) << step;
        EXPECT_NEAR(wooden.submergedVolume() - wooden.waterAboard(), 0.6 * dinghy.material(), 0.02);
        EXPECT_NEAR(wooden.height(), -dinghy.rim(), 0.1);
        EXPECT_LT(steel.height(), -30);
    }
}

TEST(OpenBoat, PressedUnderItSwampsAndPumpedOutItRises) {
    Pool pool;
    auto& boat = pool.addFloating(dinghy.ofPlanks(), Density{500});
    const double mass = boat.body.getMass();
    pool.run(Seconds{6}, [&] {
        if (boat.waterAboard() < 0.9 * dinghy.capacity())
            boat.body.applyCentralForce(
                vec(0, -1.05e4 * (dinghy.outline() - boat.waterAboard()), 0));
    });
    EXPECT_GT(boat.waterAboard(), 0.89 * dinghy.capacity());

    FloodingAction flooding(pool.environment, boat.body);
    flooding.setPump(0, -0.3F);
    pool.run(Seconds{25});
    EXPECT_NEAR(flooding.waterIn(0).capacity, dinghy.capacity(), 0.01);
    EXPECT_EQ(boat.waterAboard(), 0);
    EXPECT_NEAR(boat.draft(), dinghy.draftFor(mass), 0.003);
}

TEST(OpenBoat, IsBailedByTheBucket) {
    Pool pool;
    auto& boat = pool.addFloating(dinghy.ofPlanks(), Density{500}, at(0, -2, 0));
    pool.run(Seconds{12});
    const double swamped = boat.waterAboard();
    boat.bail(1);
    EXPECT_NEAR(boat.waterAboard(), swamped - 1, 1e-5);
    pool.run(Seconds{10});
    EXPECT_NEAR(boat.draft(), dinghy.draftFor(boat.body.getMass() + 1000 * (swamped - 1)), 0.01);
    boat.bail(-1);
    EXPECT_THAT(pool.errors, ElementsAre(HasSubstr("volume is -1")));
}

TEST(OpenBoat, EmptiesWhenItIsTurnedOverInTheAir) {
    Pool pool;
    auto& boat = pool.addFloating(dinghy.ofPlanks(), Kilograms{200}, at(0, -2, 0));
    holdStill(boat.body);
    pool.run(Seconds{2});
    ASSERT_NEAR(boat.waterAboard(), dinghy.capacity(), 0.01);
    boat.body.setCenterOfMassTransform(at(0, 5, 0, {1, 0, 0}, 30));
    pool.run(Seconds{30});
    // What stays is a wedge against the low wall.
    const double wall = dinghy.height - dinghy.wall;
    const double wedge = (dinghy.length - 2 * dinghy.wall) * wall * wall / std::tan(pi / 6) / 2;
    EXPECT_NEAR(boat.waterAboard(), wedge, 0.03 * wedge);
    boat.body.setCenterOfMassTransform(at(0, 5, 0, {1, 0, 0}, 180));
    pool.run(Seconds{3});
    EXPECT_LT(boat.waterAboard(), 1e-3);
}

TEST(OpenBoat, UpsideDownItFloatsOnTrappedAir) {
    for (const double step : everyStep) {
        Pool pool;
        pool.timeStep = step;
        // The material is three times as dense as water, and the boat is free to roll.
        const auto& boat = pool.addFloating(dinghy.ofPlanks(), Density{3000},
                                            at(0, dinghy.rim() - 0.2, 0, {1, 0, 0}, 179));
        pool.run(Seconds{30});
        EXPECT_LT(boat.body.getWorldTransform().getBasis()[1].y(), -0.8) << step;
        EXPECT_NEAR(boat.submergedVolume() - boat.waterAboard(), 3 * dinghy.material(), 0.03)
            << step;
        EXPECT_GT(boat.height(), -0.4) << step;
    }
}

TEST(OpenBoat, BailingUnderWaterMakesNoAir) {
    Pool pool;
    auto& bell = pool.addFloating(dinghy.ofPlanks(), Kilograms{3000}, at(0, -1, 0, {1, 0, 0}, 180));
    holdStill(bell.body);
    bell.body.setCenterOfMassTransform(at(0, -30, 0, {1, 0, 0}, 180));
    pool.run(Seconds{2});
    const double before = bell.waterAboard();
    bell.bail(0.5F);
    pool.run(Seconds{2});
    EXPECT_NEAR(bell.waterAboard(), before, 0.01);
}

TEST(OpenBoat, TrappedAirFollowsBoylesLaw) {
    Pool pool;
    auto& bell =
        pool.addFloating(dinghy.ofPlanks(), Kilograms{3000}, at(0, -10, 0, {1, 0, 0}, 180));
    holdStill(bell.body);
    for (const double depth : {10.0, 30.0, 2.0}) {
        bell.body.setCenterOfMassTransform(at(0, -depth, 0, {1, 0, 0}, 180));
        pool.run(Seconds{2});
        const double surface = depth + dinghy.rim() - bell.waterAboard() / dinghy.floorArea();
        const double air = dinghy.capacity() * 101325 / (101325 + 1000 * gravity * surface);
        EXPECT_NEAR(dinghy.capacity() - bell.waterAboard(), air, 0.01 * air) << depth;
    }
}

TEST(OpenBoat, OneSettingMakesItUnswampableAndOneMakesItsPlanksWet) {
    Pool pool;
    auto& dry = pool.addFloating(dinghy.ofPlanks(), Kilograms{900}, at(0, -2, 0),
                                 withInterior(Interior::Dry));
    const auto& wet = pool.addFloating(dinghy.ofPlanks(), Kilograms{900}, at(0, 0.2, 10),
                                       withInterior(Interior::Wet));
    dry.body.setAngularFactor(0);
    pool.run(Seconds{15});
    EXPECT_NEAR(dry.draft(), dinghy.draftFor(900), 0.003);
    EXPECT_NEAR(wet.volume(), dinghy.material(), 1e-4);
    EXPECT_LT(wet.height(), -5);
    dry.setSettings(withInterior(Interior(7)));
    EXPECT_THAT(pool.errors, ElementsAre(HasSubstr("interior is 7")));
}

TEST(OpenBoat, ShipsWaterAtALowTransomAndNotAtItsHighSides) {
    auto planks = dinghy.planks();
    planks[2] = {box(dinghy.wall, 0.3, dinghy.beam),
                 at(-(dinghy.length - dinghy.wall) / 2, 0.15 - dinghy.keel, 0)};
    const auto shipped = [&](const btTransform& pose) {
        Pool pool;
        auto& boat = pool.addFloating(compound(planks), Kilograms{500}, pose);
        holdStill(boat.body);
        pool.run(Seconds{1});
        return boat.waterAboard();
    };
    EXPECT_GT(shipped(at(0, dinghy.keel - 0.35, 0)), 0.01);
    // With the bow down, the sea there is higher than the transom is above the bottom.
    EXPECT_EQ(shipped(at(0, dinghy.keel - 0.35, 0, {0, 0, 1}, -4)), 0);
}

TEST(OpenBoat, AHoleInItsPlanksFloodsItsInside) {
    Pool pool;
    auto& boat = pool.addFloating(dinghy.ofPlanks(), Kilograms{1800}, dinghy.afloat(1800));
    holdStill(boat.body);
    FloodingAction flooding(pool.environment, boat.body);
    flooding.addHole({vec(1, dinghy.floor(), 0), 0.02F});
    pool.run(Seconds{130});
    EXPECT_NEAR(boat.waterAboard(), dinghy.floorArea() * (dinghy.draftFor(1800) - dinghy.wall),
                0.01);
}

TEST(OpenBoat, StaysDryInASeaThatItRidesAndHasTheStabilityOfItsOutline) {
    WaterSettings sea;
    sea.waves = jonswapWaves({0.6F, 4});
    Pool pool(sea);
    const auto& boat = pool.addFloating(dinghy.ofPlanks(), Kilograms{400}, at(0, 0.3, 0));
    pool.run(Seconds{30});
    EXPECT_EQ(boat.waterAboard(), 0);

    const double draft = dinghy.draftFor(400);
    const double metacenter = draft / 2 + dinghy.beam * dinghy.beam / (12 * draft);
    EXPECT_NEAR(stabilityOf(*dinghy.ofPlanks(), 400, vec(0, 0, 0))->metacentricHeight,
                metacenter - dinghy.keel, 0.01);
}

}  // namespace
}  // namespace bt_fluid::testing
