// The pressure drag of foils, of tilted faces and of the ends of long bodies. Unless a test names
// another source, the figures are Hoerner's, as they are commonly quoted.

#include <gtest/gtest.h>

#include "tests/validation/record.h"
#include "tests/validation/towing.h"

namespace bt_fluid::testing {
namespace {

void expectCoefficient(const std::string& name, double ours, double expected, double share) {
    record("pressure_drag.md", "%s | %.3f | %.3g", name.c_str(), ours, expected);
    recordError("Drag", ours / expected - 1);
    EXPECT_NEAR(ours / expected, 1, share) << name;
}

/// A symmetric NACA section with a chord of 1 m and its nose toward +x.
Shape nacaFoil(double thickness, double span) {
    std::vector<btVector3> points;
    for (int i = 0; i <= 12; ++i) {
        const double x = (1 - std::cos(pi * i / 12)) / 2;
        const double y =
            5 * thickness *
            (0.2969 * std::sqrt(x) - x * (0.126 + x * (0.3516 - x * (0.2843 - 0.1036 * x))));
        for (const double z : {-span / 2, span / 2})
            points.insert(points.end(), {vec(0.4 - x, y, z), vec(0.4 - x, -y, z)});
    }
    return convexHullOf(points);
}

TEST(Foil, IsStreamlinedAlongItsChordAtAnySpan) {
    const double hoerner = 2 * ittcFriction(5e6) * (1 + 2 * 0.12 + 60 * std::pow(0.12, 4)) / 0.12;
    for (const int span : {1, 3, 10}) {
        expectCoefficient("NACA 0012 at Re 5·10⁶, aspect ratio " + std::to_string(span),
                          dragAreaOf(nacaFoil(0.12, span), 5) / (0.12 * span), hoerner, 0.2);
    }
    expectCoefficient("A slab of 1 × 0.1 × 10 m, long edge first", dragAreaOf(box(1, 0.1, 10), 2),
                      0.9, 0.15);
}

TEST(TiltedFaces, DragAsMeasured) {
    const Shape cube = box(1, 1, 1);
    const auto dragAreaAlong = [&](const btVector3& direction) {
        Pool pool;
        const WaterLoads loads = towed(pool, cube, at(0, -50, 0), direction.normalized()).loads();
        return -(loads.pressureDrag.force + loads.friction.force).dot(direction.normalized()) / 500;
    };
    expectCoefficient("A cube, edge first", dragAreaAlong(vec(1, 1, 0)) / std::sqrt(2), 0.8, 0.2);
    expectCoefficient("A cube, corner first", dragAreaAlong(vec(1, 1, 1)) / std::sqrt(3), 0.8, 0.2);
    for (const auto& [halfAngle, expected] : {std::pair{15, 0.35}, {30, 0.55}, {45, 0.75}}) {
        const Shape cone =
            std::make_shared<btConeShapeX>(0.5F, btScalar(0.5 / std::tan(halfAngle * pi / 180)));
        expectCoefficient(
            "A cone with a half angle of " + std::to_string(halfAngle) + "°, tip first",
            dragAreaOf(cone, 2) / (pi / 4), expected, 0.2);
    }
}

/// Returns the pressure drag of a hull 10 m wide and 2.5 m deep, over ½ρU² and its section. The
/// depths are those at the ends of its bow and its stern, and the runs are their lengths.
double pressureDragOfBarge(double bowDepth, double bowRun, double sternDepth, double sternRun,
                           double speed) {
    std::vector<btVector3> points;
    for (const double z : {-5, 5}) {
        points.insert(points.end(),
                      {vec(30, 1, z), vec(30, -bowDepth, z), vec(30 - bowRun, -2.5, z),
                       vec(-30, 1, z), vec(-30, -sternDepth, z), vec(sternRun - 30, -2.5, z)});
    }
    const Shape barge = convexHullOf(points);
    Pool pool;
    return -towed(pool, barge, at(0, 0, 0), vec(speed, 0, 0)).loads().pressureDrag.force.x() /
           (500 * speed * std::abs(speed) * 25);
}

// Towing guidelines give raked barges 0.2 to 0.4.
TEST(Barge, DragsOnItsRakes) {
    const double run = 2.5 / std::tan(35 * pi / 180);
    expectCoefficient("A barge with rakes of 35°, without friction",
                      pressureDragOfBarge(0, run, 0, run, 3), 0.3, 1.0 / 3);
}

// A flat front has a pressure coefficient of 0.65, and a base a suction of 0.15.
TEST(Transom, DragsMoreAsternThanAhead) {
    constexpr double transomShare = 0.2;
    const auto dragAt = [](double speed) {
        return pressureDragOfBarge(0, 20, 2.5 * transomShare, 20, speed) / transomShare;
    };
    EXPECT_NEAR(dragAt(1), 0.15, 0.03);
    EXPECT_NEAR(dragAt(-1), 0.65, 0.13);
}

TEST(FlatNose, DragsOnItsOwnArea) {
    const auto dragAreaWith = [](double diameter) {
        std::vector<btVector3> points{vec(-6, 0, 0)};
        for (int i = 0; i < 16; ++i) {
            const btVector3 rim = vec(0, std::cos(i * pi / 8), std::sin(i * pi / 8)) / 2;
            points.insert(points.end(), {vec(4, 0, 0) + rim * btScalar(diameter),
                                         vec(1, 0, 0) + rim, vec(-2, 0, 0) + rim});
        }
        return dragAreaOf(convexHullOf(points), 5);
    };
    for (const double diameter : {0.3, 0.6}) {
        EXPECT_NEAR((dragAreaWith(diameter) - dragAreaWith(0)) / (pi / 4 * diameter * diameter),
                    0.65, 0.13);
    }
}

}  // namespace
}  // namespace bt_fluid::testing
