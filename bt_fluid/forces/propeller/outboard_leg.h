#pragma once

#include "bt_fluid/core/linearized_force.h"

namespace bt_fluid::detail {

/// The upright leg and skeg of an outboard motor, which swing with its propeller. Without their
/// grip, steered thrust would spin a planing hull round.
struct OutboardLeg {
    Vec3 position, axis, normal;  ///< In the body's frame.
    Vec3 current;                 ///< The water's velocity, in world space.
    float halfDensityArea;        ///< Of its wetted part; 0 when dry.
    float induced;                ///< The flow that the propeller draws past it, m/s.

    /// A stubby plate's normal force: lift at a slope of 2 per radian, and cross-flow drag.
    LinearizedForce evaluate(const Mat3& basis, const Vec6& bodyVelocity) const {
        const Vec6 velocity = bodyVelocity - Vec6{current, {}};
        const Vec3 arm = basis * position;
        const Vec6 sideways = actingAt(arm, basis * normal);
        const float across = dot(sideways, velocity);
        const float along = std::abs(dot(actingAt(arm, basis * axis), velocity)) + induced;
        const float grip = halfDensityArea * (2 * along + 1.1F * std::abs(across));
        LinearizedForce linearized = zeroForce();
        linearized.load = sideways * (-grip * across);
        linearized.damping = square(sideways, grip);
        return linearized;
    }
};

}  // namespace bt_fluid::detail
