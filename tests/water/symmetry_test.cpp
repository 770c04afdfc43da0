// The result must not depend on how a scene faces or how a shape is described.

#include <gtest/gtest.h>

#include <cmath>

#include "tests/support/pool.h"

namespace bt_fluid::testing {
namespace {

/// A box whose faces are fans about points far off their centres.
void addUnevenBox(btTriangleMesh& mesh, const btVector3& half) {
    for (int axis = 0; axis < 3; ++axis) {
        for (const double side : {-1, 1}) {
            const auto point = [&](double u, double v) {
                btVector3 p;
                p[axis] = btScalar(side);
                p[(axis + 1) % 3] = btScalar(u * side);
                p[(axis + 2) % 3] = btScalar(v);
                return p * half;
            };
            const btVector3 corners[] = {point(-1, -1), point(1, -1), point(1, 1), point(-1, 1)};
            const btVector3 hub = point(0.7 - 0.3 * axis, 0.2 * axis - 0.55 * side);
            for (int i = 0; i < 4; ++i) mesh.addTriangle(hub, corners[i], corners[(i + 1) % 4]);
        }
    }
}

TEST(UnevenMesh, NeitherTurnsNorDrifts) {
    btTriangleMesh triangles;
    addUnevenBox(triangles, vec(1, 0.25, 0.5));
    const btBvhTriangleMeshShape mesh(&triangles, true);
    for (const double start : {0.05, 1.0}) {
        Pool pool;
        auto& raft = pool.addFloating(box(2, 0.5, 1), Kilograms{400},
                                      at(0, start, 0, vec(0, 1, 0), 37), {&mesh});
        raft.body.setActivationState(DISABLE_DEACTIVATION);
        pool.run(Seconds{120});
        const btVector3 bow = raft.body.getWorldTransform().getBasis().getColumn(0);
        EXPECT_NEAR(std::atan2(-bow.z(), bow.x()) * 180 / pi, 37, 0.1);
        EXPECT_LT(raft.body.getCenterOfMassPosition().distance(vec(0, 0.05, 0)), 0.01);
    }
}

TEST(RollingBox, KeepsItsHeading) {
    Pool pool;
    auto& raft = pool.addFloating(box(2, 0.5, 1), Kilograms{400}, at(0, 0.5, 0, vec(1, 0, 0), 25));
    pool.run(Seconds{60});
    const btVector3 bow = raft.body.getWorldTransform().getBasis().getColumn(0);
    EXPECT_NEAR(bow.z() * 180 / pi, 0, 0.1);
    EXPECT_NEAR(raft.body.getCenterOfMassPosition().x(), 0, 0.001);
}

double topSpeed(const btQuaternion& scene, double headingDegrees) {
    Pool pool;
    const btTransform turn(scene);
    pool.world.setGravity(turn(vec(0, -gravity, 0)));
    const Shape float1 = box(1, 0.3, 0.3);
    const Shape shape = compound(
        {{box(2, 0.5, 0.5), at(0, 0, 0)}, {float1, at(0, 0, 0.6)}, {float1, at(0, 0, -0.6)}});
    const btTransform pose = turn * at(0, -20, 0, vec(0, 1, 0), headingDegrees);
    auto& body = pool.addFloating(shape, Density{1000}, pose);
    body.body.setAngularFactor(0);  // Munk's moment would turn it broadside in the end.
    pool.run(Seconds{60}, [&] { body.body.applyCentralForce(pose.getBasis() * vec(100, 0, 0)); });
    return body.speed();
}

TEST(PushedCompound, HasOneTopSpeedAtAnyHeadingAndUpAxis) {
    const btQuaternion yUp = btQuaternion::getIdentity();
    const btQuaternion zUp(vec(1, 0, 0), SIMD_HALF_PI);
    const btQuaternion slanted(vec(1, 2, 3), 1);
    const double speed = topSpeed(yUp, 0);
    EXPECT_NEAR(speed, std::sqrt(100 / (0.5 * 1000 * 1.05 * 0.43)), 0.1);
    for (const btQuaternion& scene : {yUp, zUp, slanted}) {
        for (const double heading : {0, 37, 90}) {
            EXPECT_NEAR(topSpeed(scene, heading), speed, 0.001 * speed);
        }
    }
}

TEST(GravityScale, LeavesTheDraftAlone) {
    for (const double scale : {0.2, 3.0}) {
        Pool pool;
        auto& raft = pool.addFloating(box(2, 0.5, 2), Kilograms{800}, at(0, 0.5, 0));
        raft.body.setGravity(vec(0, -scale * gravity, 0));
        pool.run(Seconds{60});
        EXPECT_NEAR(raft.draft(), 0.2, 1e-3);
    }
}

TEST(Current, IsTheSameAsMovingThroughStillWater) {
    Pool still;
    Pool flowing({1000, 0, vec(2, 0, 1)});
    const btTransform pose = at(0, 0.1, 0, vec(1, 2, 3), 30);
    auto& moving = still.addFloating(box(1, 0.5, 2), Density{400}, pose);
    auto& swept = flowing.addFloating(box(1, 0.5, 2), Density{400}, pose);
    moving.body.setLinearVelocity(vec(-2, 0, -1));
    still.run(Seconds{3});
    flowing.run(Seconds{3});
    EXPECT_LT(swept.body.getCenterOfMassPosition().distance(moving.body.getCenterOfMassPosition() +
                                                            vec(6, 0, 3)),
              1e-3);
}

}  // namespace
}  // namespace bt_fluid::testing
