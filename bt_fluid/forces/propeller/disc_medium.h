#pragma once

// This file connects the disc of a propeller or a rotor to the world: the fluid that it meets, and
// the jet that it leaves. Vectors are in world space unless a comment says otherwise.

#include <LinearMath/btIDebugDraw.h>

#include <optional>

#include "bt_fluid/bullet/body.h"
#include "bt_fluid/fields/water/water_query.h"
#include "bt_fluid/propeller.h"
#include "bt_fluid/solver/step_context.h"

namespace bt_fluid::detail {

/// Describes the fluid at a disc.
struct DiscMedium {
    Medium kind = Medium::Air;
    btVector3 velocity{0, 0, 0};
    btScalar density = 0;
    btScalar viscosity = 1;
    btScalar share = 0;  ///< This share of the disc is in the medium.
    /// The ground or water below a disc in air, if it is near enough to matter.
    std::optional<Ground> ground{};
    /// The density of the other medium, times the share of the disc that is in that one.
    btScalar otherDensity = 0;

    /// Returns groundGainOf for a disc with the signed induced velocity along `axis`.
    float groundGain(const btVector3& axis, btScalar radius, float edgewiseSquare,
                     float induced) const;
};

class DiscProbe {
public:
    explicit DiscProbe(const Waters& waters) : sampler_(waters) {}

    /// In air, call this on the stepping thread.
    DiscMedium read(StepContext& context, const DrivenBody& driven, Medium kind,
                    const btVector3& hub, const btVector3& axis, btScalar radius);
    WaterSampler& sampler() { return sampler_; }

private:
    WaterSampler sampler_;
};

struct WorkingDisc {
    btVector3 hub;
    btVector3 axis;
    btScalar radius;
    btVector3 velocity;  ///< This is the hub's, relative to the fluid.
    btScalar induced;    ///< This is positive for a thrust along the axis.
};

/// Returns no jet for a disc through which the flow does not pass against the thrust, such as a
/// turbine.
std::optional<Wash> washOf(const Body& body, const DiscMedium& medium, const WorkingDisc& disc);

/// Returns 1 for a disc that turns about its axis by the right-hand rule, −1 or 0.
inline btScalar turnSignOf(Handedness handedness) {
    if (handedness == Handedness::None) return 0;
    return handedness == Handedness::Right ? 1 : -1;
}

/// Draws a disc and its thrust, on a scale where the body's weight is two diameters long.
/// `position` and `axis` are in the body's frame.
void drawDisc(btIDebugDraw& drawer, const Body& body, const btVector3& position,
              const btVector3& axis, btScalar radius, btScalar thrustOverWeight);

}  // namespace bt_fluid::detail
