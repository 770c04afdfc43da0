#include <gmock/gmock.h>

#include <cmath>
#include <limits>

#include "tests/support/line_recorder.h"
#include "tests/support/pool.h"

namespace bt_fluid::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr btScalar nan = std::numeric_limits<btScalar>::quiet_NaN();

/// After a second, a body that nothing acts on falls at g.
void expectFreeFall(Pool& pool, const btRigidBody& body) {
    pool.run(Seconds{1});
    EXPECT_NEAR(body.getLinearVelocity().y(), -gravity, 1e-3);
}

TEST(FloatingFraction, SetsTheDraftWhateverTheMass) {
    for (const double mass : {0.5, 9000.0}) {
        Pool pool;
        BuoyancySettings settings;
        settings.floatingFraction = btScalar(0.3);
        auto& raft = pool.addFloating(box(2, 0.5, 2), Kilograms{mass}, at(0, 1, 0), settings);
        pool.run(Seconds{30});
        EXPECT_NEAR(raft.submergedFraction(), 0.3, 0.002);
    }
}

TEST(AnotherShape, FloatsTheBody) {
    const btSphereShape ball(1);
    Pool pool;
    auto& body =
        pool.addFloating(box(0.1, 0.1, 0.1), Kilograms{2000 * pi / 3}, at(0, 1, 0), {&ball});
    pool.run(Seconds{60});
    EXPECT_NEAR(body.height(), 0, 0.003);
}

TEST(ChangedShape, GivesTheRightForceAtOnce) {
    const Shape other = sphere(0.5);
    const Shape shape = box(1, 1, 1);
    Pool pool;
    auto& body = pool.addFloating(shape, Density{1000}, at(0, -10, 0));
    auto& twin = pool.addFloating(shape, Density{1000}, at(10, -10, 0));
    pool.step();
    shape->setLocalScaling(vec(2, 1, 1));
    pool.step();
    EXPECT_NEAR(body.loads().buoyancy.force.y(), 2000 * gravity, 0.1);
    EXPECT_NEAR(twin.loads().buoyancy.force.y(), 2000 * gravity, 0.1);
    body.body.setCollisionShape(other.get());
    pool.step();
    EXPECT_NEAR(body.submergedVolume(), pi / 6, 1e-5);
    EXPECT_NEAR(twin.submergedVolume(), 2, 1e-5);
}

TEST(MovedVertices, CountAfterARefresh) {
    const auto hull = std::make_shared<btConvexHullShape>();
    for (int i = 0; i < 8; ++i) hull->addPoint(vec(i & 1, i >> 1 & 1, i >> 2));
    Pool pool;
    auto& body = pool.addFloating(hull, Density{1000}, at(0, -10, 0));
    for (int i = 4; i < 8; ++i) hull->getUnscaledPoints()[i].setZ(3);
    body.refreshShape();
    pool.step();
    EXPECT_NEAR(body.submergedVolume(), 3, 1e-4);
}

TEST(Scales, MultiplyTheirOwnForce) {
    const auto loadsWith = [](const BuoyancySettings& settings) {
        Pool pool;
        auto& body = pool.addFloating(box(1, 1, 1), Density{500}, at(0, 0, 0), settings);
        body.body.setLinearVelocity(vec(1, -0.5, 0));
        pool.step();
        return body.loads();
    };
    const WaterLoads real = loadsWith({});
    BuoyancySettings settings;
    settings.pressureDragScale = 2;
    settings.addedMassScale = 0;
    settings.frictionScale = 3;
    const WaterLoads scaled = loadsWith(settings);
    EXPECT_NEAR(scaled.pressureDrag.force.x() / real.pressureDrag.force.x(), 2, 1e-4);
    EXPECT_NEAR(scaled.friction.force.x() / real.friction.force.x(), 3, 1e-4);
    EXPECT_GT(real.addedMass.force.length(), 10);
    EXPECT_EQ(scaled.addedMass.force.length(), 0);
    settings.waveDampingScale = 0;
    EXPECT_GT(real.waveDamping.force.y(), 1);  // The waves have had only one step to grow.
    EXPECT_EQ(loadsWith(settings).waveDamping.force.length(), 0);
}

TEST(ReadOuts, AddUpToNewtonsSecondLaw) {
    Pool pool;
    pool.timeStep = 1.0 / 2000;
    auto& cube = pool.addFloating(box(1, 1, 1), Density{400}, at(0, 1, 0, vec(1, 0, 2), 30));
    pool.run(Seconds{0.35});
    const btVector3 before = cube.body.getLinearVelocity();
    pool.step();
    const WaterLoads loads = cube.loads();
    const btVector3 total = cube.force() + loads.addedMass.force + loads.slamming.force;
    const btVector3 needed =
        400 * ((cube.body.getLinearVelocity() - before) * 2000 + vec(0, gravity, 0));
    EXPECT_GT(loads.slamming.force.y(), 100);
    EXPECT_LT(total.distance(needed), 0.01 * needed.length());
}

TEST(ReadOuts, DescribeAHeeledBox) {
    Pool pool;
    auto& cube = pool.addFloating(box(1, 1, 1), Density{400}, at(3, 0, 4, vec(0, 0, 1), 45));
    pool.step();
    EXPECT_NEAR(cube.submergedFraction(), 0.5, 1e-5);
    EXPECT_NEAR(cube.wettedArea(), 3, 1e-4);
    EXPECT_NEAR(cube.draft(), std::sqrt(0.5), 1e-5);
    EXPECT_LT(cube.centerOfBuoyancy().distance(vec(3, -std::sqrt(0.5) / 3, 4)), 1e-5);
    EXPECT_LT(cube.force().distance(vec(0, 500 * gravity, 0)), 0.1);
    cube.body.translate(vec(0, 5, 0));
    pool.step();
    EXPECT_EQ(cube.submergedVolume(), 0);
    EXPECT_EQ(cube.force(), vec(0, 0, 0));
}

TEST(DebugDraw, TracesTheWaterline) {
    Pool pool;
    pool.addFloating(box(2, 1, 3), Density{500});
    pool.addFloating(sphere(1), Density{500}, at(10, 0, 0));
    pool.step();
    LineRecorder recorder;
    pool.world.setDebugDrawer(&recorder);
    pool.world.debugDrawWorld();
    pool.world.setDebugDrawer(nullptr);
    double waterline = 0;
    for (const LineRecorder::Line& line : recorder.lines) {
        if (line.color == vec(0, 1, 1)) waterline += line.from.distance(line.to);
    }
    EXPECT_NEAR(waterline, 10 + 2 * pi, 0.02);
}

TEST(BadSettings, AreReportedOnceAndLeaveTheBodyAlone) {
    Pool pool;
    BuoyancySettings settings;
    settings.frictionScale = -2;
    auto& body = pool.addFloating(box(1, 1, 1), Density{500}, at(0, 0, 0), settings);
    expectFreeFall(pool, body.body);
    EXPECT_FALSE(body.valid());
    EXPECT_THAT(pool.errors,
                ElementsAre("BuoyancyAction: frictionScale is -2; it must be from 0 to 1000"));

    body.setSettings({});
    EXPECT_TRUE(body.valid());
    settings.frictionScale = nan;
    body.setSettings(settings);
    EXPECT_TRUE(body.valid());
    EXPECT_EQ(body.settings().frictionScale, 1);
    EXPECT_THAT(pool.errors.back(), HasSubstr("frictionScale is NaN"));
}

TEST(BadWater, IsReportedAndHoldsNothing) {
    Pool pool({-1000});
    auto& body = pool.addFloating(box(1, 1, 1), Density{500});
    expectFreeFall(pool, body.body);
    EXPECT_FALSE(pool.water.valid());
    EXPECT_EQ(pool.environment.waterAt(vec(0, -1, 0)), nullptr);
}

TEST(EmptyShape, IsReportedOnce) {
    const btEmptyShape nothing;
    Pool pool;
    auto& body = pool.addFloating(box(1, 1, 1), Density{500}, at(0, 0, 0), {&nothing});
    expectFreeFall(pool, body.body);
    EXPECT_FALSE(body.valid());
    EXPECT_EQ(pool.errors.size(), 1U);
}

TEST(StaticBody, IsReportedOnce) {
    Pool pool;
    auto& pier = pool.addFloating(box(1, 1, 1), Kilograms{0});
    pool.run(Seconds{1});
    EXPECT_FALSE(pier.valid());
    EXPECT_THAT(pool.errors, ElementsAre(HasSubstr("static")));
}

TEST(BodyWithANaN, IsReportedOnceAndHarmsNoOther) {
    Pool pool;
    auto& sound = pool.addFloating(box(2, 0.5, 2), Kilograms{800}, at(10, 0.5, 0));
    auto& broken = pool.addFloating(box(1, 1, 1), Density{500});
    pool.step();
    broken.body.setLinearVelocity(vec(0, nan, 0));
    pool.run(Seconds{20});
    EXPECT_THAT(pool.errors, ElementsAre(HasSubstr("NaN")));
    EXPECT_NEAR(sound.draft(), 0.2, 1e-3);
}

}  // namespace
}  // namespace bt_fluid::testing
