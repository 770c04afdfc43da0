// ForceAction: a force that the game computes.

#include <algorithm>
#include <cmath>
#include <utility>

#include "bt_fluid/core/archive.h"
#include "bt_fluid/core/validation.h"
#include "bt_fluid/force.h"
#include "bt_fluid/forces/stiff_modes.h"
#include "bt_fluid/solver/force_model.h"
#include "bt_fluid/solver/implicit_step_batch.h"

namespace bt_fluid {
namespace detail {
namespace {

using GameForce = bt_fluid::LinearizedForce;

Sym3 symmetricPartOf(const btMatrix3x3& matrix) {
    const Mat3 m = toMat3(matrix);
    return {m.x.x, m.y.y, m.z.z, (m.x.y + m.y.x) / 2, (m.x.z + m.z.x) / 2, (m.y.z + m.z.y) / 2};
}

/// Applies Sylvester's criterion, after a shift that forgives rounding in a singular matrix.
bool isPositiveSemidefinite(const Sym3& m) {
    const double shift = 1e-6 * (double{abs(m.xx)} + abs(m.yy) + abs(m.zz)) + 1e-30;
    const double xx = m.xx + shift;
    const double yy = m.yy + shift - double{m.xy} * m.xy / xx;
    const double yz = m.yz - double{m.xy} * m.xz / xx;
    const double zz = m.zz + shift - double{m.xz} * m.xz / xx - yz * yz / yy;
    return xx > 0 && yy > 0 && zz > 0;
}

/// Returns the name of the first bad field with what is wrong with it, or an empty string.
std::string errorIn(const GameForce& result) {
    // The step works in single precision, and squares these.
    static constexpr btScalar largest = 1e15F;
    const auto isUsable = [](const btVector3& v) { return v.length() < largest; };
    for (const auto& [name, value] :
         {std::pair{"force", &result.force}, {"torque", &result.torque}, {"arm", &result.arm}}) {
        if (isUsable(*value)) continue;
        return std::string(name) + " is " + toText(*value) + "; it must be finite and below 1e15";
    }
    for (const auto& [name, matrix] : {std::pair{"linearDamping", &result.linearDamping},
                                       {"linearStiffness", &result.linearStiffness},
                                       {"angularDamping", &result.angularDamping},
                                       {"angularStiffness", &result.angularStiffness}}) {
        if (!isUsable((*matrix)[0]) || !isUsable((*matrix)[1]) || !isUsable((*matrix)[2])) {
            return std::string(name) + " has an element that is NaN or too large; each must be " +
                   "finite and below 1e15";
        }
        if (!isPositiveSemidefinite(symmetricPartOf(*matrix))) {
            return std::string(name) + " would add energy; it must be minus the derivative, and " +
                   "positive semi-definite";
        }
    }
    return {};
}

Sym6 matrixOf(const Vec3& arm, const btMatrix3x3& linear, const btMatrix3x3& angular) {
    Sym6 matrix = actingAt(arm, symmetricPartOf(linear));
    matrix.angular += symmetricPartOf(angular);
    return matrix;
}

class GameForceModel final : public ForceModel {
public:
    GameForceModel(Environment& environment, btRigidBody& body, ForceAction::Function function)
        : ForceModel(environment, body, "ForceAction"),
          function_(std::move(function)),
          pose_(body.getWorldTransform()) {
        accept(function_ ? "" : "the function is empty; give it one that returns the force");
    }

    const Vec6& load() const { return load_; }

    bool needsSteppingThread(const Substep& /*substep*/) override { return true; }

    float prepare(const Substep& /*substep*/) override {
        const auto oneMeter = static_cast<float>(meter());
        if (body().shape() == nullptr) return oneMeter;
        btVector3 center;
        btScalar radius = 0;
        body().shape()->getBoundingSphere(center, radius);
        return radius > 0 && radius < 1e6F * oneMeter ? 2 * static_cast<float>(radius) : oneMeter;
    }

    void evaluate(StepPoint& stepPoint) override {
        if (stepPoint.isFirst()) {
            impulse_ = {};
        } else {
            addImpulseUntil(stepPoint.elapsed(), stepPoint.velocity());
        }
        pose_ = stepPoint.pose();
        velocity_ = stepPoint.velocity();
        elapsed_ = stepPoint.elapsed();
        force_ = forceAt(pose_, velocity_);
        givenLoad_ = force_.load;
        adaptStiffModes(stepPoint, body().factors(), force_);
        stepPoint.add(force_);
    }

    Finish finishNeeded() const override { return Finish::OnAnyThread; }
    void finish(const Substep& substep) override {
        const auto duration = static_cast<float>(substep.duration);
        addImpulseUntil(duration, body().velocity());
        load_ = isFinite(impulse_) ? impulse_ * (1 / duration) : Vec6{};
    }

    /// The function is given the same state again, so any change in its result is the game's.
    bool shouldActivate(const Substep& substep) override {
        const Vec6 change = forceAt(pose_, velocity_).load - givenLoad_;
        const auto noticeable = static_cast<float>(1e-5F * referenceWeight());
        return length(change.linear) + length(change.angular) / prepare(substep) > noticeable;
    }

    void shiftOrigin(const btVector3& origin) override { pose_.getOrigin() -= origin; }
    void reset() override { load_ = {}; }
    void serialize(Archive& archive) override {
        archive.members(load_, pose_, velocity_, givenLoad_);
    }

private:
    LinearizedForce forceAt(const btTransform& pose, const Vec6& velocity) {
        const GameForce result =
            function_({pose, toBullet(velocity.linear), toBullet(velocity.angular)});
        LinearizedForce force = zeroForce();
        if (const std::string error = errorIn(result); !error.empty()) {
            if (!std::exchange(reported_, true)) report(error + ", so the force is skipped");
            return force;
        }
        const Vec3 arm = toVec3(result.arm);
        force.load = actingAt(arm, toVec3(result.force)) + Vec6{{}, toVec3(result.torque)};
        force.damping = matrixOf(arm, result.linearDamping, result.angularDamping);
        force.stiffness = matrixOf(arm, result.linearStiffness, result.angularStiffness);
        return force;
    }

    /// Adds the impulse that the last implicit step took from this force.
    void addImpulseUntil(float elapsed, const Vec6& velocity) {
        const float h = elapsed - elapsed_;
        const Sym6 resistance = force_.damping + force_.stiffness * (0.5F * h);
        impulse_ += (force_.load - resistance * (velocity - velocity_)) * h;
    }

    ForceAction::Function function_;
    Vec6 load_{};  ///< The mean over the last substep.
    // These are of the last call of evaluate().
    btTransform pose_;
    Vec6 velocity_{};
    float elapsed_ = 0;
    Vec6 givenLoad_{};
    LinearizedForce force_ = zeroForce();

    Vec6 impulse_{};  ///< The sum so far in the substep under way.
    bool reported_ = false;
};

}  // namespace
}  // namespace detail

using detail::GameForceModel;

ForceAction::ForceAction(Environment& environment, btRigidBody& body, Function function)
    : Action(std::make_unique<GameForceModel>(environment, body, std::move(function))) {}

btVector3 ForceAction::force() const {
    return detail::toBullet(model<GameForceModel>().load().linear);
}

btVector3 ForceAction::torque() const {
    return detail::toBullet(model<GameForceModel>().load().angular);
}

}  // namespace bt_fluid
