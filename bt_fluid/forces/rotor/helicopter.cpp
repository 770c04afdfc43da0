#include <cmath>
#include <utility>

#include "bt_fluid/core/archive.h"
#include "bt_fluid/core/validation.h"
#include "bt_fluid/forces/rotor/rotor.h"
#include "bt_fluid/forces/rotor/rotorcraft_model.h"

namespace bt_fluid {
namespace detail {
namespace {

// These are the limits of the blades' pitch, radians.
constexpr btScalar leastCollective = -0.05F;
constexpr btScalar mostCollective = 0.35F;
constexpr btScalar mostTailPitch = 0.4F;

/// Returns the moment about the main shaft for a unit of the tail rotor's thrust.
btScalar tailArmOf(const HelicopterSettings& settings) {
    const RotorSettings& tail = *settings.tailRotor;
    return tail.position.cross(tail.axis.normalized()).dot(settings.mainRotor.axis.normalized());
}

std::string errorInHelicopter(const HelicopterSettings& settings, double meter) {
    const RotorSettings& main = settings.mainRotor;
    std::string error = errorIn(settings.controller, settings.dragArea);
    if (!error.empty()) return error;
    if (error = errorIn(main, meter); !error.empty()) return "mainRotor." + error;
    if (!main.hingeOffset) return "mainRotor.hingeOffset is unset; give it one, such as 0.04";
    if (main.medium != Medium::Air) return "mainRotor.medium must be Medium::Air";
    Checks checks;
    checks
        .require(main.axis.normalized().dot(settings.controller.up.normalized()) > 0.9F,
                 "mainRotor.axis", main.axis, "within 25° of controller.up")
        .require(main.position.dot(main.axis) > 0, "mainRotor.position", main.position,
                 "above the centre of mass")
        .within("rotorSpeed", settings.rotorSpeed, 0.1, 1e5)
        .within("power", settings.power, 0, 1e10);
    if (!checks.error().empty() || !settings.tailRotor) return checks.error();
    const RotorSettings& tail = *settings.tailRotor;
    if (error = errorIn(tail, meter); !error.empty()) return "tailRotor." + error;
    return checks
        .require(btFabs(tailArmOf(settings)) > 0.1F * main.radius, "tailRotor.position",
                 tail.position,
                 "away from the main shaft, with an axis that turns the body about it")
        .error();
}

class HelicopterModel final : public RotorcraftModel {
public:
    HelicopterModel(Environment& environment, btRigidBody& body, const HelicopterSettings& settings)
        : RotorcraftModel(environment, body, "HelicopterAction"), settings_(settings) {
        setSettings(settings);
    }

    const HelicopterSettings& settings() const { return settings_; }
    const Rotor& mainRotor() const { return main_; }
    const Rotor& tailRotor() const { return tail_; }
    btScalar collective() const { return collective_; }
    btScalar thrust() const override { return main_.thrust(); }
    btScalar power() const override { return power_; }

    Result<void> setSettings(const HelicopterSettings& settings) {
        if (auto accepted = accept(errorInHelicopter(settings, meter())); !accepted)
            return accepted;
        settings_ = settings;
        main_.setSettings(settings_.mainRotor, meter());
        if (!std::exchange(hasStarted_, true)) main_.setSpeed(settings_.rotorSpeed);
        tail_.reset();
        if (!settings_.tailRotor) return {};
        tail_.setSettings(*settings_.tailRotor, meter());
        tailArm_ = tailArmOf(settings_);
        return {};
    }

    std::optional<Wash> computeWash(const Substep& /*substep*/) override {
        if (!isActing()) return std::nullopt;
        air_ = mediumAt(Medium::Air, main_.position(), main_.axis(), settings_.mainRotor.radius);
        return body().isAwake() ? main_.wash(body(), air_) : std::nullopt;
    }

    float prepare(const Substep& substep) override {
        const auto duration = float(substep.duration);
        const Demand demand = fly(substep);
        const btScalar yawMoment = demand.torque.dot(main_.axis());
        force_.begin(body());
        force_.load.linear = toVec3(dragIn(air_, settings_.dragArea, substep.duration));
        btScalar geared = 0;
        if (settings_.tailRotor) {
            const btScalar gearing = settings_.mainRotor.radius / settings_.tailRotor->radius;
            DiscMedium atTail = air_;
            atTail.ground.reset();
            atTail.otherDensity = 0;  // The main rotor's drag in water is far greater.
            const RotorDrive drive{RotorDrive::Kind::Speed, main_.speed() * gearing};
            tail_.step(body(), atTail, {drive, tailPitch_}, duration, force_);
            geared = tail_.torque() * gearing;
            steerTail(yawMoment - main_.reaction().dot(main_.axis()));
        }
        const RotorDrive engine{RotorDrive::Kind::Governor, settings_.rotorSpeed,
                                engineOn() ? settings_.power : 0};
        main_.step(body(), air_, {engine, collective_, cyclic_, geared, steeringFor(demand)},
                   duration, force_);
        if (settings_.tailRotor) steerTail(yawMoment);
        cyclic_ = main_.cyclic();
        expectForce(toBullet(force_.load.linear), substep.duration);
        power_ = main_.torque() * main_.speed() / btScalar(meter() * meter());
        if (engineOn() || main_.speed() > 0.002F * settings_.rotorSpeed) body().keepAwake();
        return float(2 * settings_.mainRotor.radius);
    }
    void evaluate(StepPoint& stepPoint) override { force_.addTo(stepPoint); }

    void reset() override {
        RotorcraftModel::reset();
        main_.reset();
        tail_.reset();
        collective_ = tailPitch_ = power_ = 0;
        cyclic_.setZero();
    }

    void serialize(Archive& archive) override {
        RotorcraftModel::serialize(archive);
        main_.serialize(archive);
        tail_.serialize(archive);
        archive.members(BoundedControl{collective_, leastCollective, mostCollective},
                        BoundedControl{tailPitch_, -mostTailPitch, mostTailPitch}, cyclic_,
                        AsDouble{power_});
    }

    void draw(btIDebugDraw& drawer) const override {
        main_.draw(drawer, body(), referenceWeight());
        if (settings_.tailRotor) tail_.draw(drawer, body(), referenceWeight());
    }

private:
    /// Returns the moment on the body for each radian that the disc tilts.
    btScalar discStiffness() const {
        return main_.hubStiffness() +
               btMax(main_.thrust(), weight() / 4) * main_.position().dot(main_.axis());
    }
    /// Returns the moment of the loads so far in this substep, in the body's frame.
    btVector3 momentSoFar() const {
        return toBullet(force_.load.angular) * body().pose().getBasis();
    }

    /// Advances the controller, and sets the collective.
    Demand fly(const Substep& substep) {
        const btVector3 shaft = main_.axis();
        const btVector3 hub = main_.position();
        const btScalar reach = discStiffness() / weight();

        // The controller leans the body so that the tail's thrust and the disc, which tilts to
        // cancel the moment of that thrust, together point up.
        const btScalar steadyTail =
            settings_.tailRotor ? -main_.reaction().dot(shaft) / tailArm_ : 0;
        const btVector3 side =
            tail_.axis() * btClamped<btScalar>(steadyTail / weight(), -0.2F, 0.2F);
        const btVector3 balance =
            shaft.cross(tail_.position().cross(side) + hub.cross(shaft)) / reach;
        const Demand demand = demandOf(settings_.controller, (shaft + side + balance).normalized(),
                                       reach, air_, substep);

        const btScalar tipSpeed =
            btMax(settings_.rotorSpeed, main_.speed()) * settings_.mainRotor.radius;
        const btScalar slope = thrustPerPitch(main_, tipSpeed);
        const btScalar wanted =
            collective_ + (slope > 0 ? (demand.thrust - main_.thrust()) / slope : 0);
        collective_ = withinRotorSpeed(wanted);
        setShortOfThrust(collective_ < wanted);
        return demand;
    }

    /// Returns what the main rotor must add to the tail rotor's moment.
    RotorSteering steeringFor(const Demand& demand) const {
        // A disc that lags behind its shaft damps a turn. Here it damps the error of the turn.
        const btVector3 spinError =
            demand.spin - body().angularVelocity() * body().pose().getBasis();
        const btScalar stiffness = discStiffness();
        return {demand.torque + spinError * (stiffness * main_.flapTime(air_)) - momentSoFar(),
                stiffness};
    }

    /// Changes the tail's pitch and thrust, so that the loads so far have this moment about the
    /// main shaft. A small helicopter would spin far if that waited for the next substep.
    void steerTail(btScalar yawMoment) {
        const btScalar slope =
            air_.share * thrustPerPitch(tail_, tail_.speed() * tail_.geometry().radius);
        if (!(slope > 0 && tail_.speed() > 0)) return;
        const btScalar missing = (yawMoment - momentSoFar().dot(main_.axis())) / tailArm_;
        const btScalar pitch =
            btClamped(tailPitch_ + missing / slope, -mostTailPitch, mostTailPitch);
        const btScalar thrust = (pitch - std::exchange(tailPitch_, pitch)) * slope;
        const btMatrix3x3& basis = body().pose().getBasis();
        force_.load +=
            actingAt(toVec3(basis * tail_.position()), toVec3(basis * tail_.axis() * thrust));
    }

    /// This is the slope of blades in a fixed inflow. It holds just after a change of pitch, and is
    /// the steepest, so a thrust that is steered by it does not overshoot.
    btScalar thrustPerPitch(const Rotor& rotor, btScalar tipSpeed) const {
        const btScalar airspeed =
            btMin(body().linearVelocity().distance(air_.velocity), btFabs(tipSpeed));
        return air_.density * rotor.geometry().bladeArea * SIMD_PI *
               (0.4F * tipSpeed * tipSpeed + 0.5F * airspeed * airspeed);
    }

    /// Lowers the collective of a rotor that slows, and raises that of one that races.
    btScalar withinRotorSpeed(btScalar collective) const {
        const btScalar share = main_.speed() / settings_.rotorSpeed;
        const btScalar flare = engineOn() ? 0 : btMax<btScalar>(controls().climb, 0);
        const btScalar slowest = 0.88F - 0.45F * flare;
        const auto pitchAt = [](btScalar place) {
            return btClamped(leastCollective + (mostCollective - leastCollective) * place,
                             leastCollective, mostCollective);
        };
        return btClamped(collective, pitchAt((share - 1.05F) / 0.3F),
                         pitchAt((share - slowest) / (engineOn() ? 0.12F : 0.3F)));
    }

    Rotor main_;
    Rotor tail_;
    HelicopterSettings settings_;
    btScalar tailArm_ = 1;
    bool hasStarted_ = false;

    btScalar collective_ = 0;
    btScalar tailPitch_ = 0;
    btVector3 cyclic_{0, 0, 0};
    btScalar power_ = 0;
    // These two are of the substep under way.
    DiscMedium air_;
    RotorForce force_;
};

}  // namespace
}  // namespace detail

using detail::HelicopterModel;

HelicopterAction::HelicopterAction(Environment& environment, btRigidBody& body,
                                   const HelicopterSettings& settings)
    : RotorcraftAction(std::make_unique<HelicopterModel>(environment, body, settings)) {}

const HelicopterSettings& HelicopterAction::settings() const {
    return model<HelicopterModel>().settings();
}
Result<void> HelicopterAction::setSettings(const HelicopterSettings& settings) {
    return model<HelicopterModel>().setSettings(settings);
}
btScalar HelicopterAction::rotorSpeed() const {
    return model<HelicopterModel>().mainRotor().speed();
}
btScalar HelicopterAction::collective() const {
    return model<HelicopterModel>().collective();
}
btScalar HelicopterAction::inducedVelocity() const {
    return model<HelicopterModel>().mainRotor().induced();
}
btScalar HelicopterAction::rotorAngle() const {
    return model<HelicopterModel>().mainRotor().angle();
}
btVector3 HelicopterAction::discNormal() const {
    return model<HelicopterModel>().mainRotor().normal();
}
btScalar HelicopterAction::tailRotorAngle() const {
    return model<HelicopterModel>().tailRotor().angle();
}

}  // namespace bt_fluid
