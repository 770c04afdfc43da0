#include "bt_fluid/forces/flooding/compartment_water.h"

#include "bt_fluid/solver/implicit_step.h"

namespace bt_fluid::detail {

void levelSurface(const CompartmentSpace& space, CompartmentWater& water) {
    const Point before = water.up;
    if (length(water.apparentUp) > 1e-6) water.up = normalized(water.apparentUp);
    const double guess = water.level + dot(water.center, water.up - before);
    const bool full = water.occupied() >= space.capacity();
    const Fill fill = space.container.filledTo(
        full ? space.container.volume() : water.occupied() / space.permeability, water.up, guess);
    water.center = fill.center;
    water.level = fill.level;
    // An empty or full compartment has no free surface, and a pointed one may have almost none, so
    // the area is given a lower limit.
    const double meanSection = space.container.volume() / (fill.top - fill.bottom);
    const bool atAnEnd = full || water.occupied() <= 0;
    water.area = space.permeability * std::max(fill.area, (atAnEnd ? 1 : 0.05) * meanSection);
}

void slosh(CompartmentWater& water, const Point& felt, double gravity, double timeStep) {
    // The slowest standing wave in a square tank has ω² = g k tanh(k · depth). A thin film runs
    // down a slope faster than its waves do, so the depth is at least a tenth of the width.
    const double width = std::sqrt(water.area);
    const double depth = std::max(water.occupied() / water.area, 0.1 * width);
    const double k = SIMD_PI / width;
    const double frequency = std::sqrt(gravity * k * std::tanh(k * depth));
    // With this lag, the surface makes 96% of the change in a quarter of the wave's period.
    water.apparentUp += (felt - water.apparentUp) * -std::expm1(-2 * frequency * timeStep);
}

void FloodMass::add(const CompartmentSpace& space, const CompartmentWater& water, double density) {
    // The water takes the compartment's shape, flattened to its depth. This is exact for a level
    // box.
    const double unfilled = 1 - water.occupied() / space.capacity();
    const Matrix flatten = Matrix::scaling(1) + Matrix::outer(water.up, water.up) * -unfilled;
    const Matrix spread = flatten * space.container.spread() * flatten;
    moments_ =
        moments_ + Moments{1, water.center, spread + Matrix::outer(water.center, water.center)} *
                       (water.occupied() * density);
}

LinearizedForce FloodMass::linearized(const Mat3& basis, const Vec3& spin, const Vec3& gravity,
                                      float timeStep) const {
    const float mass = this->mass();
    const Vec3 arm = basis * narrowed(center());
    const Matrix spread = moments_.spread();
    const Vec3 x = narrowed(spread.x);
    const Vec3 y = narrowed(spread.y);
    const Sym3 second{x.x, y.y, static_cast<float>(spread.z.z), x.y, x.z, y.z};
    const Sym3 inertia = turned(basis, plusDiagonal(second * -1.0F, trace(second)));

    LinearizedForce linearized = zeroForce();
    linearized.addedMass = actingAt(arm, plusDiagonal(Sym3{}, mass));
    linearized.addedMass.angular += inertia;
    linearized.load = actingAt(arm, (gravity - cross(spin, cross(spin, arm))) * mass);

    const Vec3 momentum = inertia * spin;
    if (dot(spin, momentum) > tiny) {
        const GyroscopicTerm gyroscopic = gyroscopicTerm(inertia, spin, momentum, 1.0F, timeStep);
        linearized.load.angular += gyroscopic.torque;
        linearized.damping.angular = inertia * gyroscopic.dampingRate;
    }

    // Water below the centre of mass acts as a pendulum.
    const float pendulum = mass * dot(arm, gravity);
    if (pendulum > 0) {
        linearized.stiffness.angular =
            plusDiagonal(square(gravity, -pendulum / dot(gravity, gravity)), pendulum);
    }
    return linearized;
}

}  // namespace bt_fluid::detail
