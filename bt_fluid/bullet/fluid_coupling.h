#pragma once

#include <BulletCollision/CollisionDispatch/btCollisionObject.h>

#include "bt_fluid/core/simd/algebra.h"

namespace bt_fluid::detail {

/// How the fluids around one body answer its contacts and joints during one substep.
///
/// A constraint impulse p leaves the body with the velocity freeVelocity + (M + fluidMass)⁻¹·p,
/// where M is the body's own mass matrix. Everything is in world space, about the centre of mass.
struct FluidCoupling {
    /// The added mass + h·damping + ½h²·stiffness, for the time step h.
    Sym6 fluidMass;
    /// The velocity at the end of the substep if no constraint acts.
    Vec6 freeVelocity;
    /// The velocity that the forces already applied to the body will produce.
    Vec6 targetVelocity;
    /// The solver's result. It is valid once `solved` is set.
    Vec6 solvedVelocity;
    bool solved;
};

/// Tells Bullet's constraint solver which bodies are in a fluid. A link is named by its collider.
class CouplingSource {
public:
    // Bullet's threaded world calls these two from several threads, for different bodies.
    virtual bool isInFluid(const btCollisionObject& object) const = 0;
    /// Returns null for a body that is in no fluid. Otherwise the solver must fill in the result.
    virtual FluidCoupling* couple(const btCollisionObject& object) = 0;

    /// Called after all islands are solved and before the bodies move. Only now is it safe to read
    /// every manifold: between substeps, a predictive one may name a body that has been deleted.
    virtual void afterSolve() = 0;

protected:
    ~CouplingSource() = default;
};

}  // namespace bt_fluid::detail
