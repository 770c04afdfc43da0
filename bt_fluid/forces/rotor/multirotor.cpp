#include <algorithm>
#include <array>
#include <cmath>

#include "bt_fluid/core/archive.h"
#include "bt_fluid/core/validation.h"
#include "bt_fluid/forces/propeller/propeller_thrust.h"
#include "bt_fluid/forces/rotor/rotorcraft_model.h"

namespace bt_fluid {
namespace detail {
namespace {

constexpr std::size_t mostPropellers = 16;

/// Holds one propeller's constants, in the body's frame.
struct Motor {
    btVector3 axis;
    btScalar seaLevelThrust;
    /// Its thrust is these times the craft's thrust and torque.
    btScalar perThrust;
    btVector3 perTorque;
};

/// Returns the motors with the mix that meets a demand with the least sum of squared thrusts, or
/// none if some demand cannot be met.
std::vector<Motor> motorsOf(const MultirotorSettings& settings, btScalar meter) {
    const btVector3 up = settings.controller.up.normalized();
    const DiscMedium seaLevel{Medium::Air, {0, 0, 0}, 1.225F / (meter * meter * meter), 1, 1};
    std::vector<Motor> motors;
    btScalar lifting = 0;
    btVector3 offset(0, 0, 0);
    for (const PropellerSettings& propeller : settings.propellers) {
        const btVector3 axis = propeller.axis.normalized();
        const PropellerLoad full =
            propellerLoad(propeller, 1, seaLevel, axis, {0, 0, 0}, {0, meter});
        if (!(full.thrust > 0)) return {};
        const btVector3 torque =
            propeller.position.cross(axis) -
            axis * (turnSignOf(propeller.handedness) * full.torque / full.thrust);
        motors.push_back({axis, full.thrust, axis.dot(up), torque});
        lifting += axis.dot(up) * axis.dot(up);
        offset += torque * axis.dot(up);
    }
    if (!(lifting > 0.1F)) return {};

    // With the torque that equal thrusts give taken out, thrust and torque are solved apart.
    offset /= lifting;
    btScalar size = 0;
    for (Motor& motor : motors) {
        motor.perTorque -= offset * motor.perThrust;
        size = btMax(size, motor.perTorque.length());
    }
    if (!(size > 0)) return {};
    btMatrix3x3 gram(0, 0, 0, 0, 0, 0, 0, 0, 0);
    for (const Motor& motor : motors) {
        const btVector3 arm = motor.perTorque / size;
        gram += btMatrix3x3(arm * arm.x(), arm * arm.y(), arm * arm.z());
    }
    if (!(gram.determinant() > 1e-5F)) return {};
    for (Motor& motor : motors) {
        motor.perTorque = gram.inverse() * motor.perTorque / (size * size);
        motor.perThrust = motor.perThrust / lifting - motor.perTorque.dot(offset);
    }
    return motors;
}

std::string errorInMultirotor(const MultirotorSettings& settings, btScalar meter) {
    const std::vector<PropellerSettings>& propellers = settings.propellers;
    std::string error = errorIn(settings.controller, settings.dragArea);
    if (!error.empty()) return error;
    if (propellers.size() < 4 || propellers.size() > mostPropellers) {
        return "propellers: there are " + std::to_string(propellers.size()) +
               "; there must be from 4 to " + std::to_string(mostPropellers);
    }
    for (std::size_t i = 0; i < propellers.size(); ++i) {
        error = errorIn(propellers[i]);
        if (error.empty()) error = Checks().positive("power", propellers[i].power).error();
        if (propellers[i].medium != Medium::Air) error = "medium must be Medium::Air";
        if (!error.empty()) return "propellers[" + std::to_string(i) + "]." + error;
    }
    if (!motorsOf(settings, meter).empty()) return {};
    return "propellers cannot lift, pitch, roll and yaw the body; point them along controller.up, "
           "spread them around the centre of mass, and give neighbours opposite handedness";
}

class MultirotorModel final : public RotorcraftModel {
public:
    MultirotorModel(Environment& environment, btRigidBody& body, const MultirotorSettings& settings)
        : RotorcraftModel(environment, body, "MultirotorAction"), settings_(settings) {
        setSettings(settings);
    }

    const MultirotorSettings& settings() const { return settings_; }
    btScalar throttle(std::size_t index) const {
        return index < motors_.size() ? throttles_[index] : 0;
    }
    btScalar thrust() const override { return thrust_; }
    btScalar power() const override {
        btScalar sum = 0;
        for (std::size_t i = 0; i < motors_.size(); ++i)
            sum += throttles_[i] * settings_.propellers[i].power;
        return sum;
    }

    Result<void> setSettings(const MultirotorSettings& settings) {
        if (auto accepted = accept(errorInMultirotor(settings, btScalar(meter()))); !accepted)
            return accepted;
        settings_ = settings;
        motors_ = motorsOf(settings_, btScalar(meter()));
        up_ = settings_.controller.up.normalized();
        const auto count = btScalar(motors_.size());
        center_.setZero();
        reach_ = radius_ = 0;
        for (const PropellerSettings& propeller : settings_.propellers) {
            center_ += propeller.position / count;
            reach_ += propeller.position.cross(up_).length() / count;
            radius_ += propeller.diameter / (2 * count);
        }
        return {};
    }

    /// The propellers' jets merge within a few diameters, so they are given as one.
    std::optional<Wash> computeWash(const Substep& /*substep*/) override {
        if (!isActing()) return std::nullopt;
        air_ = mediumAt(Medium::Air, center_, up_, radius_);
        const btTransform& pose = body().pose();
        return washOf(
            body(), air_,
            {pose(center_), pose.getBasis() * up_, radius_ * btSqrt(btScalar(motors_.size())),
             body().linearVelocity() - air_.velocity, induced_});
    }

    float prepare(const Substep& substep) override {
        if (engineOn()) {
            mix(demandOf(settings_.controller, up_, reach_, air_, substep));
            body().keepAwake();
        } else {
            reset();
        }
        pushBody(substep.duration);
        return 0;
    }

    void reset() override {
        RotorcraftModel::reset();
        throttles_ = {};
        thrust_ = induced_ = 0;
    }

    void serialize(Archive& archive) override {
        RotorcraftModel::serialize(archive);
        if (!archive.match(motors_.size(), "the number of propellers")) return;
        for (std::size_t i = 0; i < motors_.size(); ++i)
            archive.members(BoundedControl{throttles_[i], 0, 1});
        archive.members(AsDouble{thrust_}, AsDouble{induced_});
    }

    void draw(btIDebugDraw& drawer) const override {
        for (std::size_t i = 0; i < motors_.size(); ++i) {
            const PropellerSettings& propeller = settings_.propellers[i];
            drawDisc(drawer, body(), propeller.position, motors_[i].axis, propeller.diameter / 2,
                     thrust_ / (btScalar(motors_.size()) * referenceWeight()));
        }
    }

private:
    /// Sets the throttles. Balance comes first, then thrust, and yaw gets what is left.
    void mix(const Demand& demand) {
        const auto unit = btScalar(meter());
        const btScalar thinning = std::cbrt(air_.density * unit * unit * unit / 1.225F);
        const btVector3 yaw = up_ * up_.dot(demand.torque);
        const btVector3 tilt = demand.torque - yaw;
        btScalar thrust = demand.thrust;
        for (const Motor& motor : motors_) {
            if (!(motor.perThrust > 0)) continue;
            const btScalar most = motor.seaLevelThrust * thinning;
            const btScalar forTilt = btClamped(motor.perTorque.dot(tilt), -most / 2, most / 2);
            thrust = btMin(thrust, (0.95F * most - forTilt) / motor.perThrust);
        }
        setShortOfThrust(thrust < demand.thrust);
        btScalar yawShare = 1;
        for (const Motor& motor : motors_) {
            const btScalar base = motor.perThrust * thrust + motor.perTorque.dot(tilt);
            const btScalar forYaw = motor.perTorque.dot(yaw);
            const btScalar room =
                btMax<btScalar>(forYaw > 0 ? motor.seaLevelThrust * thinning - base : base / 2, 0);
            if (btFabs(forYaw) * yawShare > room) yawShare = room / btFabs(forYaw);
        }
        for (std::size_t i = 0; i < motors_.size(); ++i) {
            const Motor& motor = motors_[i];
            const btScalar share =
                (motor.perThrust * thrust + motor.perTorque.dot(tilt + yaw * yawShare)) /
                (motor.seaLevelThrust * thinning);
            // At rest, power grows as thrust to the power of 1.5.
            throttles_[i] = share > 0 ? btMin<btScalar>(share * btSqrt(share), 1) : 0;
        }
    }

    void pushBody(btScalar duration) {
        Body& craft = body();
        const btMatrix3x3& basis = craft.pose().getBasis();
        // The loads are found in the body's frame.
        DiscMedium air = air_;
        if (air.ground) air.ground->normal = air.ground->normal * basis;
        const btVector3 velocity = (craft.linearVelocity() - air_.velocity) * basis;
        const btVector3 spin = craft.angularVelocity() * basis;
        const PropellerStep step{duration * craft.inverseMass(), btScalar(meter())};
        btVector3 force(0, 0, 0);
        btVector3 torque(0, 0, 0);
        induced_ = 0;
        for (std::size_t i = 0; i < motors_.size(); ++i) {
            const PropellerSettings& propeller = settings_.propellers[i];
            const btVector3& axis = motors_[i].axis;
            const PropellerLoad load =
                propellerLoad(propeller, throttles_[i], air, axis,
                              velocity + spin.cross(propeller.position), step);
            force += axis * load.thrust;
            torque += propeller.position.cross(axis) * load.thrust -
                      axis * (turnSignOf(propeller.handedness) * load.torque);
            induced_ += load.induced / btScalar(motors_.size());
        }
        thrust_ = force.dot(up_);
        force = basis * force + dragIn(air_, settings_.dragArea, duration);
        craft.push(force, basis * torque);
        expectForce(force, duration);
    }

    MultirotorSettings settings_;
    std::vector<Motor> motors_;
    btVector3 up_{0, 1, 0};
    // These three are means over the propellers.
    btVector3 center_{0, 0, 0};
    btScalar reach_ = 0;
    btScalar radius_ = 0;

    std::array<btScalar, mostPropellers> throttles_{};
    btScalar thrust_ = 0;
    btScalar induced_ = 0;
    DiscMedium air_;  ///< This is of the substep under way.
};

}  // namespace
}  // namespace detail

using detail::MultirotorModel;

MultirotorAction::MultirotorAction(Environment& environment, btRigidBody& body,
                                   const MultirotorSettings& settings)
    : RotorcraftAction(std::make_unique<MultirotorModel>(environment, body, settings)) {}

const MultirotorSettings& MultirotorAction::settings() const {
    return model<MultirotorModel>().settings();
}
Result<void> MultirotorAction::setSettings(const MultirotorSettings& settings) {
    return model<MultirotorModel>().setSettings(settings);
}
btScalar MultirotorAction::throttle(std::size_t propeller) const {
    return model<MultirotorModel>().throttle(propeller);
}

}  // namespace bt_fluid
