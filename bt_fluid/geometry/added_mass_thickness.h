#pragma once

#include <cstdint>
#include <vector>

#include "bt_fluid/geometry/moments.h"

namespace bt_fluid::detail {

/// How thick a layer of fluid a face of a solid carries along when it moves on its normal.
///
/// Seen along a direction, a prism has the hydraulic radius R = 2·section / perimeter, and
/// potential flow gives each end a layer from 0.44 R for a plate to 0.67 R for a long rod. R is
/// found from integrals over the surface, so it does not depend on how the solid is put together.
class HullLayer {
public:
    explicit HullLayer(const Solid& solid);

    /// In metres, for a unit normal.
    double along(const Point& normal);

private:
    /// All faces with much the same normal.
    struct Bin {
        Point areaVector;
        Moments area;
        double layer = -1;
    };

    Bin& binOf(const Point& direction);
    double layerFor(const Point& normal) const;

    std::vector<Bin> bins_;
    std::vector<std::uint16_t> numbers_;  ///< Of each place on the lattice, from 1; 0 for no bin.
    double volume_ = 0;
};

}  // namespace bt_fluid::detail
