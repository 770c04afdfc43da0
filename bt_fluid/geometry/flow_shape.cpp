#include "bt_fluid/geometry/flow_shape.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

#include "bt_fluid/geometry/added_mass.h"
#include "bt_fluid/geometry/ellipsoid.h"

namespace bt_fluid::detail {
namespace {

constexpr double unitBallArea = 4 * 3.14159265358979323846;

/// How a surface's area is spread over the directions of its normals.
class NormalDistribution {
public:
    NormalDistribution(const std::vector<FacetOf<float>>& facets, const std::vector<Ball>& balls) {
        for (const Ball& ball : balls) ballArea_ += unitBallArea * ball.radius * ball.radius;
        if (facets.size() > mostFaces) {
            gather(facets);
            return;
        }
        faces_.reserve(facets.size());
        for (const FacetOf<float>& f : facets) faces_.push_back({f.plane.normal, f.whole.area});
    }

    /// Returns ∫ n nᵀ dA. For a box, its values are twice the areas of the faces.
    Matrix facing() const {
        Matrix sum = Matrix::scaling(ballArea_ / 3);
        for (const Face& face : faces_) sum = sum + face.square();
        return sum;
    }

    /// Returns the mean of (n · direction)² over the area that is seen from that direction. It is 1
    /// for a flat end, ⅔ for the side of a cylinder, ½ for a ball and near 0 for a pointed end.
    double bluntness(const Vec3& direction) const {
        auto seen = static_cast<float>(ballArea_ / 4);
        float weighted = seen / 2;
        for (const Face& face : faces_) {
            const float cosine = max(dot(face.normal, direction), 0.0F);
            seen += face.area * cosine;
            weighted += face.area * cosine * cosine * cosine;
        }
        return weighted / max(seen, tiny);
    }

    /// Returns facing(), with each face weighted by how round the shape is as seen along its
    /// normal.
    Matrix roundFacing() const {
        Matrix sum = Matrix::scaling(ballArea_ / 3);
        for (const Face& face : faces_)
            sum = sum + face.square() * (1 - smoothStep(bluntness(face.normal), 0.5, 0.75));
        return sum;
    }

    /// Returns the direction near `guess` from which the least area is seen, by iteratively
    /// reweighted least squares. On a hull with parallel sides, it lies along them.
    Point leastSeenNear(Point guess) const {
        for (int round = 0; round < 30; ++round) {
            Matrix sum = Matrix::scaling(2 * ballArea_ / 3);
            for (const Face& face : faces_)
                sum =
                    sum + face.square() * (1 / (std::abs(dot(widened(face.normal), guess)) + 2e-3));
            const Point last = std::exchange(guess, PrincipalAxes(sum).axes[2]);
            if (length(cross(last, guess)) < 1e-4) break;
        }
        return guess;
    }

private:
    static constexpr std::size_t mostFaces = 300;

    struct Face {
        Matrix square() const { return Matrix::outer(widened(normal), widened(normal)) * area; }

        Vec3 normal;
        float area;
    };

    /// Merges the facets whose normals round to the same point of a lattice.
    void gather(const std::vector<FacetOf<float>>& facets) {
        constexpr long half = 12;
        constexpr long side = 2 * half + 1;
        std::vector<std::uint16_t> numbers(side * side * side);
        std::vector<Point> sums;
        for (const FacetOf<float>& facet : facets) {
            const Point normal = widened(facet.plane.normal);
            long place = 0;
            for (int i = 0; i < 3; ++i) place = place * side + std::lround(normal[i] * half) + half;
            std::uint16_t& number =
                numbers[std::size_t(std::clamp(place, 0L, side * side * side - 1))];
            if (number == 0) {
                sums.emplace_back();
                number = static_cast<std::uint16_t>(sums.size());
            }
            sums[number - 1U] += normal * facet.whole.area;
        }
        for (const Point& sum : sums)
            faces_.push_back({narrowed(normalized(sum)), static_cast<float>(length(sum))});
    }

    std::vector<Face> faces_;
    double ballArea_ = 0;
};

/// Decides in which directions the flow separates from the shape.
void describeSeparation(const NormalDistribution& normals, const PrincipalAxes& covariance,
                        FlowShapeOf<float>& shape) {
    const PrincipalAxes facing(normals.facing());
    const auto& [broadest, middle, narrowest] = facing.values;
    const double axialShare = 1 - smoothStep(narrowest / (middle + 1e-30), 0.45, 0.8);
    std::array<double, 3> factors{1, 1, 1};
    for (std::size_t i = 1; i < 3; ++i) {
        // The flow also closes behind a thin shape with fine edges, such as a discus or a foil.
        const Vec3 axis = narrowed(facing.axes[i]);
        const double thin = 1 - smoothStep(facing.values[i] / (broadest + 1e-30), 0.3, 0.6);
        const double blunt = std::max(normals.bluntness(axis), normals.bluntness(-axis));
        const double share = 1 - 0.9 * thin * (1 - smoothStep(blunt, 0.15, 0.45));
        // The factor acts twice on the speed and once on the force.
        factors[i] = std::cbrt(i == 2 ? share * (1 - axialShare) : share);
    }
    PrincipalAxes flow = facing;
    if (axialShare > 0) {
        flow.axes[2] = normals.leastSeenNear(facing.axes[2]);
        flow.axes[0] = normalized(cross(facing.axes[1], flow.axes[2]));
        flow.axes[1] = cross(flow.axes[2], flow.axes[0]);
    }
    shape.crossFlow = toSym3(flow.with(factors));
    shape.axis = narrowed(flow.axes[2]);
    shape.axialShare = static_cast<float>(axialShare);

    // The handbook drag of plates and cylinders across a flow rises by 80% from an aspect ratio of
    // 1 to an endless one, and about half of that is reached at 40.
    const std::array<double, 3> semiAxes = semiAxesFor(covariance);
    const double aspectRatio =
        std::max(std::min(middle / (narrowest + 1e-30), semiAxes[0] / semiAxes[1]), 1.0);
    shape.spanFactor = static_cast<float>(1 + 0.8 * (aspectRatio - 1) / (aspectRatio + 35));

    const auto perRoot = [&](double value) {
        return 1 / std::sqrt(value + 1e-6 * broadest + 1e-30);
    };
    const Matrix scale = facing.with({perRoot(broadest), perRoot(middle), perRoot(narrowest)});
    shape.roundness = toSym3(scale * normals.roundFacing() * scale);
}

void describeStokesFlow(const PrincipalAxes& covariance, FlowShapeOf<float>& shape) {
    const auto [a, b, c] = semiAxesFor(covariance);
    const EllipsoidFlow flow = flowRoundEllipsoid({a, b, c});
    shape.lengthSquares = toSym3(covariance.with({4 * a * a, 4 * b * b, 4 * c * c}));
    shape.resistance = toSym3(covariance.with(flow.resistance));
    shape.spinResistance = toSym3(covariance.with(flow.spinResistance));
}

void describeLift(FlowShapeOf<float>& shape) {
    const PrincipalAxes mass(toMatrix(shape.addedMass.linear));
    const auto& [greatest, middle, least] = mass.values;
    shape.liftingMass = toSym3(mass.with({greatest - least, middle - least, 0}));
    shape.greatestLiftingMass = static_cast<float>(greatest - least);
    shape.flatness = static_cast<float>((greatest - middle) / (greatest + 1e-30));
}

PrincipalAxes covarianceOf(const Moments& volume) {
    return PrincipalAxes(volume.amount > 0 ? volume.spread() * (1 / volume.amount) : Matrix{});
}

}  // namespace

FlowShapeOf<float> flowShapeOf(const std::vector<FacetOf<float>>& facets,
                               const std::vector<Ball>& balls, const Moments& volume,
                               const Sym6& estimate) {
    // Each ball has the added mass that it would have alone.
    Sym6 ofBalls{};
    Moments faceted = volume;
    for (const auto& [center, radius] : balls) {
        const double own = unitBallArea / 3 * radius * radius * radius;
        ofBalls += actingAt(narrowed(center), plusDiagonal(Sym3{}, static_cast<float>(own / 2)));
        const Matrix second = Matrix::outer(center, center) + Matrix::scaling(radius * radius / 5);
        faceted = faceted - Moments{1, center, second} * own;
    }
    const PrincipalAxes covariance = covarianceOf(volume);
    UnboundedAddedMass ofFacets{estimate, facets.empty() ? 1.0 : 0.0};
    if (!facets.empty() && faceted.amount > 1e-6 * volume.amount) {
        double area = 0;
        for (const FacetOf<float>& facet : facets) area += facet.whole.area;
        ofFacets = unboundedAddedMassOf(facets,
                                        {faceted.amount, area, faceted.centroid(),
                                         balls.empty() ? covariance : covarianceOf(faceted)},
                                        estimate);
    }

    FlowShapeOf<float> shape{};
    shape.addedMass = ofFacets.matrix + ofBalls;
    shape.confidence = static_cast<float>(ofFacets.confidence);
    shape.turns = facets.empty() && balls.size() == 1 && balls[0].center == Point{} ? 0.0F : 1.0F;
    describeSeparation(NormalDistribution(facets, balls), covariance, shape);
    describeStokesFlow(covariance, shape);
    describeLift(shape);
    return shape;
}

}  // namespace bt_fluid::detail
