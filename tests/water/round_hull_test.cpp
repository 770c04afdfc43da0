// Capsules and cylinders have sums of their own in level water. The reference is the same solid as
// a fine mesh, whose facets are clipped one by one.

#include <gtest/gtest.h>

#include "bt_fluid/geometry/round.h"
#include "tests/support/meshes.h"

namespace bt_fluid::testing {
namespace {

using detail::Round;

Shape shapeOf(const Round& round) {
    if (round.kind == Round::Kind::Capsule)
        return std::make_shared<btCapsuleShapeZ>(round.radius, 2 * round.halfHeight);
    return std::make_shared<btCylinderShapeZ>(vec(round.radius, round.radius, round.halfHeight));
}

void expectNear(const btVector3& found, const btVector3& expected, double tolerance,
                const char* what) {
    EXPECT_LT(found.distance(expected), tolerance) << what;
}

TEST(RoundHull, HasTheVolumeCentreAndDragOfAFineMesh) {
    for (const Round& round :
         {Round{Round::Kind::Capsule, 0.5, 0.6}, Round{Round::Kind::Capsule, 0.1, 2},
          Round{Round::Kind::Capsule, 1, 0.1}, Round{Round::Kind::Cylinder, 0.5, 0.6},
          Round{Round::Kind::Cylinder, 0.2, 3}}) {
        const Shape shapes[] = {shapeOf(round), meshShape(detail::facetsOf(round, 4))};
        const double size = round.radius + round.halfHeight;
        const double whole = detail::volumeMoments(round).amount;
        // The first bodies fill registers, and the last few are integrated alone.
        constexpr int count = 35;
        Pool pools[2];
        std::vector<const Floater*> bodies[2];
        for (int i = 0; i < count; ++i) {
            const double tilt = i % 7 == 0 ? 90 * (i % 2) : 37.0 * i;
            const double reach =
                round.radius + round.halfHeight * std::abs(std::sin(tilt * pi / 180));
            const double height = reach * (0.7 - 1.9 * std::fmod(0.618 * i, 1));
            for (int k = 0; k < 2; ++k) {
                Floater& body = pools[k].addFloating(shapes[k], Kilograms{1e6 * whole},
                                                     at(20 * i, height, 0, vec(1, 0, 0), tilt));
                body.body.setLinearVelocity(
                    vec(std::sin(i), 0.3 * std::cos(2 * i), 0.4 * std::cos(i)));
                bodies[k].push_back(&body);
            }
        }
        for (Pool& pool : pools) {
            pool.timeStep = 1e-3;
            pool.step();
        }
        for (int i = 0; i < count; ++i) {
            SCOPED_TRACE(::testing::Message()
                         << round.radius << " by " << round.halfHeight << ", body " << i);
            const Floater& found = *bodies[0][i];
            const Floater& mesh = *bodies[1][i];
            EXPECT_NEAR(found.submergedVolume(), mesh.submergedVolume(), 1e-3 * whole);
            if (mesh.submergedVolume() < 0.02 * whole) continue;
            expectNear(found.centerOfBuoyancy(), mesh.centerOfBuoyancy(), 5e-3 * size, "centre");
            // The factors for the whole shape come from its facets, so the mesh's are a little
            // different.
            const WaterLoads own = found.loads();
            const WaterLoads other = mesh.loads();
            const double drag = (other.pressureDrag.force + other.friction.force).length();
            expectNear(own.pressureDrag.force + own.friction.force,
                       other.pressureDrag.force + other.friction.force, 0.1 * drag, "drag");
            expectNear(own.pressureDrag.torque, other.pressureDrag.torque, 0.06 * drag * size,
                       "torque");
        }
    }
}

// By strip theory, each slice of a log has the drag that the whole log has at that slice's speed.
TEST(RoundHull, ThatSpinsEndOverEndHasTheDragOfItsSlices) {
    const auto dragOf = [](double speed, double spin) {
        Pool pool;
        pool.timeStep = 1e-3;
        const Floater& log =
            pool.addFloating(shapeOf({Round::Kind::Cylinder, 0.2, 2}), Density{1e6}, at(0, -9, 0));
        log.body.setLinearVelocity(vec(speed, 0, 0));
        log.body.setAngularVelocity(vec(0, spin, 0));
        pool.step();
        return log.loads().pressureDrag;
    };
    const double perLength = dragOf(1, 0).force.x() / 4;
    for (const double speed : {0.5, 1.0, 3.0}) {
        double force = 0;
        double torque = 0;
        for (double z = -1.995; z < 2; z += 0.01) {
            const double slice = perLength * (speed + z) * std::abs(speed + z) * 0.01;
            force += slice;
            torque += slice * z;
        }
        EXPECT_NEAR(dragOf(speed, 1).force.x() / force, 1, 0.1) << speed;
        EXPECT_NEAR(dragOf(speed, 1).torque.y() / torque, 1, 0.1) << speed;
    }
}

TEST(RoundHull, ThatIsUprightHasAnEndThatIsAllWetOrAllDry) {
    const auto stateAt = [](const Round& round, double topDepth) {
        Pool pool;
        pool.timeStep = 1e-3;
        pool.world.setGravity({0, 0, -10});
        const Floater& drum =
            pool.addFloating(shapeOf(round), Density{1000}, at(0, 0, -round.halfHeight - topDepth));
        pool.step();
        return std::pair{drum.submergedFraction(), drum.addedMass()[0][0]};
    };
    const Round drum{Round::Kind::Cylinder, 1, 1};
    for (const double depth : {-6e-4, -1e-4, 0.0, 1e-4, 6e-4}) {
        EXPECT_GT(stateAt(drum, depth).second, 0.9 * stateAt(drum, -2e-3).second) << depth;
        EXPECT_LT(stateAt(drum, depth).second, 1.1 * stateAt(drum, 2e-3).second) << depth;
    }
    EXPECT_NEAR(stateAt({Round::Kind::Cylinder, 1, 1e-3}, -1e-4).first, 0.95, 1e-3);
}

}  // namespace
}  // namespace bt_fluid::testing
