#pragma once

#include "bt_fluid/geometry/hull.h"
#include "bt_fluid/geometry/moments.h"

namespace bt_fluid::detail {

/// The part of a solid that lies under a plane, in the solid's frame. Heights are along the
/// plane's normal.
struct Fill {
    double volume = 0;
    Point center;
    double level = 0;
    double bottom = 0, top = 0;  ///< Of the whole solid.

    // The solid's section in the plane.
    double area = 0;
    Point areaCenter;  ///< Only its place along the plane counts.
    Sym3 tilting{};    ///< ∫ (r × up)(r × up)ᵀ dA, about that centre.
};

/// A solid to be filled to a level: a compartment with its water, or a hull with the sea that it
/// displaces. The hull kernel does the cutting.
class Container {
public:
    explicit Container(Solid solid);

    double volume() const { return volume_; }
    const Point& center() const { return center_; }
    /// The mean of r rᵀ over its volume, about its centre.
    const Matrix& spread() const { return spread_; }
    /// About its centre.
    const Hull& hull() const { return hull_; }

    /// `up` has length 1. A good guess at the level makes it a single cut.
    Fill holding(double volume, const Point& up, double guess) const;

private:
    Fill cutAt(const Point& up, double level) const;

    Hull hull_;
    double volume_;
    Point center_;
    Matrix spread_;
};

}  // namespace bt_fluid::detail
