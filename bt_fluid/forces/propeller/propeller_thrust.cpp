#include "bt_fluid/forces/propeller/propeller_thrust.h"

#include <cmath>

#include "bt_fluid/core/validation.h"
#include "bt_fluid/wings/inflow.h"

namespace bt_fluid::detail {
namespace {

/// The drag coefficient of a propeller that turns freely, on its disc's area. A model aircraft's
/// has about 0.1, and a ship's screw about 0.07.
constexpr btScalar windmillDrag = 0.08F;
/// Above this throttle the engine turns the blades, and `efficiency` covers their drag.
constexpr btScalar idleThrottle = 0.2F;

/// Returns P / ρn³D⁵ for a typical propeller at rest, which fixes its speed and so its torque.
btScalar powerCoefficientIn(Medium medium) {
    return medium == Medium::Air ? 0.05F : 0.3F;
}

/// The thrust is in units of the static thrust, and speeds in units of the static induced velocity.
struct IdealDisc {
    float thrust, induced;
};

/// Solves for thrust × (axial + induced) = 1, which says that the power is that of the disc at
/// rest.
IdealDisc idealDiscAt(float axial, float edgewiseSquare) {
    // The unknown is the lesser of the induced velocity and the flow through the disc. The power is
    // convex in it, so Newton's method converges from any upper bound.
    const float climb = max(axial, 0);
    const float descent = max(-axial, 0);
    float lesser =
        1 / max(max(1, climb * climb + 0.3F * descent * descent), sqrt(sqrt(edgewiseSquare)));
    for (int i = 0; i < 20; ++i) {
        const DiscFlow flow = discFlow(descent + lesser, axial, edgewiseSquare);
        const float thrust = (descent + lesser) * flow.speed;
        const float change =
            (thrust * (climb + lesser) - 1) / (thrust + flow.slope * (climb + lesser));
        lesser -= change;
        if (!(change > 2e-3F * lesser)) break;
    }
    return {1 / (climb + lesser), descent + lesser};
}

/// An ideal disc draws any amount of thrust from a flow that meets it from behind or edgewise. Real
/// blades stall, at about three times their static thrust, and sooner in a flow from behind.
float withinStall(float thrust, float axial) {
    if (thrust <= 1) return thrust;
    const float share = (thrust - 1) * (1 + max(-axial, 0)) / 2;
    return 1 + (thrust - 1) / sqrt(1 + share * share);
}

}  // namespace

std::string errorIn(const PropellerSettings& settings) {
    return Checks()
        .finite("position", settings.position)
        .direction("axis", settings.axis)
        .positive("diameter", settings.diameter)
        .notNegative("power", settings.power)
        .within("efficiency", settings.efficiency, 0, 1)
        .within("maxSteering", settings.maxSteering, 0, SIMD_PI)
        .finite("up", settings.up)
        .error();
}

btScalar staticThrust(btScalar power, btScalar diameter, btScalar density) {
    if (power <= 0 || density <= 0) return 0;
    // P = T·v and T = 2ρA·v², for the induced velocity v.
    return btScalar(
        std::cbrt(double{power} * power * density * SIMD_HALF_PI * diameter * diameter));
}

PropellerLoad propellerLoad(const PropellerSettings& settings, btScalar throttle,
                            const DiscMedium& medium, const btVector3& axis,
                            const btVector3& velocity, const PropellerStep& step) {
    const btScalar diameter = settings.diameter;
    const btScalar densityArea = medium.density * SIMD_PI / 4 * diameter * diameter;
    if (!(medium.share * densityArea > 0)) return {};
    const btScalar sign = throttle < 0 ? -1 : 1;
    const btScalar along = axis.dot(velocity);
    const btScalar axial = sign * along;
    const btScalar shaftPower = btFabs(throttle) * settings.power * step.meter * step.meter;
    const btScalar power = shaftPower * settings.efficiency;

    // The drag is taken at the step's end, so that it cannot reverse a light body.
    PropellerLoad load;
    const btScalar idling =
        axial < 0 || power == 0 ? 1 : btMax<btScalar>(1 - btFabs(throttle) / idleThrottle, 0);
    const btScalar damping =
        idling * idling * windmillDrag / 2 * medium.share * densityArea * btFabs(along);
    load.thrust = -along * damping / (1 + 2 * damping * step.speedPerForce);

    const btScalar hover = std::cbrt(power / (2 * densityArea));
    if (!(hover > 1e-6F * step.meter && hover < unlimited)) return load;
    const auto edgewiseSquare = float((velocity - axis * along).length2());
    const btScalar inGround =
        hover / medium.groundGain(axis, diameter / 2, edgewiseSquare, float(sign * hover));
    const auto relativeAxial = float(axial / inGround);
    const IdealDisc ideal = idealDiscAt(relativeAxial, edgewiseSquare / float(inGround * inGround));
    const btScalar thrust =
        medium.share * power / inGround * withinStall(ideal.thrust, relativeAxial);

    // A light body gains speed within the step, so the thrust is limited to keep its work within
    // the power.
    const btScalar speed = btMax<btScalar>(axial, 0);
    const btScalar maxThrust =
        2 * power / (speed + btSqrt(speed * speed + 4 * step.speedPerForce * power));
    const btScalar given = thrust > maxThrust ? maxThrust / thrust : 1;
    load.thrust += sign * thrust * given;
    load.induced = sign * ideal.induced * inGround * given;
    if (settings.handedness != Handedness::None) {
        const btScalar turnsPerSecond =
            hover / diameter *
            std::cbrt(SIMD_HALF_PI / (settings.efficiency * powerCoefficientIn(settings.medium)));
        load.torque = sign * medium.share * shaftPower / (SIMD_2_PI * turnsPerSecond);
    }
    return load;
}

}  // namespace bt_fluid::detail
