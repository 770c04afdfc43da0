// The controller is a cascade. The error of tilt sets a rate of turn, and the error of that rate
// sets a torque. The error of climb sets the thrust.

#include "bt_fluid/forces/rotor/rotorcraft_model.h"

#include <cmath>

#include "bt_fluid/core/archive.h"
#include "bt_fluid/core/validation.h"
#include "bt_fluid/wings/wing_outline.h"

namespace bt_fluid {
namespace detail {

std::string errorIn(const ControllerSettings& settings, btScalar dragArea) {
    std::string error = errorInAxes(settings.forward, settings.up);
    if (error.empty()) {
        error = Checks()
                    .within("maxTilt", settings.maxTilt, 0, 1.2F)
                    .within("maxYawRate", settings.maxYawRate, 0, 20)
                    .positive("maxClimbRate", settings.maxClimbRate)
                    .within("responseTime", settings.responseTime, 0.01F, 100)
                    .error();
    }
    return error.empty() ? Checks().notNegative("dragArea", dragArea).error()
                         : "controller." + error;
}

Result<void> RotorcraftModel::setControls(const RotorcraftControls& controls) {
    if (!std::isfinite(double{controls.pitch} + controls.roll + controls.yaw + controls.climb)) {
        Checks checks;
        checks.finite("pitch", controls.pitch)
            .finite("roll", controls.roll)
            .finite("yaw", controls.yaw)
            .finite("climb", controls.climb);
        if (!checks.error().empty()) return report(checks.error());
    }
    const auto held = [](btScalar input) { return btClamped<btScalar>(input, -1, 1); };
    controls_ = {held(controls.pitch), held(controls.roll), held(controls.yaw),
                 held(controls.climb)};
    return {};
}

void RotorcraftModel::setEngineOn(bool on) {
    engineOn_ = on;
    if (on) activateBody();
}

void RotorcraftModel::reset() {
    liftTrim_ = tiltGivenUp_ = 0;
    shortOfThrust_ = false;
    torqueTrim_ = expectedVelocity_ = pull_ = steadyPull_ = {0, 0, 0};
}

void RotorcraftModel::serialize(Archive& archive) {
    archive.members(BoundedControl{controls_.pitch, -1, 1}, BoundedControl{controls_.roll, -1, 1},
                    BoundedControl{controls_.yaw, -1, 1}, BoundedControl{controls_.climb, -1, 1},
                    engineOn_, AsDouble{liftTrim_}, torqueTrim_, shortOfThrust_,
                    AsDouble{tiltGivenUp_}, expectedVelocity_, pull_, steadyPull_);
}

btScalar RotorcraftModel::liftWanted(const ControllerSettings& settings, btScalar gain,
                                     const Substep& substep) {
    const btScalar gravity = body().gravity().length();
    const btScalar climbGain = 0.7F * gain;
    const btScalar wanted = controls_.climb * settings.maxClimbRate;
    const btScalar climb = substep.up.dot(body().linearVelocity());
    const btScalar error = wanted - climb;

    // Only a small error is integrated, so that a new command does not overshoot.
    const btScalar smallError = 0.2F * gravity / climbGain;
    liftTrim_ += btClamped(error, -smallError, shortOfThrust_ ? 0 : smallError) * climbGain *
                 climbGain / 4 * substep.duration;
    // The trim winds down while the craft stands on the ground, which must not delay the take-off.
    if (wanted > 0 && error > smallError / 2 && liftTrim_ < 0)
        liftTrim_ *= 1 - gain * substep.duration;
    liftTrim_ = engineOn_ ? btClamped(liftTrim_, -gravity / 2, gravity) : 0;

    // A craft that sinks for lack of power raises its nose by the angle of its dive.
    const btScalar speed = btMax(body().linearVelocity().length(), 4 * settings.maxClimbRate);
    const btScalar dive = (btMin<btScalar>(wanted, 0) - climb) / speed;
    tiltGivenUp_ += (shortOfThrust_ && engineOn_ ? 0.5F * dive : -0.03F) * substep.duration;
    tiltGivenUp_ = btClamped<btScalar>(tiltGivenUp_, 0, 0.7F * settings.maxTilt);

    return btClamped(gravity + climbGain * error + liftTrim_, gravity / 4, 2.2F * gravity);
}

btScalar RotorcraftModel::weight() const {
    const btScalar lift = body().gravity().length() + btMax<btScalar>(liftTrim_, 0);
    return btMax(body().mass() * lift, SIMD_EPSILON);
}

void RotorcraftModel::expectForce(const btVector3& force, btScalar duration) {
    const Body& craft = body();
    expectedVelocity_ =
        craft.linearVelocity() + (craft.gravity() + force * craft.inverseMass()) * duration;
}

/// A line that is hooked below the centre of mass tilts the craft, and the torque's trim answers
/// that so late that it would pump the swing. To lean against the line's pull with a lag makes the
/// craft move toward the load, which damps a swing of any period between the two filters' times.
btVector3 RotorcraftModel::swingLean(const btVector3& liftAxis, const btVector3& airVelocity,
                                     btScalar gain, const Substep& substep) {
    const btScalar gravity = body().gravity().length();
    btVector3 pull = (body().linearVelocity() - expectedVelocity_) / substep.duration;
    pull -= liftAxis * liftAxis.dot(pull);
    // A line pulls sideways with less than the load's weight, which the lift's trim has found. So
    // a craft that carries nothing does not lean, and a collision counts for little.
    const btScalar most = btMax<btScalar>(liftTrim_, 0);
    const btScalar size = pull.length();
    if (size > most) pull *= most / size;
    // The load's drag pulls too, and to lean against that would raise the speed and so the drag.
    // The slow filter therefore keeps well ahead of the rate at which that drag slows the craft.
    const btScalar slowSpeed = 2 * gravity / gain;
    const btScalar dragRate = 2 * btMax<btScalar>(-steadyPull_.dot(airVelocity), 0) /
                              btMax(airVelocity.length2() + slowSpeed * slowSpeed, SIMD_EPSILON);
    pull_ += (pull - pull_) * (gain / 4 * substep.duration);
    steadyPull_ +=
        (pull_ - steadyPull_) * (btMin(gain / 64 + 8 * dragRate, gain) * substep.duration);
    // This outweighs the tilt that the line gives through a hook a third of the craft's size down.
    constexpr btScalar leanPerPull = 2;
    return gravity > 0 ? (steadyPull_ - pull_) * (leanPerPull / gravity) : btVector3(0, 0, 0);
}

/// The vectors are in the body's frame.
btVector3 RotorcraftModel::spinWanted(const ControllerSettings& settings, const btVector3& liftAxis,
                                      const btVector3& worldUp, const btVector3& furtherLean,
                                      btScalar gain) const {
    const btVector3 right = settings.forward.cross(worldUp).safeNormalize();
    const btVector3 stick = right * controls_.roll - worldUp.cross(right) * controls_.pitch;
    const btVector3 lean = stick * (settings.maxTilt / btMax<btScalar>(stick.length(), 1)) +
                           furtherLean - worldUp * worldUp.dot(furtherLean);
    const btScalar angle = lean.length();
    const btScalar tilt = btMin(angle, settings.maxTilt - tiltGivenUp_);
    const btVector3 target =
        angle > 0 ? worldUp * btCos(tilt) + lean * (btSin(tilt) / angle) : worldUp;
    btVector3 error = liftAxis.cross(target);
    if (liftAxis.dot(target) < 0)
        error = (error.fuzzyZero() ? settings.forward : error).normalized();
    return error * gain - worldUp * (controls_.yaw * settings.maxYawRate);
}

RotorcraftModel::Demand RotorcraftModel::demandOf(const ControllerSettings& settings,
                                                  const btVector3& liftAxis, btScalar reach,
                                                  const DiscMedium& air, const Substep& substep) {
    const Body& craft = body();
    const btMatrix3x3& basis = craft.pose().getBasis();
    const btVector3 worldUp = substep.up * basis;
    const btScalar duration = substep.duration;
    const btScalar gravity = craft.gravity().length();
    // The inner loop is three times as fast as the outer, and must be slower than the step.
    const btScalar gain = 1 / btMax(settings.responseTime, 5 * duration);
    const btScalar spinGain = 3 * gain;

    const btScalar lift = liftWanted(settings, gain, substep);
    const btScalar upright = liftAxis.dot(worldUp);
    // Thrust makes up for a tilt of up to 60°, and is cut to what steers when it points down.
    const btScalar tiltFactor = upright > 0.5F ? 1 / upright : btMax<btScalar>(4 * upright, 0.5F);

    const btVector3 lean =
        swingLean(basis * liftAxis, craft.linearVelocity() - air.velocity, gain, substep) * basis;
    const btVector3 spin = spinWanted(settings, liftAxis, worldUp, lean, gain);
    const btVector3 torque = craft.inertia() * (spin - craft.angularVelocity() * basis) * spinGain;
    // A craft that stands on a slope cannot level itself, and would wind the integral up.
    const bool settling = lift < 0.5F * gravity;
    // A load's line turns the craft, which pumps the swing less the sooner it is trimmed out.
    const btScalar loaded = btClamped<btScalar>(5 * liftTrim_ / btMax(gravity, SIMD_EPSILON), 0, 1);
    torqueTrim_ += (settling ? -torqueTrim_ : torque * ((1 + loaded) / 4)) * (gain * duration);
    const btScalar mostTrim = 0.3F * craft.mass() * gravity * reach;
    if (!(torqueTrim_.length2() <= mostTrim * mostTrim)) {
        torqueTrim_ = torqueTrim_.safeNormalize() * mostTrim;
    }
    return {craft.mass() * lift * tiltFactor, torque + torqueTrim_, spin};
}

btVector3 RotorcraftModel::dragIn(const DiscMedium& air, btScalar dragArea,
                                  btScalar duration) const {
    const btVector3 velocity = body().linearVelocity() - air.velocity;
    const btScalar damping = air.share * air.density / 2 * dragArea * velocity.length();
    return velocity * (-damping / (1 + damping * duration * body().inverseMass()));
}

}  // namespace detail

using detail::RotorcraftModel;

const RotorcraftControls& RotorcraftAction::controls() const {
    return model<RotorcraftModel>().controls();
}
Result<void> RotorcraftAction::setControls(const RotorcraftControls& controls) {
    return model<RotorcraftModel>().setControls(controls);
}
bool RotorcraftAction::engineOn() const {
    return model<RotorcraftModel>().engineOn();
}
void RotorcraftAction::setEngineOn(bool on) {
    model<RotorcraftModel>().setEngineOn(on);
}
btScalar RotorcraftAction::thrust() const {
    return model<RotorcraftModel>().thrust();
}
btScalar RotorcraftAction::power() const {
    return model<RotorcraftModel>().power();
}

}  // namespace bt_fluid
