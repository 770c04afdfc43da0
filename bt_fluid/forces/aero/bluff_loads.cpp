#include "bt_fluid/forces/aero/bluff_loads.h"

#include <cmath>

namespace bt_fluid::detail {

void addAreaDrag(float dragArea, float density, const Vec3& velocity, LinearizedForce& linearized) {
    const float perSpeed = 0.5F * density * dragArea * length(velocity);
    linearized.load.linear -= velocity * perSpeed;
    linearized.damping.linear = plusDiagonal(linearized.damping.linear, perSpeed);
}

void addMagnusLift(const Vec3& arm, float radius, float density, const Vec6& velocity,
                   LinearizedForce& linearized) {
    const Vec3 flow = velocity.linear + cross(velocity.angular, arm);
    const Vec3 across = cross(velocity.angular, flow);
    const float swirl = length(across);
    const float speed2 = dot(flow, flow);
    if (swirl < 1e-9F || speed2 < 1e-12F) return;

    // This power law fits measurements of baseballs. It is constant above a spin ratio of about 1.
    const float spinRatio = radius * swirl / speed2;
    const float lift = min(0.62F * std::pow(spinRatio, 0.7F), 0.6F);
    const float perSpeed = 0.5F * density * piF * radius * radius * std::sqrt(speed2);
    const Vec6 direction = actingAt(arm, across * (1 / swirl));
    linearized.load += direction * (perSpeed * std::sqrt(speed2) * lift);
    // The damping is lift squared over drag. With less, a long step would speed up a light ball.
    constexpr float leastBallDrag = 0.2F;
    linearized.damping += square(direction, perSpeed * lift * lift / leastBallDrag);
}

}  // namespace bt_fluid::detail
