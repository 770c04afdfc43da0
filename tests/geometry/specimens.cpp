#include "tests/geometry/specimens.h"

#include <BulletCollision/CollisionShapes/btConvexPointCloudShape.h>
#include <BulletCollision/CollisionShapes/btMinkowskiSumShape.h>
#include <BulletCollision/Gimpact/btGImpactShape.h>
#include <gtest/gtest.h>

#include <algorithm>

namespace bt_fluid::testing {
namespace {

using std::make_shared;
using Specimens = std::vector<Specimen>;

Oracle centeredBox(double x, double y, double z) {
    return boxOracle(Point{x, y, z} * -0.5, Point{x, y, z} * 0.5);
}

Oracle capsuleOracle(int axis, double radius, double height) {
    return revolvedOracle(axis, height / 2 + radius, [=](double z) {
        const double beyond = std::max(std::abs(z) - height / 2, 0.0);
        return std::sqrt(radius * radius - beyond * beyond);
    });
}

Oracle cylinderOracle(int axis, double radius, double height) {
    return revolvedOracle(axis, height / 2, [=](double) { return radius; });
}

Oracle coneOracle(int axis, double radius, double height) {
    return revolvedOracle(axis, height / 2, [=](double z) { return radius * (0.5 - z / height); });
}

/// A game's own shape, known only by its support function.
class Egg : public btConvexInternalShape {
public:
    Egg() { m_shapeType = CUSTOM_CONVEX_SHAPE_TYPE; }
    btVector3 localGetSupportingVertexWithoutMargin(const btVector3& v) const override {
        const btVector3 radii = vec(2, 0.5, 0.25);
        return radii * (radii * v).normalized();
    }
    void batchedUnitVectorGetSupportingVertexWithoutMargin(const btVector3*, btVector3*,
                                                           int) const override {}
    void calculateLocalInertia(btScalar, btVector3& inertia) const override { inertia = {1, 1, 1}; }
    const char* getName() const override { return "Egg"; }
};

Specimen curved(const std::string& name, const Shape& shape, const Oracle& truth) {
    return {name, shape, truth, curvedShape};
}

void addRoundShapes(Specimens& all) {
    all.push_back({"sphere", sphere(0.7), capsuleOracle(1, 0.7, 0), exactShape});
    all.push_back(
        {"scaled sphere", scaled(sphere(0.5), 2, 3, 4), capsuleOracle(1, 1, 0), exactShape});
    for (const btScalar h : {0.02f, 0.49f, 0.5f, 0.99f, 1.f, 3.f, 30.f}) {
        const std::string high = " " + std::to_string(h) + " high";
        all.push_back(curved("capsule" + high, make_shared<btCapsuleShape>(0.5f, h),
                             capsuleOracle(1, 0.5, h)));
        all.push_back(curved("cylinder" + high, make_shared<btCylinderShape>(vec(0.5, h / 2, 0.5)),
                             cylinderOracle(1, 0.5, h)));
        all.push_back(
            curved("cone" + high, make_shared<btConeShape>(0.5f, h), coneOracle(1, 0.5, h)));
    }
    all.push_back(
        curved("capsule X", make_shared<btCapsuleShapeX>(0.5f, 2.f), capsuleOracle(0, 0.5, 2)));
    all.push_back(
        curved("capsule Z", make_shared<btCapsuleShapeZ>(0.5f, 2.f), capsuleOracle(2, 0.5, 2)));
    all.push_back(curved("cylinder X", make_shared<btCylinderShapeX>(vec(1, 0.5, 9)),
                         cylinderOracle(0, 0.5, 2)));
    all.push_back(curved("cylinder Z", make_shared<btCylinderShapeZ>(vec(0.5, 9, 1)),
                         cylinderOracle(2, 0.5, 2)));
    all.push_back(curved("cone X", make_shared<btConeShapeX>(0.5f, 2.f), coneOracle(0, 0.5, 2)));
    all.push_back(curved("cone Z", make_shared<btConeShapeZ>(0.5f, 2.f), coneOracle(2, 0.5, 2)));
    all.push_back(curved("scaled cone", scaled(make_shared<btConeShape>(0.5f, 1.f), 1, 2, 3),
                         coneOracle(1, 1, 2)));
    all.push_back(curved("mirrored capsule",
                         scaled(make_shared<btCapsuleShape>(0.5f, 1.f), -2, -1, 2),
                         capsuleOracle(1, 1, 1)));
    all.push_back(curved("uniformly scaled cone",
                         holding<btUniformScalingShape>(make_shared<btConeShape>(0.5f, 1.f), 3.f),
                         coneOracle(1, 1.5, 3)));
}

void addSupportedShapes(Specimens& all) {
    all.push_back(curved("ellipsoid", scaled(multiSphere({{{}, 1}}), 2, 0.5, 1),
                         stretched(capsuleOracle(1, 1, 0), {2, 0.5, 1})));
    all.push_back(curved("two equal spheres", multiSphere({{{-1, 0, 0}, 0.5}, {{1, 0, 0}, 0.5}}),
                         capsuleOracle(0, 0.5, 2)));
    all.push_back(
        curved("egg", make_shared<Egg>(), stretched(capsuleOracle(1, 1, 0), {2, 0.5, 0.25})));

    // Radii 1 and 0.5 at y = −1 and 1.5: a cone of slope 0.2 touches both.
    const auto pear = [](double y) {
        if (y < -0.8) return std::sqrt(1 - (y + 1) * (y + 1));
        if (y > 1.6) return std::sqrt(0.25 - (y - 1.5) * (y - 1.5));
        return (1 - 0.2 * (y + 1)) / std::sqrt(0.96);
    };
    all.push_back(curved("pear", multiSphere({{{0, -1, 0}, 1}, {{0, 1.5, 0}, 0.5}}),
                         revolvedOracle(1, 2, pear)));

    const Oracle roundedBox = sampledOracle({1.3, 0.8, 0.55}, [](const Point& p) {
        const auto beyond = [](double x, double half) { return std::max(std::abs(x) - half, 0.0); };
        return length(Point{beyond(p.x, 1), beyond(p.y, 0.5), beyond(p.z, 0.25)}) < 0.3;
    });
    std::vector<detail::Ball> corners;
    for (int i = 0; i < 8; ++i) {
        corners.push_back({{i % 2 * 2 - 1.0, i / 2 % 2 - 0.5, i < 4 ? -0.25 : 0.25}, 0.3});
    }
    all.push_back({"rounded box", multiSphere(corners), roundedBox, curvedShape, 1e-3});
    static const btSphereShape ball(0.3f);
    const auto core = make_shared<btBoxShape>(vec(1, 0.5, 0.25));
    core->setMargin(0);
    all.push_back({"Minkowski sum", holding<btMinkowskiSumShape>(core, &ball), roundedBox,
                   curvedShape, 1e-3});
}

void addPolyhedra(Specimens& all) {
    const auto add = [&](const char* name, const Shape& shape, const Oracle& truth) {
        all.push_back({name, shape, truth, exactShape});
    };
    add("box", box(1, 2, 3), centeredBox(1, 2, 3));
    add("scaled box", scaled(box(1, 2, 3), -2, 1, 0.5), centeredBox(2, 2, 1.5));

    const std::array<Point, 4> c{{{0, 0, 0}, {2, 0.25, 0}, {0.5, 1, 0.25}, {-0.25, 0.5, 3}}};
    const Oracle tetrahedron = tetrahedronOracle(c);
    const Oracle mirrored = stretched(tetrahedron, {-2, 1, 0.5});
    static std::array<btVector3, 5> points{toVector(c[0]), vec(0.5, 0.4, 0.8), toVector(c[1]),
                                           toVector(c[2]), toVector(c[3])};
    const auto hull = [] { return make_shared<btConvexHullShape>(&points[0].x(), 5); };
    add("tetrahedron", make_shared<btBU_Simplex1to4>(points[0], points[2], points[3], points[4]),
        tetrahedron);
    add("hull with a point inside", hull(), tetrahedron);
    add("mirrored hull", scaled(hull(), -2, 1, 0.5), mirrored);
    add("point cloud", make_shared<btConvexPointCloudShape>(points.data(), 5, vec(-2, 1, 0.5)),
        mirrored);

    const Surface faces{
        {c[0], c[2], c[1]}, {c[0], c[1], c[3]}, {c[1], c[2], c[3]}, {c[2], c[0], c[3]}};
    add("convex mesh", scaled(holding<btConvexTriangleMeshShape>(bulletMesh(faces)), -2, 1, 0.5),
        mirrored);
    add("BVH mesh", scaled(holding<btBvhTriangleMeshShape>(bulletMesh(faces), true), -2, 1, 0.5),
        mirrored);
    const Shape halved =
        scaled(holding<btBvhTriangleMeshShape>(bulletMesh(faces), true), 1, 1, 0.5);
    add("scaled BVH mesh",
        holding<btScaledBvhTriangleMeshShape>(
            std::static_pointer_cast<btBvhTriangleMeshShape>(halved), vec(-2, 1, 1)),
        mirrored);
    const Shape gimpact = scaled(holding<btGImpactMeshShape>(bulletMesh(faces)), -2, 1, 0.5);
    static_cast<btGImpactMeshShape&>(*gimpact).updateBound();
    add("GImpact mesh", gimpact, mirrored);
}

void addCompounds(Specimens& all) {
    const Oracle twoBoxes = sumOf({centeredBox(3, 2, 1), boxOracle({1, 0.5, 0.5}, {3, 1.5, 1.5})});
    const Shape turned = compound({{box(1, 2, 1), at(0, 0, 1, {0, 0, 1}, 90)}});
    all.push_back({"nested compound",
                   compound({{box(3, 2, 1), at(0, 0, 0)}, {turned, at(2, 1, 0)}}), twoBoxes,
                   exactShape});

    static btBoxShape large(vec(1.5, 1, 0.5));
    static btBoxShape small(vec(1, 0.5, 0.5));
    const auto gimpact = make_shared<btGImpactCompoundShape>();
    gimpact->addChildShape(at(0, 0, 0), &large);
    gimpact->addChildShape(at(2, 1, 1), &small);
    gimpact->updateBound();
    all.push_back({"GImpact compound", gimpact, twoBoxes, exactShape});

    all.push_back(
        {"scaled compound",
         scaled(compound({{box(3, 2, 1), at(0, 0, 0)}, {box(2, 1, 1), at(2, 1, 1)}}), 2, 1, 0.5),
         stretched(twoBoxes, {2, 1, 0.5}), exactShape});

    const Shape dumbbell =
        compound({{sphere(0.5), at(-1, 0, 0)},
                  {sphere(0.5), at(1, 0, 0)},
                  {make_shared<btCylinderShapeX>(vec(1, 0.3, 0.3)), at(0, 0, 0)}});
    const Oracle dumbbellTruth = revolvedOracle(0, 1.5, [](double x) {
        const double fromCenter = std::abs(x) - 1;
        return std::abs(x) < 0.6 ? 0.3 : std::sqrt(0.25 - fromCenter * fromCenter);
    });
    all.push_back({"dumbbell", dumbbell, dumbbellTruth, overlappingShapes, overlappingShapes});
}

}  // namespace

const std::vector<Specimen>& everyShape() {
    static const Specimens all = [] {
        Specimens specimens;
        addRoundShapes(specimens);
        addSupportedShapes(specimens);
        addPolyhedra(specimens);
        addCompounds(specimens);
        return specimens;
    }();
    return all;
}

void expectTrueCuts(const Specimen& specimen, const Oracle& measure, int planes) {
    SCOPED_TRACE(specimen.name);
    btVector3 low;
    btVector3 high;
    specimen.shape->getAabb(btTransform::getIdentity(), low, high);
    const Point extent = detail::toPoint((high - low).absolute());
    const double size = std::max({extent.x, extent.y, extent.z});

    const Portion whole = wholeOf(specimen.truth);
    const Portion measuredWhole = wholeOf(measure);
    EXPECT_NEAR(measuredWhole.volume / whole.volume, 1, specimen.wholeTolerance);
    EXPECT_LT(length(measuredWhole.centroid() - whole.centroid()) / size, specimen.wholeTolerance);

    ShapeDice dice;
    double worstVolume = 0;
    double worstCentroid = 0;
    for (int i = 0; i < planes; ++i) {
        const Point offset = dice.within(0.5);
        const Plane plane{dice.direction(),
                          whole.centroid() +
                              Point{offset.x * extent.x, offset.y * extent.y, offset.z * extent.z}};
        const Portion truth = specimen.truth(plane);
        const Portion measured = measure(plane);
        ASSERT_TRUE(std::isfinite(measured.volume) && isFinite(measured.moment));
        worstVolume =
            std::max(worstVolume, std::abs(measured.volume - truth.volume) / whole.volume);
        if (truth.volume < 0.05 * whole.volume) continue;
        worstCentroid =
            std::max(worstCentroid, length(measured.centroid() - truth.centroid()) / size);
    }
    EXPECT_LT(worstVolume, specimen.tolerance);
    EXPECT_LT(worstCentroid, specimen.tolerance);
}

void expectTrueSolid(const Specimen& specimen, int planes) {
    const Result<detail::Solid> solid = detail::solidOf(*specimen.shape);
    ASSERT_TRUE(solid) << specimen.name << ": " << solid.error();
    expectTrueCuts(specimen, clippedOracle(*solid), planes);
}

Shape scaled(const Shape& shape, double x, double y, double z) {
    shape->setLocalScaling(vec(x, y, z));
    return shape;
}

Shape multiSphere(const std::vector<detail::Ball>& balls) {
    std::vector<btVector3> centers;
    std::vector<btScalar> radii;
    for (const detail::Ball& ball : balls) {
        centers.push_back(toVector(ball.center));
        radii.push_back(btScalar(ball.radius));
    }
    return make_shared<btMultiSphereShape>(centers.data(), radii.data(), int(balls.size()));
}

std::size_t triangleCountOf(const Shape& shape) {
    std::size_t count = 0;
    for (const detail::Part& part : (*detail::solidOf(*shape)).parts)
        count += part.triangles.size();
    return count;
}

double exposedAreaOf(const Shape& shape) {
    double area = 0;
    for (const detail::Part& part : (*detail::solidOf(*shape)).parts) {
        for (const auto& triangle : part.triangles) area += length(areaVector(triangle));
    }
    return area;
}

}  // namespace bt_fluid::testing
