// ForceAction: a force that the game computes.

#include <algorithm>
#include <cmath>
#include <utility>

#include "bt_fluid/core/archive.h"
#include "bt_fluid/core/validation.h"
#include "bt_fluid/force.h"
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
    const double shift = 1e-5 * (double{abs(m.xx)} + abs(m.yy) + abs(m.zz)) + 1e-30;
    const double xx = m.xx + shift;
    const double yy = m.yy + shift - double{m.xy} * m.xy / xx;
    const double yz = m.yz - double{m.xy} * m.xz / xx;
    const double zz = m.zz + shift - double{m.xz} * m.xz / xx - yz * yz / yy;
    return xx > 0 && yy > 0 && zz > 0;
}

/// Returns the name of the first bad field with what is wrong with it, or an empty string.
std::string errorIn(const GameForce& result) {
    // The step works in single precision, and squares these.
    constexpr btScalar largest = 1e15F;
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
        : ForceModel(environment, body, "ForceAction"), function_(std::move(function)) {
        accept(function_ ? "" : "the function is empty; give it one that returns the force");
    }

    const Vec6& load() const { return load_; }

    bool needsSteppingThread(const Substep& /*substep*/) override { return true; }

    float prepare(const Substep& /*substep*/) override {
        if (body().shape() == nullptr) return 1;
        btVector3 center;
        btScalar radius = 0;
        body().shape()->getBoundingSphere(center, radius);
        return radius > 0 && radius < 1e6F ? 2 * static_cast<float>(radius) : 1;
    }

    void evaluate(StepPoint& stepPoint) override {
        const Vec6& velocity = stepPoint.velocity();
        LinearizedForce force = forceAt(stepPoint.pose(), velocity);
        if (stepPoint.isFirst()) load_ = force.load;
        dampUnresolvedOscillation(stepPoint, force);
        stepPoint.add(force);
    }

    bool shouldActivate(const Substep& substep) override {
        const Vec6 change = forceAt(body().pose(), {}).load - load_;
        const float size = prepare(substep);
        // Bullet's sleep has stopped the body, which itself changes a damper's force a little.
        const auto noticeable =
            0.01F *
            (length(load_.linear) + length(load_.angular) / size +
             static_cast<float>(body().mass() * btMax<btScalar>(body().gravity().length(), 1)));
        return length(change.linear) + length(change.angular) / size > noticeable;
    }

    void reset() override { load_ = {}; }
    void serialize(Archive& archive) override { archive.members(load_); }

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

    /// The implicit step keeps a spring's energy, so one that is too stiff for the step would ring
    /// for ever at a false frequency. Backward Euler's damping, h·K, is faded in as ω·h passes 1.
    static void dampUnresolvedOscillation(const StepPoint& stepPoint, LinearizedForce& force) {
        const auto h = static_cast<float>(stepPoint.substep().duration);
        const Sym3 angular = turned(transposed(stepPoint.basis()), force.stiffness.angular);
        const Vec3& inertia = stepPoint.inertia();
        const float squared =
            h * h *
            (trace(force.stiffness.linear) / stepPoint.mass() + angular.xx / inertia.x +
             angular.yy / inertia.y + angular.zz / inertia.z);
        const float share = 1 - 1 / (1 + squared * squared);
        const Sym6 damping = force.stiffness * (h * share);
        force.load -= damping * stepPoint.velocity();
        force.damping += damping;
    }

    ForceAction::Function function_;
    Vec6 load_{};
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
