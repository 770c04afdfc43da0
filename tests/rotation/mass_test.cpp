#include <gmock/gmock.h>

#include "tests/rotation/bodies.h"

namespace bt_fluid::testing {
namespace {

using std::make_shared;
using ::testing::HasSubstr;

constexpr btScalar notANumber = std::numeric_limits<btScalar>::quiet_NaN();

btMatrix3x3 diagonal(double x, double y, double z) {
    return btMatrix3x3::getIdentity().scaled(vec(x, y, z));
}

/// What the textbooks give, at density 1.
struct ClosedForm {
    double mass;
    btVector3 center;
    btMatrix3x3 inertia;
};

ClosedForm aboutY(double mass, double across, double along, double centerHeight = 0) {
    return {mass, vec(0, centerHeight, 0), diagonal(mass * across, mass * along, mass * across)};
}

ClosedForm solidBox(double a, double b, double c) {
    const double m = a * b * c / 12;
    return {
        12 * m, {0, 0, 0}, diagonal(m * (b * b + c * c), m * (a * a + c * c), m * (a * a + b * b))};
}

ClosedForm solidEllipsoid(double a, double b, double c) {
    const double m = 4 * pi * a * b * c / 15;
    return {
        5 * m, {0, 0, 0}, diagonal(m * (b * b + c * c), m * (a * a + c * c), m * (a * a + b * b))};
}

ClosedForm solidCylinder(double r, double h) {
    return aboutY(pi * r * r * h, (3 * r * r + h * h) / 12, r * r / 2);
}

ClosedForm solidCone(double r, double h) {
    return aboutY(pi * r * r * h / 3, 3 * (4 * r * r + h * h) / 80, 3 * r * r / 10, -h / 4);
}

ClosedForm moved(const ClosedForm& form, const btTransform& pose) {
    return {form.mass, pose * form.center,
            pose.getBasis() * form.inertia * pose.getBasis().transpose()};
}

ClosedForm together(const std::vector<ClosedForm>& forms) {
    ClosedForm sum{0, {0, 0, 0}, diagonal(0, 0, 0)};
    for (const ClosedForm& form : forms) sum.mass += form.mass;
    for (const ClosedForm& form : forms) sum.center += form.center * btScalar(form.mass / sum.mass);
    for (const ClosedForm& form : forms) {
        btMatrix3x3 skew;
        (form.center - sum.center).getSkewSymmetricMatrix(&skew[0], &skew[1], &skew[2]);
        sum.inertia += form.inertia + skew.transposeTimes(skew) * btScalar(form.mass);
    }
    return sum;
}

ClosedForm solidCapsule(double r, double h) {
    const auto end = [&](double side) {
        return aboutY(2 * pi * r * r * r / 3, 83 * r * r / 320, 2 * r * r / 5,
                      side * (h / 2 + 3 * r / 8));
    };
    return together({solidCylinder(r, h), end(1), end(-1)});
}

void expectForm(const Result<MassProperties>& found, const ClosedForm& form,
                double tolerance = 1e-4) {
    ASSERT_TRUE(found) << found.error();
    EXPECT_NEAR(found->mass / form.mass, 1, tolerance);
    EXPECT_LT(found->centerOfMass.distance(form.center), tolerance);
    const btMatrix3x3& axes = found->principalAxes;
    const btMatrix3x3 rebuilt = axes.scaled(found->principalMoments) * axes.transpose();
    for (int i = 0; i < 3; ++i) {
        EXPECT_LT(found->inertia[i].distance(form.inertia[i]), tolerance * form.inertia[i][i]) << i;
        EXPECT_LT(rebuilt[i].distance(form.inertia[i]), tolerance * form.inertia[i][i]) << i;
    }
    EXPECT_NEAR(axes.determinant(), 1, 1e-5);
    EXPECT_LE(found->principalMoments.x(), found->principalMoments.y());
    EXPECT_LE(found->principalMoments.y(), found->principalMoments.z());
}

/// A box about a centre, with or without its top, wound outward or inward.
void addBoxFaces(btTriangleMesh& mesh, const btVector3& center, const btVector3& size,
                 int sides = 6) {
    const std::array<int, 6> axes{0, 0, 2, 2, 1, 1};
    for (int side = 0; side < sides; ++side) {
        const auto corner = [&](double u, double v) {
            const double sign = side % 2 * 2 - 1;
            btVector3 p(0, 0, 0);
            p[axes[side]] = btScalar(sign);
            p[(axes[side] + 1) % 3] = btScalar(u * sign);
            p[(axes[side] + 2) % 3] = btScalar(v);
            return center + p * size / 2;
        };
        mesh.addTriangle(corner(-1, -1), corner(1, -1), corner(1, 1));
        mesh.addTriangle(corner(-1, -1), corner(1, 1), corner(-1, 1));
    }
}

TEST(MassProperties, OfTwoBoxes) {
    const MassProperties found = *massProperties(*twoBoxes(), 1);
    EXPECT_NEAR(found.mass, 8, 1e-5);
    EXPECT_LT(found.centerOfMass.distance(vec(0.5, 0.25, 0.25)), 1e-6);
    const std::array rows{vec(5.8333, -3, -3), vec(-3, 13.3333, -1.5), vec(-3, -1.5, 14.8333)};
    const std::array axes{vec(0.8996, 0.3277, 0.2886), vec(-0.3990, 0.8855, 0.2381),
                          vec(-0.1775, -0.3293, 0.9274)};
    for (int i = 0; i < 3; ++i) {
        EXPECT_LT(found.inertia[i].distance(rows[i]), 1e-4);
        EXPECT_LT(found.principalAxes.getColumn(i).distance(axes[i]), 1e-4);
    }
    EXPECT_LT(found.principalMoments.distance(vec(3.7780, 14.2817, 15.9403)), 1e-4);
}

TEST(MassProperties, OfEveryPrimitiveAreItsClosedForm) {
    const btTransform yToX = at(0, 0, 0, {0, 0, 1}, -90);
    const btTransform yToZ = at(0, 0, 0, {1, 0, 0}, 90);
    expectForm(massProperties(*box(1, 2, 3), 1), solidBox(1, 2, 3));
    expectForm(massProperties(*sphere(0.7), 1), solidEllipsoid(0.7, 0.7, 0.7));
    for (const btScalar h : {0.05f, 1.f, 8.f}) {
        SCOPED_TRACE(h);
        expectForm(massProperties(btCylinderShape(vec(0.5, h / 2, 0.5)), 1), solidCylinder(0.5, h));
        expectForm(massProperties(btCylinderShapeX(vec(h / 2, 0.5, 0.5)), 1),
                   moved(solidCylinder(0.5, h), yToX));
        expectForm(massProperties(btCapsuleShape(0.5, h), 1), solidCapsule(0.5, h));
        expectForm(massProperties(btCapsuleShapeZ(0.5, h), 1), moved(solidCapsule(0.5, h), yToZ));
        expectForm(massProperties(btConeShape(0.5, h), 1), solidCone(0.5, h));
        expectForm(massProperties(btConeShapeX(0.5, h), 1), moved(solidCone(0.5, h), yToX));
        expectForm(massProperties(btConeShapeZ(0.5, h), 1), moved(solidCone(0.5, h), yToZ));
    }
}

TEST(MassProperties, OfHullsMeshesAndMultiSpheres) {
    const btTransform pose = at(1, 2, 3, vec(1, 2, 2) / 3, 40);
    btConvexHullShape hull;
    for (int i = 0; i < 8; ++i)
        hull.addPoint(pose * (vec(i & 1, i & 2, i < 4 ? 0 : 3) - vec(0.5, 1, 1.5)));
    expectForm(massProperties(hull, 1), moved(solidBox(1, 2, 3), pose));

    btTriangleMesh deckless;
    addBoxFaces(deckless, {1, 2, 3}, {1, 2, 3}, 5);
    expectForm(massProperties(btBvhTriangleMeshShape(&deckless, true), 1),
               moved(solidBox(1, 2, 3), at(1, 2, 3)));

    const std::array centers{vec(0, 0, 0), vec(0, -1, 0), vec(0, 1, 0)};
    const std::array<btScalar, 3> radii{0.5, 0.5, 0.5};
    expectForm(massProperties(btMultiSphereShape(centers.data(), radii.data(), 3), 1),
               solidCapsule(0.5, 2));
    btMultiSphereShape egg(centers.data(), radii.data(), 1);
    egg.setLocalScaling({2, 4, 6});
    expectForm(massProperties(egg, 1), solidEllipsoid(1, 2, 3));
}

TEST(MassProperties, OfCurvedChildrenThatTouch) {
    const Shape drum = make_shared<btCylinderShape>(vec(0.5, 1, 0.5));
    const btTransform lying = at(0, -1.5, 0, {0, 0, 1}, 90);
    const Shape shape = compound({{drum, at(0, 0, 0)},
                                  {drum, at(1, 0, 0)},
                                  {make_shared<btConeShape>(0.5f, 2.f), at(0, 2, 0)},
                                  {sphere(0.5), at(1, 1.5, 0)},
                                  {make_shared<btCapsuleShape>(0.5f, 2.f), lying}});
    expectForm(massProperties(*shape, 1),
               together({solidCylinder(0.5, 2), moved(solidCylinder(0.5, 2), at(1, 0, 0)),
                         moved(solidCone(0.5, 2), at(0, 2, 0)),
                         moved(solidEllipsoid(0.5, 0.5, 0.5), at(1, 1.5, 0)),
                         moved(solidCapsule(0.5, 2), lying)}));
}

TEST(MassProperties, CountOverlapOnce) {
    const Shape shape = compound({{make_shared<btCylinderShape>(vec(0.5, 1, 0.5)), at(0, 0, 0)},
                                  {sphere(0.5), at(0, 1, 0)},
                                  {sphere(0.5), at(0, -1, 0)}});
    expectForm(massProperties(*shape, 1), solidCapsule(0.5, 2), 5e-3);
}

TEST(MassProperties, OfAThinTiltedRodKeepItsLeastMoment) {
    const Shape rod = compound(
        {{make_shared<btCylinderShape>(vec(0.01, 5, 0.01)), at(0, 0, 0, vec(2, 1, 2) / 3, 50)}});
    EXPECT_NEAR(
        massProperties(*rod, 1)->principalMoments.x() / solidCylinder(0.01, 10).inertia[1][1], 1,
        1e-4);
}

TEST(MassProperties, ASealedCavityWeighsNothing) {
    btTriangleMesh mesh;
    addBoxFaces(mesh, {0, 0, 0}, {2, 3, 4});
    addBoxFaces(mesh, vec(0.25, 0, 0), {-1, 2, 3});
    ClosedForm cavity = moved(solidBox(1, 2, 3), at(0.25, 0, 0));
    cavity = {-cavity.mass, cavity.center, cavity.inertia * -1};
    const btBvhTriangleMeshShape shape(&mesh, true);
    expectForm(massProperties(shape, 1), together({solidBox(2, 3, 4), cavity}));
    EXPECT_NEAR(*volumeOf(shape), 24, 1e-4);
}

TEST(MassProperties, OfShells) {
    expectForm(shellMassProperties(*sphere(2), 100, 0.01f), aboutY(16 * pi, 8.0 / 3, 8.0 / 3));
    const auto lid = [](double y) { return aboutY(pi, 0.25, 0.5, y); };
    expectForm(shellMassProperties(btCylinderShape({1, 2, 1}), 100, 0.01f),
               together({aboutY(8 * pi, 0.5 + 16.0 / 12, 1), lid(2), lid(-2)}));
    const auto dome = [](double y) { return aboutY(2 * pi, 5.0 / 12, 2.0 / 3, y); };
    expectForm(shellMassProperties(btCapsuleShape(1, 2), 100, 0.01f),
               together({aboutY(4 * pi, 0.5 + 4.0 / 12, 1), dome(1.5), dome(-1.5)}));

    btTriangleMesh tub;
    addBoxFaces(tub, {0, 0, 0}, {2, 2, 2}, 5);
    expectForm(shellMassProperties(btBvhTriangleMeshShape(&tub, true), 100, 0.01f),
               together({aboutY(16, 1, 4.0 / 3), aboutY(4, 1.0 / 3, 2.0 / 3, -1)}));
}

TEST(MassProperties, PartsCombine) {
    const btTransform mast = at(1, 3, 0, {0, 0, 1}, 10);
    const auto boat = combine({massPropertiesForMass(*box(4, 1, 2), 8),
                               placedAt(massProperties(btCylinderShape({0.25, 2, 0.25}), 1), mast),
                               pointMass(5, {-1, -2, 0})});
    expectForm(boat, together({solidBox(4, 1, 2),
                               moved(solidCylinder(0.25, 4), mast),
                               {5, {-1, -2, 0}, diagonal(0, 0, 0)}}));
}

TEST(MassProperties, EqualMomentsGiveStableAxes) {
    for (int degrees = 0; degrees < 180; degrees += 7) {
        const btTransform turn = at(3, 1, 2, vec(1, 2, 2) / 3, degrees);
        EXPECT_EQ(massProperties(*compound({{box(1, 1, 1), turn}}), 500)->principalAxes,
                  btMatrix3x3::getIdentity());

        // A square bar's cross axes do not turn with it about its length.
        const btTransform roll = at(0, 0, 0, {0, 0, 1}, 30) * at(0, 0, 0, {1, 0, 0}, degrees);
        const btMatrix3x3 axes =
            massProperties(*compound({{box(3, 1, 1), roll}}), 500)->principalAxes;
        EXPECT_LT(axes.getColumn(0).distance(vec(std::sqrt(0.75), 0.5, 0)), 1e-5);
        EXPECT_LT(axes.getColumn(1).distance({0, 0, 1}), 1e-5);
    }
}

TEST(MassProperties, BadInputIsNamed) {
    const Shape cube = box(1, 1, 1);
    EXPECT_THAT(massProperties(*cube, 0).error(), HasSubstr("density is 0; it must be above 0"));
    EXPECT_THAT(massProperties(*cube, notANumber).error(), HasSubstr("density is NaN"));
    EXPECT_THAT(massProperties(btEmptyShape(), 1).error(), HasSubstr("encloses no volume"));
    EXPECT_THAT(massPropertiesForMass(*cube, -2).error(), HasSubstr("mass is -2"));
    EXPECT_THAT(shellMassProperties(*cube, 1, -1).error(), HasSubstr("thickness is -1"));
    EXPECT_THAT(combine({}).error(), HasSubstr("no parts"));
    EXPECT_THAT(combine({pointMass(1, {0, 0, 0}), pointMass(0, {0, 0, 0})}).error(),
                HasSubstr("Part 1: Mass properties: mass is 0"));
    EXPECT_THAT(placedAt(pointMass(1, {0, 0, 0}), btTransform(diagonal(2, 2, 2))).error(),
                HasSubstr("must be a rotation"));

    const auto refusalOf = [](const btMatrix3x3& inertia) {
        return massProperties(1, {0, 0, 0}, inertia).error();
    };
    EXPECT_EQ(refusalOf(diagonal(1, 2, 3)), "");
    EXPECT_THAT(refusalOf(diagonal(1, 2, 4)),
                HasSubstr("principal moments (1, 2, 4), which is impossible"));
    EXPECT_THAT(refusalOf(diagonal(-1, 2, 2)), HasSubstr("which is impossible"));
    EXPECT_THAT(refusalOf(diagonal(-1, -1, -1)), HasSubstr("which is impossible"));
    EXPECT_THAT(refusalOf({2, 1, 0, 0, 2, 0, 0, 0, 2}), HasSubstr("not symmetric"));
    EXPECT_THAT(refusalOf(diagonal(1, notANumber, 1)), HasSubstr("NaN"));
}

}  // namespace
}  // namespace bt_fluid::testing
