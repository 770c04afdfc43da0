#pragma once

// This file computes the loads on a rotor's blades, as their mean over a turn. Vectors are in the
// disc's frame: z is its normal, and the blades turn about z by the right-hand rule.

#include "bt_fluid/core/simd/algebra_types.h"
#include "bt_fluid/wings/planform.h"

namespace bt_fluid::detail {

/// The disc is cut into as many annuli as a wing has strips, from the root to the tip.
inline constexpr std::size_t annulusCount = stripCount;

/// Holds the constant data of a rotor's blades. The lanes beyond the annuli are zero.
struct Blades {
    StripRow radius{};
    StripRow bladeArea{};  ///< This is the area of all the blades within the annulus.
    StripRow discArea{};
    StripRow pitch{};        ///< This is relative to the pitch at three quarters of the radius.
    StripRow tipDistance{};  ///< This is Prandtl's exponent times the sine of the inflow angle.
    /// The thickness of its neighbours takes this, times the sine of twice its pitch, from a
    /// blade's angle of attack.
    StripRow blockage{};
    Polar polar;
    float slopeShare = 1;  ///< The share of its lift slope that a section keeps on a wide blade.
    /// The share of the leading edge's suction that a wide, thin blade sheds as a vortex.
    float suctionLoss = 0;
    float referenceRadius = 0, referenceChord = 0;  ///< These give the Reynolds number.
};

struct BladeMotion {
    Vec3Of<float> velocity;  ///< This is the hub's, relative to the fluid.
    Vec3Of<float> spin;      ///< Its z is the blades' speed, and the rest is the disc's tilting.
    float collective;
    float cyclicX, cyclicY;  ///< These are the swashplate's lean relative to the disc, radians.
    float density;
    float viscosity;
    float areaGain;  ///< The ground makes the disc act as if it were larger by this factor.
};

struct BladeLoads {
    Vec6Of<float> load;  ///< The torque is about the hub.
    // Each of these is about minus the derivative of a load by its own velocity, at a fixed inflow.
    float axialDamping, edgewiseDamping, tiltDamping, spinDamping;
    float meanInduced;
    /// The share by which the blades' thrust and the momentum of the flow disagreed.
    float imbalance;
};

/// Returns the loads in the given induced velocity of each annulus, and moves those velocities one
/// step of Newton's method toward their balance.
BladeLoads bladeLoads(const Blades& blades, const BladeMotion& motion, StripRow& induced);

}  // namespace bt_fluid::detail
