// Plates that are let go about an axis that is none of their own, and a cube.

#include <gtest/gtest.h>

#include <algorithm>

#include "tests/validation/record.h"
#include "tests/validation/towing.h"

namespace bt_fluid::testing {
namespace {

struct FreePlate {
    const char* name;
    Shape shape;
    double thickness, density;
    bool inAir;
    Seconds leg;

    /// The speed at which the handbook's drag coefficient of 1.17 carries it broadside.
    double broadsideSpeed() const {
        return std::sqrt(2 * std::abs(density / (inAir ? 1.225 : 1000) - 1) * gravity * thickness /
                         1.17);
    }

    /// Returns its mean vertical speed in the second of two legs.
    double speedAt(double timeStep) const {
        World scene;
        scene.timeStep = timeStep;
        if (!inAir) scene.environment.addWater({1000, 1000});
        btRigidBody& body = scene.addBody(shape, Kilograms{density * *volumeOf(*shape)},
                                          at(0, 0, 0, vec(0.3, 0, 1), 30));
        std::unique_ptr<Action> action;
        if (inAir) action = std::make_unique<AeroAction>(scene.environment, body);
        if (!inAir) action = std::make_unique<BuoyancyAction>(scene.environment, body);
        scene.run(leg);
        const double start = body.getCenterOfMassPosition().y();
        scene.run(leg);
        return std::abs(body.getCenterOfMassPosition().y() - start) / leg.value;
    }

    /// Checks the speed at every step, and returns the greatest over the least.
    double expectAboutBroadsideSpeed() const {
        std::array<double, 3> speeds{};
        for (std::size_t i = 0; i < 3; ++i) {
            speeds[i] = speedAt(everyStep[i]);
            // Fluttering and tumbling plates have mean drag coefficients from about 0.6 to 2.4.
            EXPECT_NEAR(std::log2(speeds[i] / broadsideSpeed()), 0, 0.5) << name << ", " << i;
        }
        record("falling_plates.md", "%s | %.3g | %.3g | %.3g | %.3g", name, speeds[0], speeds[1],
               speeds[2], broadsideSpeed());
        const auto [least, greatest] = std::minmax_element(speeds.begin(), speeds.end());
        return *greatest / *least;
    }
};

Shape discOf(double diameter, double thickness) {
    return std::make_shared<btCylinderShape>(vec(diameter, thickness, diameter) / 2);
}

TEST(FallingPlate, SinksAtAboutItsBroadsideSpeed) {
    const FreePlate plates[] = {
        {"A steel plate of 1 × 1 m in water", box(1, 0.01, 1), 0.01, 7800, false, {12}},
        {"A coin in water", discOf(0.024, 0.00175), 0.00175, 8000, false, {3}},
        {"A plastic disc of 5 cm in water", discOf(0.05, 0.002), 0.002, 1200, false, {8}},
        {"A paper strip of 3 × 15 cm in air", box(0.03, 1e-4, 0.15), 1e-4, 800, true, {6}},
        {"A sheet of plywood in air", box(1.2, 0.012, 2.4), 0.012, 600, true, {12}},
        {"Confetti of 1 cm in air", box(0.01, 1e-4, 0.01), 1e-4, 800, true, {2}}};
    for (const FreePlate& plate : plates) plate.expectAboutBroadsideSpeed();
}

TEST(LightBoard, RisesAtOneSpeedAtEveryStep) {
    const FreePlate boards[] = {
        {"A foam board of 1 × 0.5 m, rising", box(1, 0.05, 0.5), 0.05, 30, false, {4}},
        {"A sheet of plywood, rising", box(2.4, 0.012, 1.2), 0.012, 550, false, {20}}};
    for (const FreePlate& board : boards) EXPECT_LT(board.expectAboutBroadsideSpeed(), 1.05);
}

// Lifting-surface theory gives the torque over ½ρU² · area · span, for each unit of the tip's helix
// angle: 0.098 for a square wing, as Jones's πΛ/32 does, and 0.44 at an aspect ratio of 6.
TEST(Plate, IsDampedInRollAsAWingIs) {
    for (const auto& [span, expected] : {std::pair{1.0, 0.098}, {6.0, 0.44}}) {
        const Shape plate = box(1, 0.005, span);
        Pool pool;
        Floater& held = pool.addFloating(plate, Kilograms{1e9}, at(0, -50, 0));
        pool.environment.setVelocity(held.body, vec(10, 0, 0), vec(0.01, 0, 0));
        pool.step();
        const double helixAngle = 0.01 * span / (2 * 10);
        EXPECT_NEAR(-held.loads().underWay.torque.x() / (500 * 100 * span * span * helixAngle),
                    expected, 0.25 * expected);
    }
}

// A square prism that is free to turn in a stream rests with a face to it.
TEST(SinkingCube, TurnsAFaceToTheFlow) {
    Pool pool;
    Floater& cube =
        pool.addFloating(box(0.5, 0.5, 0.5), Density{2500}, at(0, -5, 0, vec(0, 0, 1), 35));
    pool.run(Seconds{30});
    const btVector3 vertical = cube.body.getWorldTransform().getBasis()[1].absolute();
    EXPECT_GT(vertical[vertical.maxAxis()], std::cos(20 * pi / 180));
}

}  // namespace
}  // namespace bt_fluid::testing
