#include "bt_fluid/geometry/flow_shape.h"

#include <algorithm>
#include <cmath>

#include "bt_fluid/core/scalar.h"
#include "bt_fluid/geometry/added_mass.h"
#include "bt_fluid/geometry/ellipsoid.h"
#include "bt_fluid/geometry/normal_distribution.h"
#include "bt_fluid/geometry/round.h"
#include "bt_fluid/geometry/trailing_edges.h"

namespace bt_fluid::detail {
namespace {

constexpr double unitBallArea = 4 * pi;

/// The shape as it is seen along one axis, from each end.
using BothEnds = std::array<FrontalSums, 2>;

/// Returns the share of the faces' drag that a thin shape has when it moves edge first. The flow
/// closes behind it, which leaves Hoerner's forebody and base drag, as along a long body. The lower
/// limit stands for the form drag of a streamlined section.
double edgewiseShareOf(const BothEnds& ends) {
    double left = 0;
    for (const FrontalSums& end : ends) {
        left += forebodyPressure * end.third * smoothStep(end.bluntness(), 0.3, 1) +
                leewardSuction * end.first * smoothStep(end.bluntness(), 0.25, 0.8);
    }
    return std::max(left / (2 * meanPressure * (ends[0].third + ends[1].third) + 1e-30), 0.1);
}

/// Decides in which directions the flow separates from the shape.
void describeSeparation(const NormalDistribution& normals, const PrincipalAxes& facing,
                        const std::array<BothEnds, 3>& views, const PrincipalAxes& covariance,
                        FlowShapeOf<float>& shape) {
    const auto& [broadest, middle, narrowest] = facing.values;
    const double axialShare = 1 - smoothStep(narrowest / (middle + 1e-30), 0.45, 0.8);
    // The handbook drag of plates and cylinders across a flow rises by 80% from an aspect ratio of
    // 1 to an endless one, and about half of that is reached at 40.
    const std::array<double, 3> semiAxes = semiAxesFor(covariance);
    const double aspectRatio =
        std::max(std::min(middle / (narrowest + 1e-30), semiAxes[0] / semiAxes[1]), 1.0);
    const double spanFactor = 1 + 0.8 * (aspectRatio - 1) / (aspectRatio + 35);

    const auto thicknessAlong = [&](std::size_t i) {
        return std::min(views[i][0].first / (views[0][0].first + 1e-30), 1.0);
    };
    std::array<double, 3> factors{1, 1, 1};
    for (std::size_t i = 1; i < 3; ++i) {
        // The flow also closes behind a thin shape, such as a discus or a foil. If it separates
        // from a flat front, it needs 3 to 6 thicknesses to attach again. No wake is left for the
        // span to act on.
        const double blunt = std::max(views[i][0].bluntness(), views[i][1].bluntness());
        const double thinEnough = 0.3 - 0.15 * smoothStep(blunt, 0.5, 0.8);
        const double thin = 1 - smoothStep(thicknessAlong(i), thinEnough, 2 * thinEnough);
        const double share = 1 + (edgewiseShareOf(views[i]) / spanFactor - 1) * thin;
        // The factor acts twice on the speed and once on the force.
        factors[i] = std::cbrt(i == 2 ? share * (1 - axialShare) : share);
    }
    PrincipalAxes flow = facing;
    if (axialShare > 0) {
        flow.axes[2] = normals.leastSeenNear(facing.axes[2]);
        flow.axes[0] = normalized(cross(facing.axes[1], flow.axes[2]));
        flow.axes[1] = cross(flow.axes[2], flow.axes[0]);
        // Faces that are square to the axis have a law of their own.
        constexpr float square = 0.96F;
        shape.straightHead = float(normals.seenFrom(flow.axes[2], square).straightness());
        shape.straightTail = float(normals.seenFrom(-flow.axes[2], square).straightness());
    }
    shape.crossFlow = toSym3(flow.with(factors));
    shape.axis = narrowed(flow.axes[2]);
    shape.axialShare = static_cast<float>(axialShare);
    shape.spanFactor = static_cast<float>(spanFactor);
    // With this, Hoerner's form factor for a body of revolution comes near his one for a wing.
    shape.sectionFactor = static_cast<float>(std::sqrt(std::sqrt(thicknessAlong(1))));
}

/// Returns a tensor to the power of ½, or of −½.
Matrix rootOf(const PrincipalAxes& tensor, bool inverted) {
    std::array<double, 3> roots{};
    for (std::size_t i = 0; i < 3; ++i) {
        roots[i] = std::sqrt(tensor.values[i] + 1e-6 * tensor.values[0] + 1e-30);
        if (inverted) roots[i] = 1 / roots[i];
    }
    return tensor.with(roots);
}

/// Finds the drag along each principal axis. Between the axes it follows the square of the sine.
ObliqueDragOf<float> obliqueDragOf(const PrincipalAxes& facing,
                                   const std::array<BothEnds, 3>& views, double flatShare,
                                   const Sym3& faceAddedMass, double volume) {
    const double faceted = smoothStep(flatShare, 0.5, 0.9);
    std::array<double, 3> areas{};
    Point bias;
    for (std::size_t i = 0; i < 3; ++i) {
        const auto dragArea = [&](const FrontalSums& front, const FrontalSums& rear) {
            const double curved = windwardPressure * front.third + leewardSuction * rear.third;
            const double flat = windwardPressure * front.second + leewardSuction * rear.second;
            return curved + (flat - curved) * std::max(faceted, front.straightness());
        };
        const double along = dragArea(views[i][0], views[i][1]);
        const double against = dragArea(views[i][1], views[i][0]);
        areas[i] = (along + against) / 2;
        bias += facing.axes[i] * ((along - against) / (along + against + 1e-30));
    }
    // This solves stretch · faceAddedMass · stretch = the tensor of the areas.
    const PrincipalAxes mass(toMatrix(faceAddedMass));
    const Matrix root = rootOf(mass, false);
    const Matrix perRoot = rootOf(mass, true);
    const Matrix stretch =
        perRoot * rootOf(PrincipalAxes(root * facing.with(areas) * root), false) * perRoot;
    // Rayleigh's centre of pressure is 0.75 cos α / (4 + π sin α) of the width from the middle. The
    // width is taken as that of a cube with the same ratio of volume to area.
    const double width = 6 * volume / (facing.values[0] + facing.values[1] + facing.values[2]);
    return {toSym3(stretch), narrowed(bias), static_cast<float>(faceted),
            static_cast<float>(faceted * width * 0.75 / (4 + piF))};
}

void describeStokesFlow(const PrincipalAxes& covariance, FlowShapeOf<float>& shape) {
    const auto [a, b, c] = semiAxesFor(covariance);
    const EllipsoidFlow flow = flowRoundEllipsoid({a, b, c});
    shape.lengthSquares = toSym3(covariance.with({4 * a * a, 4 * b * b, 4 * c * c}));
    shape.resistance = toSym3(covariance.with(flow.resistance));
    shape.spinResistance = toSym3(covariance.with(flow.spinResistance));
}

/// The factor κ of shedding_lift-inl.h for a body without sharp edges.
constexpr double roundBodyKappa = 0.4;

/// Returns the length along a direction of the box with the shape's covariance.
double boxLengthOf(const FlowShapeOf<float>& shape, const Point& direction) {
    return std::sqrt(0.6 * dot(direction, toMatrix(shape.lengthSquares) * direction) + 1e-30);
}

/// Splits the added mass into that of a ball, which gives no lift, that of a rod and a plate's.
void describeLift(const Point& centroid, FlowShapeOf<float>& shape) {
    const PrincipalAxes mass(toMatrix(shape.addedMass.linear));
    const auto& [greatest, middle, least] = mass.values;
    // A difference that is only rounding error would cost time in every step.
    const auto excessOf = [&](double more, double less) {
        return more - less > 1e-4 * mass.values[0] ? more - less : 0;
    };
    const double ofPlate = excessOf(greatest, middle);
    const double ofRod = excessOf(middle, least);
    shape.greatestLiftingMass = static_cast<float>(ofPlate + ofRod);
    shape.flatness = static_cast<float>(ofPlate / (greatest + 1e-30));
    const double sharp =
        std::max<double>(shape.flatness, 1 - smoothStep(trace(shape.roundness), 0, 0.3));
    const double kappa = roundBodyKappa + (1 - roundBodyKappa) * sharp;

    const Point& normal = mass.axes[0];
    const Point moment = widened(narrowed(normal) * shape.addedMass.coupling);
    const Point center =
        normal * dot(normal, centroid) + cross(normal, moment) / (greatest + 1e-30);
    const double chord = boxLengthOf(shape, normalized(mass.axes[1] + mass.axes[2]));
    shape.plate = {narrowed(normal), narrowed(center), float(ofPlate), float(kappa),
                   float(kappa * ofPlate / chord)};

    const Point& axis = mass.axes[2];
    const double length = boxLengthOf(shape, axis);
    const Vec6 rolling{narrowed(cross(centroid, axis)), narrowed(axis)};
    const double inertia = std::max(dot(rolling, shape.addedMass * rolling), 0.0F);
    const double shed = kappa * ofRod / length;
    shape.rod = {narrowed(axis), float(shed), float(shed * inertia / (ofPlate + ofRod + 1e-30)),
                 float(length / 2)};
}

/// Takes the lift along the long axis from the shape's sections, since fins and a base shed the
/// flow at places that the added mass of the whole does not show.
void describeTrailingEdges(const std::vector<FacetOf<float>>& facets, const Moments& volume,
                           std::size_t stations, FlowShapeOf<float>& shape) {
    const Point axis = widened(shape.axis);
    const double length = boxLengthOf(shape, axis);
    const double bareMass = std::min<double>(shape.greatestLiftingMass, volume.amount);
    const auto [ahead, astern] =
        trailingEdgeDampingOf(facets, {axis, widened(shape.plate.normal), volume.centroid(), length,
                                       roundBodyKappa * bareMass / length, stations});
    shape.edgeShare = shape.axialShare;
    shape.edgeDampingAhead = ahead * shape.edgeShare;
    shape.edgeDampingAstern = astern * shape.edgeShare;
    shape.rod.mass *= 1 - shape.edgeShare;
    shape.rod.inertia *= 1 - shape.edgeShare;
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
    for (const Ball& ball : balls) {
        const Moments own = volumeMoments(ball);
        ofBalls += actingAt(narrowed(ball.center),
                            plusDiagonal(Sym3{}, static_cast<float>(own.amount / 2)));
        faceted = faceted - own;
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
    const NormalDistribution normals(facets, balls);
    const PrincipalAxes facing(normals.facing());
    std::array<BothEnds, 3> views{};
    for (std::size_t i = 0; i < 3; ++i)
        views[i] = {normals.seenFrom(facing.axes[i]), normals.seenFrom(-facing.axes[i])};
    const auto [roundFacing, flatShare] = normals.curvature();
    const Matrix perRoot = rootOf(facing, true);
    shape.roundness = toSym3(perRoot * roundFacing * perRoot);
    describeSeparation(normals, facing, views, covariance, shape);
    describeStokesFlow(covariance, shape);
    if (!(volume.amount > 0)) return shape;

    describeLift(volume.centroid(), shape);
    // The lift of a plate already holds the drag of its tilted faces.
    if (flatShare > 0.05 && shape.flatness < 0.95F) {
        shape.oblique = obliqueDragOf(facing, views, flatShare, estimate.linear + ofBalls.linear,
                                      volume.amount);
    }
    using Form = UnboundedAddedMass::Form;
    if (shape.axialShare > 0 && !facets.empty() && ofFacets.form != Form::Symmetric)
        describeTrailingEdges(facets, volume, ofFacets.form == Form::Cone ? 4 : 96, shape);
    return shape;
}

}  // namespace bt_fluid::detail
