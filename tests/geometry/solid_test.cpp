#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <BulletCollision/CollisionShapes/btTriangleShape.h>
#include <gmock/gmock.h>

#include "tests/geometry/specimens.h"

namespace bt_fluid::testing {
namespace {

using std::make_shared;
using ::testing::AllOf;
using ::testing::HasSubstr;

constexpr btScalar notANumber = std::numeric_limits<btScalar>::quiet_NaN();

TEST(Solid, EveryShapeIsTrueUnderAnyPlane) {
    for (const Specimen& specimen : everyShape()) expectTrueSolid(specimen, 60);
}

TEST(Solid, PrimitivesHaveFewTriangles) {
    EXPECT_EQ(triangleCountOf(sphere(1)), 0U);
    EXPECT_EQ(triangleCountOf(box(1, 2, 3)), 12U);
    EXPECT_EQ(triangleCountOf(make_shared<btConeShape>(1.f, 2.f)), 32U);
    EXPECT_EQ(triangleCountOf(make_shared<btCylinderShape>(vec(1, 1, 1))), 64U);
    EXPECT_EQ(triangleCountOf(make_shared<btCapsuleShape>(1.f, 2.f)), 80U);
}

TEST(Solid, ThreeSpheresFollowSteinersFormula) {
    for (const double r : {0.02, 0.3, 4.0}) {
        // A 3-4-5 triangle, tilted: area 6, perimeter 12.
        const Shape slab =
            multiSphere({{{0, 0, 0}, r}, {{1, 2, 2}, r}, {Point{2, 1, -2} * (4.0 / 3), r}});
        const double volume = 2 * r * 6 + pi * r * r / 2 * 12 + 4 * pi * r * r * r / 3;
        EXPECT_NEAR(*volumeOf(*slab) / volume, 1, 1e-4) << r;
    }
}

TEST(Solid, AThinTiltedHullKeepsItsVolume) {
    btConvexHullShape plate;
    const btTransform tilt = at(0, 0, 0, vec(1, 2, 3).normalized(), 50);
    for (int i = 0; i < 200; ++i) {
        const double angle = 2 * pi * i / 100;
        plate.addPoint(tilt * vec(std::cos(angle), std::sin(angle), i < 100 ? 0 : 0.002));
    }
    EXPECT_NEAR(*volumeOf(plate) / (50 * std::sin(2 * pi / 100) * 0.002), 1, 1e-4);
}

TEST(Shapes, GiveVolumeCentreAndAnEqualSphere) {
    const btConeShapeX cone(1, 4);
    EXPECT_NEAR(*volumeOf(cone), 4 * pi / 3, 1e-5);
    EXPECT_LT(centerOfVolume(cone)->distance(vec(-1, 0, 0)), 1e-6);
    EXPECT_NEAR(sphereOfEqualVolume(cone)->getRadius(), 1, 1e-6);
}

TEST(Shapes, ThatEncloseNothingSaySo) {
    static const std::array<float, 4> heights{0, 1, 0, 1};
    const auto flatHull = make_shared<btConvexHullShape>();
    ShapeDice dice;
    const btTransform tilt = dice.pose(1);
    for (int i = 0; i < 9; ++i)
        flatHull->addPoint(tilt * (toVector(dice.within(1)) * vec(1, 0, 1)));
    Surface sheet = boxTriangles({0, 0, 0}, {1, 1, 1}, 3);
    sheet.resize(18);
    const Shape plane = make_shared<btStaticPlaneShape>(vec(0, 1, 0), 0.f);

    for (const Shape& shape : std::vector<Shape>{
             plane, flatHull, make_shared<btEmptyShape>(), make_shared<btConvexHullShape>(),
             make_shared<btHeightfieldTerrainShape>(2, 2, heights.data(), 0.f, 1.f, 1, false),
             make_shared<btTriangleShape>(vec(0, 0, 0), vec(1, 0, 0), vec(0, 1, 0)), sphere(0),
             box(1, 0, 1), meshShape(sheet), meshShape(sheet + insideOut(sheet)), meshShape({}),
             compound({}), compound({{plane, at(0, 0, 0)}})}) {
        EXPECT_THAT(volumeOf(*shape).error(),
                    AllOf(HasSubstr(shape->getName()), HasSubstr("encloses no volume")));
        EXPECT_FALSE(centerOfVolume(*shape));
        EXPECT_FALSE(sphereOfEqualVolume(*shape));
    }
}

TEST(Shapes, WithANaNNameThePlace) {
    btConvexHullShape hull;
    for (int i = 0; i < 8; ++i) hull.addPoint(vec(i & 1, i & 2, i == 5 ? notANumber : i & 4));
    EXPECT_THAT(volumeOf(hull).error(), HasSubstr("point 5 is NaN"));

    Surface triangles = boxTriangles({0, 0, 0}, {1, 1, 1});
    triangles[3][1].y = notANumber;
    EXPECT_THAT(volumeOf(*meshShape(triangles)).error(),
                HasSubstr("triangle 3 uses vertex 10, which is NaN"));

    btCompoundShape pair(/*enableDynamicAabbTree=*/false);
    btBoxShape cube(vec(1, 1, 1));
    pair.addChildShape(at(0, 0, 0), &cube);
    pair.addChildShape(at(0, notANumber, 0), &cube);
    EXPECT_THAT(volumeOf(pair).error(), AllOf(HasSubstr("child 1"), HasSubstr("NaN")));
    EXPECT_THAT(volumeOf(btSphereShape(notANumber)).error(), HasSubstr("NaN"));
    EXPECT_THAT(volumeOf(*multiSphere({{{}, 1}, {{}, notANumber}})).error(), HasSubstr("NaN"));
}

TEST(Shapes, WithABadIndexOrPastALimitAreRefused) {
    std::array<btScalar, 12> vertices{0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1};
    std::array<int, 12> indices{0, 2, 1, 0, 1, 3, 1, 2, 3, 2, 0, 3};
    btTriangleIndexVertexArray mesh(4, indices.data(), 3 * sizeof(int), 4, vertices.data(),
                                    3 * sizeof(btScalar));
    const btBvhTriangleMeshShape shape(&mesh, true);
    EXPECT_NEAR(*volumeOf(shape), 1.0 / 6, 1e-7);
    vertices[3] = 1e30f;
    EXPECT_THAT(volumeOf(shape).error(), HasSubstr("more than 10,000 km"));
    vertices[3] = 1;
    indices[7] = 4;
    EXPECT_THAT(volumeOf(shape).error(),
                HasSubstr("triangle 2 uses vertex 4; indices must be from 0 to 3"));
    mesh.getIndexedMeshArray()[0].m_numTriangles = 2'000'001;
    EXPECT_THAT(volumeOf(shape).error(), HasSubstr("the limit is 2000000"));
}

TEST(Shapes, ACompoundThatContainsItselfOrNullIsRefused) {
    btBoxShape cube(vec(1, 1, 1));
    btCompoundShape knot(/*enableDynamicAabbTree=*/false);
    for (int i = 0; i < 3; ++i) knot.addChildShape(at(i, 0, 0), &cube);
    const auto sound = detail::fingerprintOf(knot);

    knot.getChildList()[1].m_childShape = nullptr;
    EXPECT_THAT(volumeOf(knot).error(), HasSubstr("child 1: it is null"));
    EXPECT_NE(detail::fingerprintOf(knot), sound);

    knot.getChildList()[1].m_childShape = knot.getChildList()[2].m_childShape = &knot;
    EXPECT_THAT(volumeOf(knot).error(), HasSubstr("contains itself"));
    EXPECT_NE(detail::fingerprintOf(knot), sound);
}

}  // namespace
}  // namespace bt_fluid::testing
