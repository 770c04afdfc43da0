#include "bt_fluid/propeller.h"

#include <cmath>
#include <utility>

#include "bt_fluid/core/archive.h"
#include "bt_fluid/core/validation.h"
#include "bt_fluid/fields/water/water_query.h"
#include "bt_fluid/forces/body_axes.h"
#include "bt_fluid/forces/propeller/disc_model.h"
#include "bt_fluid/forces/propeller/outboard_leg.h"
#include "bt_fluid/forces/propeller/propeller_thrust.h"
#include "bt_fluid/forces/turning_step_rate.h"
#include "bt_fluid/solver/implicit_step_batch.h"

namespace bt_fluid {
namespace detail {
namespace {

class PropellerModel final : public DiscModel {
public:
    PropellerModel(Environment& environment, btRigidBody& body, const PropellerSettings& settings)
        : DiscModel(environment, body, "PropellerAction"),
          settings_(settings),
          bodyUp_(axisNearestUp(body.getWorldTransform().getBasis(), context()->up())) {
        setSettings(settings);
    }

    const PropellerSettings& settings() const { return settings_; }
    btScalar throttle() const { return throttle_; }
    btScalar steering() const { return steering_; }
    btScalar thrust() const { return thrust_; }
    btScalar torque() const { return torque_; }

    Result<void> setSettings(const PropellerSettings& settings) {
        if (auto accepted = accept(errorIn(settings)); !accepted) return accepted;
        settings_ = settings;
        updateAxis();
        return {};
    }

    Result<void> setThrottle(btScalar throttle) {
        if (!std::isfinite(throttle)) return report(Checks().finite("throttle", throttle).error());
        throttle_ = btClamped<btScalar>(throttle, -1, 1);
        if (throttle_ != 0) activateBody();
        return {};
    }

    Result<void> setSteering(btScalar steering) {
        if (!std::isfinite(steering)) return report(Checks().finite("steering", steering).error());
        steering_ = btClamped<btScalar>(steering, -1, 1);
        updateAxis();
        if (steering != 0 && settings_.maxSteering == 0 && !std::exchange(reportedFixed_, true)) {
            report("maxSteering is 0; it must be above 0 for setSteering to swing the propeller");
        }
        return {};
    }

    /// One in air casts a ray for the ground, and one that was never wet may have to report that.
    bool washesOnAnyThread(const Substep& substep) const override {
        return settings_.medium == Medium::Water && !substep.hasGameFields && !secondsOutOfMedium_;
    }

    std::optional<Wash> computeWash(const Substep& substep) override {
        const btScalar lastThrust = std::exchange(thrust_, 0);
        torque_ = 0;
        leg_.halfDensityArea = 0;
        const bool hasLeg = settings_.medium == Medium::Water && settings_.maxSteering > 0;
        const Body& driven = body();
        if (!enabled() || !valid() || !driven.isDynamic()) return std::nullopt;
        if (!isPowered() && !hasLeg && !driven.isAwake()) return std::nullopt;
        const btMatrix3x3& basis = driven.pose().getBasis();
        const btVector3 arm = basis * settings_.position;
        const btVector3 hub = driven.pose().getOrigin() + arm;
        btVector3 velocity = driven.linearVelocity() + driven.angularVelocity().cross(arm);
        if (!std::isfinite(hub.length2() + velocity.length2())) return std::nullopt;
        const btScalar radius = settings_.diameter / 2;
        const DiscMedium medium =
            mediumAt(settings_.medium, settings_.position, settings_.axis.normalized(), radius);
        velocity -= medium.velocity;
        if (hasLeg) {
            leg_.current = toVec3(medium.velocity);
            leg_.halfDensityArea =
                float(medium.share * medium.density * SIMD_HALF_PI * radius * radius);
            leg_.induced = 0;
            if (steering_ != 0) limitSteering(velocity, lastThrust);
        }
        if (isPowered()) checkReachesMedium(medium, hub, substep.duration);

        const btVector3 axis = basis * axis_;
        const PropellerLoad load =
            propellerLoad(settings_, throttle_, medium, axis, velocity,
                          {substep.duration * driven.inverseMass(), btScalar(meter())});
        thrust_ = load.thrust;
        torque_ = load.torque;
        leg_.induced = float(btFabs(load.induced));
        return washOf(driven, medium, {hub, axis, radius, velocity, load.induced});
    }

    float prepare(const Substep& /*substep*/) override {
        if (thrust_ != 0 || torque_ != 0) {
            Body& driven = body();
            const btMatrix3x3& basis = driven.pose().getBasis();
            const btVector3 reaction = axis_ * (-turnSignOf(settings_.handedness) * torque_);
            driven.push(basis * axis_ * thrust_,
                        basis * (settings_.position.cross(axis_) * thrust_ + reaction));
            if (isPowered()) driven.keepAwake();
        }
        return leg_.halfDensityArea > 0 ? float(settings_.diameter + settings_.position.length())
                                        : 0;
    }

    void evaluate(StepPoint& stepPoint) override {
        stepPoint.add(leg_.evaluate(stepPoint.basis(), stepPoint.velocity()));
        requireStepRateInTurns(stepPoint);
    }

    bool shouldActivate(const Substep& /*substep*/) override { return isPowered(); }
    void reset() override { thrust_ = torque_ = 0; }
    std::uint32_t stateVersion() const override { return 2; }
    void serialize(Archive& archive) override {
        archive.members(BoundedControl{throttle_, -1, 1}, BoundedControl{steering_, -1, 1},
                        AsDouble{thrust_}, bodyUp_);
        if (archive.version() >= 2) archive.members(AsDouble{torque_});
        if (!archive.loading()) return;
        if (archive.version() < 2) torque_ = 0;
        updateAxis();
    }

    void draw(btIDebugDraw& drawer) const override {
        drawDisc(drawer, body(), settings_.position, axis_, settings_.diameter / 2,
                 thrust_ / referenceWeight());
    }

private:
    bool isPowered() const { return throttle_ * settings_.power != 0; }

    btVector3 steeringAxis() const {
        return settings_.up.fuzzyZero() ? bodyUp_ : settings_.up.normalized();
    }

    /// A propeller ahead of the centre of mass swings the other way, to turn the body as asked.
    btScalar swing() const {
        return settings_.position.dot(settings_.axis) > 0 ? -steering_ : steering_;
    }

    /// `velocity` is the hub's through the water.
    void limitSteering(const btVector3& velocity, btScalar thrust) {
        const btVector3 side =
            body().pose().getBasis() * steeringAxis().cross(settings_.axis).safeNormalize();
        const btScalar speed = velocity.length();
        const btScalar drift = side.dot(velocity) / btMax(speed, SIMD_EPSILON);
        updateAxis(leg_.greatestAngle(float(speed), float(swing() < 0 ? -drift : drift),
                                      float(thrust),
                                      float(body().mass() * body().gravity().length())));
    }

    void updateAxis(btScalar greatestAngle = SIMD_PI) {
        const btVector3 up = steeringAxis();
        axis_ = btVector3(settings_.axis).safeNormalize();
        if (steering_ != 0) {
            const btScalar angle = swing() * settings_.maxSteering;
            axis_ = axis_.rotate(up, btClamped(angle, -greatestAngle, greatestAngle));
        }
        leg_.position = toVec3(settings_.position);
        leg_.axis = toVec3(axis_);
        leg_.normal = toVec3(axis_.cross(up));
    }

    /// Reports a propeller that runs for some seconds without ever reaching its medium. A boat that
    /// leaps has reached it before, and a boat on a slipway is not afloat, so neither is reported.
    void checkReachesMedium(const DiscMedium& medium, const btVector3& hub, btScalar timeStep) {
        constexpr btScalar reportDelay = 3;  // s
        if (medium.share > 0) secondsOutOfMedium_.reset();
        if (!secondsOutOfMedium_ || (*secondsOutOfMedium_ += timeStep) < reportDelay) return;
        secondsOutOfMedium_.reset();
        if (settings_.medium == Medium::Air) {
            report(
                "medium is Medium::Air, but the propeller is under water and gives no thrust; a "
                "boat's must be Medium::Water");
            return;
        }
        btVector3 low;
        btVector3 high;
        body().rigidBody().getAabb(low, high);
        const btScalar size = low.distance(high);
        const btVector3 up = context()->up();
        const btVector3 points[] = {hub,
                                    low.lerp(high, 0.5F) - up * up.absolute().dot(high - low) / 2};
        WaterSample water[2]{};
        waterSampler().read(context()->waters, hub, size, points, water, 2);
        if (water[0].waterBody == nullptr || water[1].depth <= 0) {
            secondsOutOfMedium_ = 0;
            return;
        }
        report("position is " + toText(settings_.position) + ", which is " +
               toText(-water[0].depth) + " m above the water and gives no thrust; lower it");
    }

    OutboardLeg leg_{};
    bool reportedFixed_ = false;
    /// This counts seconds under power. It is empty once the propeller has reached its medium or
    /// been reported.
    std::optional<btScalar> secondsOutOfMedium_ = 0;
    PropellerSettings settings_;
    btVector3 bodyUp_;
    btVector3 axis_{1, 0, 0};  ///< This includes the steering.
    btScalar steering_ = 0;
    btScalar throttle_ = 0;
    btScalar thrust_ = 0;
    btScalar torque_ = 0;
};

}  // namespace
}  // namespace detail

using detail::PropellerModel;

PropellerAction::PropellerAction(Environment& environment, btRigidBody& body,
                                 const PropellerSettings& settings)
    : Action(std::make_unique<PropellerModel>(environment, body, settings)) {}

const PropellerSettings& PropellerAction::settings() const {
    return model<PropellerModel>().settings();
}
Result<void> PropellerAction::setSettings(const PropellerSettings& settings) {
    return model<PropellerModel>().setSettings(settings);
}
btScalar PropellerAction::throttle() const {
    return model<PropellerModel>().throttle();
}
Result<void> PropellerAction::setThrottle(btScalar throttle) {
    return model<PropellerModel>().setThrottle(throttle);
}
btScalar PropellerAction::steering() const {
    return model<PropellerModel>().steering();
}
Result<void> PropellerAction::setSteering(btScalar steering) {
    return model<PropellerModel>().setSteering(steering);
}
btScalar PropellerAction::thrust() const {
    return model<PropellerModel>().thrust();
}
btScalar PropellerAction::torque() const {
    return model<PropellerModel>().torque();
}

}  // namespace bt_fluid
