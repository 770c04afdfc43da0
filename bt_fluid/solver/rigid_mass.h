#pragma once

#include "bt_fluid/solver/sleep_state.h"

namespace bt_fluid::detail {

/// A mass as Bullet's solver knows it: one number, and an inertia on each of the body's axes.
struct RigidMass {
    float mass;
    Vec3 inertia;  ///< The body cannot turn about an axis on which this is 0.
    Mat3 basis;

    Vec6 momentumOf(const Vec6& velocity) const {
        return detail::momentumOf(velocity, mass, inertia, basis);
    }

    Vec6 velocityOf(const Vec6& momentum) const {
        const Vec3 local = momentum.angular * basis;
        const auto over = [](float value, float by) { return by > 0 ? value / by : 0.0F; };
        return {momentum.linear * (1 / mass),
                basis * Vec3{over(local.x, inertia.x), over(local.y, inertia.y),
                             over(local.z, inertia.z)}};
    }

    bool turnsFreely() const { return inertia.x > 0 && inertia.y > 0 && inertia.z > 0; }

    /// Removes any spin about the axes on which the inertia is 0.
    Vec6 allowed(const Vec6& change) const {
        return turnsFreely() ? change : velocityOf(momentumOf(change));
    }
};

}  // namespace bt_fluid::detail
