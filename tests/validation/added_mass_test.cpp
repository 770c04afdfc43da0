// The added mass of submerged shapes, and the settings for those who have measurements.

#include <gmock/gmock.h>

#include "bt_fluid/geometry/coarse_panels.h"
#include "bt_fluid/geometry/hull.h"
#include "tests/support/reference_panels.h"
#include "tests/validation/record.h"
#include "tests/validation/towing.h"

namespace bt_fluid::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

MassMatrix submergedMassOf(const Shape& shape) {
    Pool pool;
    BuoyancySettings solid;
    solid.interior = Interior::Wet;
    return towed(pool, shape, at(0, -100, 0, vec(1, 2, 3), 50), vec(0, 0, 0), solid).addedMass();
}

void expectMass(const char* name, double ours, double expected, const char* source, double share) {
    record("added_mass.md", "%s | %.4g | %.4g, %s", name, ours, expected, source);
    recordError("Added", ours / expected - 1);
    EXPECT_NEAR(ours / expected, 1, share) << name;
}

TEST(AddedMass, OfSpheroidsIsLambs) {
    for (const double fineness : {2.0, 4.0, 10.0}) {
        const MassMatrix mass = submergedMassOf(spheroid(fineness, 1));
        const LambSpheroid lamb(fineness);
        const double displaced = 1000 * pi / 6 * fineness;
        const double inertia = displaced * (fineness * fineness + 1) / 20;
        record("added_mass.md",
               "A spheroid of %g:1, along, across and in a turn, over those of the water that it "
               "displaces | %.3f, %.3f, %.3f | %.3f, %.3f, %.3f, Lamb",
               fineness, mass[0][0] / displaced, mass[1][1] / displaced, mass[5][5] / inertia,
               lamb.along, lamb.across, lamb.turning);
        recordError("Added", mass[0][0] / (lamb.along * displaced) - 1);
        recordError("Added", mass[1][1] / (lamb.across * displaced) - 1);
        recordError("Added", mass[5][5] / (lamb.turning * inertia) - 1);
        EXPECT_NEAR(mass[0][0] / (lamb.along * displaced), 1, 0.05);
        EXPECT_NEAR(mass[1][1] / (lamb.across * displaced), 1, 0.05);
        EXPECT_NEAR(mass[5][5] / (lamb.turning * inertia), 1, 0.1);
    }
}

// Capytaine's finest meshes (data/capytaine/unbounded_added_mass.csv) are still a few percent high.
TEST(AddedMass, OfPrimitivesMatchesPotentialFlow) {
    const MassMatrix cube = submergedMassOf(box(1, 1, 1));
    expectMass("A cube of 1 m, kg", cube[0][0], 650, "Capytaine", 0.04);
    expectMass("Its inertia, kg·m²", cube[3][3], 40.8, "Capytaine", 0.07);
    const MassMatrix slab = submergedMassOf(box(2, 0.3, 2));
    expectMass("A slab of 2 × 0.3 × 2 m, broadside, kg", slab[1][1], 4336, "Capytaine", 0.04);
    expectMass("The same edgewise, kg", slab[2][2], 248, "Capytaine", 0.07);
    expectMass("Its inertia in roll, kg·m²", slab[3][3], 770, "Capytaine", 0.07);
    const MassMatrix disc = submergedMassOf(std::make_shared<btCylinderShape>(vec(1, 0.002, 1)));
    expectMass("A thin disc of radius 1 m, kg", disc[1][1], 8000.0 / 3, "Lamb", 0.05);
    const MassMatrix rod = submergedMassOf(std::make_shared<btCapsuleShapeZ>(0.1F, 20));
    expectMass("A capsule of 100 diameters, across, kg", rod[0][0], 200 * pi, "strip theory", 0.03);
}

// An ellipsoid has closed forms, so the panels are called directly here.
TEST(PanelMethod, ComesCloseToLambOnCoarseAndDetailedMeshes) {
    for (const double fineness : {2.0, 6.0}) {
        for (const int rings : {14, 60}) {
            const auto radiusAt = [](double x) { return std::sqrt(1 - x * x) / 2; };
            const detail::Solid solid =
                *detail::solidOf(*revolved(fineness, radiusAt, rings, rings));
            const detail::Hull hull = detail::hullOf(solid);
            std::vector<detail::FacetOf<float>> facets;
            facets.reserve(hull.facetCount);
            for (std::size_t i = 0; i < hull.facetCount; ++i) facets.push_back(hull.facet(i));
            const detail::PrincipalAxes covariance(volumeMoments(solid).spread() *
                                                   (1.0 / hull.volume));
            const auto mass =
                addedMassOfPanels(coarsePanelsOf(facets, {}, covariance, hull.volume), 4);
            const LambSpheroid lamb(fineness);
            SCOPED_TRACE(::testing::Message() << fineness << ":1, " << rings << " rings");
            EXPECT_NEAR(mass[0][0] / (lamb.along * hull.volume), 1, 0.1);
            EXPECT_NEAR(mass[1][1] / (lamb.across * hull.volume), 1, 0.1);
            EXPECT_NEAR(mass[5][5] / (lamb.turning * hull.volume * (fineness * fineness + 1) / 20),
                        1, 0.1);
        }
    }
}

// Two bodies that are far apart do not feel each other, so each adds the 636 kg of a lone cube.
TEST(AddedMass, OfACompoundIsSolvedAboutItsOrigin) {
    const Shape cube = box(1, 1, 1);
    const MassMatrix mass = submergedMassOf(compound({{cube, at(0, 0, 0)}, {cube, at(6, 0, 0)}}));
    expectMass("Two cubes of 1 m, 6 m apart, by panels, kg", mass[1][1], 2 * 650,
               "Capytaine's for each", 0.1);
    EXPECT_NEAR(mass[1][5] / mass[1][1], 3, 0.03);
    EXPECT_NEAR(mass[2][4] / mass[2][2], -3, 0.03);
    EXPECT_NEAR(mass[0][1], 0, 0.1);
}

// In two dimensions a square tube of side a carries the a² inside it and 1.19 a² outside, and a
// cross has the added mass of one of its plates. The ends of a length of 10 a take about 5% from
// those.
TEST(AddedMass, OfThinWallsHoldsTheFluidBetweenThem) {
    for (const double t : {0.03, 0.002}) {
        const Shape level = box(10, t, 1);
        const Shape upright = box(10, 1, t);
        const double shift = (1 - t) / 2;
        const MassMatrix tube = submergedMassOf(compound({{level, at(0, shift, 0)},
                                                          {level, at(0, -shift, 0)},
                                                          {upright, at(0, 0, shift)},
                                                          {upright, at(0, 0, -shift)}}));
        const MassMatrix cross =
            submergedMassOf(compound({{level, at(0, 0, 0)}, {upright, at(0, 0, 0)}}));
        EXPECT_NEAR(tube[1][1] / (0.95 * 21900), 1, 0.1) << t;
        EXPECT_NEAR(cross[1][1] / (0.95 * 10000 * pi / 4), 1, 0.1) << t;
    }
}

// The fluid in a tub can only move with it along its depth, so the tub has the added mass of the
// closed box, plus what it holds, less a little for the flow across its mouth.
TEST(AddedMass, OfATubDoesNotFallAsItsWallsThin) {
    const double closed = submergedMassOf(box(2, 1, 1))[1][1];
    for (const double t : {0.1, 0.03, 0.002}) {
        const MassMatrix tub = submergedMassOf(compound({{box(2, t, 1), at(0, (t - 1) / 2, 0)},
                                                         {box(2, 1, t), at(0, 0, (1 - t) / 2)},
                                                         {box(2, 1, t), at(0, 0, (t - 1) / 2)},
                                                         {box(t, 1, 1), at(1 - t / 2, 0, 0)},
                                                         {box(t, 1, 1), at(t / 2 - 1, 0, 0)}}));
        const double held = 1000 * (2 - 2 * t) * (1 - t) * (1 - 2 * t);
        EXPECT_NEAR(tub[1][1] / (closed + held), 1, 0.1) << t;
    }
}

TEST(AddedMass, OfAConeIsCentredTowardItsTipIfItIsSlender) {
    // Strip theory puts the centre at the centroid, a quarter of the height from the base.
    const MassMatrix mass = submergedMassOf(std::make_shared<btConeShapeX>(0.1F, 10));
    EXPECT_NEAR(mass[1][1] / (1000 * pi * 0.01 * 10 / 3), 1, 0.05);
    EXPECT_NEAR(mass[1][5] / mass[1][1], -2.5, 0.1);
}

TEST(GivenAddedMass, ReplacesTheShapesAndIsReadBack) {
    BuoyancySettings settings;
    settings.addedMass = MassMatrix{{{100},
                                     {0, 2000, 0, 0, 0, 50},
                                     {0, 0, 300},
                                     {0, 0, 0, 40},
                                     {0, 0, 0, 0, 50},
                                     {0, 50, 0, 0, 0, 60}}};
    for (const double height : {-10.0, 0.0}) {
        Pool pool({1025});
        const double mass = height < 0 ? 1025 : 512.5;
        Floater& cube = pool.addFloating(box(1, 1, 1), Kilograms{mass},
                                         at(0, height, 0, vec(0, 1, 0), 90), settings);
        pool.timeStep = 1e-3;
        pool.step();
        for (std::size_t i = 0; i < 36; ++i)
            EXPECT_NEAR(cube.addedMass()[i / 6][i % 6], (*settings.addedMass)[i / 6][i % 6], 0.1);
        cube.body.applyCentralImpulse(vec(0, 0, 10));
        pool.step();
        EXPECT_NEAR(10 / cube.speed(), mass + 100, 1);
    }
}

TEST(GivenAddedMass, AcceptsWhatWasReadBack) {
    for (const Shape& shape :
         {sphere(1), box(3, 0.1, 1), spheroid(5, 1), compound({{sphere(0.5), at(1, 2, 3)}})}) {
        for (const double height : {-10.0, 0.0}) {
            Pool pool;
            Floater& body =
                pool.addFloating(shape, Kilograms{100}, at(0, height, 0, vec(1, 1, 0), 20));
            pool.step();
            BuoyancySettings settings;
            settings.addedMass = body.addedMass();
            body.setSettings(settings);
            EXPECT_THAT(pool.errors, ElementsAre());
        }
    }
}

TEST(GivenAddedMass, IsRefusedWithItsFault) {
    Pool pool;
    Floater& cube = pool.addFloating(box(1, 1, 1), Density{500});
    for (const MassMatrix& matrix :
         {MassMatrix{{{-1}}}, MassMatrix{{{1, NAN}}}, MassMatrix{{{1, 0.5F}, {0, 1}}},
          MassMatrix{{{1, 2}, {2, 1}}}}) {
        BuoyancySettings settings;
        settings.addedMass = matrix;
        cube.setSettings(settings);
    }
    EXPECT_FALSE(cube.settings().addedMass);
    EXPECT_THAT(
        pool.errors,
        ElementsAre(HasSubstr("addedMass[0][0] is -1"), HasSubstr("addedMass[0][1] is NaN"),
                    HasSubstr("about equal to addedMass[1][0]"), HasSubstr("negative energy")));
}

TEST(DragScale, MultipliesTheDragAlongEachOfTheBodysAxes) {
    const Shape shape = box(3, 1, 0.5);
    const btTransform pose = at(0, -10, 0, vec(1, 2, 3), 70);
    const auto dragWith = [&](const btVector3& scale) {
        Pool pool;
        BuoyancySettings settings;
        settings.dragScale = scale;
        const WaterLoads loads =
            towed(pool, shape, pose, pose.getBasis() * vec(2, 1, -1), settings).loads();
        return (loads.pressureDrag.force + loads.friction.force) * pose.getBasis();
    };
    EXPECT_LT((dragWith(vec(0.5, 2, 3)) / dragWith(vec(1, 1, 1))).distance(vec(0.5, 2, 3)), 1e-3);

    Pool pool;
    BuoyancySettings settings;
    settings.dragScale = vec(1, -1, 1);
    EXPECT_FALSE(pool.addFloating(shape, Density{500}, at(0, 0, 0), settings).valid());
    EXPECT_THAT(pool.errors, ElementsAre(HasSubstr("dragScale.y is -1")));
}

}  // namespace
}  // namespace bt_fluid::testing
