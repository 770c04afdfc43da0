#include "bt_fluid/arcade_aero.h"

#include <cmath>

#include "bt_fluid/bullet/force_drawing.h"
#include "bt_fluid/core/archive.h"
#include "bt_fluid/core/validation.h"
#include "bt_fluid/solver/force_model.h"
#include "bt_fluid/solver/implicit_step_batch.h"
#include "bt_fluid/wings/wing_outline.h"

namespace bt_fluid {
namespace detail {
namespace {

std::string errorIn(const ArcadeAeroSettings& settings) {
    if (auto error = errorInAxes(settings.forward, settings.up); !error.empty()) return error;
    return Checks()
        .notNegative("liftFactor", settings.liftFactor)
        .notNegative("acceleration", settings.acceleration)
        .notNegative("dragRate", settings.dragRate)
        .notNegative("dragPerSpeed", settings.dragPerSpeed)
        .notNegative("airbrakeRate", settings.airbrakeRate)
        .notNegative("angularDragPerSpeed", settings.angularDragPerSpeed)
        .finite("pitchPower", settings.pitchPower)
        .finite("rollPower", settings.rollPower)
        .finite("yawPower", settings.yawPower)
        .notNegative("weathervane", settings.weathervane)
        .notNegative("grip", settings.grip)
        .error();
}

class ArcadeModel final : public ForceModel {
public:
    ArcadeModel(Environment& environment, btRigidBody& body, const ArcadeAeroSettings& settings)
        : ForceModel(environment, body, "ArcadeAeroAction"), settings_(settings) {
        setSettings(settings);
    }

    const ArcadeAeroSettings& settings() const { return settings_; }
    const ArcadeControls& controls() const { return controls_; }
    btVector3 lift() const { return toBullet(lift_); }
    btScalar airspeed() const { return airspeed_ * btScalar(meter()); }

    Result<void> setSettings(const ArcadeAeroSettings& settings) {
        if (auto accepted = accept(errorIn(settings)); !accepted) return accepted;
        settings_ = settings;
        mixControls();
        return {};
    }

    Result<void> setControls(const ArcadeControls& controls) {
        if (!std::isfinite(controls.pitch + controls.roll + controls.yaw + controls.throttle +
                           controls.airbrake)) {
            Checks checks;
            checks.finite("pitch", controls.pitch)
                .finite("roll", controls.roll)
                .finite("yaw", controls.yaw)
                .finite("throttle", controls.throttle)
                .finite("airbrake", controls.airbrake);
            if (!checks.error().empty()) return report(checks.error());
        }
        controls_ = controls;
        if (!valid()) return {};
        mixControls();
        if (acceleration_ > 0 && enabled()) body().activate();
        return {};
    }

    float prepare(const Substep& substep) override {
        Body& plane = body();
        const Mat3 basis = toMat3(plane.pose().getBasis());
        wind_ = toVec3(context()->air.windAt(plane.pose().getOrigin()));
        const Vec6 motion = plane.velocity();
        // The model works in metres, as its settings do.
        const auto unit = float(meter());
        const Vec3 velocity = (motion.linear - wind_) * basis * (1 / unit);
        const auto timeStep = float(substep.duration);
        const auto mass = float(plane.mass());

        // From here on, vectors are in the body's frame.
        airspeed_ = length(velocity);
        const Vec3 heading = velocity * (1 / max(airspeed_, tiny));
        const float along = dot(forward_, heading);
        const float forwardSpeed = max(along * airspeed_, 0.0F);
        const float authority = forwardSpeed * along * along;

        const Vec3 lift =
            cross(cross(heading, up_), heading) * (liftFactor_ * forwardSpeed * authority);
        lift_ = basis * lift * unit;
        const Vec3 bending = (forward_ - heading * along) *
                             (mass * airspeed_ * min(grip_ * authority, 1 / timeStep));
        const Vec3 force =
            airForce(velocity, lift + bending, mass, timeStep) + forward_ * (mass * acceleration_);

        // The spin relaxes toward its steady value. The factor approximates (1 − e⁻ˣ)/x for any
        // step.
        const float rate = angularDragPerSpeed_ * forwardSpeed;
        const float x = rate * timeStep;
        const float settling = (1 + x / 2) / (1 + x + x * x / 2);
        const Vec3 turning = controlTorque_ * authority + cross(forward_, velocity) * weathervane_ -
                             (motion.angular * basis) * rate;
        plane.push(toBullet(basis * force * unit),
                   toBullet(basis * times(toVec3(plane.inertia()), turning * settling)));

        // Bullet would put a plane to sleep while it is still slowly gaining speed.
        const bool drifting =
            dot(wind_, wind_) > 0 && dot(motion.linear, motion.linear) > 1e-4F * unit * unit;
        if (acceleration_ > 0 || drifting) plane.keepAwake();
        return 0;
    }

    bool shouldActivate(const Substep& /*substep*/) override {
        return acceleration_ > 0 ||
               context()->air.windHasChanged(body().pose().getOrigin(), toBullet(wind_));
    }

    void reset() override {
        lift_ = {};
        airspeed_ = 0;
    }

    void serialize(Archive& archive) override {
        archive.members(BoundedControl{controls_.pitch}, BoundedControl{controls_.roll},
                        BoundedControl{controls_.yaw}, BoundedControl{controls_.throttle},
                        BoundedControl{controls_.airbrake}, wind_, lift_, airspeed_);
        if (archive.loading()) mixControls();
    }

    void draw(btIDebugDraw& drawer) const override {
        drawForce(drawer, body().pose().getOrigin(), lift() / referenceWeight(),
                  btScalar(3 * meter()), {0.2F, 1, 0.2F});
    }

private:
    void mixControls() {
        const btVector3 forward = settings_.forward.normalized();
        const btVector3 right = forward.cross(settings_.up).normalized();
        const btVector3 up = right.cross(forward);
        const auto stick = [](btScalar input) { return btClamped<btScalar>(input, -1, 1); };
        const auto lever = [](btScalar input) { return btClamped<btScalar>(input, 0, 1); };
        forward_ = toVec3(forward);
        up_ = toVec3(up);
        controlTorque_ = toVec3(right * (stick(controls_.pitch) * settings_.pitchPower) +
                                forward * (stick(controls_.roll) * settings_.rollPower) -
                                up * (stick(controls_.yaw) * settings_.yawPower));
        acceleration_ = float(lever(controls_.throttle) * settings_.acceleration);
        dragRate_ = float(settings_.dragRate + lever(controls_.airbrake) * settings_.airbrakeRate);
        dragPerSpeed_ = float(settings_.dragPerSpeed);
        liftFactor_ = float(settings_.liftFactor);
        angularDragPerSpeed_ = float(settings_.angularDragPerSpeed);
        weathervane_ = float(settings_.weathervane);
        grip_ = float(settings_.grip);
    }

    /// Returns lift plus drag. Lift should only turn the velocity, but a large lift over a long
    /// step would also increase it, so the airspeed is limited to its value at the start of the
    /// step.
    Vec3 airForce(const Vec3& velocity, const Vec3& lift, float mass, float timeStep) const {
        const float rate = min(dragRate_ + dragPerSpeed_ * airspeed_, 1 / timeStep);
        const Vec3 force = lift - velocity * (mass * rate);
        const Vec3 momentum = velocity * mass + force * timeStep;
        const float most = airspeed_ * mass;
        if (dot(momentum, momentum) <= most * most) return force;
        return (momentum * (most / length(momentum)) - velocity * mass) * (1 / timeStep);
    }

    // These are derived from the settings and controls, and are in the body's frame.
    Vec3 forward_{}, up_{}, controlTorque_{};
    float liftFactor_ = 0, acceleration_ = 0, dragRate_ = 0, dragPerSpeed_ = 0;
    float angularDragPerSpeed_ = 0, weathervane_ = 0, grip_ = 0;

    Vec3 wind_{};
    Vec3 lift_{};
    float airspeed_ = 0;
    ArcadeAeroSettings settings_;
    ArcadeControls controls_;
};

}  // namespace
}  // namespace detail

using detail::ArcadeModel;

btScalar liftFactorFor(btScalar mass, btScalar takeOffSpeed, btScalar gravity) {
    // A negative speed gives a negative factor, which the action refuses.
    return mass * gravity / (takeOffSpeed * btFabs(takeOffSpeed));
}

ArcadeAeroAction::ArcadeAeroAction(Environment& environment, btRigidBody& body,
                                   const ArcadeAeroSettings& settings)
    : Action(std::make_unique<ArcadeModel>(environment, body, settings)) {}

const ArcadeAeroSettings& ArcadeAeroAction::settings() const {
    return model<ArcadeModel>().settings();
}
Result<void> ArcadeAeroAction::setSettings(const ArcadeAeroSettings& settings) {
    return model<ArcadeModel>().setSettings(settings);
}
const ArcadeControls& ArcadeAeroAction::controls() const {
    return model<ArcadeModel>().controls();
}
Result<void> ArcadeAeroAction::setControls(const ArcadeControls& controls) {
    return model<ArcadeModel>().setControls(controls);
}
btVector3 ArcadeAeroAction::lift() const {
    return model<ArcadeModel>().lift();
}
btScalar ArcadeAeroAction::airspeed() const {
    return model<ArcadeModel>().airspeed();
}

}  // namespace bt_fluid
