#include "bt_fluid/geometry/thin_walls.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "bt_fluid/geometry/coarse_panels.h"

namespace bt_fluid::detail {
namespace {

std::size_t cornerCountOf(const Panel& panel) {
    return panel.corners[2] == panel.corners[3] ? 3 : 4;
}

/// Returns true if a point lies over a panel, as seen along its normal.
bool liesOver(const Point& point, const Panel& panel) {
    const Point facing = panelAreaVector(panel);
    for (std::size_t i = 0; i < 4; ++i) {
        const Point side = cross(panel.corners[i] - point, panel.corners[(i + 1) % 4] - point);
        if (dot(side, facing) < -1e-4 * dot(facing, facing)) return false;
    }
    return true;
}

double distanceToPanel(const Point& point, const Panel& panel) {
    if (liesOver(point, panel))
        return std::abs(dot(point - panel.center, normalized(panelAreaVector(panel))));
    double least = HUGE_VAL;
    for (std::size_t i = 0; i < 4; ++i) {
        const Point edge = panel.corners[(i + 1) % 4] - panel.corners[i];
        const Point away = point - panel.corners[i];
        const Point off =
            away - edge * std::clamp(dot(away, edge) / (dot(edge, edge) + 1e-60), 0.0, 1.0);
        least = std::min(least, dot(off, off));
    }
    return std::sqrt(least);
}

/// Returns the distance from a panel's centre to the far side of its wall, if that is in `reach`.
std::optional<double> wallBehind(const Panel& panel, const std::vector<Panel>& panels,
                                 double reach) {
    const Point normal = normalized(panelAreaVector(panel));
    for (const Panel& other : panels) {
        const Point facing = panelAreaVector(other);
        const double approach = -dot(facing, normal);
        if (approach <= 0 || approach * approach < 0.8 * dot(facing, facing)) continue;
        const double depth = dot(other.center - panel.center, facing) / approach;
        if (depth > 0 && depth < reach && liesOver(panel.center - normal * depth, other))
            return depth;
    }
    return std::nullopt;
}

/// Returns the distance from the middle of an edge to the nearest other panel, or nothing if that
/// is more than `reach`, so that the edge is free.
std::optional<double> gapBeside(const Panel& panel, std::size_t edge,
                                const std::vector<Panel>& panels, double reach) {
    const Point& from = panel.corners[edge];
    const Point& to = panel.corners[(edge + 1) % cornerCountOf(panel)];
    const Point middle = (from + to) / 2;
    // The panels before and after it along a free edge are half of its length away.
    const double limit = std::min(reach, 0.4 * length(to - from));
    double least = limit;
    for (const Panel& other : panels) {
        const auto isNear = [&](const Point& corner) {
            const Point radius = corner - other.center;
            const Point away = middle - other.center;
            return dot(away, away) < 2 * (dot(radius, radius) + limit * limit);
        };
        if (&other != &panel && std::any_of(other.corners.begin(), other.corners.end(), isNear))
            least = std::min(least, distanceToPanel(middle, other));
    }
    return least < limit ? std::optional(least) : std::nullopt;
}

/// Moves the two corners of a sheet's edge.
void moveEdge(Panel& sheet, std::size_t edge, const Point& first, const Point& second) {
    const std::size_t count = cornerCountOf(sheet);
    sheet.corners[edge] += first;
    sheet.corners[(edge + 1) % count] += second;
    sheet.corners[3] = sheet.corners[count - 1];
    sheet.center = panelOf(sheet.corners).center;
}

/// Where two walls meet, their sheets may be a wall's thickness apart, and the flow would leak.
void closeGaps(std::vector<Panel>& panels, double thickness) {
    for (Panel& panel : panels) {
        const std::size_t count = cornerCountOf(panel);
        for (std::size_t i = 0; i < count && panel.isSheet; ++i) {
            const double gap = gapBeside(panel, i, panels, 1.5 * thickness).value_or(0);
            if (gap < 0.01 * thickness) continue;
            const Panel before = panel;
            const Point along = panel.corners[(i + 1) % count] - panel.corners[i];
            const Point step = normalized(cross(along, panelAreaVector(panel))) * gap;
            moveEdge(panel, i, step, step);
            // If the gap lies across this sheet, the other one closes it.
            if (!gapBeside(panel, i, panels, 0.75 * gap)) panel = before;
        }
    }
}

/// Constant potentials overstate the load at a free edge. To draw the edge in by a quarter of its
/// panel removes that error to first order, as in a vortex lattice (Hough).
void insetFreeEdges(std::vector<Panel>& panels, double thickness) {
    std::vector<Panel> inset = panels;
    for (std::size_t k = 0; k < panels.size(); ++k) {
        const std::size_t count = cornerCountOf(panels[k]);
        const auto corner = [&](std::size_t i) { return panels[k].corners[i % count]; };
        for (std::size_t i = 0; i < count && panels[k].isSheet; ++i) {
            if (gapBeside(panels[k], i, panels, 1.5 * thickness)) continue;
            moveEdge(inset[k], i, (corner(i + count - 1) - corner(i)) / 4,
                     (corner(i + 2) - corner(i + 1)) / 4);
        }
    }
    panels = std::move(inset);
}

}  // namespace

bool replaceThinWalls(std::vector<Panel>& panels, double reach) {
    // The side that faces away from the origin is kept. The offset decides for a wall through it.
    const Point offset = Point{0.31, 0.47, 0.83} * reach;
    std::vector<Panel> kept;
    std::vector<Panel> others;
    std::vector<std::pair<const Panel*, double>> sides;
    double thinExcess = 0;
    double thickest = 0;
    for (const Panel& panel : panels) {
        const Point facing = panelAreaVector(panel);
        const std::optional<double> thickness = wallBehind(panel, panels, reach);
        thinExcess += thickness ? length(facing) : -length(facing);
        if (!thickness) {
            others.push_back(panel);
            continue;
        }
        sides.emplace_back(&panel, *thickness);
        thickest = std::max(thickest, *thickness);
        if (dot(normalized(facing), panel.center + offset) > *thickness / 2)
            kept.emplace_back(panel).isSheet = true;
    }
    if (!(thinExcess > 0)) return false;
    for (const Panel& panel : others) {
        const auto isRimOf = [&](const std::pair<const Panel*, double>& side) {
            return distanceToPanel(panel.center, *side.first) < 0.75 * side.second;
        };
        if (std::none_of(sides.begin(), sides.end(), isRimOf)) kept.push_back(panel);
    }
    closeGaps(kept, thickest);
    subdividePanels(kept, 0);
    insetFreeEdges(kept, thickest);
    panels = std::move(kept);
    return true;
}

}  // namespace bt_fluid::detail
