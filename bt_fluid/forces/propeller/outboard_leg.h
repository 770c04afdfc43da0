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

    static constexpr float liftSlope = 2;  ///< Per radian.

    /// Returns the greatest steering angle at this speed, as a speed-sensitive helm sets it. At
    /// full lock the leg of a fast boat would push the stern aside with several times the boat's
    /// weight, and spin the boat out. `drift` is the angle at which the stern already slides that
    /// way.
    float greatestAngle(float speed, float drift, float thrust, float weight) const {
        if (!(weight > 0)) return unlimited;
        constexpr float safeLoad = 0.5F;    // As a share of the weight.
        constexpr float safeDrift = 0.14F;  // rad
        const float perRadian = halfDensityArea * liftSlope * speed * speed + std::abs(thrust);
        return safeLoad * weight / max(perRadian, 1e-6F * weight) +
               min(max(drift, 0.0F), safeDrift);
    }

    /// Returns the normal force of a plate of low aspect ratio: lift plus cross-flow drag. It also
    /// returns the drag of a thick strut along the flow.
    LinearizedForce evaluate(const Mat3& basis, const Vec6& bodyVelocity) const {
        const Vec6 velocity = bodyVelocity - Vec6{current, {}};
        const Vec3 arm = basis * position;
        const Vec6 sideways = actingAt(arm, basis * normal);
        const float across = dot(sideways, velocity);
        const Vec6 ahead = actingAt(arm, basis * axis);
        const float way = dot(ahead, velocity);
        const float along = std::abs(way) + induced;
        const float grip = halfDensityArea * (liftSlope * along + 1.1F * std::abs(across));
        constexpr float strutDrag = 0.008F;
        const float drag = halfDensityArea * strutDrag * std::abs(way);
        LinearizedForce linearized = zeroForce();
        linearized.load = sideways * (-grip * across) - ahead * (drag * way);
        linearized.damping = square(sideways, grip) + square(ahead, drag);
        return linearized;
    }
};

}  // namespace bt_fluid::detail
