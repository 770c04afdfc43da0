// The world's unit of length changes no result.

#include "tests/aboard/hulls.h"
#include "tests/support/line_recorder.h"

namespace bt_fluid::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

/// A world with `unit` units to the metre.
struct ScaledWorld : World {
    explicit ScaledWorld(double unit, double gravityInMeters = gravity) {
        world.setGravity(vec(0, -gravityInMeters * unit, 0));
        environment.setMetersPerUnit(1 / unit);
    }
};

constexpr double otherUnits[] = {100, 1 / 0.3048, 0.1};

/// Runs a scene with `unit` units to the metre, and returns its body's path in metres.
template <class Play>
std::vector<btVector3> pathIn(double unit, const Play& play) {
    ScaledWorld world(unit);
    std::vector<btVector3> path;
    play(world, btScalar(unit), [&](const btRigidBody& body, double seconds) {
        for (int i = 0; i < seconds; ++i) {
            world.run(Seconds{1});
            path.push_back(body.getCenterOfMassPosition() / btScalar(unit));
        }
    });
    EXPECT_THAT(world.errors, IsEmpty());
    return path;
}

template <class Play>
void expectSameMotionInAnyUnit(double leastTravel, const Play& play) {
    const std::vector<btVector3> inMeters = pathIn(1, play);
    const double travel = inMeters.back().distance(inMeters.front());
    EXPECT_GT(travel, leastTravel);
    for (const double unit : otherUnits) {
        const std::vector<btVector3> path = pathIn(unit, play);
        for (std::size_t i = 0; i < path.size(); ++i)
            ASSERT_LT(path[i].distance(inMeters[i]), 0.005 + 0.002 * travel)
                << unit << " at " << i << " s";
    }
}

Shape sharpBox(double x, double y, double z, btScalar unit) {
    Shape shape = box(x * unit, y * unit, z * unit);
    shape->setMargin(0.01F * unit);
    return shape;
}

TEST(Units, ARaftMovesAlikeInWaves) {
    expectSameMotionInAnyUnit(0.01, [](World& world, btScalar unit, const auto& record) {
        WaterSettings lake;
        lake.waves = {Wave{0.3F * unit, 12 * unit}};
        world.environment.addWater(lake);
        btRigidBody& raft =
            world.addBody(sharpBox(3, 0.3, 3, unit), Kilograms{900}, at(0, unit, 0));
        const BuoyancyAction floating(world.environment, raft);
        record(raft, 10);
    });
}

TEST(Units, AMotorBoatRunsAndTurnsAlike) {
    expectSameMotionInAnyUnit(20, [](World& world, btScalar unit, const auto& record) {
        world.environment.addWater({});
        btRigidBody& plank = world.addBody(sharpBox(4, 0.2, 2, unit), Kilograms{300}, at(0, 0, 0));
        const btVector3 bow = vec(2, -0.3, 1) * unit;
        BuoyancySettings settings = onFloats(
            {bow, bow * vec(1, 1, -1), bow * vec(-1, 1, 1), bow * vec(-1, 1, -1)}, 0.2F * unit);
        settings.fins = {keelAt(vec(-1, -0.3, 0) * unit, 0.2F * unit, 0.4F * unit)};
        const BuoyancyAction floating(world.environment, plank, settings);
        PropellerAction motor(world.environment, plank,
                              outboardFor(world.environment, plank, 3000));
        motor.setThrottle(1);
        record(plank, 10);
        motor.setSteering(0.3F);
        record(plank, 5);
    });
}

TEST(Units, AGliderAndAnArcadePlaneFlyAlikeInGusts) {
    expectSameMotionInAnyUnit(100, [](World& world, btScalar unit, const auto& record) {
        world.environment.setAir({{0, 0, 0}, {unit}});
        btRigidBody& glider =
            world.addBody(sharpBox(4, 1, 4, unit), Kilograms{300}, at(0, 1000 * unit, 0));
        glider.setLinearVelocity(vec(25, 0, 0) * unit);
        AeroAction wings(world.environment, glider, airframe(12 * unit, unit));
        wings.trimFor(25 * unit);
        EXPECT_NEAR(world.environment.airDensityAt(glider.getCenterOfMassPosition()), 1.1117, 1e-3);
        record(glider, 15);
    });
    expectSameMotionInAnyUnit(100, [](World& world, btScalar unit, const auto& record) {
        btRigidBody& body = world.addBody(sharpBox(4, 1, 4, unit), Kilograms{300}, at(0, 0, 0));
        ArcadeAeroAction plane(world.environment, body,
                               {{1, 0, 0}, {0, 1, 0}, liftFactorFor(300, 35)});
        plane.setControls({0.1F, 0, 0, 1});
        record(body, 10);
    });
}

TEST(Units, ACapsizedBoatSettlesAlike) {
    expectSameMotionInAnyUnit(0.001, [](World& world, btScalar unit, const auto& record) {
        world.environment.addWater({});
        const Tub tub{4.0 * unit, 0.6 * unit, 1.5 * unit, 0.03 * unit, 0.2 * unit};
        btRigidBody& boat =
            world.addBody(tub.ofPlanks(), Kilograms{1500}, at(0, 0.3 * unit, 0, {1, 0, 0}, 180));
        boat.setAngularFactor(0);
        const BuoyancyAction floating(world.environment, boat);
        record(boat, 8);
    });
}

TEST(Units, LargeBlocksSinkAlikeBesideOneThatFloats) {
    // Bodies that are stepped together share the code for a waterplane, which these have lost.
    expectSameMotionInAnyUnit(100, [](World& world, btScalar unit, const auto& record) {
        WaterSettings sea;
        sea.waves = {Wave{unit, 120 * unit}};
        world.environment.addWater(sea);
        const Shape block = sharpBox(300, 40, 60, unit);
        std::vector<BuoyancyAction> floating;
        btRigidBody* body = nullptr;
        for (int i = 0; i < 8; ++i) {
            body = &world.addBody(block, Kilograms{720'000.0 * (i % 4 == 0 ? 500 : 3000)},
                                  at(0, 0, 1000.0 * (7 - i) * unit, vec(1, 2, 3), 10 * i));
            // At this size, Bullet's gyroscopic term overflows in centimetres.
            body->setFlags(0);
            floating.emplace_back(world.environment, *body);
        }
        record(*body, 12);
    });
}

TEST(Units, AWorldThatLooksToBeInCentimetresIsToldSo) {
    Pool pool;
    pool.world.setGravity(vec(0, -981, 0));
    pool.addFloating(box(300, 30, 300), Kilograms{900});
    pool.run(Seconds{0.1});
    pool.environment.setMetersPerUnit(0.01);
    pool.environment.setMetersPerUnit(0);
    EXPECT_THAT(pool.errors, ElementsAre(HasSubstr("call setMetersPerUnit"),
                                         HasSubstr("before making any"), HasSubstr("meters is 0")));
}

TEST(Units, AStiffForceOnAPointMovesItAlike) {
    expectSameMotionInAnyUnit(0.5, [](World& world, btScalar unit, const auto& record) {
        btRigidBody& point = world.addBody(sphere(0), Kilograms{1}, at(0, 0, 0));
        point.setLinearVelocity(vec(60, 0, 0) * unit);
        // The force of this spring grows with the cube of its length.
        const ForceAction spring(world.environment, point, [unit](const BodyState& state) {
            const btVector3 offset = state.transform.getOrigin();
            const btScalar stiffness = offset.length2() / (unit * unit);
            LinearizedForce result{offset * -stiffness};
            result.linearStiffness = btMatrix3x3::getIdentity() * (3 * stiffness);
            return result;
        });
        record(point, 2);
    });
}

/// Returns the debug lines of a motor boat, a glider and an arcade plane, in metres.
std::vector<LineRecorder::Line> linesIn(double unitsPerMeter, double gravityInMeters) {
    ScaledWorld world(unitsPerMeter, gravityInMeters);
    const auto unit = btScalar(unitsPerMeter);
    const auto launch = [&](double height, double speed) -> btRigidBody& {
        btRigidBody& body =
            world.addBody(sharpBox(4, 1, 2, unit), Kilograms{3000}, at(0, height * unit, 0));
        body.setLinearVelocity(vec(speed, -speed / 20, 0) * unit);
        return body;
    };
    world.environment.addWater({});
    btRigidBody& boat = launch(0, 2);
    const BuoyancyAction floating(world.environment, boat);
    PropellerAction motor(world.environment, boat, outboardFor(world.environment, boat, 3000));
    motor.setThrottle(1);
    const AeroAction glider(world.environment, launch(20, 25), airframe(12 * unit, unit));
    const ArcadeAeroAction plane(world.environment, launch(40, 25),
                                 {{1, 0, 0}, {0, 1, 0}, liftFactorFor(3000, 35)});
    world.step();
    LineRecorder recorder;
    world.environment.debugDraw(recorder);
    for (LineRecorder::Line& line : recorder.lines) {
        line.from /= unit;
        line.to /= unit;
    }
    return recorder.lines;
}

TEST(Units, DebugLinesAreAlikeInStrongAndWeakGravity) {
    for (const double strength : {gravity, 0.5}) {
        const std::vector<LineRecorder::Line> inMeters = linesIn(1, strength);
        ASSERT_GT(inMeters.size(), 20U);
        for (const double unit : otherUnits) {
            const std::vector<LineRecorder::Line> lines = linesIn(unit, strength);
            ASSERT_EQ(lines.size(), inMeters.size()) << unit;
            for (std::size_t i = 0; i < lines.size(); ++i) {
                EXPECT_LT(lines[i].from.distance(inMeters[i].from), 0.01) << unit << ", " << i;
                EXPECT_LT(lines[i].to.distance(inMeters[i].to), 0.01) << unit << ", " << i;
            }
        }
    }
}

TEST(Units, FloatsWithinAMillimetreAreAtOnePlace) {
    for (const double unit : otherUnits) {
        for (const double apart : {0.0005, 0.002}) {
            ScaledWorld world(unit);
            btRigidBody& plank =
                world.addBody(sharpBox(4, 0.2, 2, btScalar(unit)), Kilograms{300}, at(0, 0, 0));
            std::vector<btVector3> points{vec(2, 0, 1), vec(2, 0, -1), vec(-2, 0, 1),
                                          vec(-2, 0, -1), vec(-2 + apart, 0, -1)};
            for (btVector3& point : points) point *= btScalar(unit);
            const BuoyancyAction floating(world.environment, plank,
                                          onFloats(points, btScalar(0.2 * unit)));
            EXPECT_EQ(floating.valid(), apart > 0.001) << unit << ": " << floating.error();
        }
    }
}

TEST(Units, AdviceToMoveTheWingsIsInMetres) {
    const auto adviceIn = [](double unit) {
        ScaledWorld world(unit);
        btRigidBody& body =
            world.addBody(sharpBox(4, 1, 4, btScalar(unit)), Kilograms{300}, at(0, 0, 0));
        AeroSettings settings = airframe(btScalar(12 * unit), btScalar(unit));
        for (Wing& wing : settings.wings) wing.position += vec(unit, 0, 0);
        AeroAction glider(world.environment, body, settings);
        const std::string error = glider.trimFor(btScalar(25 * unit)).error();
        const std::string words = "move every wing ";
        return std::stod(error.substr(error.find(words) + words.size()));
    };
    // The airframe was stable before its wings were moved forward by a metre.
    EXPECT_NEAR(adviceIn(1), 1, 0.2);
    for (const double unit : otherUnits) EXPECT_NEAR(adviceIn(unit), adviceIn(1), 0.002) << unit;
}

}  // namespace
}  // namespace bt_fluid::testing
