#pragma once

#include <array>
#include <cstddef>

#include "bt_fluid/core/eigensystem.h"
#include "bt_fluid/geometry/point.h"

namespace bt_fluid::detail {

/// Three translations, and then three rotations.
inline constexpr std::size_t rigidMotions = 6;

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

}  // namespace bt_fluid::detail
