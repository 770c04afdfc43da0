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

/// A panel with what every point's influence needs of it.
struct PreparedPanel {
    explicit PreparedPanel(const Panel& panel);
    /// Adds the panel's share of the added mass, given its potential in one rigid motion.
    void addMass(std::size_t motion, double potential, SquareMatrix<6>& mass) const;

    std::array<Point, 4> corners;
    std::array<Point, 4> edgeNormals;
    std::array<double, 4> edgeLengths{};
    Point centroid, normal;
    double area;
    double radius = 0;
    std::array<double, 6> normalFlows{};  ///< For a unit speed in each rigid motion.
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
/// grows with the cube of the number of panels. This plain form makes the tables of added mass, and
/// is the reference for panel_kernel.h.
SquareMatrix<6> addedMassOfPanels(const std::vector<Panel>& panels, double nearRange);

}  // namespace bt_fluid::detail
