// The stated limits, at every call that takes a shape or waves.

#include <gmock/gmock.h>

#include "tests/support/pool.h"

namespace bt_fluid::testing {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

/// What each call says of a shape. The actions are given it in place of their body's own.
std::vector<std::string> verdictsOn(btCollisionShape& shape) {
    const auto verdict = [](const auto& result) { return result ? "" : result.error(); };
    std::vector<std::string> verdicts{verdict(volumeOf(shape)), verdict(massProperties(shape, 500)),
                                      verdict(shellMassProperties(shape, 500, 0.01F)),
                                      verdict(stabilityOf(shape, 400, vec(0, 0, 0)))};
    Pool pool;
    btRigidBody& body = pool.addBody(box(1, 1, 1), Kilograms{400}, at(0, 0, 0));
    const BuoyancyAction floating(pool.environment, body, {&shape});
    const AeroAction flying(pool.environment, body, {&shape});
    const FloodingAction flooding(pool.environment, body, {{Compartment{}}, {}, &shape});
    pool.run(Seconds{0.1});
    const bool taken = floating.valid() && flying.valid() && flooding.valid();
    EXPECT_EQ(pool.errors.size(), taken ? 0U : 3U);
    if (!taken) {
        EXPECT_NEAR(body.getLinearVelocity().y(), -0.1 * gravity, 1e-5);
    }
    verdicts.insert(verdicts.end(), pool.errors.begin(), pool.errors.end());
    return verdicts;
}

/// Each level holds the one below it so many times, side by side.
Shape nested(Shape shape, int levels, int copies) {
    for (int level = 0; level < levels; ++level) {
        std::vector<std::pair<Shape, btTransform>> children;
        for (int i = 0; i < copies; ++i) children.emplace_back(shape, at(2 * i, 0, 0));
        shape = compound(children);
    }
    return shape;
}

TEST(Limit, OnNestingIs32Levels) {
    EXPECT_THAT(verdictsOn(*nested(box(1, 1, 1), 32, 1)), Each(""));
    EXPECT_THAT(verdictsOn(*nested(box(1, 1, 1), 33, 1)), Each(HasSubstr("32")));
}

/// Thirty compounds that come to a billion boxes. Walking them all would take hours.
TEST(Limit, OnChildrenCountsThoseThatAreShared) {
    EXPECT_THAT(verdictsOn(*nested(box(1, 1, 1), 30, 2)), Each(HasSubstr("100000")));
    EXPECT_THAT(verdictsOn(*nested(compound({}), 30, 2)), Each(HasSubstr("100000")));
}

TEST(Limit, StopsACompoundThatContainsItself) {
    const Shape cube = box(1, 1, 1);
    btCompoundShape knot(/*enableDynamicAabbTree=*/false);
    knot.addChildShape(at(0, 0, 0), cube.get());
    for (const double x : {2, 4}) knot.addChildShape(at(x, 0, 0), &knot);
    EXPECT_THAT(verdictsOn(knot), Each(HasSubstr("contains itself")));
}

TEST(Limit, StopsACompoundThatComesToContainItselfInPlay) {
    const Shape cube = box(1, 1, 1);
    btCompoundShape knot(/*enableDynamicAabbTree=*/false);
    knot.addChildShape(at(0, 0, 0), cube.get());
    Pool pool;
    const Floater& floating = pool.addFloating(cube, Density{500}, at(0, 0, 0), {&knot});
    pool.step();
    for (const double x : {2, 4}) knot.addChildShape(at(x, 0, 0), &knot);
    pool.run(Seconds{0.1});
    EXPECT_THAT(pool.errors, ElementsAre(HasSubstr("contains itself")));
    EXPECT_FALSE(floating.valid());
}

TEST(Limit, OnTrianglesIsTwoMillion) {
    std::vector<btScalar> vertices{0, 0, 0, 1, 0, 0, 0, 1, 1};
    std::vector<int> indices{0, 1, 2};
    // With a stride of 0, one triangle stands for them all.
    btTriangleIndexVertexArray mesh(2'000'001, indices.data(), 0, 3, vertices.data(),
                                    3 * sizeof(btScalar));
    mesh.setPremadeAabb(vec(0, 0, 0), vec(1, 1, 1));
    btBvhTriangleMeshShape shape(&mesh, true, /*buildBvh=*/false);
    EXPECT_THAT(verdictsOn(shape), Each(HasSubstr("the limit is 2000000")));
}

TEST(Limit, OnWavesIs128InAWaterAndInAFade) {
    std::vector<Wave> waves;
    for (int i = 0; i < maxWaves; ++i) waves.push_back({0.001F, btScalar(20 + i)});
    Pool pool({1000, 0, vec(0, 0, 0), waves});
    EXPECT_NEAR(pool.water.heightAt(vec(0, 0, 0)), 0.128, 1e-5);
    const Floater& raft = pool.addFloating(box(2, 0.5, 2), Density{500});
    for (Wave& wave : waves) wave.phase = 1;
    pool.water.fadeToWaves(waves, 10);
    pool.run(Seconds{5});
    EXPECT_NEAR(raft.submergedFraction(), 0.5, 0.05);
    EXPECT_THAT(pool.errors, ElementsAre());

    waves.push_back(waves.back());
    pool.water.fadeToWaves(waves, 1);
    pool.water.setSettings({1000, 0, vec(0, 0, 0), waves});
    EXPECT_FALSE(pool.environment.addWater({1000, 0, vec(0, 0, 0), waves}).valid());
    EXPECT_EQ(pool.errors.size(), 3U);
    EXPECT_THAT(pool.errors, Each(HasSubstr("is 129; it must be from 0 to 128")));
    EXPECT_EQ(pool.water.settings().waves.size(), 128U);
}

}  // namespace
}  // namespace bt_fluid::testing
