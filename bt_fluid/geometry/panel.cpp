#include "bt_fluid/geometry/panel.h"

#include <algorithm>
#include <cstddef>

namespace bt_fluid::detail {

PreparedPanel::PreparedPanel(const Panel& panel)
    : corners(panel.corners),
      centroid(panelOf(corners).center),
      normal(normalized(panelAreaVector(panel))),
      area(length(panelAreaVector(panel))) {
    for (std::size_t i = 0; i < 4; ++i) {
        const Point edge = corners[(i + 1) % 4] - corners[i];
        edgeLengths[i] = length(edge);
        edgeNormals[i] = normalized(cross(edge, normal));
        radius = std::max(radius, length(corners[i] - centroid));
    }
    const Point lever = cross(panel.center, normal);
    normalFlows = {normal.x, normal.y, normal.z, lever.x, lever.y, lever.z};
}

void PreparedPanel::addMass(std::size_t motion, double potential, SquareMatrix<6>& mass) const {
    const double half = potential * area / 2;
    for (std::size_t other = 0; other < rigidMotions; ++other) {
        mass[motion][other] += half * normalFlows[other];
        mass[other][motion] += half * normalFlows[other];
    }
}

Point panelAreaVector(const Panel& panel) {
    const auto& [a, b, c, d] = panel.corners;
    return cross(c - a, d - b) * 0.5;
}

Panel panelOf(const std::array<Point, 4>& corners) {
    const auto& [a, b, c, d] = corners;
    const double first = length(areaVector(Triangle{a, b, c}));
    const double second = length(areaVector(Triangle{a, c, d}));
    const double share = first > 0 ? first / (first + second) : 0;
    return {corners, (a + c + b * share + d * (1 - share)) / 3};
}

}  // namespace bt_fluid::detail
