#include "bt_fluid/wings/polar_rows.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <tuple>
#include <utility>

#include "bt_fluid/core/validation.h"

namespace bt_fluid::detail {
namespace {

using Rows = std::vector<NumberedRow>;

constexpr double sameAngle = 1e-6;
constexpr std::size_t mostTables = 256;

Error errorAt(std::string_view noun, const NumberedRow& row, const std::string& message) {
    return {std::string(noun) + " " + std::to_string(row.number) + ": " + message};
}

std::string errorIn(const NumberedRow& row) {
    return Checks()
        .within("the angle of attack in degrees", row.point.angle / degree, -360.001, 360.001)
        .within("the lift coefficient", row.point.lift, -20, 20)
        .within("the drag coefficient", row.point.drag, 0, 20)
        .within("the moment coefficient", row.point.moment, -20, 20)
        .positive("the Reynolds number", row.reynolds)
        .error();
}

/// XFOIL repeats an angle when a sweep is restarted, with a change in the last digits.
Result<std::vector<PolarPoint>> withoutRepeats(Rows::const_iterator first,
                                               Rows::const_iterator last, std::string_view noun) {
    constexpr double sameCoefficient = 0.02;
    std::vector<PolarPoint> points;
    for (auto row = first; row != last; ++row) {
        if (points.empty() || row->point.angle - points.back().angle > sameAngle) {
            points.push_back(row->point);
        } else if (std::abs(row->point.lift - points.back().lift) > sameCoefficient ||
                   std::abs(row->point.drag - points.back().drag) > sameCoefficient) {
            return errorAt(noun, *row,
                           "the angle " + toText(row->point.angle / degree) +
                               " degrees has other coefficients in " + std::string(noun) + " " +
                               std::to_string((row - 1)->number) + "; keep one of the two");
        }
    }
    return points;
}

/// A symmetric section is often listed from 0° upward only.
void mirrorIfOneSided(std::vector<PolarPoint>& points) {
    if (std::abs(points.front().angle) > sameAngle || std::abs(points.front().lift) > 0.01) return;
    std::vector<PolarPoint> mirrored;
    for (auto point = points.rbegin(); point + 1 != points.rend(); ++point) {
        mirrored.push_back({-point->angle, -point->lift, point->drag, -point->moment});
    }
    points.insert(points.begin(), mirrored.begin(), mirrored.end());
}

Result<PolarCurve> curveOf(Rows::const_iterator first, Rows::const_iterator last,
                           std::string_view noun) {
    auto points = withoutRepeats(first, last, noun);
    if (!points) return Error{points.error()};
    if (points->size() < 2) {
        return errorAt(noun, *first,
                       "this is the only angle at Reynolds number " + toText(first->reynolds) +
                           "; a polar needs two or more");
    }
    const auto [least, most] =
        std::minmax_element(points->begin(), points->end(),
                            [](const auto& a, const auto& b) { return a.lift < b.lift; });
    const double range = points->back().angle - points->front().angle;
    if (range < 7 * degree && most->lift - least->lift > 15 * range + 0.05) {
        return errorAt(noun, *first,
                       "the lift changes by " + toText(most->lift - least->lift) + " within " +
                           toText(range / degree) +
                           " degrees, which no section does; if a file's angles are radians, name "
                           "their column \"alpha (rad)\"");
    }
    mirrorIfOneSided(*points);
    return PolarCurve(std::move(*points), first->reynolds);
}

}  // namespace

Result<Polar> polarOfRows(Rows rows, std::string_view noun) {
    if (rows.empty()) return Error{"there are no rows; a polar needs two or more"};
    for (NumberedRow& row : rows) {
        if (const auto error = errorIn(row); !error.empty()) return errorAt(noun, row, error);
        if (std::abs(row.point.angle) > pi + sameAngle) {
            row.point.angle = std::remainder(row.point.angle, 2 * pi);
        }
    }
    std::sort(rows.begin(), rows.end(), [](const NumberedRow& a, const NumberedRow& b) {
        return std::tie(a.reynolds, a.point.angle, a.point.lift, a.point.drag, a.number) <
               std::tie(b.reynolds, b.point.angle, b.point.lift, b.point.drag, b.number);
    });

    std::vector<PolarCurve> curves;
    for (auto first = rows.cbegin(); first != rows.cend();) {
        if (curves.size() == mostTables) {
            return errorAt(noun, *first,
                           "there are more than " + std::to_string(mostTables) +
                               " Reynolds numbers; keep fewer");
        }
        const auto last = std::find_if(first, rows.cend(), [&](const NumberedRow& row) {
            return row.reynolds != first->reynolds;
        });
        auto curve = curveOf(first, last, noun);
        if (!curve) return Error{curve.error()};
        curves.push_back(std::move(*curve));
        first = last;
    }
    return PolarCurves::polarOf(std::move(curves));
}

}  // namespace bt_fluid::detail
