#pragma once

#include <cstddef>
#include <limits>
#include <vector>

#include "bt_fluid/core/simd/algebra_types.h"

namespace bt_fluid::detail {

/// Describes a compartment for the flow of one substep.
struct Tank {
    double volume = 0;
    double capacity = 0;
    double area = 0;  ///< The area of the free surface must be above 0.
    double density = 0;
    /// The surface rises by this much in the substep, m. In a full tank it includes the pressure
    /// head at the top. Its value on input is the first guess.
    double rise = 0;
    std::size_t group = 0;
};

/// An open hole, or a piece of a rim.
struct Orifice {
    static constexpr std::size_t outside = std::numeric_limits<std::size_t>::max();
    static constexpr std::size_t weir = outside;

    std::size_t hole = 0;                 ///< It is `weir` for a piece of a rim.
    std::size_t near = 0, far = outside;  ///< These are indices of tanks.
    double nearDepth = 0, farDepth = 0;   ///< These are negative above that side's surface, m.
    double outsideDensity = 0;
    Vec3Of<float> outsideVelocity{};
    double conductance = 0;  ///< The volume that a head of 1 m would move in the substep.

    double moved = 0;  ///< This output is the volume that entered the near tank, m³.
    double head = 0;   ///< This output is the head that drove the flow, m.
    double pending = 0;
};

/// Moves water through holes by Torricelli's law, evaluated at the levels at the end of the
/// substep. So levels meet without overshoot however large a hole is, and a full tank transmits
/// pressure.
class FlowNetwork {
public:
    std::vector<Tank> tanks;
    std::vector<Orifice> orifices;

    void reserve(std::size_t tankCount, std::size_t orificeCount);
    /// Updates the tanks' volumes and densities. The total volume is conserved.
    void run();

private:
    double densityBeyond(const Orifice& orifice) const;
    /// Returns the far side's head minus the near side's, in metres of the water that flows.
    double headAcross(const Orifice& orifice, double nearShift, double farShift) const;
    double flowThrough(const Orifice& orifice, double nearShift, double farShift) const;
    void balance(std::size_t group);
    void balanceFullGroups();
    bool transfer(Orifice& orifice);

    std::vector<const Tank*> members_;
    std::vector<const Orifice*> crossing_;
};

}  // namespace bt_fluid::detail
