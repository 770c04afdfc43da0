#pragma once

#include <string>

#include "bt_fluid/forces/propeller/disc_model.h"
#include "bt_fluid/rotorcraft.h"

namespace bt_fluid::detail {

/// Returns an empty string for valid settings.
std::string errorIn(const ControllerSettings& settings, btScalar dragArea);

/// The controls and the attitude controller of a multirotor or a helicopter.
class RotorcraftModel : public DiscModel {
public:
    const RotorcraftControls& controls() const { return controls_; }
    Result<void> setControls(const RotorcraftControls& controls);
    bool engineOn() const { return engineOn_; }
    void setEngineOn(bool on);
    virtual btScalar thrust() const = 0;
    virtual btScalar power() const = 0;

    bool shouldActivate(const Substep& /*substep*/) override { return engineOn_; }
    void reset() override;
    void serialize(Archive& archive) override;

protected:
    using DiscModel::DiscModel;

    /// What the controller asks of the rotors, in the body's frame.
    struct Demand {
        btScalar thrust;
        btVector3 torque;
        btVector3 spin;  ///< The torque is meant to bring the body to this angular velocity.
    };
    /// Advances the controller. `liftAxis` is the direction of the craft's whole thrust in a hover,
    /// in the body's frame. `reach` is the arm with which its thrust can turn it.
    Demand demandOf(const ControllerSettings& settings, const btVector3& liftAxis, btScalar reach,
                    const DiscMedium& air, const Substep& substep);
    /// Tells the controller whether the rotors could give all the thrust that it asked for.
    void setShortOfThrust(bool isShort) { shortOfThrust_ = isShort; }
    /// Returns the weight of the craft and of the load that its trim has found. It is above 0.
    btScalar weight() const;
    /// Tells the controller the craft's own force in this substep, in world space.
    void expectForce(const btVector3& force, btScalar duration);
    /// Returns the body's drag in world space, as it is at the step's end.
    btVector3 dragIn(const DiscMedium& air, btScalar dragArea, btScalar duration) const;

private:
    /// Returns the upward acceleration to ask for, with gravity's.
    btScalar liftWanted(const ControllerSettings& settings, btScalar gain, const Substep& substep);
    /// Returns the lean that damps the swing of a slung load. `airVelocity` is the craft's through
    /// the air, and all are in world space.
    btVector3 swingLean(const btVector3& liftAxis, const btVector3& airVelocity, btScalar gain,
                        const Substep& substep);
    btVector3 spinWanted(const ControllerSettings& settings, const btVector3& liftAxis,
                         const btVector3& worldUp, const btVector3& furtherLean,
                         btScalar gain) const;

    RotorcraftControls controls_;
    bool engineOn_ = true;
    // These integrals make up for a load, a wind or a centre of mass that is out of place.
    btScalar liftTrim_ = 0;  ///< This is an acceleration.
    btVector3 torqueTrim_{0, 0, 0};
    bool shortOfThrust_ = false;
    btScalar tiltGivenUp_ = 0;  ///< This is taken from maxTilt to hold the height, radians.
    /// The body would have this velocity now if only gravity and the craft's own force had acted.
    btVector3 expectedVelocity_{0, 0, 0};
    // These follow the sideways pull of a slung load, quickly and slowly. They are accelerations.
    btVector3 pull_{0, 0, 0};
    btVector3 steadyPull_{0, 0, 0};
};

}  // namespace bt_fluid::detail
