#include <gtest/gtest.h>

#include <set>

#include "tests/geometry/specimens.h"

namespace bt_fluid::testing {
namespace {

using detail::fingerprintOf;

/// Tells whether a shape has a fingerprint that it has not had before.
class Watcher {
public:
    explicit Watcher(const btCollisionShape& shape) : shape_(shape) { seesChange(); }
    bool seesChange() { return seen_.insert(fingerprintOf(shape_)).second; }

private:
    const btCollisionShape& shape_;
    std::set<std::uint64_t> seen_;
};

TEST(Fingerprint, TellsShapesApartByContentAlone) {
    std::set<std::uint64_t> seen;
    for (const Specimen& specimen : everyShape()) {
        EXPECT_TRUE(seen.insert(fingerprintOf(*specimen.shape)).second) << specimen.name;
    }
    EXPECT_EQ(fingerprintOf(*box(1, 2, 3)), fingerprintOf(*box(1, 2, 3)));
    EXPECT_NE(fingerprintOf(*box(1, 2, 3)), fingerprintOf(*box(2, 1, 3)));
    EXPECT_NE(fingerprintOf(*meshShape(boxTriangles({}, {1, 2, 3}))),
              fingerprintOf(*meshShape(boxTriangles({}, {1, 2, 4}))));
}

TEST(Fingerprint, SeesEveryShapeScaled) {
    for (const Shape& shape : std::vector<Shape>{
             box(1, 2, 3), sphere(1), std::make_shared<btCapsuleShape>(1.f, 1.f),
             std::make_shared<btConeShape>(1.f, 1.f),
             std::make_shared<btCylinderShape>(vec(1, 1, 1)), multiSphere({{{}, 1}}),
             holding<btBvhTriangleMeshShape>(bulletMesh(boxTriangles({}, {1, 2, 3})), true),
             compound({{box(1, 1, 1), at(0, 0, 0)}})}) {
        Watcher watcher(*shape);
        EXPECT_FALSE(watcher.seesChange()) << shape->getName();
        shape->setLocalScaling(vec(1.5, 1, 1));
        EXPECT_TRUE(watcher.seesChange()) << shape->getName();
    }
}

TEST(Fingerprint, SeesAHullEdited) {
    btConvexHullShape hull;
    Watcher watcher(hull);
    ShapeDice dice;
    for (int i = 0; i < 20; ++i) {
        hull.addPoint(toVector(dice.direction()), /*recalculateLocalAabb=*/false);
        EXPECT_TRUE(watcher.seesChange());
    }
    hull.recalcLocalAabb();
    watcher.seesChange();
    hull.getUnscaledPoints()[3] *= 5;
    hull.recalcLocalAabb();
    EXPECT_TRUE(watcher.seesChange());
    hull.setLocalScaling(vec(-1, 1, 1));
    EXPECT_TRUE(watcher.seesChange());
}

TEST(Fingerprint, SeesAChildMovedResizedOrReplaced) {
    btSphereShape ball(1);
    btBoxShape cube(vec(1, 1, 1));
    btCompoundShape inner;
    inner.addChildShape(at(0, 0, 0), &ball);
    btCompoundShape outer;
    outer.addChildShape(at(0, 0, 0), &inner);
    Watcher watcher(outer);

    inner.updateChildTransform(0, at(0, 1, 0));
    EXPECT_TRUE(watcher.seesChange());
    inner.updateChildTransform(0, at(0, 1, 0, {0, 1, 0}, 180));
    EXPECT_TRUE(watcher.seesChange());
    ball.setUnscaledRadius(2);
    EXPECT_TRUE(watcher.seesChange());
    inner.getChildList()[0].m_childShape = &cube;
    EXPECT_TRUE(watcher.seesChange());
    cube.setImplicitShapeDimensions(vec(1, 2, 1));
    EXPECT_TRUE(watcher.seesChange());
    outer.addChildShape(at(0, 0, 0), &ball);
    EXPECT_TRUE(watcher.seesChange());
}

}  // namespace
}  // namespace bt_fluid::testing
