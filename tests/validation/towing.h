#pragma once

// Shapes and rigs that the tests of bodies under way share.

#include <cmath>
#include <memory>
#include <vector>

#include "tests/support/meshes.h"
#include "tests/support/pool.h"

namespace bt_fluid::testing {

/// A body of revolution about x, from its radius at each of `rings` + 1 stations. The stations are
/// closest at the ends, and `radiusAt` takes a place from −1 to 1.
template <class Radius>
Shape revolved(double length, const Radius& radiusAt, int rings = 32, int sides = 24) {
    const auto corner = [&](int ring, int side) {
        const double x = -std::cos(pi * ring / rings);
        const double radius = ring % rings == 0 ? 0 : radiusAt(x);
        const double angle = 2 * pi * (side % sides) / sides;
        return Point{x * length / 2, radius * std::cos(angle), radius * std::sin(angle)};
    };
    Surface surface;
    for (int i = 0; i < rings; ++i) {
        for (int j = 0; j < sides; ++j) {
            if (i > 0) surface.push_back({corner(i, j), corner(i, j + 1), corner(i + 1, j + 1)});
            if (i + 1 < rings)
                surface.push_back({corner(i, j), corner(i + 1, j + 1), corner(i + 1, j)});
        }
    }
    return meshShape(surface);
}

inline Shape spheroid(double length, double diameter) {
    return revolved(length, [&](double x) { return diameter / 2 * std::sqrt(1 - x * x); });
}

inline Shape convexHullOf(const std::vector<btVector3>& points) {
    const auto shape = std::make_shared<btConvexHullShape>();
    for (const btVector3& point : points) shape->addPoint(point);
    return shape;
}

/// Lamb's coefficients of a prolate spheroid (Hydrodynamics, articles 114 and 115): its added
/// masses and inertia over those of the fluid that it displaces.
struct LambSpheroid {
    explicit LambSpheroid(double fineness) {
        const double e = std::sqrt(1 - 1 / (fineness * fineness));
        const double log = std::log((1 + e) / (1 - e));
        const double alpha = 2 * (1 - e * e) / (e * e * e) * (log / 2 - e);
        const double beta = 1 / (e * e) - (1 - e * e) / (2 * e * e * e) * log;
        along = alpha / (2 - alpha);
        across = beta / (2 - beta);
        turning = std::pow(e, 4) * (beta - alpha) /
                  ((2 - e * e) * (2 * e * e - (2 - e * e) * (beta - alpha)));
    }

    double along, across, turning;
};

/// Holds a shape at a pose and a velocity, and takes some steps.
inline Floater& towed(Pool& pool, const Shape& shape, const btTransform& pose,
                      const btVector3& velocity, BuoyancySettings settings = {}) {
    settings.shape = shape.get();
    Floater& body = pool.addFloating(box(1, 1, 1), Kilograms{1000}, pose, settings);
    body.body.setLinearFactor(vec(0, 0, 0));
    body.body.setAngularFactor(0);
    body.body.setLinearVelocity(velocity);
    pool.step();
    pool.step();
    return body;
}

/// The drag over ½ρU² of a shape that is towed along x, deep under water.
inline double dragAreaOf(const Shape& shape, double speed) {
    Pool pool;
    return -towed(pool, shape, at(0, -100, 0), vec(speed, 0, 0)).force().x() /
           (500 * speed * speed);
}

inline double ittcFriction(double reynolds) {
    return 0.075 / std::pow(std::log10(reynolds) - 2, 2);
}

}  // namespace bt_fluid::testing
