#include "bt_fluid/geometry/mass/principal_frame.h"

#include <algorithm>

#include "bt_fluid/geometry/principal_axes.h"

namespace bt_fluid::detail {
namespace {

/// Returns the first of the model's axes that has the highest score.
template <class Score>
Point bestModelAxis(Score score) {
    Point best{1, 0, 0};
    for (const Point& axis : {Point{0, 1, 0}, Point{0, 0, 1}}) {
        if (score(axis) > score(best) + 10 * equalMomentsShare) best = axis;
    }
    return best;
}

/// Returns the axis with the sign that makes its largest component positive.
Point forward(const Point& axis) {
    const Point nearest = bestModelAxis([&](const Point& a) { return std::abs(dot(a, axis)); });
    return dot(nearest, axis) < 0 ? -axis : axis;
}

Point orthogonalized(const Point& axis, const Point& roughly) {
    return normalized(roughly - axis * dot(roughly, axis));
}

Point modelAxisNormalTo(const Point& axis) {
    return orthogonalized(axis,
                          bestModelAxis([&](const Point& a) { return -std::abs(dot(a, axis)); }));
}

}  // namespace

PrincipalFrame principalFrameOf(const Matrix& inertia) {
    const Matrix identity = Matrix::scaling(1);
    if (inertia.trace() <= 0) return {{}, identity};

    const PrincipalAxes found(inertia);
    std::array<Point, 3> axes{found.axes[2], found.axes[1], found.axes[0]};
    // Unlike the values that were found, these may be negative, which the caller must refuse.
    const auto about = [&](const Point& axis) { return dot(axis, inertia * axis); };
    const Point moments{about(axes[0]), about(axes[1]), about(axes[2])};

    const bool lowerTwoEqual = moments.y - moments.x <= equalMomentsShare * moments.y;
    const bool upperTwoEqual = moments.z - moments.y <= equalMomentsShare * moments.z;
    if (lowerTwoEqual && upperTwoEqual) return {moments, identity};
    if (lowerTwoEqual) {
        axes[0] = modelAxisNormalTo(axes[2]);
        axes[1] = cross(axes[2], axes[0]);
    }
    if (upperTwoEqual) axes[1] = modelAxisNormalTo(axes[0]);
    const Point first = forward(axes[0]);
    const Point second = forward(orthogonalized(first, axes[1]));
    return {moments, {first, second, cross(first, second)}};
}

Matrix nearestToModel(const Matrix& axes) {
    const std::array<Point, 3> lines{axes.x, axes.y, axes.z};
    std::array<int, 3> order{0, 1, 2};
    Matrix best = axes;
    do {
        const Point x = lines[order[0]] * std::copysign(1.0, lines[order[0]].x);
        const Point y = lines[order[1]] * std::copysign(1.0, lines[order[1]].y);
        const Matrix candidate{x, y, cross(x, y)};
        if (candidate.trace() > best.trace() + equalMomentsShare) best = candidate;
    } while (std::next_permutation(order.begin(), order.end()));
    return best;
}

}  // namespace bt_fluid::detail
