#include <cmath>

#include "demos/scenes/boat_look.h"
#include "tests/boat/harbor.h"
#include "tests/validation/record.h"

namespace bt_fluid::testing {
namespace {

struct Planer {
    const char* name;
    demos::VBottom hull;
};

void PrintTo(const Planer& planer, std::ostream* out) {  // NOLINT(readability-identifier-naming)
    *out << planer.name;
}

/// A free hull with an outboard motor and no fin, after 30 s at full throttle.
class Planing : public ::testing::TestWithParam<Planer> {
protected:
    Planing() {
        boat.hull.setSettings({});
        pool.run(Seconds{3});
        heightAtRest = boat.hull.height();
        boat.propeller.setThrottle(1);
        pool.run(Seconds{30});
    }

    const demos::VBottom& hull = GetParam().hull;
    Pool pool;
    Boat boat{pool, demos::motorboat(Helm::Outboard, hull)};
    double heightAtRest = 0;
};

TEST_P(Planing, ClimbsOntoThePlane) {
    EXPECT_LT(boat.hull.submergedVolume() * 1000, 0.5 * hull.mass);
    EXPECT_GT(boat.hull.height(), heightAtRest + 0.03 * hull.beam);
    EXPECT_NEAR(degrees(trimOf(boat.body)), 3.5, 3);

    // Crouch's rule is knots = C / √(pounds per horsepower), with C from 150 for an average
    // runabout to 230 for a racing hull.
    const double knots = boat.speed() / 0.5144;
    const double crouch = knots * std::sqrt(hull.mass / 0.4536 / (hull.power / 745.7));
    record("planers.md", "A %s | %g | %g | %g | %.1f | %.0f", GetParam().name, hull.length,
           hull.mass, hull.power / 1000, knots, crouch);
    EXPECT_GT(crouch, 150);
    EXPECT_LT(crouch, 230);
}

TEST_P(Planing, RecoversFromAKickAndHoldsItsCourse) {
    const double trim = trimOf(boat.body);
    EXPECT_NEAR(degrees(headingOf(boat.body)), 0, 0.5);
    boat.body.applyTorqueImpulse(boat.body.getLocalInertia() * btScalar(0.5));
    pool.run(Seconds{8});
    btVector3 worst(0, 0, 0);
    pool.run(Seconds{2}, [&] {
        worst.setMax(
            vec(heelOf(boat.body), boat.rateOfTurn(), trimOf(boat.body) - trim).absolute());
    });
    EXPECT_LT(degrees(worst.x()), 0.5);
    EXPECT_LT(degrees(worst.y()), 0.2);
    EXPECT_LT(degrees(worst.z()), 0.1);
    EXPECT_NEAR(degrees(headingOf(boat.body)), 0, 10);
}

TEST_P(Planing, BanksIntoATurn) {
    boat.steer(0.5F);
    pool.run(Seconds{15});
    EXPECT_GT(boat.speed() * boat.rateOfTurn(), 0.1 * gravity);
    EXPECT_GT(boat.speed(), 3 * std::sqrt(gravity * std::cbrt(hull.mass / 1000)));
    EXPECT_NEAR(degrees(heelOf(boat.body)), 16, 14);
}

TEST_P(Planing, BitesInAHardTurn) {
    boat.steer(1);
    double slide = 0;
    btVector3 last = boat.body.getLinearVelocity();
    pool.run(Seconds{15}, [&] {
        const btVector3 velocity = boat.body.getLinearVelocity();
        const btVector3 bow = boat.body.getWorldTransform().getBasis().getColumn(0);
        const btVector3 level(1, 0, 1);
        slide = std::max(slide, degrees((bow * level).angle(velocity * level)));
        ASSERT_LT(std::abs(degrees(heelOf(boat.body))), 45);
        // Only racing boats turn harder than this.
        ASSERT_LT(((velocity - last) * level).length() / pool.timeStep, 2 * gravity);
        last = velocity;
    });
    record("turns.md", "A %s | %.1f° | %.1f | %.0f° | %.1f", GetParam().name, slide,
           boat.speed() / 0.5144, degrees(heelOf(boat.body)),
           2 * boat.speed() / boat.rateOfTurn() / hull.length);
    EXPECT_LT(slide, 15);
    EXPECT_GT(boat.speed() * boat.rateOfTurn(), 0.2 * gravity);
}

TEST(Transom, RunsDryOnADetailedMeshToo) {
    const auto dragOf = [](int stations, int sides) {
        btTriangleMesh mesh;
        for (const auto& [a, b, c] : demos::surfaceOf(demos::sloop(stations, sides).sections)) {
            mesh.addTriangle(a, b, c);
        }
        const btBvhTriangleMeshShape shape(&mesh, true);
        Pool pool;
        // Stern down, so that the transom is deep and the bottom meets the flow.
        Floater& hull =
            pool.addFloating(box(1, 1, 1), Kilograms{1e9}, at(0, -0.1, 0, {0, 0, 1}, 10), {&shape});
        pool.environment.setVelocity(hull.body, {25, 0, 0}, {0, 0, 0});
        pool.step();
        return hull.loads().pressureDrag.force.x();
    };
    EXPECT_NEAR(dragOf(120, 200) / dragOf(16, 14), 1, 0.1);
}

INSTANTIATE_TEST_SUITE_P(
    Hulls, Planing,
    ::testing::Values(Planer{"runabout", {}},
                      Planer{"laden runabout", {6, 2, btRadians(16), 1700, 0.42F, 110e3F}},
                      Planer{"light, tail-heavy runabout", {6, 2, btRadians(16), 900, 0.3F, 60e3F}},
                      Planer{"skiff", {4, 1.5F, btRadians(10), 350, 0.38F, 20e3F}},
                      Planer{"deep V", {10, 2.8F, btRadians(22), 4500, 0.38F, 400e3F}}));

}  // namespace
}  // namespace bt_fluid::testing
