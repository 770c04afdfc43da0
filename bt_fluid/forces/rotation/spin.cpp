#include <cmath>

#include "bt_fluid/core/validation.h"
#include "bt_fluid/forces/rotation/free_spin.h"
#include "bt_fluid/forces/rotation/mass_drawing.h"
#include "bt_fluid/rotation.h"
#include "bt_fluid/solver/force_model.h"

namespace bt_fluid {
namespace detail {
namespace {

/// Bullet would put a body to sleep below 1 rad/s. This limit is just above the jitter of a resting
/// body, rad/s.
constexpr btScalar restingSpeed = btScalar(0.02);

/// Half of the drag and of the gyroscopic change comes before Bullet's substep and half after, so
/// that contacts, joints and the pose all see the spin at mid-step.
class SpinModel final : public ForceModel {
public:
    SpinModel(Environment& environment, btRigidBody& body, const SpinSettings& settings)
        : ForceModel(environment, body, "SpinAction") {
        setSettings(settings);
    }

    const SpinSettings& settings() const { return settings_; }

    Result<void> setSettings(const SpinSettings& settings) {
        Checks checks;
        checks.notNegative("angularDrag", settings.angularDrag)
            .require(settings.maxAngularSpeed >= 0, "maxAngularSpeed", settings.maxAngularSpeed,
                     "0 or more");
        if (auto accepted = accept(checks.error()); !accepted) return accepted;
        settings_ = settings;
        dragStep_ = 0;
        return {};
    }

    float prepare(const Substep& substep) override {
        if (substep.duration != dragStep_) {
            dragStep_ = substep.duration;
            keptPerHalfStep_ = std::exp(-settings_.angularDrag * dragStep_ / 2);
        }
        const Vec3 factors = body().factors().angular;
        free_.setValue(factors.x != 0, factors.y != 0, factors.z != 0);
        const btMatrix3x3& basis = body().pose().getBasis();
        inertia_ = body().inertia();
        // Euler's equations hold only for a body that is free to turn about every axis.
        gyroscopic_ = body().takeOverGyroscopicTerm() && free_ == btVector3(1, 1, 1) &&
                      inertia_[inertia_.minAxis()] > 0;

        btVector3 spin = body().angularVelocity() * keptPerHalfStep_;
        if (gyroscopic_) {
            halfChange_ = halfStepOfFreeSpin(spin * basis, inertia_, substep.duration);
            spin += basis * halfChange_;
        }
        // The excess is removed first, so that the body does not exceed the limit even within a
        // substep.
        if (settings_.maxAngularSpeed < SIMD_INFINITY) {
            spin -= excessOf(spin + gainFromTorque(substep.duration));
        }
        setSpin(spin);
        givenSpin_ = spin;
        return 0;
    }

    Finish finishNeeded() const override { return Finish::OnAnyThread; }

    void finish(const Substep& substep) override {
        btVector3 spin = body().angularVelocity();
        if (gyroscopic_) {
            const btMatrix3x3& basis = body().pose().getBasis();
            btVector3 change = halfChange_;
            // The spin from torques and contacts also takes the whole step. Otherwise a top would
            // not precess.
            if (spin != givenSpin_) {
                change =
                    2 * halfStepOfFreeSpin(spin * basis - halfChange_, inertia_, substep.duration) -
                    halfChange_;
            }
            spin += basis * change;
        }
        spin *= keptPerHalfStep_;
        spin -= excessOf(spin);
        setSpin(spin);
        if (spin.length2() > restingSpeed * restingSpeed) body().keepAwake();
    }

    void draw(btIDebugDraw& drawer) const override {
        drawMass(drawer, body().pose(), body().mass(), body().inertia());
    }

private:
    btVector3 excessOf(const btVector3& spin) const {
        const btScalar cap = settings_.maxAngularSpeed;
        return spin.length2() > cap * cap ? spin * (1 - cap / spin.length()) : btVector3(0, 0, 0);
    }

    /// Returns the spin that the torques applied so far will add in this substep, if nothing
    /// resists them.
    btVector3 gainFromTorque(btScalar timeStep) const {
        const btVector3 torque = toBullet(body().load().angular);
        if (torque.isZero() || !std::isfinite(torque.length2())) return {0, 0, 0};
        const btMatrix3x3& basis = body().pose().getBasis();
        btVector3 gain = torque * basis * timeStep;
        for (int i = 0; i < 3; ++i) gain[i] = inertia_[i] > 0 ? gain[i] / inertia_[i] : 0;
        return basis * gain;
    }

    void setSpin(const btVector3& spin) {
        const btVector3 locked = btVector3(1, 1, 1) - free_;
        body().setAngularVelocity(spin * free_ + body().angularVelocity() * locked);
    }

    SpinSettings settings_;
    btScalar dragStep_ = 0;
    btScalar keptPerHalfStep_ = 1;

    // These belong to the current substep.
    btVector3 free_{1, 1, 1};        ///< This is 0 on a locked axis.
    btVector3 halfChange_{0, 0, 0};  ///< This is on the body's axes.
    btVector3 inertia_{0, 0, 0};
    btVector3 givenSpin_{0, 0, 0};  ///< This spin was passed to Bullet.
    bool gyroscopic_ = false;
};

}  // namespace
}  // namespace detail

using detail::SpinModel;

SpinAction::SpinAction(Environment& environment, btRigidBody& body, const SpinSettings& settings)
    : Action(std::make_unique<SpinModel>(environment, body, settings)) {}

const SpinSettings& SpinAction::settings() const {
    return model<SpinModel>().settings();
}

Result<void> SpinAction::setSettings(const SpinSettings& settings) {
    return model<SpinModel>().setSettings(settings);
}

}  // namespace bt_fluid
