#pragma once

#include "bt_fluid/geometry/placement.h"
#include "bt_fluid/geometry/solid.h"

namespace bt_fluid::detail {

/// The integrals of 1, x and x xᵀ over a volume, a surface or a mass. They add up over parts.
struct Moments {
    double amount = 0;
    Point first;
    Matrix second;

    Point centroid() const { return first / amount; }
    /// The second moments about the centroid.
    Matrix spread() const { return second + Matrix::outer(first, first) * (-1 / amount); }

    Moments operator+(const Moments& m) const {
        return {amount + m.amount, first + m.first, second + m.second};
    }
    Moments operator*(double s) const { return {amount * s, first * s, second * s}; }
    Moments operator-(const Moments& m) const { return *this + m * -1; }
};

/// Returns the moments of a volume after it is moved and stretched.
Moments placed(const Moments& moments, const Placement& placement);

/// Returns the moments of the cone from `apex` to the triangles. For a closed surface, the apex
/// affects only rounding.
Moments volumeMoments(const Surface& surface, const Point& apex);
Moments volumeMoments(const Surface& closed);
Moments volumeMoments(const Solid& solid);
Moments areaMoments(const Surface& surface);

}  // namespace bt_fluid::detail
