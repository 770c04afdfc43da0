#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <string>

#include "tests/support/decay.h"
#include "tests/validation/record.h"

namespace bt_fluid::testing {
namespace {

/// Kramer et al. 2021, Energies 14(2):269, the drop of 30 mm.
struct WaveTank : Pool {
    static constexpr double period = 0.759;
    static constexpr double dampingRatio = 0.099;
    static constexpr std::array extremes{-0.854, 0.629, -0.455, 0.333, -0.244, 0.177};

    WaveTank() : Pool({btScalar(998.2)}) { world.setGravity(vec(0, -9.82, 0)); }
    double offset() const { return ball.height() / 0.03; }

    Floater& ball = addFloating(sphere(0.15), Kilograms{7.056}, at(0, 0.03, 0));
};

TEST(WaveTank, ASphereBobsAsMeasured) {
    record("tank.md", "Measured | %.3f | %.3f | %s", WaveTank::period, WaveTank::dampingRatio,
           cellsOf(WaveTank::extremes, 3).c_str());
    for (std::size_t i = 0; i < WaveTank::extremes.size(); ++i) {
        record("tank_measured.dat", "%g %g", double(i + 1) * WaveTank::period / 2,
               WaveTank::extremes[i]);
    }
    for (const double timeStep : everyStep) {
        WaveTank tank;
        tank.timeStep = timeStep;
        const auto offset = [&] {
            record("tank.dat", "%.0f %g %g", 1 / timeStep, tank.environment.time(), tank.offset());
            return tank.offset();
        };
        const Decay decay = measureDecay(tank, offset, 6);
        record("tank.md", "bt_fluid, %.0f Hz | %.3f | %.3f | %s", 1 / timeStep, decay.period,
               decay.dampingRatio, cellsOf(decay.extremes, 3).c_str());
        EXPECT_NEAR(decay.period, WaveTank::period,
                    (timeStep < 0.02 ? 0.015 : 0.03) * WaveTank::period);
        EXPECT_NEAR(decay.dampingRatio, WaveTank::dampingRatio, 0.25 * WaveTank::dampingRatio);
        for (std::size_t i = 0; i < WaveTank::extremes.size(); ++i) {
            EXPECT_NEAR(decay.extremes.at(i) / WaveTank::extremes[i], 1, 0.07) << "extreme " << i;
        }
    }
}

Shape cylinder(double radius, double height) {
    return std::make_shared<btCylinderShape>(vec(radius, height / 2, radius));
}

/// Point down, with radius 1 at `draft` above the point.
Shape cone(double draft) {
    return compound({{std::make_shared<btConeShape>(btScalar(2), btScalar(2 * draft)),
                      at(0, 0, 0, vec(1, 0, 0), 180)}});
}

Shape log() {
    return std::make_shared<btCylinderShapeX>(vec(5, 1, 1));
}

/// Along x, keel down, 2 wide at `draft`.
Shape wedge(double draft) {
    auto hull = std::make_shared<btConvexHullShape>();
    for (const double x : {-4, 4}) {
        for (const double z : {-2, 0, 2}) hull->addPoint(vec(x, z == 0 ? -draft : draft, z));
    }
    return hull;
}

struct Heave {
    std::string name;
    Shape shape;
    double height;  ///< Of the origin at rest.
    double period;
    double dampingRatio;
};

void expectToHeaveAsComputed(const Heave& reference) {
    SCOPED_TRACE(reference.name);
    Pool gauge;
    auto& gauged = gauge.addFloating(reference.shape, Kilograms{1}, at(0, reference.height, 0));
    gauge.step();
    const double lift = 0.03 * gauged.draft();

    Pool pool;
    auto& body = pool.addFloating(reference.shape, Kilograms{1000 * gauged.submergedVolume()},
                                  at(0, reference.height + std::min(lift, 0.03), 0));
    body.body.setAngularFactor(0);
    body.body.setActivationState(DISABLE_DEACTIVATION);
    const Decay decay = measureDecay(
        pool, [&] { return body.height() - reference.height; }, 5);
    record("bobbing.md", "%s | %.3f | %.3f | %+.1f%% | %.3f | %.3f", reference.name.c_str(),
           decay.period, reference.period, 100 * (decay.period / reference.period - 1),
           decay.dampingRatio, reference.dampingRatio);
    recordError("Bobbing", decay.period / reference.period - 1);
    recordError("Damping", decay.dampingRatio - reference.dampingRatio);
    record("bobbing.dat", "%g %g %g %g", reference.period, decay.period, reference.dampingRatio,
           decay.dampingRatio);
    EXPECT_NEAR(decay.period, reference.period, 0.06 * reference.period);
    EXPECT_GT(decay.dampingRatio, 0.5 * reference.dampingRatio);
    EXPECT_LT(decay.dampingRatio, 1.5 * reference.dampingRatio + 0.05);
}

// All figures below are linear potential flow, computed with Capytaine 2.3.1.

TEST(Heave, OfACubeAndABarge) {
    expectToHeaveAsComputed({"Cube of 1 m, half under", box(1, 1, 1), 0, 1.787, 0.039});
    expectToHeaveAsComputed({"Barge 10 × 2 × 4 m, half under", box(10, 2, 4), 0, 3.087, 0.125});
}

TEST(Heave, FromDiscToSpar) {
    const double figures[][3] = {{0.03, 1.383, 0.259}, {0.1, 1.476, 0.197}, {0.25, 1.686, 0.122},
                                 {0.5, 1.997, 0.070},  {1, 2.489, 0.034},   {2, 3.226, 0.014},
                                 {4, 4.314, 0.005},    {8, 5.901, 0.001}};
    for (const auto& [draft, period, dampingRatio] : figures) {
        expectToHeaveAsComputed({"Upright cylinder, draft " + cellsOf(std::array{draft}, 2) + " m",
                                 cylinder(1, 2 * draft), 0, period, dampingRatio});
    }
}

TEST(Heave, OfOtherShapes) {
    const Shape demihull = box(6, 0.8, 1);
    const Heave references[] = {
        {"Ball, 0.15 m deep", sphere(1), 0.85, 1.041, 0.236},
        {"Ball, 0.6 m deep", sphere(1), 0.4, 1.564, 0.154},
        {"Ball, 1.4 m deep", sphere(1), -0.4, 2.557, 0.023},
        {"Ball, 1.7 m deep", sphere(1), -0.7, 3.676, 0.002},
        {"Flat cone", cone(0.25), 0, 1.382, 0.263},
        {"Square cone", cone(1), 0, 1.562, 0.184},
        {"Sharp cone", cone(4), 0, 2.445, 0.049},
        {"Foam cube", box(1, 1, 1), 0.47, 1.048, 0.251},
        {"Ice cube", box(1, 1, 1), -0.4, 2.219, 0.018},
        {"Plank", box(4, 0.2, 1), 0, 1.308, 0.228},
        {"Beam", box(8, 1.6, 1), 0, 2.235, 0.058},
        {"Light log", log(), 0.6, 1.658, 0.274},
        {"Log", log(), 0, 2.244, 0.148},
        {"Heavy log", log(), -0.5, 2.909, 0.054},
        {"Flat wedge", wedge(0.35), 0, 1.707, 0.324},
        {"Square wedge", wedge(1), 0, 1.926, 0.240},
        {"Catamaran", compound({{demihull, at(0, 0, 1.5)}, {demihull, at(0, 0, -1.5)}}), 0, 1.758,
         0.041},
        {"Spar on a plate",
         compound({{cylinder(0.4, 5.4), at(0, 0, 0)}, {cylinder(1, 0.3), at(0, -2.85, 0)}}), 0,
         6.364, 0},
    };
    for (const Heave& reference : references) expectToHeaveAsComputed(reference);
}

void expectBargeToTilt(const char* name, const btVector3& axis, double period,
                       double dampingRatio) {
    Pool pool;
    auto& barge = pool.addFloating(box(10, 2, 4), Density{500}, at(0, 0, 0, axis, 2));
    const btVector3 rising = axis.cross(vec(0, 1, 0));
    const Decay decay = measureDecay(
        pool, [&] { return barge.body.getWorldTransform().getBasis()[1].dot(rising); }, 5);
    EXPECT_NEAR(decay.period, period, 0.05 * period) << name;
    EXPECT_GT(decay.dampingRatio, 0.7 * dampingRatio) << name;
    EXPECT_LT(decay.dampingRatio, 1.25 * dampingRatio + 0.02) << name;
}

TEST(Barge, PitchesAndRolls) {
    expectBargeToTilt("Pitch", vec(0, 0, 1), 3.04, 0.060);
    expectBargeToTilt("Roll", vec(1, 0, 0), 3.53, 0.006);
}

}  // namespace
}  // namespace bt_fluid::testing
