#include <gtest/gtest.h>

#include <cmath>
#include <complex>

#include "tests/support/pool.h"
#include "tests/validation/record.h"

namespace bt_fluid::testing {
namespace {

/// Holds a hull at a pose and tows it.
Floater& tow(Pool& pool, const btCollisionShape& hull, const btTransform& pose,
             const btVector3& velocity) {
    auto& body = pool.addFloating(box(1, 1, 1), Kilograms{1000}, pose, {&hull});
    body.body.setLinearFactor(vec(0, 0, 0));
    body.body.setAngularFactor(0);
    body.body.setLinearVelocity(velocity);
    pool.run(Seconds{0.05});
    return body;
}

/// Wigley's parabolic hull along x, with its waterline at y = 0.
struct Wigley {
    explicit Wigley(double hullLength) : length(hullLength) {
        const auto point = [&](int station, int line, int side) {
            const double x = station / 20.0 - 1;
            const double y = line / 8.0 - 1;
            const double below = std::min(y, 0.0);
            return vec(x * length / 2, y * draft,
                       side * beam / 2 * (1 - x * x) * (1 - below * below));
        };
        for (int i = 0; i < 40; ++i) {
            for (int j = 0; j < 12; ++j) {
                for (const int side : {-1, 1}) {
                    mesh.addTriangle(point(i, j, side), point(i + 1, j, side),
                                     point(i + 1, j + 1, side));
                    mesh.addTriangle(point(i, j, side), point(i + 1, j + 1, side),
                                     point(i, j + 1, side));
                }
            }
        }
        shape = std::make_shared<btBvhTriangleMeshShape>(&mesh, true);
    }

    /// Michell's integral, whose integrals over this hull have closed forms.
    double thinShipResistance(double speed) const {
        const double k0 = gravity / (speed * speed);
        constexpr int steps = 4000;
        double sum = 0;
        for (int i = 0; i < steps; ++i) {
            const double secant = 1 / std::cos((i + 0.5) * pi / 2 / steps);
            const double a = k0 * secant * length / 2;
            const double b = k0 * secant * secant * draft;
            const double along = 2 * beam * (std::sin(a) - a * std::cos(a)) / (a * a);
            const double down =
                draft * (1 / b - 2 / (b * b * b) + std::exp(-b) * (2 / (b * b) + 2 / (b * b * b)));
            sum += std::pow(along * down, 2) * std::pow(secant, 3) * pi / 2 / steps;
        }
        return 4 * 1000 * gravity * k0 / pi * sum;
    }

    double length;
    double beam = length / 10;
    double draft = beam / 1.6;
    btTriangleMesh mesh;
    Shape shape;
};

/// Over that of the ITTC 1957 friction line.
double relativeResistance(const Wigley& hull, double froude) {
    const double speed = froude * std::sqrt(gravity * hull.length);
    Pool pool;
    const Floater& towed = tow(pool, *hull.shape, at(0, 0, 0), vec(speed, 0, 0));
    const double line = 0.075 / std::pow(std::log10(speed * hull.length / 1e-6) - 2, 2);
    return -towed.force().x() / (500 * speed * speed * 0.1488 * hull.length * hull.length * line);
}

TEST(SlenderHull, HasLittleMoreThanFrictionUntilItNearsHullSpeed) {
    for (const double length : {2.5, 10.0, 100.0}) {
        const Wigley hull(length);
        const double slow = relativeResistance(hull, 0.2);
        const double atHullSpeed = relativeResistance(hull, 0.4);
        record("under_way.md",
               "Wigley hull of %g m: resistance at Froude number 0.2, and 0.4 | %.2f and %.2f | "
               "Times the ITTC 1957 friction line",
               length, slow, atHullSpeed);
        EXPECT_GT(slow, 1);
        EXPECT_LT(slow, 2);
        EXPECT_GT(atHullSpeed, 1.4 * slow);
    }
}

TEST(SlenderHull, MakesTheWavesOfThinShipTheory) {
    const Wigley hull(10);
    for (const double froude : {0.4, 0.5, 0.6, 0.8}) {
        const double speed = froude * std::sqrt(gravity * hull.length);
        Pool pool;
        const double ours =
            -tow(pool, *hull.shape, at(0, 0, 0), vec(speed, 0, 0)).loads().underWay.force.x();
        record("under_way.md",
               "That of 10 m: wave resistance at %.1f | %.0f N | %.0f N, Michell's integral",
               froude, ours, hull.thinShipResistance(speed));
        EXPECT_NEAR(ours / hull.thinShipResistance(speed), 1, 0.3);
    }
}

// Jones's low-aspect-ratio wing, mirrored in the surface: ½πρT²·U·v.
TEST(SlenderHull, ResistsSideslipLikeAWing) {
    const Wigley hull(10);
    Pool pool;
    const double side = -tow(pool, *hull.shape, at(0, 0, 0), vec(3, 0, 0.1)).force().z();
    const double jones = 500 * pi * hull.draft * hull.draft * 3 * 0.1;
    record("under_way.md",
           "Its side force at 3 m/s and 0.1 m/s of slip | %.0f N | %.0f N, Jones's slender wing",
           side, jones);
    EXPECT_NEAR(side / jones, 1, 0.5);
}

// Savitsky 1964: CL = τ^1.1 (0.012 λ^0.5 + 0.0055 λ^2.5 / Cv²), with τ in degrees.
TEST(PlaningBottom, LiftsAsSavitskyMeasured) {
    const double cases[][4] = {{1, 4, 3, 3}, {0.3, 4, 3, 3}, {3, 4, 3, 3},
                               {1, 6, 2, 4}, {1, 3, 4, 5},   {1, 8, 2.5, 2.5}};
    for (const auto& [beam, trim, wettedBeams, speedCoefficient] : cases) {
        const btBoxShape hull(vec(3 * beam, beam / 2, beam / 2));
        btTransform pose = at(0, 0, 0, vec(0, 0, 1), trim);
        pose.setOrigin(-pose(vec((wettedBeams - 3) * beam, -beam / 2, 0)));
        const double speed = speedCoefficient * std::sqrt(gravity * beam);
        Pool pool;
        const double lift = tow(pool, hull, pose, vec(speed, 0, 0)).force().y() /
                            (500 * speed * speed * beam * beam);
        const double savitsky = std::pow(trim, 1.1) * (0.012 * std::sqrt(wettedBeams) +
                                                       0.0055 * std::pow(wettedBeams, 2.5) /
                                                           std::pow(speedCoefficient, 2));
        record("planing.md", "%g | %g° | %g | %g | %.3f | %.3f", beam, trim, wettedBeams,
               speedCoefficient, lift, savitsky);
        EXPECT_NEAR(lift / savitsky, 1, 0.12);
    }
}

}  // namespace
}  // namespace bt_fluid::testing
