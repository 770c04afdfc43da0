#include "bt_fluid/boat.h"
#include "bt_fluid/forces/body_axes.h"
#include "bt_fluid/forces/propeller/propeller_thrust.h"
#include "bt_fluid/geometry/solid.h"

namespace bt_fluid {
namespace {

/// Bounds a solid along forward, up and right. Bullet's own bounds include collision margins, which
/// can be larger than a toy boat.
struct Bounds {
    Bounds(const detail::Solid& solid, const btVector3& forward, const btVector3& up)
        : axes(forward, up, forward.cross(up)) {
        forEachExtreme(solid, [&](const detail::Point& point, double radius) {
            const btVector3 center = axes * toVector(point);
            const btVector3 reach = btVector3(1, 1, 1) * btScalar(radius);
            low.setMin(center - reach);
            high.setMax(center + reach);
        });
    }

    btScalar length() const { return high.x() - low.x(); }
    btScalar beam() const { return high.z() - low.z(); }

    btMatrix3x3 axes;
    btVector3 low{BT_LARGE_FLOAT, BT_LARGE_FLOAT, BT_LARGE_FLOAT};
    btVector3 high = -low;
};

btVector3 longLevelAxisOf(const detail::Solid& solid, const btVector3& up) {
    const btVector3 first = up.x() == 0 ? btVector3(1, 0, 0) : btVector3(0, 1, 0);
    const Bounds bounds(solid, first, up);
    return bounds.beam() > 1.001F * bounds.length() ? first.cross(up).absolute() : first;
}

/// Returns the angle by which the thrust must point upward, so that it cannot lift the bow over the
/// stern from rest. A driver trims a powerful motor in for the same reason. The hub is `aft` of the
/// centre of mass and `below` it.
btScalar motorTrimFor(btScalar thrust, btScalar weight, btScalar aft, btScalar below) {
    // The water can hold the bow down with at most the weight times `aft`, at the transom.
    constexpr btScalar safeShare = 0.4F;
    const btScalar safeMoment = safeShare * weight * aft;
    if (!(safeMoment > 0 && thrust * below > safeMoment)) return 0;
    const btScalar distance = btSqrt(aft * aft + below * below);
    return btAsin(below / distance) - btAsin(safeMoment / (thrust * distance));
}

}  // namespace

// An invalid shape leaves the diameter at 0, and an invalid `forward` leaves the axis at 0. The
// action then reports the error.
PropellerSettings outboardFor(const Environment& environment, const btRigidBody& body,
                              btScalar power, const btVector3& forward) {
    PropellerSettings motor;
    motor.diameter = 0;
    motor.power = power;
    motor.medium = Medium::Water;
    motor.maxSteering = 0.5F;
    motor.up = detail::axisNearestUp(body.getWorldTransform().getBasis(), environment.up());
    if (body.getCollisionShape() == nullptr) return motor;
    const Result<detail::Solid> solid = detail::solidOf(*body.getCollisionShape());
    if (!solid) return motor;
    motor.axis = forward.isZero() ? longLevelAxisOf(*solid, motor.up)
                                  : forward - motor.up * forward.dot(motor.up);
    if (!(motor.axis.length2() > 0)) return motor;

    // These are a runabout's proportions: 0.34 m for a beam of 2 m, with the disc just below the
    // keel.
    const Bounds hull(*solid, motor.axis.normalize(), motor.up);
    motor.diameter = 0.17F * hull.beam();
    const btScalar middle = (hull.low.z() + hull.high.z()) / 2;
    const btVector3 hub(hull.low.x(), hull.low.y() - motor.diameter / 2, middle);
    motor.position = hub * hull.axes;

    constexpr btScalar waterDensity = 1000;
    const auto unit = static_cast<btScalar>(environment.metersPerUnit());
    const btScalar gravity = body.getGravity().isZero() ? 9.81F / unit : body.getGravity().length();
    const btScalar thrust =
        detail::staticThrust(power * motor.efficiency, motor.diameter * unit, waterDensity) / unit;
    const btScalar trim = motorTrimFor(thrust, body.getMass() * gravity, -hub.x(), -hub.y());
    motor.axis = motor.axis * btCos(trim) + motor.up * btSin(trim);
    return motor;
}

}  // namespace bt_fluid
