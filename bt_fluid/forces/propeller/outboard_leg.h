#pragma once

#include "bt_fluid/core/linearized_force.h"

namespace bt_fluid::detail {

/// The vertical leg and skeg of an outboard motor, which turn with its propeller. Without their
/// side force, steered thrust would spin a planing hull around.
struct OutboardLeg {
    Vec3 position, axis, normal;  ///< These are in the body's frame.
    Vec3 current;                 ///< The water's velocity, in world space.
    float halfDensityArea;        ///< This counts only the wetted area, so it is 0 when dry.
    float induced;                ///< The propeller draws water past the leg at this speed, m/s.

    /// Returns the normal force of a plate of low aspect ratio: lift at a slope of 2 per radian,
    /// plus cross-flow drag. It also returns the drag of a thick strut along the flow.
    LinearizedForce evaluate(const Mat3& basis, const Vec6& bodyVelocity) const {
        const Vec6 velocity = bodyVelocity - Vec6{current, {}};
        const Vec3 arm = basis * position;
        const Vec6 sideways = actingAt(arm, basis * normal);
        const float across = dot(sideways, velocity);
        const Vec6 ahead = actingAt(arm, basis * axis);
        const float way = dot(ahead, velocity);
        const float along = std::abs(way) + induced;
        const float grip = halfDensityArea * (2 * along + 1.1F * std::abs(across));
        constexpr float strutDrag = 0.008F;
        const float drag = halfDensityArea * strutDrag * std::abs(way);
        LinearizedForce linearized = zeroForce();
        linearized.load = sideways * (-grip * across) - ahead * (drag * way);
        linearized.damping = square(sideways, grip) + square(ahead, drag);
        return linearized;
    }
};

}  // namespace bt_fluid::detail
