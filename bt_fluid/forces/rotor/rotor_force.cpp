#include "bt_fluid/forces/rotor/rotor_force.h"

#include <algorithm>
#include <cmath>

#include "bt_fluid/solver/implicit_step_batch.h"
#include "bt_fluid/solver/rigid_mass.h"

namespace bt_fluid::detail {

void RotorForce::addTo(StepPoint& stepPoint) const {
    LinearizedForce linearized = zeroForce();
    linearized.load = load - damping * (stepPoint.velocity() - velocity);
    linearized.damping = damping;
    stepPoint.add(linearized);
}

float RotorForce::removeGain(const Body& body, const btVector3& fluidVelocity, double startEnergy,
                             double endEnergy, float duration) {
    const RigidMass own{float(body.mass()), toVec3(body.inertia()), toMat3(body.pose().getBasis())};
    if (body.hasFactors() || !own.turnsFreely()) return 1;

    // This is the step that the body would take under this load alone.
    ImplicitStep step{};
    step.motion.basis = own.basis;
    step.motion.velocity = velocity;
    step.motion.mass = own.mass;
    step.motion.inertia = own.inertia;
    step.motion.factors = body.factors();
    step.motion.gyroscopic = body.isGyroscopic() ? 1.0F : 0.0F;
    step.motion.timeLeft = step.motion.shortest = duration;
    step.linearized = zeroForce();
    step.linearized.damping = damping;

    // The correction leaves out the gyroscopic term, so a large one is checked by another round.
    constexpr int mostCorrections = 8;
    float kept = 1;
    for (int i = 0; i < mostCorrections; ++i) {
        step.linearized.load = load;
        solve(&step, 1);
        const Vec6 change = step.outcome.change;
        const Vec6 end = velocity + change - Vec6{toVec3(fluidVelocity), {}};
        const double rotorEnergy = endEnergy * kept * kept;
        const double gain =
            dot(own.momentumOf(change), end - change * 0.5F) + (rotorEnergy - startEnergy);
        if (!(gain > 0)) break;
        const Vec6 momentum = own.momentumOf(end);
        const double share = std::min(gain / (dot(momentum, end) / 2 + rotorEnergy), 1.0);
        const auto slowing = float(share / (1 + std::sqrt(1 - share)));
        load -= (momentum * (1 / duration) + damping * end) * slowing;
        kept *= 1 - slowing;
        if (slowing < 1e-3F) break;
    }
    return kept;
}

}  // namespace bt_fluid::detail
