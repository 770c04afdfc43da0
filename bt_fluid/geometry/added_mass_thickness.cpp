#include "bt_fluid/geometry/added_mass_thickness.h"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "bt_fluid/geometry/facet.h"

namespace bt_fluid::detail {
namespace {

// Normals are binned on a lattice, which bounds the work for a detailed mesh and keeps the shape's
// mirror symmetries.
constexpr int halfLattice = 5;
constexpr std::size_t lattice = 2 * halfLattice + 1;

std::size_t latticeIndexOf(const Point& direction) {
    const double scale = halfLattice / length(direction);
    const auto cell = [&](double x) {
        return static_cast<std::size_t>(std::lround(x * scale) + halfLattice);
    };
    return (cell(direction.x) * lattice + cell(direction.y)) * lattice + cell(direction.z);
}

/// Returns the semi-axes of the ellipse perpendicular to `normal` that has this covariance.
std::pair<double, double> semiAxesOf(const Matrix& covariance, const Point& normal) {
    const Point u = perpendicularTo(normal);
    const Point v = cross(normal, u);
    const double uu = dot(u, covariance * u);
    const double vv = dot(v, covariance * v);
    const double split = std::hypot((uu - vv) / 2, dot(u, covariance * v));
    return {2 * std::sqrt((uu + vv) / 2 + split),
            2 * std::sqrt(std::max((uu + vv) / 2 - split, 0.0))};
}

}  // namespace

AddedMassThickness::AddedMassThickness(const Solid& solid) : numbers_(lattice * lattice * lattice) {
    for (const Part& part : solid.parts) {
        for (const Triangle& triangle : part.triangles) {
            const Point face = areaVector(triangle);
            const double area = length(face);
            if (area == 0) continue;
            volume_ += dot(triangle[0], face) / 3;
            Bin& bin = binOf(face);
            bin.areaVector += face;
            for (std::size_t i = 0; i < 3; ++i) {
                const Point middle = (triangle[i] + triangle[(i + 1) % 3]) / 2;
                bin.area =
                    bin.area + Moments{1, middle, Matrix::outer(middle, middle)} * (area / 3);
            }
        }
    }
}

AddedMassThickness::Bin& AddedMassThickness::binOf(const Point& direction) {
    std::uint16_t& number = numbers_[latticeIndexOf(direction)];
    if (number == 0) {
        bins_.emplace_back();
        number = static_cast<std::uint16_t>(bins_.size());
    }
    return bins_[number - 1U];
}

double AddedMassThickness::along(const Point& normal) {
    Bin& bin = binOf(normal);
    if (bin.thickness < 0) {
        const double area = length(bin.areaVector);
        bin.thickness = thicknessFor(area > 0 ? bin.areaVector * (1 / area) : normal);
    }
    return bin.thickness;
}

double AddedMassThickness::thicknessFor(const Point& normal) const {
    Moments projection;
    double sides = 0;
    for (const Bin& bin : bins_) {
        if (!(bin.area.amount > 0)) continue;
        projection =
            projection + bin.area * (std::abs(dot(bin.areaVector, normal)) / (2 * bin.area.amount));
        sides += length(cross(bin.areaVector, normal));
    }
    const double section = projection.amount;
    if (!(volume_ > 0 && section > 0)) return 0;

    // The estimate from the sides is exact for one prism or several equal ones, but too small for a
    // wide flange on a thick stem.
    const double ofDisc = std::sqrt(section / SIMD_PI);  // A disc has the greatest radius.
    const double bySides = 2 * volume_ < ofDisc * sides ? 2 * volume_ / sides : ofDisc;
    // The second estimate is the hydraulic radius of the projection's ellipse, reduced if the
    // ellipse is partly empty. The factor makes both estimates agree for a sphere.
    const auto [major, minor] = semiAxesOf(projection.spread() * (1 / section), normal);
    const double filled = std::min(section / (SIMD_PI * major * minor), 1.0);
    const double perimeter =
        4 * (major + minor) - (16 - 4 * SIMD_PI) * major * minor / (major + minor);
    const double byProjection =
        0.85 * 2 * SIMD_PI * major * minor / perimeter * std::pow(filled, 1.25);

    const double radius = std::max(bySides, byProjection);
    const double slenderness = volume_ / (section * radius);
    return radius * (0.44 + 0.23 * slenderness / (slenderness + 0.4));
}

}  // namespace bt_fluid::detail
