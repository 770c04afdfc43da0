#pragma once

// The forces on a body's wings, in any fluid. All vectors are in the body's frame, and torques are
// about its origin.

#include "bt_fluid/core/simd/algebra_types.h"
#include "bt_fluid/wings/planform.h"

namespace bt_fluid::detail {

/// What the control surfaces do to a block's sections.
struct Deflection {
    StripRow angle;   ///< Added to the angle of attack.
    StripRow camber;  ///< The part of `angle` that brings the stall no nearer.
    StripRow moment;
    StripRow drag;
};

/// How a block's strips differ from ones that are wholly in an even, endless flow.
struct Exposure {
    Vec3Of<StripRow> current;  ///< m/s
    StripRow outside;          ///< The share that is not in this fluid.
    StripRow groundEffect;     ///< The share of the downwash that the ground stops.
};

struct WingMotion {
    Vec6Of<float> velocity;  ///< Through the fluid.
    float density;           ///< kg/m³
    float viscosity;         ///< Kinematic, m²/s.
};

struct WingLoads {
    Vec6Of<float> load;
    /// Positive semi-definite. In an even flow the load is exactly minus this times the velocity,
    /// so an implicit step of any length only takes energy out.
    Sym6Of<float> damping;
    Sym3Of<float> stiffness;  ///< Bounds the torque per radian of turning away from the flow.
    float stalledShare;       ///< Of the main surface's area.
};

/// The arrays have an entry for each block. `exposures` and `stripForces` may be null.
WingLoads wingLoads(const Planform& planform, const Deflection* deflections,
                    const Exposure* exposures, const WingMotion& motion,
                    Vec3Of<StripRow>* stripForces);

}  // namespace bt_fluid::detail
