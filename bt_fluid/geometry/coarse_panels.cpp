#include "bt_fluid/geometry/coarse_panels.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "bt_fluid/geometry/moments.h"

namespace bt_fluid::detail {
namespace {

constexpr std::size_t fewestPanels = 150;
constexpr std::size_t mostPanels = 450;

/// Simplifies a surface by merging all the corners in each cell of a grid (Rossignac and Borrel).
/// The grid lies along the principal axes, and has more cells along the longer ones.
class CornerClusters {
public:
    CornerClusters(const Surface& surface, const PrincipalAxes& covariance)
        : surface_(surface), covariance_(covariance) {
        for (const Triangle& triangle : surface) {
            for (const Point& corner : triangle) {
                for (std::size_t i = 0; i < 3; ++i)
                    reach_[i] = std::max(reach_[i], std::abs(dot(corner, covariance.axes[i])));
            }
        }
    }

    /// `fineness` is the geometric mean of the numbers of cells along the three axes.
    Surface merged(double fineness) const {
        const double meanReach = std::cbrt(reach_[0] * reach_[1] * reach_[2]);
        std::array<std::size_t, 3> counts{};
        for (std::size_t i = 0; i < 3; ++i) {
            const double count = fineness * std::sqrt(reach_[i] / meanReach);
            counts[i] = static_cast<std::size_t>(std::lround(std::clamp(count, 2.0, 40.0)));
        }
        std::vector<Moments> clusters(counts[0] * counts[1] * counts[2]);
        std::map<std::array<std::size_t, 3>, int> windings;
        for (const Triangle& triangle : surface_) {
            const double weight = length(areaVector(triangle)) + 1e-30;
            std::array<std::size_t, 3> cells{};
            for (std::size_t i = 0; i < 3; ++i) {
                cells[i] = cellOf(triangle[i], counts);
                clusters[cells[i]].amount += weight;
                clusters[cells[i]].first += triangle[i] * weight;
            }
            if (cells[0] == cells[1] || cells[1] == cells[2] || cells[2] == cells[0]) continue;
            // Triangles that come to lie back to back cancel.
            std::rotate(cells.begin(), std::min_element(cells.begin(), cells.end()), cells.end());
            const auto [second, third] = std::minmax(cells[1], cells[2]);
            windings[{cells[0], second, third}] += cells[1] < cells[2] ? 1 : -1;
        }
        Surface coarse;
        for (const auto& [cells, winding] : windings) {
            if (winding == 0) continue;
            coarse.push_back({clusters[cells[0]].centroid(),
                              clusters[cells[winding > 0 ? 1 : 2]].centroid(),
                              clusters[cells[winding > 0 ? 2 : 1]].centroid()});
        }
        return coarse;
    }

private:
    std::size_t cellOf(const Point& corner, const std::array<std::size_t, 3>& counts) const {
        std::size_t cell = 0;
        for (std::size_t i = 0; i < 3; ++i) {
            const double share = 0.5 + 0.4999 * dot(corner, covariance_.axes[i]) / reach_[i];
            cell = cell * counts[i] + static_cast<std::size_t>(share * double(counts[i]));
        }
        return cell;
    }

    const Surface& surface_;
    const PrincipalAxes& covariance_;
    std::array<double, 3> reach_{1e-30, 1e-30, 1e-30};
};

/// Merging corners shrinks a surface. This stretches it back to the true proportions and volume.
Surface simplified(const Surface& surface, const PrincipalAxes& covariance, double volume) {
    const CornerClusters clusters(surface, covariance);
    double fineness = 7.5;
    Surface coarse = clusters.merged(fineness);
    for (int round = 0; round < 6 && coarse.size() > mostPanels; ++round) {
        fineness *= 0.95 * std::sqrt(double(mostPanels) / double(coarse.size()));
        coarse = clusters.merged(fineness);
    }
    const Moments moments = volumeMoments(coarse, {});
    if (coarse.size() > mostPanels || !(moments.amount > 0.5 * volume)) return {};

    std::array<double, 3> stretches{};
    for (std::size_t i = 0; i < 3; ++i) {
        const Point& axis = covariance.axes[i];
        const double variance = dot(axis, moments.spread() * axis) / moments.amount;
        if (!(variance > 0 && covariance.values[i] > 0)) return {};
        stretches[i] = std::sqrt(covariance.values[i] / variance);
    }
    const Matrix stretch =
        covariance.with(stretches) *
        std::cbrt(volume / (moments.amount * stretches[0] * stretches[1] * stretches[2]));
    for (Triangle& triangle : coarse) {
        for (Point& corner : triangle) corner = stretch * (corner - moments.centroid());
    }
    return coarse;
}

Panel triangularPanel(const Point& a, const Point& b, const Point& c) {
    return panelOf({a, b, c, c});
}

/// Returns the corner at which the longest edge starts, and that edge's length.
std::pair<std::size_t, double> longestEdgeOf(const Panel& panel) {
    std::pair<std::size_t, double> longest{0, 0};
    for (std::size_t i = 0; i < 4; ++i) {
        const double edge = length(panel.corners[(i + 1) % 4] - panel.corners[i]);
        if (edge > longest.second) longest = {i, edge};
    }
    return longest;
}

/// Cuts a panel through the middle of its longest edge.
std::array<Panel, 2> halvesOf(const Panel& panel) {
    const std::size_t first = longestEdgeOf(panel).first;
    const auto corner = [&](std::size_t i) { return panel.corners[(first + i) % 4]; };
    const Point middle = (corner(0) + corner(1)) / 2;
    if (panel.corners[2] == panel.corners[3]) {
        const Point apex = corner(2) == corner(1) ? corner(3) : corner(2);
        return {triangularPanel(corner(0), middle, apex), triangularPanel(middle, corner(1), apex)};
    }
    const Point opposite = (corner(2) + corner(3)) / 2;
    return {panelOf({corner(0), middle, opposite, corner(3)}),
            panelOf({middle, corner(1), corner(2), opposite})};
}

}  // namespace

void subdividePanels(std::vector<Panel>& panels, double limit) {
    std::vector<double> edges;
    edges.reserve(mostPanels);
    for (const Panel& panel : panels) edges.push_back(longestEdgeOf(panel).second);
    while (!panels.empty()) {
        const double longest = *std::max_element(edges.begin(), edges.end());
        const auto isLong = [&](double edge) { return edge > 0.8 * longest; };
        const std::size_t count = panels.size();
        const auto more = std::size_t(std::count_if(edges.begin(), edges.end(), isLong));
        if (more == 0 || count + more > mostPanels) return;
        if (count >= fewestPanels && longest < limit) return;
        for (std::size_t i = 0; i < count; ++i) {
            if (!isLong(edges[i])) continue;
            const std::array<Panel, 2> halves = halvesOf(panels[i]);
            const bool isSheet = panels[i].isSheet;
            panels[i] = halves[0];
            panels.push_back(halves[1]);
            panels[i].isSheet = panels.back().isSheet = isSheet;
            edges[i] = longestEdgeOf(halves[0]).second;
            edges.push_back(longestEdgeOf(halves[1]).second);
        }
    }
}

std::vector<Panel> coarsePanelsOf(const std::vector<FacetOf<float>>& facets, const Point& centroid,
                                  const PrincipalAxes& covariance, double volume) {
    const bool areFew = 3 * facets.size() <= 2 * mostPanels;
    std::vector<Panel> panels;
    Surface triangles;
    for (const FacetOf<float>& facet : facets) {
        const Point a = widened(facet.a) - centroid;
        const Point b = widened(facet.b) - centroid;
        const Point c = widened(facet.c) - centroid;
        const Point d = widened(facet.d) - centroid;
        const bool isQuad = facet.second.area > 0;
        if (areFew && isQuad && dot(cross(b - a, d - a), cross(d - c, b - c)) > 0) {
            panels.push_back(panelOf({a, b, c, d}));
            continue;
        }
        triangles.push_back({a, b, c});
        if (isQuad) triangles.push_back({a, c, d});
    }
    if (!areFew) triangles = simplified(triangles, covariance, volume);
    for (const auto& [a, b, c] : triangles) panels.push_back(triangularPanel(a, b, c));

    const double size = std::sqrt(12 * covariance.values[0]);
    const auto isSliver = [&](const Panel& p) {
        return length(panelAreaVector(p)) < 1e-9 * size * size;
    };
    panels.erase(std::remove_if(panels.begin(), panels.end(), isSliver), panels.end());
    subdividePanels(panels, size / 4);
    return panels;
}

}  // namespace bt_fluid::detail
