#pragma once

#include <array>
#include <vector>

#include "bt_fluid/core/eigensystem.h"
#include "bt_fluid/geometry/point.h"

namespace bt_fluid::detail {

/// A flat, convex piece of a closed surface, on which the velocity potential is taken as constant.
struct Panel {
    std::array<Point, 4> corners;  ///< Anticlockwise from outside. A triangle repeats one.
    Point center;                  ///< The collocation point, where the panel's equation holds.
    bool isSheet = false;          ///< True if it stands for both sides of a wall of no thickness.
};

/// Returns a panel whose collocation point is its centroid.
Panel panelOf(const std::array<Point, 4>& corners);
/// Returns the outward normal, as long as the panel's area.
Point panelAreaVector(const Panel& panel);

/// Returns the added mass over the density, about the origin, of the body that the panels enclose.
/// The three translations come first. The fluid is unbounded and has no viscosity.
///
/// This is the direct boundary-element method: Green's third identity is collocated on each panel.
/// On a sheet the identity's normal derivative is, and the unknown is the jump in the potential.
/// A panel that is further away than `nearRange` times its radius is taken as a point. The time
/// grows with the cube of the number of panels.
SquareMatrix<6> addedMassOfPanels(const std::vector<Panel>& panels, double nearRange);

}  // namespace bt_fluid::detail
