#pragma once

#include <cstdint>
#include <vector>

#include "bt_fluid/geometry/moments.h"

namespace bt_fluid::detail {

/// The thickness of the fluid that a face carries along when it moves along its normal. The face's
/// added mass is this thickness times its area and the fluid's density.
///
/// Seen along its axis, a prism has the hydraulic radius R = 2·section / perimeter. Potential flow
/// gives each end a thickness from 0.44 R for a plate to 0.67 R for a long rod. R is found from
/// integrals over the surface, so it does not depend on how the solid is divided into parts.
class AddedMassThickness {
public:
    explicit AddedMassThickness(const Solid& solid);

    /// Returns the thickness in metres for a face with this unit normal.
    double along(const Point& normal);

private:
    /// All faces with nearly the same normal.
    struct Bin {
        Point areaVector;
        Moments area;
        double thickness = -1;
    };

    Bin& binOf(const Point& direction);
    double thicknessFor(const Point& normal) const;

    std::vector<Bin> bins_;
    std::vector<std::uint16_t> numbers_;  ///< Each lattice point's bin, counted from 1; 0 for none.
    double volume_ = 0;
};

}  // namespace bt_fluid::detail
