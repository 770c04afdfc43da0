#include <cmath>
#include <utility>

#include "bt_fluid/core/archive.h"
#include "bt_fluid/core/validation.h"
#include "bt_fluid/forces/propeller/disc_model.h"
#include "bt_fluid/forces/rotor/rotor.h"
#include "bt_fluid/solver/driven_body.h"

namespace bt_fluid {
namespace detail {
namespace {

// These are beyond any machine, and keep the loads within single precision.
constexpr btScalar mostRotorSpeed = 1e5F;   // rad/s
constexpr btScalar mostRotorPower = 1e10F;  // W
constexpr btScalar mostCyclic = 0.5F;

class RotorModel final : public DiscModel {
public:
    RotorModel(Environment& environment, btRigidBody& body, const RotorSettings& settings)
        : DiscModel(environment, body, "RotorAction"), settings_(settings) {
        setSettings(settings);
    }

    const RotorSettings& settings() const { return settings_; }
    const Rotor& rotor() const { return rotor_; }
    btScalar power() const {
        return rotor_.torque() * rotor_.speed() / btScalar(meter() * meter());
    }
    btScalar collective() const { return collective_.value_or(rotor_.geometry().builtInPitch); }
    const btVector3& cyclic() const { return cyclic_; }

    Result<void> setSettings(const RotorSettings& settings) {
        if (auto accepted = accept(errorIn(settings, meter())); !accepted) return accepted;
        settings_ = settings;
        rotor_.setSettings(settings_, meter());
        return {};
    }

    Result<void> setDrive(const RotorDrive& drive) {
        if (const std::string error = errorInDrive(drive); !error.empty()) return report(error);
        drive_ = drive;
        if (drive.kind == RotorDrive::Kind::Speed) rotor_.setSpeed(drive.speed);
        if (isDriven()) activateBody();
        return {};
    }

    Result<void> setCollective(btScalar collective) {
        if (!(btFabs(collective) <= SIMD_PI)) {
            return report(Checks().within("collective", collective, -SIMD_PI, SIMD_PI).error());
        }
        if (std::exchange(collective_, collective) != collective) activateBody();
        return {};
    }

    Result<void> setCyclic(const btVector3& tilt) {
        const btScalar angle = tilt.length();
        if (!std::isfinite(angle)) return report(Checks().finite("cyclic", tilt).error());
        const btVector3 held = tilt * (mostCyclic / btMax(angle, mostCyclic));
        if (std::exchange(cyclic_, held) != held) activateBody();
        return {};
    }

    std::optional<Wash> computeWash(const Substep& /*substep*/) override {
        if (!isActing()) return std::nullopt;
        medium_ = mediumAt(settings_.medium, settings_.position, rotor_.axis(), settings_.radius);
        return body().isAwake() || !body().isDynamic() ? rotor_.wash(body(), medium_)
                                                       : std::nullopt;
    }

    float prepare(const Substep& substep) override {
        observe(substep);
        checkMedium(substep.duration);
        if (isDriven() || btFabs(rotor_.speed()) > 0.05F) body().keepAwake();
        return float(2 * settings_.radius);
    }
    void observe(const Substep& substep) override {
        force_.begin(body());
        RotorInput input{drive_, collective(), cyclic_};
        input.bodyIsFree = body().isDynamic() && !driven().isConstrained();
        rotor_.step(body(), medium_, input, float(substep.duration), force_);
        flow_ = medium_.velocity;
    }
    void evaluate(StepPoint& stepPoint) override { force_.addTo(stepPoint); }

    bool shouldActivate(const Substep& /*substep*/) override {
        return isDriven() || medium_.velocity.distance(flow_) > 0.25F * meter();
    }
    void reset() override { rotor_.reset(); }

    void serialize(Archive& archive) override {
        RotorDrive drive = drive_;
        drive.kind = archive.choice(drive.kind, RotorDrive::Kind::Governor, "a rotor's drive");
        archive.copies(AsDouble{drive.speed}, AsDouble{drive.power});
        const std::optional<btScalar> collective = archive.maybe(collective_);
        archive.require(errorInDrive(drive).empty() && btFabs(collective.value_or(0)) <= SIMD_PI,
                        "a rotor's controls");
        archive.members(cyclic_, flow_);
        rotor_.serialize(archive);
        if (!archive.loading()) return;
        drive_ = drive;
        collective_ = collective;
    }

    void draw(btIDebugDraw& drawer) const override {
        rotor_.draw(drawer, body(), referenceWeight());
    }

private:
    static std::string errorInDrive(const RotorDrive& drive) {
        const bool governed = drive.kind == RotorDrive::Kind::Governor;
        return Checks()
            .within("speed", drive.speed, governed ? 0 : -mostRotorSpeed, mostRotorSpeed)
            .within(governed ? "maxPower" : "power", drive.power, governed ? 0 : -mostRotorPower,
                    mostRotorPower)
            .error();
    }

    bool isDriven() const {
        return drive_.kind == RotorDrive::Kind::Power ? drive_.power > 0 : drive_.speed != 0;
    }

    /// Reports a rotor for air that is driven for some seconds without ever having left the water.
    void checkMedium(btScalar timeStep) {
        if (settings_.medium == Medium::Water || medium_.share > 0) secondsSubmerged_.reset();
        if (!secondsSubmerged_ || !isDriven() || (*secondsSubmerged_ += timeStep) < 3) return;
        secondsSubmerged_.reset();
        report(
            "medium is Medium::Air, but the rotor is under water and gives no thrust; a screw's "
            "must be Medium::Water");
    }

    Rotor rotor_;
    RotorSettings settings_;
    RotorDrive drive_;
    std::optional<btScalar> collective_;
    btVector3 cyclic_{0, 0, 0};
    btVector3 flow_{0, 0, 0};  ///< This was the fluid's velocity when the body was last awake.
    std::optional<btScalar> secondsSubmerged_ = 0;
    // These two are of the substep under way.
    DiscMedium medium_;
    RotorForce force_;
};

}  // namespace
}  // namespace detail

using detail::RotorDrive;
using detail::RotorModel;

RotorAction::RotorAction(Environment& environment, btRigidBody& body, const RotorSettings& settings)
    : Action(std::make_unique<RotorModel>(environment, body, settings)) {}

const RotorSettings& RotorAction::settings() const {
    return model<RotorModel>().settings();
}
Result<void> RotorAction::setSettings(const RotorSettings& settings) {
    return model<RotorModel>().setSettings(settings);
}
Result<void> RotorAction::setSpeed(btScalar speed) {
    return model<RotorModel>().setDrive({RotorDrive::Kind::Speed, speed, 0});
}
Result<void> RotorAction::setPower(btScalar power) {
    return model<RotorModel>().setDrive({RotorDrive::Kind::Power, 0, power});
}
Result<void> RotorAction::setGovernor(btScalar speed, btScalar maxPower) {
    return model<RotorModel>().setDrive({RotorDrive::Kind::Governor, speed, maxPower});
}
btScalar RotorAction::collective() const {
    return model<RotorModel>().collective();
}
Result<void> RotorAction::setCollective(btScalar collective) {
    return model<RotorModel>().setCollective(collective);
}
btVector3 RotorAction::cyclic() const {
    return model<RotorModel>().cyclic();
}
Result<void> RotorAction::setCyclic(const btVector3& tilt) {
    return model<RotorModel>().setCyclic(tilt);
}
btScalar RotorAction::thrust() const {
    return model<RotorModel>().rotor().thrust();
}
btScalar RotorAction::torque() const {
    return model<RotorModel>().rotor().torque();
}
btScalar RotorAction::power() const {
    return model<RotorModel>().power();
}
btScalar RotorAction::speed() const {
    return model<RotorModel>().rotor().speed();
}
btScalar RotorAction::inducedVelocity() const {
    return model<RotorModel>().rotor().induced();
}
btScalar RotorAction::angle() const {
    return model<RotorModel>().rotor().angle();
}
btVector3 RotorAction::discNormal() const {
    return model<RotorModel>().rotor().normal();
}

}  // namespace bt_fluid
