#include "tests/aboard/hulls.h"
#include "tests/support/dice.h"

namespace bt_fluid::testing {
namespace {

using ::testing::AllOf;
using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

std::vector<double> basinsOf(const Shape& shape) {
    const Result<ShapeOutline> outline = outlineOf(*shape);
    EXPECT_EQ(outline.error(), "");
    if (!outline) return {};
    return {outline->basinVolumes.begin(), outline->basinVolumes.end()};
}

::testing::Matcher<double> isAbout(double volume, double share = 1e-3) {
    return DoubleNear(volume, share * volume);
}

TEST(Basins, OfATubOfAnySizeInAnyFrame) {
    Dice dice(1);
    for (int i = 0; i < 20; ++i) {
        const double size = dice.scale(0.1, 100);
        const Tub tub{size, size * dice.between(0.1, 1), size * dice.between(0.2, 1),
                      size * dice.scale(0.003, 0.03), 0};
        const Shape turned = compound({{tub.ofPlanks(), dice.turnedAt(size, 0, 0)}});
        EXPECT_THAT(basinsOf(turned), ElementsAre(isAbout(tub.capacity(), 3e-3))) << i;
        EXPECT_THAT(outlineOf(*turned)->volume, isAbout(tub.outline(), 3e-3)) << i;
        EXPECT_THAT(*volumeOf(*turned), isAbout(tub.material())) << i;
    }
}

TEST(Basins, FollowTheSheerOfARim) {
    // A level lid at the lowest point of the rim would leave out the rising ends.
    const double skin = *volumeOf(*meshShape(canoeSkin()));
    const Result<ShapeOutline> outline = outlineOf(*meshShape(thickCanoe()));
    ASSERT_EQ(outline->basinVolumes.size(), 1U);
    EXPECT_GT(outline->volume, 0.94 * skin);
    EXPECT_LT(outline->volume, 1.001 * skin);
    EXPECT_NEAR(outline->volume - outline->basinVolumes[0], *volumeOf(*meshShape(thickCanoe())),
                1e-3);
}

TEST(Basins, LeaveOutAThwartAndAMast) {
    const Tub tub;
    auto planks = tub.planks();
    planks.emplace_back(box(0.3, 0.1, tub.beam - 0.02), at(1, 0.2, 0));
    planks.emplace_back(box(0.2, 5, 0.2), at(-1, 2.5 + tub.floor(), 0));
    const double inside =
        0.3 * 0.1 * (tub.beam - 2 * tub.wall) + 0.2 * 0.2 * (tub.height - tub.wall);
    EXPECT_THAT(basinsOf(compound(planks)), ElementsAre(isAbout(tub.capacity() - inside)));
}

TEST(Basins, OneInEachHullOfACatamaranAndOnEachSideOfABulkhead) {
    const Tub tub;
    const Shape catamaran = compound({{tub.ofPlanks(), at(0, 0, -2)},
                                      {tub.ofPlanks(), at(0, 0.05, 2)},
                                      {box(0.2, 0.1, 4), at(0, tub.rim() + 0.1, 0)}});
    EXPECT_THAT(basinsOf(catamaran), ElementsAre(isAbout(tub.capacity()), isAbout(tub.capacity())));

    auto planks = tub.planks();
    planks.emplace_back(box(0.1, tub.height, tub.beam), at(0, tub.height / 2 - tub.keel, 0));
    const double half =
        tub.capacity() / 2 - 0.05 * (tub.beam - 2 * tub.wall) * (tub.height - tub.wall);
    EXPECT_THAT(basinsOf(compound(planks)), ElementsAre(isAbout(half), isAbout(half)));
}

TEST(Basins, ASealedBoxOfPlanksKeepsWaterOut) {
    const Tub tub;
    auto planks = tub.planks();
    planks.emplace_back(box(tub.length, 0.1, tub.beam), at(0, tub.rim() + 0.05, 0));
    Pool pool;
    auto& chest = pool.addFloating(compound(planks), Kilograms{1200}, at(0, -3, 0));
    chest.body.setAngularFactor(0);
    pool.run(Seconds{20});
    EXPECT_EQ(chest.waterAboard(), 0);
    EXPECT_NEAR(chest.draft(), tub.draftFor(1200), 0.003);
}

Shape tubWithSeams(double gap) {
    std::vector<std::pair<Shape, btTransform>> planks{{box(4, 0.1, 1.5), at(0, -0.05, 0)}};
    for (const double side : {-1, 1}) {
        planks.emplace_back(box(4, 0.6, 0.1), at(0, 0.3 + gap, side * (0.8 + gap)));
        planks.emplace_back(box(0.1, 0.6, 1.5), at(side * (2.05 + gap), 0.3 + gap, 0));
    }
    return compound(planks);
}

TEST(Basins, PlanksThatOnlyTouchOrHaveNarrowSeamsAreTight) {
    for (const double gap : {0.0, 0.001, 0.005})
        EXPECT_THAT(basinsOf(tubWithSeams(gap)), ElementsAre(isAbout(4 * 0.6 * 1.5, 0.04))) << gap;
    EXPECT_THAT(basinsOf(tubWithSeams(0.05)), IsEmpty());
}

TEST(Basins, NoneInAPipeARingOrARaftOfLogs) {
    const Tub tub;
    auto walls = tub.planks();
    walls.erase(walls.begin());
    EXPECT_THAT(basinsOf(compound(walls)), IsEmpty());
    std::vector<std::pair<Shape, btTransform>> logs;
    for (int i = 0; i < 5; ++i)
        logs.emplace_back(std::make_shared<btCylinderShapeX>(vec(2, 0.2, 0.2)), at(0, 0, 0.38 * i));
    EXPECT_THAT(basinsOf(compound(logs)), IsEmpty());
}

TEST(Basins, TooManyAreReportedAndTheShapeFloatsAsItsSolid) {
    std::vector<std::pair<Shape, btTransform>> tray{{box(17.2, 0.2, 17.2), at(8.5, -0.1, 8.5)}};
    for (int i = 0; i <= 17; ++i) {
        tray.emplace_back(box(0.2, 1, 17.2), at(i, 0.5, 8.5));
        tray.emplace_back(box(17.2, 1, 0.2), at(8.5, 0.5, i));
    }
    Pool pool;
    const auto& floating = pool.addFloating(compound(tray), Kilograms{1000});
    EXPECT_THAT(pool.errors,
                ElementsAre(AllOf(HasSubstr("289 basins"), HasSubstr("floats as its solid"))));
    EXPECT_TRUE(floating.valid());
    EXPECT_THAT(floating.volume(), isAbout(17.2 * 17.2 * 1.2 - 289 * 0.8 * 0.8));
}

/// A sheet of `width` by `height`, which bellies out along x by a share of its width.
Surface sailAt(const Point& foot, double width, double height, double camber) {
    return gridOf(6, 6, [=](int i, int j) {
        const double belly = std::sin(pi * i / 6) * std::sin(pi * (j + 1) / 8);
        return foot + Point{camber * width * belly, height * j / 6, width * (i / 6.0 - 0.5)};
    });
}

TEST(Sails, DisplaceNothing) {
    const Surface mast = boxTriangles({-0.05, 0.5, -0.05}, {0.05, 7, 0.05});
    const Surface flag = gridOf(6, 2, [](int i, int j) {
        return Point{-0.06 - 0.1 * i, 6.6 + 0.2 * j, 0.04 * std::sin(1.5 * i)};
    });
    for (const Surface& hull :
         {canoeSkin(), thickCanoe(), boxTriangles({-3, -0.4, -1}, {3, 0.4, 1})}) {
        const double bare = outlineOf(*meshShape(hull + mast))->volume;
        for (const double camber : {0.05, 0.2, 0.45}) {
            const Surface rig =
                sailAt({0.1, 1, 0}, 4, 3, camber) + sailAt({0.1, 4.2, 0}, 3, 2.4, camber);
            EXPECT_THAT(outlineOf(*meshShape(hull + mast + rig + flag))->volume, isAbout(bare))
                << camber;
            const Shape inParts =
                compound({{meshShape(hull + mast), at(0, 0, 0)}, {meshShape(rig), at(0, 0, 0)}});
            EXPECT_THAT(outlineOf(*inParts)->volume, isAbout(bare)) << camber;
        }
    }
}

TEST(Sails, AShallowHullOfNoThicknessIsNotOne) {
    const Surface dish = gridOf(8, 8, [](int i, int j) {
        return Point{0.5 * (i - 4), -0.25 * std::sin(pi * i / 8) * std::sin(pi * j / 8),
                     0.25 * (j - 4)};
    });
    const double alone = *volumeOf(*meshShape(dish));
    EXPECT_NEAR(alone, 0.25 * 8 * 4 / (pi * pi), 0.03);  // The integral of the two sines.
    const Surface mast = boxTriangles({-0.05, 0.01, -0.05}, {0.05, 5.01, 0.05});
    EXPECT_THAT(*volumeOf(*meshShape(dish + mast + sailAt({0.1, 1, 0}, 4, 3, 0.15))),
                isAbout(alone + 0.05));
}

}  // namespace
}  // namespace bt_fluid::testing
