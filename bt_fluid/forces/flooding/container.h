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
    double bottom = 0, top = 0;  ///< These bound the whole solid.

    // These describe the solid's cross-section in the plane.
    double area = 0;
    Point areaCenter;    ///< Only the components within the plane are meaningful.
    Sym3 areaInertia{};  ///< This is ∫ (r × up)(r × up)ᵀ dA about the area's centre.
};

/// A solid that can be filled to a level: a compartment with its water, or a hull with the water
/// that it displaces. The hull integrals compute each cut.
class Container {
public:
    explicit Container(Solid solid);

    double volume() const { return volume_; }
    const Point& center() const { return center_; }
    /// Returns the mean of r rᵀ over the volume, about the centre.
    const Matrix& spread() const { return spread_; }
    /// The hull's origin is at center().
    const Hull& hull() const { return hull_; }

    /// `up` must have length 1. If `guess` is close to the level, only one cut is needed.
    Fill filledTo(double volume, const Point& up, double guess) const;
    Fill cutAt(const Point& up, double level) const;

private:
    Hull hull_;
    double volume_;
    Point center_;
    Matrix spread_;
};

}  // namespace bt_fluid::detail
