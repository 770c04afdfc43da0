#pragma once

#include <array>

namespace bt_fluid::detail {

/// The closed forms for the flow round an ellipsoid. Each array is along or about its three axes.
struct EllipsoidFlow {
    /// In potential flow (Lamb), over the density.
    std::array<double, 3> addedMass, addedInertia;
    /// The force over the speed (Oberbeck) and the torque over the spin (Jeffery) in Stokes flow,
    /// over the dynamic viscosity.
    std::array<double, 3> resistance, spinResistance;
};

EllipsoidFlow flowRoundEllipsoid(const std::array<double, 3>& semiAxes);

}  // namespace bt_fluid::detail
