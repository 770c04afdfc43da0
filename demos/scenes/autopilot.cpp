#include "demos/scenes/autopilot.h"

#include "demos/scenes/angles.h"
#include "demos/scenes/scene.h"

namespace bt_fluid::demos {

namespace {

btVector3 level(const btVector3& v) {
    return {v.x(), 0, v.z()};
}

}  // namespace

FlightState::FlightState(const btRigidBody& body)
    : position(body.getCenterOfMassPosition()),
      velocity(body.getLinearVelocity()),
      pitch(trimOf(body)),
      bank(heelOf(body)),
      heading(headingOf(body)) {
    const btVector3 spin = body.getAngularVelocity() * body.getWorldTransform().getBasis();
    rollRate = spin.x();
    yawRate = -spin.y();
    pitchRate = spin.z();
}

btScalar FlightState::bankToward(const btVector3& target, btScalar limit) const {
    // The bank of the circle that leaves along the present track and passes through the target.
    const btVector3 way = level(target - position);
    const btScalar error = btNormalizeAngle(bearingOf(way) - bearingOf(velocity));
    const btScalar curvature = 2 * btSin(btClamped(error, -SIMD_HALF_PI, SIMD_HALF_PI)) /
                               btClamped<btScalar>(way.length(), 1, 250);
    return btClamped(btAtan(level(velocity).length2() * curvature / standardGravity), -limit,
                     limit);
}

btScalar FlightState::rudderForCenterline() const {
    return -5 * heading - 2 * yawRate - 0.08F * position.z();
}

void showInstruments(Overlay& overlay, const FlightState& state, btScalar airspeed, bool stalled) {
    overlay.attitude = Attitude{state.pitch, state.bank};
    overlay.gauges.push_back(
        {stalled ? "Stall" : "Airspeed", airspeed / knot, 0, 160, "kt", 0, stalled});
    overlay.gauges.push_back({"Height", state.position.y(), 0, 800, "m"});
    overlay.gauges.push_back({"Climb", state.velocity.y(), -10, 10, "m/s", 1});
}

PilotControls AttitudeHold::fly(const FlightState& state, const AeroAction& aero, btScalar pitch,
                                btScalar bank, btScalar timeStep) {
    const btScalar error = btClamped<btScalar>(pitch - state.pitch, -0.1F, 0.1F);
    trim_ = btClamped<btScalar>(trim_ + 1.5F * error * timeStep, -0.7F, 0.7F);
    const btScalar pitching =
        state.pitchRate * btCos(state.bank) - state.yawRate * btSin(state.bank);
    const btScalar roll =
        btClamped<btScalar>(1.8F * (bank - state.bank) - 0.4F * state.rollRate, -0.7F, 0.7F);
    return {trim_ + 3 * error - 0.8F * pitching, roll, 4 * aero.sideslip() + 0.3F * roll};
}

btVector3 Course::aim(const btVector3& position, btScalar lead) {
    const btVector3& from = points_[(next_ + points_.size() - 1) % points_.size()];
    const btVector3& to = points_[next_];
    const btVector3 leg = level(to - from);
    const btScalar share = (leg.dot(position - from) + lead * leg.length()) / leg.length2();
    if (share >= 1) next_ = (next_ + 1) % points_.size();
    return from.lerp(to, btClamped<btScalar>(share, 0, 1));
}

}  // namespace bt_fluid::demos
