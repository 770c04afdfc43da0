#include "bt_fluid/propeller.h"

#include <cmath>
#include <utility>

#include "bt_fluid/core/archive.h"
#include "bt_fluid/core/validation.h"
#include "bt_fluid/fields/water/water_query.h"
#include "bt_fluid/forces/body_axes.h"
#include "bt_fluid/forces/buoyancy/buoyancy_resources.h"
#include "bt_fluid/forces/propeller/outboard_leg.h"
#include "bt_fluid/forces/propeller/propeller_thrust.h"
#include "bt_fluid/forces/turning_step_rate.h"
#include "bt_fluid/solver/force_model.h"
#include "bt_fluid/solver/implicit_step_batch.h"

namespace bt_fluid {
namespace detail {
namespace {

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

class PropellerModel final : public ForceModel, public WashSource {
public:
    PropellerModel(Environment& environment, btRigidBody& body, const PropellerSettings& settings)
        : ForceModel(environment, body, "PropellerAction"),
          settings_(settings),
          bodyUp_(axisNearestUp(body.getWorldTransform().getBasis(), context()->up())) {
        setSettings(settings);
        context()->washes.add(*this);
    }
    ~PropellerModel() override {
        if (context() != nullptr) context()->washes.remove(*this);
    }

    const PropellerSettings& settings() const { return settings_; }
    btScalar throttle() const { return throttle_; }
    btScalar steering() const { return steering_; }
    btScalar thrust() const { return thrust_; }

    void setSettings(const PropellerSettings& settings) {
        if (!accept(errorIn(settings))) return;
        settings_ = settings;
        updateAxis();
    }

    void setThrottle(btScalar throttle) {
        if (!std::isfinite(throttle)) return report(Checks().finite("throttle", throttle).error());
        throttle_ = btClamped<btScalar>(throttle, -1, 1);
        if (throttle_ != 0 && valid() && enabled()) body().activate();
    }

    void setSteering(btScalar steering) {
        if (!std::isfinite(steering)) return report(Checks().finite("steering", steering).error());
        steering_ = btClamped<btScalar>(steering, -1, 1);
        updateAxis();
        if (steering != 0 && settings_.maxSteering == 0 && !std::exchange(reportedFixed_, true)) {
            report("maxSteering is 0; it must be above 0 for setSteering to swing the propeller");
        }
    }

    std::optional<Wash> computeWash(const Substep& substep) override {
        const btScalar lastThrust = std::exchange(thrust_, 0);
        leg_.halfDensityArea = 0;
        const bool hasLeg = settings_.medium == Medium::Water && settings_.maxSteering > 0;
        const btScalar power = btFabs(throttle_) * settings_.power * settings_.efficiency *
                               btScalar(meter() * meter());
        const Body& driven = body();
        if ((power == 0 && !hasLeg) || !enabled() || !valid() || !driven.isDynamic())
            return std::nullopt;
        const btVector3 arm = driven.pose().getBasis() * settings_.position;
        const btVector3 hub = driven.pose().getOrigin() + arm;
        const btVector3 velocity = driven.linearVelocity() + driven.angularVelocity().cross(arm);
        if (!std::isfinite(hub.length2() + velocity.length2())) return std::nullopt;
        const btScalar sign = throttle_ < 0 ? -1 : 1;
        const DiscMedium medium =
            mediumAt(hub, driven.pose().getBasis() * settings_.axis.normalized(), substep.up);
        const btScalar radius = settings_.diameter / 2;
        const btScalar massPerLength = medium.share * medium.density * SIMD_PI * radius * radius;
        if (hasLeg) {
            leg_.current = toVec3(medium.velocity);
            leg_.halfDensityArea = float(massPerLength / 2);
            leg_.induced = 0;
            if (steering_ != 0) limitSteering(velocity - medium.velocity, lastThrust);
        }
        if (power == 0) return std::nullopt;
        const btVector3 push = driven.pose().getBasis() * axis_ * sign;
        checkReachesMedium(medium, hub, substep.duration);
        const btScalar speed = btMax<btScalar>(push.dot(velocity - medium.velocity), 0);
        const btScalar wholeDisc = discThrust(power, settings_.diameter, medium.density, speed);

        // A light body gains speed within the step, so the thrust is limited to keep its work
        // within the power.
        const btScalar gain = substep.duration * driven.inverseMass();
        const btScalar maxThrust = 2 * power / (speed + btSqrt(speed * speed + 4 * gain * power));
        thrust_ = btMin(medium.share * wholeDisc, maxThrust) * sign;

        if (settings_.medium == Medium::Air || !(thrust_ * sign > 0)) return std::nullopt;
        // The thrust is 2 ρ A w (speed + w), for an induced velocity w.
        const btScalar loading = thrust_ * sign / (2 * massPerLength);
        const btScalar induced = loading / (speed / 2 + btSqrt(speed * speed / 4 + loading));
        leg_.induced = float(induced);
        return Wash{hub, -push, radius, speed, induced};
    }

    float prepare(const Substep& /*substep*/) override {
        if (thrust_ != 0) {
            Body& driven = body();
            const btMatrix3x3& basis = driven.pose().getBasis();
            driven.push(basis * axis_ * thrust_, basis * settings_.position.cross(axis_) * thrust_);
            driven.keepAwake();
        }
        return leg_.halfDensityArea > 0 ? float(settings_.diameter + settings_.position.length())
                                        : 0;
    }

    void evaluate(StepPoint& stepPoint) override {
        stepPoint.add(leg_.evaluate(stepPoint.basis(), stepPoint.velocity()));
        requireStepRateInTurns(stepPoint);
    }

    bool shouldActivate(const Substep& /*substep*/) override {
        return throttle_ * settings_.power != 0;
    }
    void reset() override { thrust_ = 0; }
    void serialize(Archive& archive) override {
        archive.members(BoundedControl{throttle_, -1, 1}, BoundedControl{steering_, -1, 1},
                        AsDouble{thrust_}, bodyUp_);
        if (archive.loading()) updateAxis();
    }

    /// Draws the disc and the thrust, on a scale where the body's weight is five diameters long.
    void draw(btIDebugDraw& drawer) const override {
        const btVector3 color(1, 0.8F, 0.1F);
        const btVector3 hub = body().pose()(settings_.position);
        const btVector3 axis = body().pose().getBasis() * axis_;
        btVector3 across;
        btVector3 unused;
        btPlaneSpace1(axis, across, unused);
        const btScalar radius = settings_.diameter / 2;
        drawer.drawArc(hub, axis, across, radius, radius, 0, SIMD_2_PI, color, false);
        drawer.drawLine(hub, hub + axis * (radius * thrust_ * body().inverseMass()), color);
    }

private:
    /// Describes the propeller's medium at its disc.
    struct DiscMedium {
        btVector3 velocity{0, 0, 0};
        btScalar density = 0;
        btScalar share = 0;  ///< This share of the disc is in the medium.
    };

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

    DiscMedium mediumAt(const btVector3& hub, const btVector3& axis, const btVector3& up) {
        const btScalar radius = settings_.diameter / 2;
        WaterSample water{};
        sampler_.read(context()->waters, hub, radius, &hub, &water, 1);
        context()->buoyancy.interiors.replaceSamples({&body()}, hub, &hub, &water, 1);
        // A level disc still has the depth of its blades.
        const btScalar reach = radius * btMax<btScalar>(axis.cross(up).length(), 0.1F);
        const btScalar wet = discImmersion(water.depth, reach);
        if (settings_.medium == Medium::Air) {
            AirMass& air = context()->air;
            return {air.windAt(hub), air.propertiesAt(up.dot(hub)).density, 1 - wet};
        }
        if (wet == 0) return {};
        return {water.velocity, water.waterBody->density(), wet};
    }

    /// Reports a propeller that runs for some seconds without ever reaching its medium. A boat that
    /// leaps has reached it before, and a boat on a slipway is not afloat, so neither is reported.
    void checkReachesMedium(const DiscMedium& medium, const btVector3& hub, btScalar timeStep) {
        constexpr btScalar reportDelay = 3;  // s
        if (medium.share > 0) secondsOutOfMedium_.reset();
        if (!secondsOutOfMedium_ || (*secondsOutOfMedium_ += timeStep) < reportDelay) return;
        secondsOutOfMedium_.reset();
        if (settings_.medium == Medium::Air) {
            return report(
                "medium is Medium::Air, but the propeller is under water and gives no thrust; a "
                "boat's must be Medium::Water");
        }
        btVector3 low;
        btVector3 high;
        body().rigidBody().getAabb(low, high);
        const btScalar size = low.distance(high);
        const btVector3 up = context()->up();
        const btVector3 points[] = {hub,
                                    low.lerp(high, 0.5F) - up * up.absolute().dot(high - low) / 2};
        WaterSample water[2]{};
        sampler_.read(context()->waters, hub, size, points, water, 2);
        if (water[0].waterBody == nullptr || water[1].depth <= 0) {
            secondsOutOfMedium_ = 0;
            return;
        }
        report("position is " + toText(settings_.position) + ", which is " +
               toText(-water[0].depth) + " m above the water and gives no thrust; lower it");
    }

    WaterSampler sampler_{context()->waters};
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
void PropellerAction::setSettings(const PropellerSettings& settings) {
    model<PropellerModel>().setSettings(settings);
}
btScalar PropellerAction::throttle() const {
    return model<PropellerModel>().throttle();
}
void PropellerAction::setThrottle(btScalar throttle) {
    model<PropellerModel>().setThrottle(throttle);
}
btScalar PropellerAction::steering() const {
    return model<PropellerModel>().steering();
}
void PropellerAction::setSteering(btScalar steering) {
    model<PropellerModel>().setSteering(steering);
}
btScalar PropellerAction::thrust() const {
    return model<PropellerModel>().thrust();
}

}  // namespace bt_fluid
