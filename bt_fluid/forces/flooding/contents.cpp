#include "bt_fluid/forces/flooding/contents.h"

#include "bt_fluid/solver/implicit_step.h"

namespace bt_fluid::detail {

void settle(const Room& room, Contents& water) {
    const Point before = water.up;
    if (length(water.lean) > 1e-6) water.up = normalized(water.lean);
    const double guess = water.level + dot(water.center, water.up - before);
    const bool full = water.volume >= room.capacity();
    const Fill fill = room.space.holding(
        full ? room.space.volume() : water.volume / room.permeability, water.up, guess);
    water.center = fill.center;
    water.level = fill.level;
    // An empty or a full room has no surface, and one that ends in a tip has next to none.
    const double meanSection = room.space.volume() / (fill.top - fill.bottom);
    const bool atAnEnd = full || water.volume <= 0;
    water.area = room.permeability * std::max(fill.area, (atAnEnd ? 1 : 0.05) * meanSection);
}

void lean(Contents& water, const Point& felt, double gravity, double timeStep) {
    // The slowest standing wave in a square tank has ω² = g k tanh(k · depth). A film runs down a
    // slope faster than its waves do, so it counts as a tenth as deep as it is wide.
    const double width = std::sqrt(water.area);
    const double depth = std::max(water.volume / water.area, 0.1 * width);
    const double k = SIMD_PI / width;
    const double frequency = std::sqrt(gravity * k * std::tanh(k * depth));
    // With this lag it is 96% of the way there in the quarter period that the wave would take.
    water.lean += (felt - water.lean) * -std::expm1(-2 * frequency * timeStep);
}

void FloodMass::add(const Room& room, const Contents& water) {
    // The room's own shape, flattened to the water's depth: exact for a level box.
    const double unfilled = 1 - water.volume / room.capacity();
    const Matrix flatten = Matrix::scaling(1) + Matrix::outer(water.up, water.up) * -unfilled;
    const Matrix spread = flatten * room.space.spread() * flatten;
    moments_ =
        moments_ +
        Moments{1, water.center, spread + Matrix::outer(water.center, water.center)} * water.mass();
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

    // Water below the centre of mass is a pendulum.
    const float pendulum = mass * dot(arm, gravity);
    if (pendulum > 0) {
        linearized.stiffness.angular =
            plusDiagonal(square(gravity, -pendulum / dot(gravity, gravity)), pendulum);
    }
    return linearized;
}

}  // namespace bt_fluid::detail
