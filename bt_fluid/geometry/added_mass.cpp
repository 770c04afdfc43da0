#include "bt_fluid/geometry/added_mass.h"

#include <algorithm>
#include <cmath>

#include "bt_fluid/core/scalar.h"
#include "bt_fluid/geometry/added_mass_tables.h"
#include "bt_fluid/geometry/coarse_panels.h"
#include "bt_fluid/geometry/ellipsoid.h"
#include "bt_fluid/geometry/moments.h"
#include "bt_fluid/geometry/panel_kernel.h"
#include "bt_fluid/geometry/round.h"
#include "bt_fluid/geometry/thin_walls.h"

namespace bt_fluid::detail {
namespace {

#include "bt_fluid/geometry/added_mass_tables.inc"

using Triple = std::array<double, 3>;

/// A matrix about a centre and on perpendicular axes of its own.
struct FramedMass {
    SquareMatrix<6> matrix{};
    std::array<Point, 3> axes;
    Point center;
    bool isCone = false;

    /// Returns the velocity on the own axes, for a unit of one of the shape's six rigid motions.
    std::array<double, 6> motionFor(std::size_t index) const {
        const Point unit{double(index % 3 == 0), double(index % 3 == 1), double(index % 3 == 2)};
        const Point velocity = index < 3 ? unit : cross(unit, center);
        std::array<double, 6> motion{};
        for (std::size_t i = 0; i < 3; ++i) {
            motion[i] = dot(axes[i], velocity);
            motion[i + 3] = index < 3 ? 0 : dot(axes[i], unit);
        }
        return motion;
    }

    Sym6 inShapeFrame() const {
        SquareMatrix<6> motions{};
        SquareMatrix<6> momenta{};
        for (std::size_t i = 0; i < 6; ++i) {
            motions[i] = motionFor(i);
            for (std::size_t j = 0; j < 6; ++j) {
                for (std::size_t k = 0; k < 6; ++k) momenta[i][j] += matrix[j][k] * motions[i][k];
            }
        }
        const auto at = [&](std::size_t i, std::size_t j) {
            double sum = 0;
            for (std::size_t k = 0; k < 6; ++k) sum += motions[i][k] * momenta[j][k];
            return static_cast<float>(sum);
        };
        const auto block = [&](std::size_t i) {
            return Sym3{at(i, i),     at(i + 1, i + 1), at(i + 2, i + 2),
                        at(i, i + 1), at(i, i + 2),     at(i + 1, i + 2)};
        };
        const auto row = [&](std::size_t i) { return Vec3{at(i, 3), at(i, 4), at(i, 5)}; };
        return {block(0), {row(0), row(1), row(2)}, block(3)};
    }
};

FramedMass diagonalMass(const Triple& masses, const Triple& inertias,
                        const std::array<Point, 3>& axes, const Point& center) {
    FramedMass mass{{}, axes, center};
    for (std::size_t i = 0; i < 3; ++i) {
        mass.matrix[i][i] = masses[i];
        mass.matrix[i + 3][i + 3] = inertias[i];
    }
    return mass;
}

bool isNear(double value, double wanted, double share) {
    return std::abs(value - wanted) < share * wanted;
}

/// Of all solids with one covariance, the ellipsoid has the greatest volume. One that comes within
/// 2% of that volume differs from the ellipsoid by a few percent of its radius.
std::optional<FramedMass> asEllipsoid(const VolumeMeasures& measures) {
    Triple semiAxes = semiAxesFor(measures.covariance);
    const double fill = measures.volume / (4 * pi / 3 * semiAxes[0] * semiAxes[1] * semiAxes[2]);
    if (!(fill > 0.98)) return std::nullopt;
    for (double& semiAxis : semiAxes) semiAxis *= std::cbrt(fill);
    // Thin fins add area but no volume. Thomsen's formula for the area is within 1.5%.
    const auto powered = [&](std::size_t i) {
        return std::pow(semiAxes[i] * semiAxes[(i + 1) % 3], 1.6);
    };
    const double area = 4 * pi * std::pow((powered(0) + powered(1) + powered(2)) / 3, 1 / 1.6);
    if (measures.area > 1.07 * area) return std::nullopt;
    const EllipsoidFlow flow = flowRoundEllipsoid(semiAxes);
    return diagonalMass(flow.addedMass, flow.addedInertia, measures.covariance.axes,
                        measures.centroid);
}

/// A place between two rows of a table, on a logarithmic scale. Past the ends it extrapolates.
struct TablePlace {
    template <std::size_t size>
    TablePlace(const std::array<double, size>& ratios, double ratio) {
        while (row + 2 < size && ratios[row + 1] < ratio) ++row;
        share = std::log(ratio / ratios[row]) / std::log(ratios[row + 1] / ratios[row]);
    }
    double between(double first, double second) const { return first + (second - first) * share; }

    std::size_t row = 0;
    double share = 0;
};

std::optional<FramedMass> asBox(const std::vector<FacetOf<float>>& facets,
                                const VolumeMeasures& measures) {
    // Equal sides leave the principal axes undecided, so the axes are taken from the faces.
    const auto byArea = [](const FacetOf<float>& f, const FacetOf<float>& g) {
        return f.whole.area < g.whole.area;
    };
    const Point first =
        widened(std::max_element(facets.begin(), facets.end(), byArea)->plane.normal);
    const auto side = std::find_if(facets.begin(), facets.end(), [&](const FacetOf<float>& f) {
        return std::abs(dot(widened(f.plane.normal), first)) < 1e-4;
    });
    if (side == facets.end()) return std::nullopt;
    const Point second = normalized(cross(first, widened(side->plane.normal)));
    std::array<Point, 3> axes{first, second, cross(first, second)};
    const Matrix covariance = measures.covariance.with(measures.covariance.values);
    const auto sideAlong = [&](const Point& axis) {
        return std::sqrt(12 * std::max(dot(axis, covariance * axis), 0.0));
    };
    for (const std::size_t i : {0, 1, 0}) {
        if (sideAlong(axes[i]) < sideAlong(axes[i + 1])) std::swap(axes[i], axes[i + 1]);
    }
    const double a = sideAlong(axes[0]);
    const double b = sideAlong(axes[1]);
    const double c = sideAlong(axes[2]);
    if (!isNear(measures.volume, a * b * c, 0.01) ||
        !isNear(measures.area, 2 * (a * b + b * c + c * a), 0.01)) {
        return std::nullopt;
    }

    const TablePlace longest(boxTableRatios, a / b);
    const TablePlace thinness(boxTableRatios, b / c);
    const auto value = [&](std::size_t column) {
        const auto inRow = [&](std::size_t row) {
            const std::size_t index = row * boxTableRatios.size() + thinness.row;
            return thinness.between(boxAddedMasses[index][column],
                                    boxAddedMasses[index + 1][column]);
        };
        return b * b * b * std::exp(longest.between(inRow(longest.row), inRow(longest.row + 1)));
    };
    return diagonalMass({value(0), value(1), value(2)},
                        {value(3) * b * b, value(4) * b * b, value(5) * b * b}, axes,
                        measures.centroid);
}

/// Returns the solid of a kind that has these variances along its axis and across it.
Round roundWith(Round::Kind kind, double along, double across) {
    if (kind == Round::Kind::Cylinder) return {kind, std::sqrt(4 * across), std::sqrt(3 * along)};
    if (kind == Round::Kind::Cone)
        return {kind, std::sqrt(20 * across / 3), std::sqrt(20 * along / 3)};
    Round capsule{kind, std::sqrt(4.5 * across), 0};
    for (int round = 0; round < 6; ++round) {
        const double r = capsule.radius;
        const double h = capsule.halfHeight;
        const double ends = 2 * r / (2 * r + 3 * h);  // Their share of the volume.
        const double second = (1 + 2 * ends) / 3;
        const double first = 0.75 * ends * r;
        const double rest = std::max(along - ends * r * r / 5, 0.0);
        capsule.halfHeight = (std::sqrt(first * first + 4 * second * rest) - first) / (2 * second);
        capsule.radius = std::sqrt(across / (0.25 - 0.05 * ends));
    }
    return capsule;
}

bool hasMeasuresOf(const Round& round, const VolumeMeasures& measures) {
    const double r = round.radius;
    const double height = 2 * round.halfHeight;
    double area = 2 * r * (r + height);
    if (round.kind == Round::Kind::Capsule) area += 2 * r * r;
    if (round.kind == Round::Kind::Cone) area = r * (r + std::hypot(r, height));
    return height > 0 && isNear(measures.volume, volumeMoments(round).amount, 0.015) &&
           isNear(measures.area, pi * area, 0.035);
}

/// `axes[0]` is the solid's axis, and points to a cone's tip.
FramedMass massOfRound(const Round& round, const std::array<Point, 3>& axes,
                       const Point& centroid) {
    const RoundTable& table = round.kind == Round::Kind::Cylinder ? cylinderAddedMasses
                              : round.kind == Round::Kind::Cone   ? coneAddedMasses
                                                                  : capsuleAddedMasses;
    const double d = 2 * round.radius;
    const TablePlace place(roundTableRatios, round.halfHeight / round.radius);
    const auto value = [&](std::size_t column) {
        return place.between(table[place.row][column], table[place.row + 1][column]);
    };
    const double across = d * d * d * std::exp(value(1));
    const double inertia = d * d * d * d * d * std::exp(value(2));
    const double arm = place.share < 0 || place.share > 1
                           ? table[place.row + (place.share > 1 ? 1 : 0)][3]
                           : value(3);
    return diagonalMass({d * d * d * std::exp(value(0)), across, across}, {0, inertia, inertia},
                        axes, centroid + axes[0] * (arm * (d + 2 * round.halfHeight)));
}

std::optional<FramedMass> asRound(const std::vector<FacetOf<float>>& facets,
                                  const VolumeMeasures& measures) {
    const auto& [axes, variances] = measures.covariance;
    for (std::size_t i = 0; i < 3; ++i) {
        const std::size_t j = (i + 1) % 3;
        const std::size_t k = (i + 2) % 3;
        if (!isNear(variances[j], variances[k], 0.01)) continue;
        for (const auto kind : {Round::Kind::Cylinder, Round::Kind::Cone, Round::Kind::Capsule}) {
            const Round round = roundWith(kind, variances[i], (variances[j] + variances[k]) / 2);
            if (!hasMeasuresOf(round, measures)) continue;
            double low = 0;
            double high = 0;
            for (const FacetOf<float>& facet : facets) {
                for (const Vec3& corner : {facet.a, facet.b, facet.c, facet.d}) {
                    const double along = dot(widened(corner) - measures.centroid, axes[i]);
                    low = std::min(low, along);
                    high = std::max(high, along);
                }
            }
            // A cone's tip is three times as far from the centroid as its base.
            const double lopsidedness = std::max(high, -low) / std::min(high, -low);
            if (!isNear(lopsidedness, kind == Round::Kind::Cone ? 3 : 1, 0.03)) continue;
            FramedMass mass = massOfRound(
                round, {high > -low ? axes[i] : -axes[i], axes[j], axes[k]}, measures.centroid);
            mass.isCone = kind == Round::Kind::Cone;
            return mass;
        }
    }
    return std::nullopt;
}

/// Returns the estimate's element for two rigid motions along or about the axes through a centre.
double elementOf(const Sym6& estimate, const FramedMass& frame, std::size_t i, std::size_t j) {
    const auto motion = [&](std::size_t index) {
        const Point& axis = frame.axes[index % 3];
        return index < 3 ? Vec6{narrowed(axis), {}}
                         : Vec6{narrowed(cross(frame.center, axis)), narrowed(axis)};
    };
    return dot(motion(i), estimate * motion(j));
}

/// Removes the negative eigenvalues that the error of the panels may leave.
void makePositive(SquareMatrix<6>& matrix) {
    const Eigensystem<6> system(matrix);
    for (std::size_t k = 0; k < 6; ++k) {
        const double excess = std::min(system.values[k], 0.0);
        for (std::size_t i = 0; i < 6; ++i) {
            for (std::size_t j = 0; j < 6; ++j)
                matrix[i][j] -= excess * system.vectors[k][i] * system.vectors[k][j];
        }
    }
}

UnboundedAddedMass byPanels(const std::vector<FacetOf<float>>& facets,
                            const VolumeMeasures& measures, const Sym6& estimate) {
    // Constant potentials on opposite faces cannot follow the flow round a solid that is much
    // thinner than they are wide. The estimate is good for such a plate if it is flat, but knows
    // nothing of the fluid that bent or joined walls hold between them.
    const double thickness = 2 * measures.volume / measures.area;
    const double panelSize = std::sqrt(measures.area / 200);
    double confidence = smoothStep(thickness / panelSize, 0.2, 0.4);
    const bool hasThinWalls =
        confidence < 1 && std::sqrt(12 * measures.covariance.values[2]) > 3 * thickness;
    if (confidence == 0 && !hasThinWalls) return {estimate, 0};

    std::vector<Panel> panels =
        coarsePanelsOf(facets, measures.centroid, measures.covariance, measures.volume);
    double area = 0;
    for (const Panel& panel : panels) area += length(panelAreaVector(panel));
    if (hasThinWalls &&
        (thickness > 0.25 * panelSize || replaceThinWalls(panels, 0.35 * panelSize)))
        confidence = 1;
    // Thin fins and walls may be lost when a detailed mesh is simplified.
    confidence *= smoothStep(area / measures.area, 0.75, 0.9);
    if (confidence == 0) return {estimate, 0};
    // The panels are solved on the principal axes and at unit size.
    FramedMass mass{{}, measures.covariance.axes, measures.centroid};
    mass.axes[2] = cross(mass.axes[0], mass.axes[1]);
    const double size = std::sqrt(measures.covariance.values[0]);
    const Matrix toUnit =
        Matrix{mass.axes[0], mass.axes[1], mass.axes[2]}.transposed() * (1 / size);
    for (Panel& panel : panels) {
        for (Point& corner : panel.corners) corner = toUnit * corner;
        panel.center = toUnit * panel.center;
    }
    mass.matrix = addedMassOfPanelsInLanes(panels, 4);

    std::array<double, 6> estimated{};
    for (std::size_t i = 0; i < 6; ++i) estimated[i] = elementOf(estimate, mass, i, i);
    for (std::size_t i = 0; i < 6; ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            // A mirror symmetry of the shape makes a coupling zero, though the panels may lack it.
            const double coupling = elementOf(estimate, mass, i, j);
            if (coupling * coupling < 1e-6 * estimated[i] * estimated[j])
                mass.matrix[i][j] = mass.matrix[j][i] = 0;
        }
    }
    makePositive(mass.matrix);
    for (std::size_t i = 0; i < 6; ++i) {
        for (std::size_t j = 0; j < 6; ++j)
            mass.matrix[i][j] *= size * size * size * (i < 3 ? 1 : size) * (j < 3 ? 1 : size);
    }
    const Sym6 solved = mass.inShapeFrame();
    // Panels that touch or cross each other can make the equations singular.
    const auto isPlausible = [](const Sym3& found, const Sym3& expected) {
        return trace(found) < 3 * trace(expected);
    };
    if (!isPlausible(solved.linear, estimate.linear) ||
        !isPlausible(estimate.linear, solved.linear) ||
        !isPlausible(solved.angular, estimate.angular)) {
        return {estimate, 0};
    }
    return {solved, confidence};
}

}  // namespace

std::array<double, 3> semiAxesFor(const PrincipalAxes& covariance) {
    const double least = 1e-14 * covariance.values[0] + 1e-30;
    const auto semiAxis = [&](std::size_t i) {
        return std::sqrt(5 * std::max(covariance.values[i], least));
    };
    return {semiAxis(0), semiAxis(1), semiAxis(2)};
}

UnboundedAddedMass unboundedAddedMassOf(const std::vector<FacetOf<float>>& facets,
                                        const VolumeMeasures& measures, const Sym6& estimate) {
    std::optional<FramedMass> known = asEllipsoid(measures);
    if (!known) known = asBox(facets, measures);
    if (!known) known = asRound(facets, measures);
    using Form = UnboundedAddedMass::Form;
    if (known) return {known->inShapeFrame(), 1, known->isCone ? Form::Cone : Form::Symmetric};
    return byPanels(facets, measures, estimate);
}

}  // namespace bt_fluid::detail
