// Wings that spin pass through the same fluid again and again, so the lattice's straight wake
// misses most of what they induce. They are given the uniform inflow of the disc that they sweep.

#include <algorithm>
#include <cmath>

#include "bt_fluid/core/scalar.h"
#include "bt_fluid/wings/inflow.h"
#include "bt_fluid/wings/wing_set.h"

namespace bt_fluid::detail {
namespace {

/// Wings start to act as a rotor when their tips turn at this share of the body's speed, which is
/// more than an aircraft reaches in a roll. They do so in full when the two speeds are equal.
constexpr float leastTipSpeedRatio = 0.4F;

struct SweptDisc {
    Vec3 axis{};
    float radius = 0;
    float area = 0;
    float share = 0;  ///< How far the wings act as a rotor, from 0 to 1.
};

SweptDisc sweptDiscOf(const Planform& planform, const Vec6& velocity) {
    const float spin = length(velocity.angular);
    const float speed = length(velocity.linear);
    if (!(spin * float(planform.reach) > leastTipSpeedRatio * speed && spin > 1e-6F)) return {};

    const Vec3 axis = velocity.angular * (1 / spin);
    float inner = unlimited;
    float outer = 0;
    float area = 0;
    float facingArea = 0;
    for (std::size_t strip = 0; strip < planform.wings.size() * stripCount; ++strip) {
        const StripBlock& block = planform.blocks[strip / blockSize];
        const std::size_t lane = strip % blockSize;
        const float radius = length(cross(axis, toVec3(laneOf(block.position, lane))));
        const float facing = dot(axis, toVec3(laneOf(block.normal, lane)));
        inner = min(inner, radius);
        outer = max(outer, radius);
        area += block.area[lane];
        facingArea += block.area[lane] * facing * facing;
    }
    inner = min(inner, 0.9F * outer);
    // A rudder in a turn and a plate that tumbles lie along their axis, and sweep no disc.
    const auto share =
        static_cast<float>(smoothStep(spin * outer / max(speed, tiny), leastTipSpeedRatio, 1) *
                           smoothStep(facingArea / area, 0.05, 0.2));
    return {axis, outer, piF * (outer * outer - inner * inner), share};
}

}  // namespace

WingLoads WingSet::loads(const WingMotion& motion, Vec3Of<StripRow>* stripForces) const {
    const Exposure* const exposures = uniform_ ? nullptr : exposures_.data();
    const SweptDisc disc = sweptDiscOf(*planform_, motion.velocity);
    const float momentumPerFlow = 2 * motion.density * disc.area;
    if (!(disc.share * momentumPerFlow > 0)) {
        return wingLoads(*planform_, deflections_.data(), exposures, motion, stripForces);
    }

    // The near part of each blade's wake still gives its tip loss. The rest has curled into the
    // helix that the inflow stands for, and is taken as half of the lattice's downwash.
    WingMotion inInflow = motion;
    inInflow.downwashRelief = disc.share / 2;
    WingLoads found{};
    const auto thrustAt = [&](float induced) {
        inInflow.velocity.linear = motion.velocity.linear + disc.axis * (disc.share * induced);
        found = wingLoads(*planform_, deflections_.data(), exposures, inInflow, stripForces);
        return dot(found.load.linear, disc.axis);
    };
    const float axial = dot(motion.velocity.linear, disc.axis);
    const Vec3 edgewise = motion.velocity.linear - disc.axis * axial;
    const float edgewiseSquare = dot(edgewise, edgewise);

    // Each round solves momentum theory exactly, for blades whose thrust falls along the secant.
    float induced = 0;
    float thrust = thrustAt(0);
    float relief = 0;
    for (int round = 0; round < 10; ++round) {
        const float facing = dot(disc.axis, groundNormal_) * (thrust < 0 ? -1.0F : 1.0F);
        const float gain =
            groundGainOf(groundHeight_ / disc.radius, facing, edgewiseSquare, induced);
        const float perFlow = 1 / (momentumPerFlow * gain * gain * gain);
        const float next = inducedVelocityOf((thrust + relief * induced) * perFlow,
                                             relief * perFlow, axial, edgewiseSquare);
        if (!(abs(next - induced) > 1e-3F * abs(next))) break;
        const float nextThrust = thrustAt(next);
        relief = max((thrust - nextThrust) / (next - induced), 0);
        induced = next;
        thrust = nextThrust;
    }
    return found;
}

}  // namespace bt_fluid::detail
