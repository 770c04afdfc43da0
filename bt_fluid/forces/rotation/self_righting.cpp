#include <array>
#include <cmath>

#include "bt_fluid/core/archive.h"
#include "bt_fluid/core/validation.h"
#include "bt_fluid/rotation.h"
#include "bt_fluid/solver/force_model.h"

namespace bt_fluid {
namespace detail {
namespace {

/// A body that is within this angle of upside down is pushed as if it leaned by this angle, rad.
constexpr btScalar leastLean = btScalar(0.03);

/// A body may sleep once it rocks by less than this, rad.
constexpr btScalar restingSwing = btScalar(0.002);

/// Returns the two level axes about which a body rocks independently, as a boat rolls and pitches.
/// `mobility` is the inverse inertia on the body's axes.
std::array<btVector3, 2> rockingAxes(const btVector3& down, const btVector3& mobility) {
    btVector3 u;
    btVector3 v;
    btPlaneSpace1(down, u, v);
    const btVector3 shares =
        mobility / btMax(mobility[mobility.maxAxis()], SIMD_EPSILON * SIMD_EPSILON);
    const btScalar difference = (u.dot(u * shares) - v.dot(v * shares)) / 2;
    const btScalar coupling = u.dot(v * shares);
    const btScalar spread = btSqrt(difference * difference + coupling * coupling);
    if (!(spread > SIMD_EPSILON)) return {u, v};
    const btVector3 first =
        (u * (difference + std::copysign(spread, difference)) + v * coupling).normalized();
    return {first, down.cross(first)};
}

class SelfRightingModel final : public ForceModel {
public:
    SelfRightingModel(Environment& environment, btRigidBody& body,
                      const SelfRightingSettings& settings)
        : ForceModel(environment, body, "SelfRightingAction") {
        setSettings(settings);
    }

    const SelfRightingSettings& settings() const { return settings_; }
    const btVector3& torque() const { return torque_; }

    Result<void> setSettings(const SelfRightingSettings& settings) {
        Checks checks;
        checks.notNegative("mass", settings.mass)
            .finite("position", settings.position)
            .finite("mass times position", settings.position * settings.mass)
            .notNegative("dampingRatio", settings.dampingRatio);
        if (auto accepted = accept(checks.error()); !accepted) return accepted;
        settings_ = settings;
        moment_ = settings.mass * settings.position.length();
        if (moment_ > 0) toWeight_ = settings.position.normalized();
        return {};
    }

    /// The vectors in this method are on the body's axes.
    float prepare(const Substep& substep) override {
        reset();
        const btScalar gravity = body().gravity().length();
        const btScalar stiffness = moment_ * gravity;
        if (!(stiffness > 0)) return 0;
        const btMatrix3x3& basis = body().pose().getBasis();
        const btVector3 down = body().gravity() * basis / gravity;
        btVector3 mobility = body().inertia();
        for (int i = 0; i < 3; ++i) mobility[i] = mobility[i] > 0 ? 1 / mobility[i] : 0;

        const btVector3 spin = body().angularVelocity() * basis;
        const btVector3 lean = leanFrom(down);
        const btScalar step = substep.duration;
        btVector3 torque(0, 0, 0);
        for (const btVector3& axis : rockingAxes(down, mobility)) {
            const btScalar inverseInertia = axis.dot(axis * mobility);
            if (!(inverseInertia > 0)) continue;
            const btScalar frequency = btSqrt(stiffness * inverseInertia);  // rad/s
            const btScalar rate = spin.dot(axis);
            rocks_ = rocks_ || btFabs(rate) > frequency * restingSwing;
            // Within a step, the weight may at most swing the body to upright, and the damping at
            // most stop it.
            const btScalar pull = btMin(frequency, 1 / step);
            const btScalar damping = btMin(2 * settings_.dampingRatio * pull, 1 / step);
            torque += axis * ((pull * pull * lean.dot(axis) - damping * rate) / inverseInertia);
        }
        torque_ = basis * torque;
        body().push({0, 0, 0}, torque_);
        return 0;
    }

    Finish finishNeeded() const override { return Finish::OnAnyThread; }

    void finish(const Substep& /*substep*/) override {
        if (rocks_) body().keepAwake();
    }

    void reset() override {
        torque_.setZero();
        rocks_ = false;
    }

    void serialize(Archive& archive) override { archive.members(torque_); }

    void draw(btIDebugDraw& drawer) const override {
        const btVector3 amber(1, 0.7F, 0.1F);
        const btVector3 weight = body().pose() * settings_.position;
        drawer.drawLine(body().pose().getOrigin(), weight, amber);
        drawer.drawSphere(weight, settings_.position.length() / 8, amber);
    }

private:
    /// Returns the weight's torque as a share of its maximum.
    btVector3 leanFrom(const btVector3& down) const {
        btVector3 lean = toWeight_.cross(down);
        if (toWeight_.dot(down) > 0 || lean.length2() > leastLean * leastLean) return lean;
        btVector3 unused;
        if (lean.fuzzyZero()) btPlaneSpace1(down, lean, unused);
        return lean * (leastLean / lean.length());
    }

    SelfRightingSettings settings_;
    btScalar moment_ = 0;  ///< kg·m
    btVector3 toWeight_{0, -1, 0};
    btVector3 torque_{0, 0, 0};
    bool rocks_ = false;
};

}  // namespace
}  // namespace detail

using detail::SelfRightingModel;

SelfRightingAction::SelfRightingAction(Environment& environment, btRigidBody& body,
                                       const SelfRightingSettings& settings)
    : Action(std::make_unique<SelfRightingModel>(environment, body, settings)) {}

const SelfRightingSettings& SelfRightingAction::settings() const {
    return model<SelfRightingModel>().settings();
}

Result<void> SelfRightingAction::setSettings(const SelfRightingSettings& settings) {
    return model<SelfRightingModel>().setSettings(settings);
}

btVector3 SelfRightingAction::torque() const {
    return model<SelfRightingModel>().torque();
}

}  // namespace bt_fluid
