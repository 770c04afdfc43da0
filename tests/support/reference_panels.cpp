#include "tests/support/reference_panels.h"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "bt_fluid/core/scalar.h"

namespace bt_fluid::detail {
namespace {

constexpr double wholeSolidAngle = 4 * pi;

/// The integrals over a panel that give its potentials at a point, at the distance r.
struct PanelInfluence {
    double source;      ///< ∫ dA / r
    double solidAngle;  ///< It is positive for a point on the outer side.
};

/// A panel's influences in double precision.
struct ReferencePanel : PreparedPanel {
    using PreparedPanel::PreparedPanel;

    /// The solid angle is Van Oosterom and Strackee's, and the source is Hess and Smith's.
    PanelInfluence exactlyAt(const Point& point, bool isOwnCenter) const {
        std::array<Point, 4> to;
        std::array<double, 4> far{};
        for (std::size_t i = 0; i < 4; ++i) {
            to[i] = corners[i] - point;
            far[i] = length(to[i]);
        }
        PanelInfluence influence{0, 0};
        for (std::size_t b = 1, c = 2; c < 4 && !isOwnCenter; ++b, ++c) {
            if (corners[b] == corners[c]) continue;
            influence.solidAngle -=
                2 * std::atan2(dot(to[0], cross(to[b], to[c])),
                               far[0] * far[b] * far[c] + dot(to[0], to[b]) * far[c] +
                                   dot(to[0], to[c]) * far[b] + dot(to[b], to[c]) * far[0]);
        }
        influence.source = dot(to[0], normal) * influence.solidAngle;
        for (std::size_t i = 0; i < 4; ++i) {
            const double both = far[i] + far[(i + 1) % 4];
            if (edgeLengths[i] == 0 || !(both > edgeLengths[i])) continue;
            influence.source += dot(to[i], edgeNormals[i]) *
                                std::log((both + edgeLengths[i]) / (both - edgeLengths[i]));
        }
        return influence;
    }

    PanelInfluence at(const Point& point, bool isOwnCenter, double nearRange) const {
        const Point away = point - centroid;
        const double distance = length(away);
        if (isOwnCenter || distance < nearRange * radius) return exactlyAt(point, isOwnCenter);
        const double source = area / distance;
        return {source, source * dot(away, normal) / (distance * distance)};
    }

    /// Returns the derivatives of both integrals along a direction. That of the solid angle is the
    /// velocity of a vortex ring round the panel (Biot and Savart).
    PanelInfluence slopesAt(const Point& point, const Point& direction, double nearRange) const {
        const Point away = point - centroid;
        const double distance = length(away);
        if (distance > nearRange * radius) {
            const double perCube = area / (distance * distance * distance);
            const double along = dot(away, direction);
            return {-perCube * along,
                    perCube * (dot(normal, direction) -
                               3 * along * dot(away, normal) / (distance * distance))};
        }
        PanelInfluence slopes{-dot(normal, direction) * exactlyAt(point, false).solidAngle, 0};
        for (std::size_t i = 0; i < 4; ++i) {
            const Point from = corners[i] - point;
            const Point to = corners[(i + 1) % 4] - point;
            const double both = length(from) + length(to);
            const double product = length(from) * length(to);
            if (edgeLengths[i] == 0 || !(both > edgeLengths[i] * (1 + 1e-9))) continue;
            slopes.source -= dot(edgeNormals[i], direction) *
                             std::log((both + edgeLengths[i]) / (both - edgeLengths[i]));
            slopes.solidAngle -=
                dot(cross(from, to), direction) * both / (product * (product + dot(from, to)));
        }
        return slopes;
    }
};

/// Solves by Gaussian elimination with partial pivoting. Each row ends with its right-hand sides,
/// which are replaced by the solutions.
void solvePanelEquations(std::vector<double>& equations, std::size_t count) {
    const std::size_t width = count + rigidMotions;
    const auto row = [&](std::size_t i) { return equations.data() + i * width; };
    const auto eliminate = [&](std::size_t from, std::size_t pivot, std::size_t firstColumn) {
        double* const target = row(from);
        const double* const source = row(pivot);
        const double factor = target[pivot];
        for (std::size_t k = firstColumn; k < width; ++k) target[k] -= factor * source[k];
    };
    for (std::size_t i = 0; i < count; ++i) {
        std::size_t best = i;
        for (std::size_t j = i + 1; j < count; ++j) {
            if (std::abs(row(j)[i]) > std::abs(row(best)[i])) best = j;
        }
        if (best != i) std::swap_ranges(row(i), row(i) + width, row(best));
        const double perPivot = 1 / row(i)[i];
        for (std::size_t k = i; k < width; ++k) row(i)[k] *= perPivot;
        for (std::size_t j = i + 1; j < count; ++j) eliminate(j, i, i + 1);
    }
    for (std::size_t i = count; i-- > 0;) {
        for (std::size_t j = 0; j < i; ++j) eliminate(j, i, count);
    }
}

}  // namespace

SquareMatrix<6> addedMassOfPanels(const std::vector<Panel>& panels, double nearRange) {
    const std::vector<ReferencePanel> prepared(panels.begin(), panels.end());
    const std::size_t count = panels.size();
    const std::size_t width = count + rigidMotions;
    std::vector<double> equations(count * width);
    const bool isClosed =
        std::none_of(panels.begin(), panels.end(), [](const Panel& p) { return p.isSheet; });
    for (std::size_t i = 0; i < count; ++i) {
        double* const row = &equations[i * width];
        const Panel& own = panels[i];
        double inView = 0;
        for (std::size_t j = 0; j < count; ++j) {
            const PanelInfluence influence =
                own.isSheet ? prepared[j].slopesAt(own.center, prepared[i].normal, 2 * nearRange)
                            : prepared[j].at(own.center, i == j, nearRange);
            row[j] = -influence.solidAngle;
            inView += influence.solidAngle;
            // The sources on the two sides of a sheet cancel.
            if (panels[j].isSheet) continue;
            for (std::size_t k = 0; k < rigidMotions; ++k)
                row[count + k] += influence.source * prepared[j].normalFlows[k];
        }
        if (own.isSheet) {
            for (std::size_t k = 0; k < rigidMotions; ++k)
                row[count + k] += wholeSolidAngle * prepared[i].normalFlows[k];
        } else {
            // A closed surface fills half of the view from a point on it. To take the diagonal from
            // that cancels most of the error of the panels that are taken as points.
            row[i] = wholeSolidAngle + (isClosed ? inView : -wholeSolidAngle / 2);
        }
    }
    solvePanelEquations(equations, count);

    SquareMatrix<6> mass{};
    for (std::size_t i = 0; i < count; ++i) {
        for (std::size_t k = 0; k < rigidMotions; ++k)
            prepared[i].addMass(k, equations[i * width + count + k], mass);
    }
    return mass;
}

}  // namespace bt_fluid::detail
