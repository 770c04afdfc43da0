#include "bt_fluid/forces/wing_force.h"

#include <algorithm>
#include <cmath>

namespace bt_fluid::detail {
namespace {

/// Returns the implicit steps per second that resolve a body's swing into the flow. Longer steps
/// are stable, but they misjudge the sideslip in a turn, and can send a paper dart into a spiral.
float stepRateFor(const WingLoads& loads, const Vec3Of<float>& inertia) {
    // In one step the body may travel half the tail's arm, which is the speed times damping over
    // stiffness. A heavy body may instead take a fifth of a radian of its oscillation, if that is
    // longer.
    const auto stepRateAbout = [](float stiffness, float damping, float ownInertia) {
        return stiffness / max(max(0.5F * damping, 0.2F * std::sqrt(stiffness * ownInertia)), tiny);
    };
    const Sym3& stiffness = loads.stiffness;
    const Sym3& damping = loads.damping.angular;
    return std::max({stepRateAbout(stiffness.xx, damping.xx, inertia.x),
                     stepRateAbout(stiffness.yy, damping.yy, inertia.y),
                     stepRateAbout(stiffness.zz, damping.zz, inertia.z)});
}

/// Takes a damping matrix about the point `arm`, and returns it about the origin.
Sym6 movedBy(const Vec3& arm, const Sym6& damping) {
    const Mat3 m = crossMatrix(arm) * damping.coupling;
    const Sym3 mixed{2 * m.x.x, 2 * m.y.y, 2 * m.z.z, m.x.y + m.y.x, m.x.z + m.z.x, m.y.z + m.z.y};
    return actingAt(arm, damping.linear) + Sym6{{}, damping.coupling, damping.angular + mixed};
}

}  // namespace

WingForce evaluateWings(const WingSet& wings, StepPoint& stepPoint, const Vec6& velocity,
                        const FluidProperties& fluid, const btTransform* swingingFrame) {
    Mat3 basis = stepPoint.basis();
    Vec3 arm{};
    if (swingingFrame != nullptr) {
        arm = basis * toVec3(swingingFrame->getOrigin());
        basis = basis * toMat3(swingingFrame->getBasis());
    }
    const Vec6 local{(velocity.linear + cross(velocity.angular, arm)) * basis,
                     velocity.angular * basis};
    WingForce force{zeroForce(), {local, float(fluid.density), float(fluid.viscosity)}, 0};
    if (wings.empty()) return force;

    const WingLoads loads = wings.loads(force.motion);
    force.stalledShare = std::min(loads.stalledShare, 1.0F);
    LinearizedForce& linearized = force.linearized;
    linearized.load = turned(basis, loads.load);
    linearized.damping = turned(basis, loads.damping);
    if (swingingFrame != nullptr) {
        linearized.load.angular += cross(arm, linearized.load.linear);
        linearized.damping = movedBy(arm, linearized.damping);
    } else {
        linearized.stiffness.angular = turned(basis, loads.stiffness);
        stepPoint.requireStepRate(stepRateFor(loads, stepPoint.inertia()));
    }
    return force;
}

}  // namespace bt_fluid::detail
