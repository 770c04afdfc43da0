#include "bt_fluid/forces/rotation/free_spin.h"

#include <LinearMath/btTransformUtil.h>

#include <optional>

#include "bt_fluid/geometry/point.h"

namespace bt_fluid::detail {
namespace {

Point changeAt(const Point& spin, const Point& rates) {
    return {rates.x * spin.y * spin.z, rates.y * spin.z * spin.x, rates.z * spin.x * spin.y};
}

/// Solves change = changeAt(spin + change) by Newton's method.
std::optional<Point> solveMidpoint(const Point& spin, const Point& rates) {
    constexpr int mostIterations = 8;
    // The error after a step of this size is about its square.
    const double closeEnough = 1e-7 * dot(spin, spin);
    Point change = changeAt(spin, rates);
    for (int i = 0; i < mostIterations; ++i) {
        const Point m = spin + change;
        const Point residual = changeAt(m, rates) - change;
        const Point x{1, -rates.y * m.z, -rates.z * m.y};
        const Point y{-rates.x * m.z, 1, -rates.z * m.x};
        const Point z{-rates.x * m.y, -rates.y * m.x, 1};
        const Point step = Point{dot(residual, cross(y, z)), dot(residual, cross(z, x)),
                                 dot(residual, cross(x, y))} *
                           (1 / dot(x, cross(y, z)));
        change += step;
        if (dot(step, step) <= closeEnough) return change;
    }
    return {};
}

}  // namespace

btVector3 halfStepOfFreeSpin(const btVector3& spin, const btVector3& inertia, btScalar timeStep) {
    // The rule turns the momentum by 2·atan(θ/2) where Bullet turns the body by θ, so its step is
    // stretched by tan(θ/2)/(θ/2). Past Bullet's limit on θ, that factor stays as it is.
    const double limit = ANGULAR_MOTION_THRESHOLD;
    const double squaredAngle = btMin(double(spin.length2() * timeStep * timeStep), limit * limit);
    const double half = timeStep * (0.5 + squaredAngle * (1.0 / 24 + squaredAngle * (1.0 / 240)));

    const btVector3 differences(inertia.y() - inertia.z(), inertia.z() - inertia.x(),
                                inertia.x() - inertia.y());
    Point rates = toPoint(differences / inertia) * half;
    // No method can follow a tumble of several turns in one step. The step is then shortened, which
    // still conserves energy.
    constexpr int mostHalvings = 20;
    for (int i = 0; i < mostHalvings; ++i, rates = rates * 0.5) {
        if (const auto change = solveMidpoint(toPoint(spin), rates)) return toVector(*change);
    }
    return {0, 0, 0};
}

}  // namespace bt_fluid::detail
