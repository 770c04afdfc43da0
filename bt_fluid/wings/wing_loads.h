#pragma once

// This file computes the forces on a body's wings, in any fluid. Vectors are in the body's frame,
// and torques are about its origin.

#include "bt_fluid/core/simd/algebra_types.h"
#include "bt_fluid/wings/planform.h"

namespace bt_fluid::detail {

/// Holds the effect of the control surfaces on a block's sections.
struct Deflection {
    StripRow angle;   ///< This is added to the angle of attack.
    StripRow camber;  ///< This part of `angle` does not bring the stall nearer.
    StripRow moment;
    StripRow drag;
};

/// Describes how a block's strips differ from strips that are wholly in a uniform, endless flow.
struct Exposure {
    Vec3Of<StripRow> current;  ///< m/s
    StripRow outside;          ///< The share that is not in this fluid.
    StripRow groundEffect;     ///< The share of the downwash that the ground stops.
};

struct WingMotion {
    Vec6Of<float> velocity;  ///< This is relative to the fluid.
    float density;           ///< kg/m³
    float viscosity;         ///< Kinematic, m²/s.
    /// The share of the lattice's downwash that is left out, because the velocity includes it.
    float downwashRelief = 0;
};

struct WingLoads {
    Vec6Of<float> load;
    /// The damping is positive semi-definite. In a uniform flow the load is exactly minus the
    /// damping times the velocity, so an implicit step of any length can only remove energy.
    Sym6Of<float> damping;
    Sym3Of<float> stiffness;  ///< This bounds the torque per radian of turning out of the flow.
    float stalledShare;       ///< This is a share of the main surface's area.
};

/// The arrays have an entry for each block. `exposures` and `stripForces` may be null.
WingLoads wingLoads(const Planform& planform, const Deflection* deflections,
                    const Exposure* exposures, const WingMotion& motion,
                    Vec3Of<StripRow>* stripForces);

}  // namespace bt_fluid::detail
