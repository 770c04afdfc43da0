#include "bt_fluid/step/constraint_load.h"

#include <algorithm>
#include <cmath>

namespace bt_fluid::detail {
namespace {

struct Eigenvector {
    Vec3 direction;
    float value;
};

/// Greatest first.
std::array<Eigenvector, 3> eigenvectorsOf(const Sym3& matrix) {
    const float scale = greater(trace(matrix), tiny);
    const Sym3 m = matrix * (1 / scale);
    btMatrix3x3 values(m.xx, m.xy, m.xz, m.xy, m.yy, m.yz, m.xz, m.yz, m.zz);
    btMatrix3x3 axes;
    values.diagonalize(axes, btScalar(1e-3), 8);
    std::array<Eigenvector, 3> result{};
    for (int i = 0; i < 3; ++i) {
        result[i] = {toVec3(axes.getColumn(i)), static_cast<float>(values[i][i]) * scale};
    }
    std::sort(result.begin(), result.end(),
              [](const Eigenvector& a, const Eigenvector& b) { return a.value > b.value; });
    return result;
}

}  // namespace

void ConstraintLoad::clear() {
    estimate_ = {};
    blow_ = {};
    recent_ = {};
    overlent_ = {};
    active_ = expectsBlow_ = false;
}

void ConstraintLoad::expectBlow(const Vec3& impulse, float timeStep) {
    const Vec3 force = impulse * (1 / timeStep);
    if (dot(force, force) > dot(blow_, blow_)) blow_ = force;
    expectsBlow_ = dot(blow_, blow_) > 0;
}

SolverMass ConstraintLoad::massToLend(const SolverMass& own, float gravity) {
    const auto axes = eigenvectorsOf(mobility_.linear);
    SolverMass lent = own;
    if (axes[0].value > 0) lent.mass = greater(own.mass, 1 / axes[0].value);

    // Twice the mass that the force could be the weight of, but no more than there is behind it.
    const Vec3 force = dot(blow_, blow_) > dot(recent_, recent_) ? blow_ : recent_;
    blow_ = {};
    expectsBlow_ = false;
    const float size = length(force);
    if (size > 0) {
        const Vec3 along = force * (1 / size);
        const float yield = greater(dot(along, mobility_.linear * along), 0.5F * gravity / size);
        if (yield > 0) lent.mass = std::clamp(1 / yield, lent.mass, 1e6F * lent.mass);
    }
    for (std::size_t i = 0; i < overlent_.size(); ++i) {
        overlent_[i] = {axes[i].direction, greater(axes[i].value - 1 / lent.mass, 0.0F)};
    }

    const Mat3 bodyAxes = transposed(own.basis);
    const auto about = [&](const Vec3& axis, float inertia) {
        const float yield = dot(axis, mobility_.angular * axis);
        return inertia > 0 && yield * inertia > 1e-6F ? greater(inertia, 1 / yield) : inertia;
    };
    lent.inertia = {about(bodyAxes.x, own.inertia.x), about(bodyAxes.y, own.inertia.y),
                    about(bodyAxes.z, own.inertia.z)};
    return lent;
}

void ConstraintLoad::update(Vec6 step, const SolverMass& shown, float ownWeight) {
    for (const Overlent& axis : overlent_) {
        if (axis.excessMobility == 0) continue;
        const Vec3 owed = axis.direction * dot(axis.direction, step.linear);
        estimate_.linear += owed;
        step.linear -= owed;
    }
    // A blow is over within a substep, and says nothing about the next.
    const float greatest = length(estimate_.linear) + 2 * ownWeight;
    estimate_ += step * lesser(greatest / greater(length(step.linear), tiny), 1.0F);

    const float negligible = 1e-4F * ownWeight;
    const Vec3& inertia = shown.inertia;
    const float gyration = std::sqrt((inertia.x + inertia.y + inertia.z) / shown.mass);
    active_ =
        length(estimate_.linear) > negligible || length(estimate_.angular) > negligible * gyration;
    if (!active_) estimate_ = {};
}

void ConstraintLoad::followTurn(const Vec3& turn, const Vec6& missed) {
    constexpr float eagerness = 4;  // It follows in full once it trails by a quarter of the turn.
    const Vec3 swing = cross(turn, estimate_.linear);
    const float share = std::clamp(
        eagerness * dot(missed.linear, swing) / greater(dot(swing, swing), tiny), 0.0F, 1.0F);
    const Vec3 by = turn * share;
    // Cayley's form of a rotation, which keeps the length.
    const auto turned = [&](const Vec3& v) {
        return v + cross(by, v + cross(by, v) * 0.5F) * (1 / (1 + 0.25F * dot(by, by)));
    };
    estimate_ = {turned(estimate_.linear), turned(estimate_.angular)};
}

Vec6 ConstraintLoad::share(const Vec6& surprise, const SolverMass& shown, float timeStep,
                           float ownWeight) {
    // To make a change greater than the solver's would overshoot the constraint, and the next
    // substep would overshoot it further. What is held back reaches the body through the estimate.
    const Vec6 measured = shown.momentumOf(surprise);
    const Vec3 forceBefore = estimate_.linear;
    const Vec3 unheld = (mobility_ * measured).linear;
    Vec6 impulse = measured;
    for (const Overlent& axis : overlent_) {
        if (axis.excessMobility == 0) continue;
        const float mobility = axis.excessMobility + 1 / shown.mass;
        impulse.linear -= axis.direction * (dot(axis.direction, unheld) / mobility *
                                            (axis.excessMobility / mobility));
    }
    Vec6 change = mobility_ * impulse;
    const float work = dot(measured, change);
    const float solversWork = dot(measured, surprise);
    if (work > solversWork && work > 0) {
        impulse = impulse * (solversWork / work);
        change = change * (solversWork / work);
    }

    update(impulse * (0.5F / timeStep), shown, ownWeight);
    const Vec3 force = forceBefore + measured.linear * (1 / timeStep);
    recent_ = active_ ? (recent_ + force) * 0.5F : Vec3{};
    overlent_ = {};
    return shown.allowed(change);
}

}  // namespace bt_fluid::detail
