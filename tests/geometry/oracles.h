#pragma once

#include <LinearMath/btTransform.h>

#include <functional>

#include "bt_fluid/geometry/polygon.h"
#include "bt_fluid/geometry/solid.h"
#include "tests/support/dice.h"
#include "tests/support/meshes.h"

// Ways to find what lies below a plane that share nothing with the library's.

namespace bt_fluid::testing {

using detail::Plane;

struct Portion {
    double volume = 0;
    Point moment;

    Point centroid() const { return moment / volume; }
    Portion& operator+=(const Portion& other) {
        volume += other.volume;
        moment += other.moment;
        return *this;
    }
};

/// The part of some body that is below a plane. The plane may be parallel to no edge.
using Oracle = std::function<Portion(const Plane&)>;

/// Closed form, by inclusion and exclusion of the tetrahedra at its corners.
Oracle boxOracle(const Point& low, const Point& high);
/// Closed form, by divided differences.
Oracle tetrahedronOracle(const std::array<Point, 4>& corners);
/// A stack of thin discs about an axis, each cut in closed form.
Oracle revolvedOracle(int axis, double halfLength, const std::function<double(double)>& radiusAt);
/// Evenly spread points within ±`reach`. Good to about 0.05% of the whole.
Oracle sampledOracle(const Point& reach, const std::function<bool(const Point&)>& contains);
/// Of bodies that do not overlap.
Oracle sumOf(const std::vector<Oracle>& oracles);
Oracle stretched(const Oracle& oracle, const Point& scale);

/// Clips the library's own triangles and balls.
Oracle clippedOracle(const detail::Solid& solid);

Portion wholeOf(const Oracle& oracle);

/// Throws of points, poses and meshes.
class ShapeDice : public Dice {
public:
    ShapeDice() : Dice(1) {}

    int below(int count) { return int(between(0, count)); }
    Point within(double reach) {
        return {between(-reach, reach), between(-reach, reach), between(-reach, reach)};
    }
    Point direction();
    btTransform pose(double reach);
    /// In another order, and each wound either way.
    Surface jumbled(Surface surface);
};

}  // namespace bt_fluid::testing
