#include <gtest/gtest.h>

#include "bt_fluid/geometry/placement.h"
#include "tests/geometry/specimens.h"

namespace bt_fluid::testing {
namespace {

using std::make_shared;
using Children = std::vector<std::pair<Shape, btTransform>>;

Blocks randomBlocks(ShapeDice& dice, int count, int mostQuadsEachWay = 1) {
    Blocks blocks;
    for (int i = 0; i < count; ++i) {
        const Blocks::Cell low{dice.below(3), dice.below(3), dice.below(3)};
        const Blocks::Cell size{1 + dice.below(2), 1 + dice.below(2), 1 + dice.below(2)};
        blocks.add(low, size, 1 + dice.below(mostQuadsEachWay));
    }
    return blocks;
}

Oracle truthOf(const Blocks& blocks) {
    std::vector<Oracle> cubes;
    for (const auto& [x, y, z] : blocks.cells)
        cubes.push_back(boxOracle({x + 0.0, y + 0.0, z + 0.0}, {x + 1.0, y + 1.0, z + 1.0}));
    return sumOf(cubes);
}

TEST(Union, FlushAndTouchingBlocksCountOnce) {
    ShapeDice dice;
    for (int i = 0; i < 60; ++i) {
        const Blocks blocks = randomBlocks(dice, 2 + i % 7);
        expectTrueSolid({"blocks " + std::to_string(i), compound(blocks.children), truthOf(blocks),
                         exactShape});
        // Turned one by one, the faces are flush only to within rounding.
        Children turned = blocks.children;
        const btTransform pose = dice.pose(5);
        for (auto& child : turned) child.second = pose * child.second;
        EXPECT_NEAR(*volumeOf(*compound(turned)) / double(blocks.cells.size()), 1, 1e-4) << i;
        EXPECT_NEAR(exposedAreaOf(compound(turned)) / blocks.exposedArea(), 1, 1e-4) << i;
    }
}

TEST(Union, BlocksInOneMeshCountOnce) {
    ShapeDice dice;
    for (int i = 0; i < 60; ++i) {
        const Blocks blocks = randomBlocks(dice, 2 + i % 7);
        expectTrueSolid({"blocks " + std::to_string(i), meshShape(blocks.triangles),
                         truthOf(blocks), exactShape});
        const Shape turned = meshShape(placed(blocks.triangles, detail::toPlacement(dice.pose(5))));
        EXPECT_NEAR(exposedAreaOf(turned) / blocks.exposedArea(), 1, 1e-4) << i;
    }
}

TEST(Union, BlocksInOneMeshCountOnceInAnyOrderOfTriangles) {
    ShapeDice dice;
    for (int i = 0; i < 300; ++i) {
        const Blocks blocks = randomBlocks(dice, 4 + i % 7, 1 + i % 2);
        Surface triangles = dice.jumbled(blocks.triangles);
        if (i % 3 == 0) triangles = placed(triangles, detail::toPlacement(dice.pose(5)));
        const Shape shape = meshShape(triangles);
        const Result<btScalar> volume = volumeOf(*shape);
        ASSERT_TRUE(volume) << i << ": " << volume.error();
        EXPECT_NEAR(*volume / double(blocks.cells.size()), 1, 1e-4) << i;
        EXPECT_NEAR(exposedAreaOf(shape) / blocks.exposedArea(), 1, 1e-4) << i;
    }
}

TEST(Union, AHeapOfMixedShapesMatchesSampling) {
    ShapeDice dice;
    for (const int count : {3, 8, 120}) {
        const std::array<Shape, 5> kinds{
            box(1, 0.6, 0.4), sphere(0.4), make_shared<btCylinderShape>(vec(0.25, 0.5, 0.25)),
            make_shared<btCapsuleShape>(0.25f, 0.6f),
            meshShape(boxTriangles({-0.5, -0.3, -0.2}, {0.5, 0.3, 0.2}, 3))};
        const double spread = 0.2 * std::cbrt(count);
        Children children;
        for (int i = 0; i < count; ++i) children.emplace_back(kinds[i % 5], dice.pose(spread));
        const auto contains = [&](const Point& point) {
            for (int i = 0; i < count; ++i) {
                if (children[i].second.getOrigin().distance2(toVector(point)) > 0.4) continue;
                const btVector3 p = children[i].second.invXform(toVector(point)).absolute();
                const btVector3 fromAxis(p.x(), 0, p.z());
                const std::array inside{
                    p.x() < 0.5 && p.y() < 0.3 && p.z() < 0.2, p.length() < 0.4,
                    fromAxis.length() < 0.25 && p.y() < 0.5,
                    std::hypot(fromAxis.length(), btMax(p.y() - 0.3, 0.0)) < 0.25};
                if (inside[i % 5 % 4]) return true;
            }
            return false;
        };
        const Oracle truth = sampledOracle(Point{1, 1, 1} * (spread + 0.62), contains);
        expectTrueSolid({std::to_string(count) + " children", compound(children), truth,
                         overlappingShapes, overlappingShapes});
    }
}

TEST(Union, DuplicatesAndBuriedChildrenAddNothing) {
    const Shape drum = make_shared<btCylinderShape>(vec(1, 1, 1));
    const Shape shape = compound({{drum, at(0, 0, 0)},
                                  {drum, at(0, 0, 0)},
                                  {sphere(0.5), at(0, 0, 0)},
                                  {box(1, 1, 1), at(0, 0.5, 0)}});
    EXPECT_NEAR(*volumeOf(*shape), 2 * pi, 1e-5);
    EXPECT_EQ(triangleCountOf(shape), triangleCountOf(drum));
}

TEST(Union, BallsThatOnlyTouchStayExact) {
    const auto solid = detail::solidOf(*compound(
        {{box(2, 1, 2), at(0, 0, 0)}, {sphere(0.5), at(0, 1, 0)}, {sphere(0.25), at(0, 1.75, 0)}}));
    EXPECT_EQ(solid->balls.size(), 2U);
    ASSERT_EQ(solid->parts.size(), 1U);
    EXPECT_EQ(solid->parts[0].triangles.size(), 12U);
}

TEST(Union, TwoCubesSideBySideLoseJustTheirSharedFaces) {
    const auto solid =
        detail::solidOf(*compound({{box(1, 1, 1), at(0, 0, 0)}, {box(1, 1, 1), at(1, 0, 0)}}));
    ASSERT_EQ(solid->parts.size(), 2U);
    for (const detail::Part& part : solid->parts) {
        EXPECT_EQ(part.triangles.size(), 10U);
    }
}

TEST(Union, FacesAlmostFlushLeaveNoCrack) {
    for (double degrees = 1e-5; degrees < 0.1; degrees *= 1.5) {
        const Shape cube = box(1, 1, 1);
        const btVector3 axis = vec(1, 2, 3).normalized();
        const Shape shape = compound({{cube, at(0, 0, 0)},
                                      {cube, at(0.5, 0, 0, axis, degrees)},
                                      {cube, at(-1, 0, 0, axis, -degrees)}});
        const auto solid = detail::solidOf(*shape);
        Point gap;
        for (const detail::Part& part : solid->parts) {
            for (const auto& triangle : part.triangles) gap += areaVector(triangle);
        }
        EXPECT_LT(length(gap), 1e-3) << degrees;
        EXPECT_NEAR(*volumeOf(*shape), 2.5, 1e-3 + degrees / 50) << degrees;
    }
}

}  // namespace
}  // namespace bt_fluid::testing
