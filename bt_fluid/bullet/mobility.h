#pragma once

#include <BulletDynamics/Dynamics/btRigidBody.h>

#include "bt_fluid/core/matrix6.h"

namespace bt_fluid::detail {

/// Returns S, where S·Sᵀ is the inverse of the sum of a body's own mass matrix and its fluid's.
/// It starts from a factor L of the body's own inverse, so that a locked axis is just a zero:
/// (L⁻ᵀL⁻¹ + F)⁻¹ = L (1 + LᵀFL)⁻¹ Lᵀ.
inline Matrix6 mobilityFactorOf(const btRigidBody& body, const Matrix6& fluidMass) {
    const auto root = [](const btVector3& v) {
        return btVector3(btSqrt(btFabs(v.x())), btSqrt(btFabs(v.y())), btSqrt(btFabs(v.z())));
    };
    const btMatrix3x3& identity = btMatrix3x3::getIdentity();
    const Matrix6 own = blockDiagonal(
        identity.scaled(root(body.getLinearFactor() * body.getInvMass())),
        identity.scaled(root(body.getAngularFactor())) *
            body.getWorldTransform().getBasis().scaled(root(body.getInvInertiaDiagLocal())));
    Matrix6 relative = transposed(own) * fluidMass * own;
    // The margin keeps the sum positive definite despite the rounding of a very large fluid mass.
    constexpr double margin = 1e-6;
    for (int i = 0; i < 6; ++i) relative[i][i] += 1 + margin * relative[i][i];
    return own * inverseFactor(relative, 1);
}

/// Returns the part of a change of the body's own velocity that is lost when its fluid shares it.
inline Vector6 lossToFluid(const Matrix6& mobilityFactor, const Matrix6& fluidMass,
                           const Vector6& change) {
    return mobilityFactor * ((fluidMass * change) * mobilityFactor);
}

}  // namespace bt_fluid::detail
