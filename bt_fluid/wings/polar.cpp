#include "bt_fluid/polar.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "bt_fluid/core/validation.h"
#include "bt_fluid/wings/polar_rows.h"

namespace bt_fluid {
namespace {

using detail::PolarCurves;
using detail::PolarPoint;

/// Adds the points from zero lift to just past one stall: a line, then a parabola that peaks at the
/// stall.
void addBranch(const Section& section, double peakLift, std::vector<PolarPoint>& points) {
    constexpr double straightShare = 0.8;
    constexpr double bendWidth = 2 * (1 - straightShare);
    constexpr int stepsToPeak = 48;
    const double straightStall = peakLift / section.liftSlope;
    const double liftOfLeastDrag = -section.liftSlope * section.zeroLiftAngle;
    for (int i = 1; i <= stepsToPeak + 2; ++i) {
        const double x = (straightShare + bendWidth) * i / stepsToPeak;
        const double bend = std::max(x - straightShare, 0.0);
        const double lift = peakLift * (x - bend * bend / (2 * bendWidth));
        // As on NACA four-digit sections, drag nearly doubles by a lift of 1 and climbs faster as
        // the flow leaves the trailing edge.
        const double drag = section.drag + 0.006 * std::pow(lift - liftOfLeastDrag, 2) +
                            0.012 * std::pow(bend / bendWidth, 2);
        points.push_back({section.zeroLiftAngle + x * straightStall, lift, drag, section.moment});
    }
}

Polar polarOf(const Section& section) {
    const double liftAtZero = -section.liftSlope * section.zeroLiftAngle;
    const double minLift = section.minLift
                               ? *section.minLift
                               : std::min(2 * liftAtZero - section.maxLift, -0.3 * section.maxLift);
    std::vector<PolarPoint> points;
    addBranch(section, minLift, points);
    std::reverse(points.begin(), points.end());
    points.push_back(
        {section.zeroLiftAngle, 0, section.drag + 0.006 * liftAtZero * liftAtZero, section.moment});
    addBranch(section, section.maxLift, points);
    return PolarCurves::polarOf({detail::PolarCurve(std::move(points), 1e6)});
}

const Polar& symmetricPolar() {
    static const Polar polar = polarOf(Section{});
    return polar;
}

}  // namespace

Polar::Polar() : curves_(symmetricPolar().curves_) {}

Polar::Polar(std::shared_ptr<const PolarCurves> curves) : curves_(std::move(curves)) {}

Result<Polar> Polar::fromSection(const Section& section) {
    const double mostLift = 0.8 * section.liftSlope;  // This puts the stall at 55° or less.
    detail::Checks checks;
    checks.within("liftSlope", section.liftSlope, 1, 15)
        .within("zeroLiftAngle", section.zeroLiftAngle, -0.4, 0.4)
        .within("maxLift", section.maxLift, 0.1, mostLift)
        .within("drag", section.drag, 0, 1)
        .within("moment", section.moment, -1, 1);
    if (section.minLift) checks.within("minLift", *section.minLift, -mostLift, -0.1);
    if (!checks.error().empty()) return Error{"Section: " + checks.error()};
    return polarOf(section);
}

Result<Polar> Polar::fromRows(const std::vector<PolarRow>& rows) {
    return fromTables({PolarTable{rows}});
}

Result<Polar> Polar::fromTables(const std::vector<PolarTable>& tables) {
    std::vector<detail::NumberedRow> rows;
    for (const PolarTable& table : tables) {
        for (const PolarRow& row : table.rows) {
            rows.push_back(
                {{row.angleOfAttack, row.lift, row.drag, row.moment}, table.reynolds, rows.size()});
        }
    }
    auto polar = detail::polarOfRows(std::move(rows), "row");
    if (!polar) return Error{"Polar: " + polar.error()};
    return polar;
}

Coefficients Polar::at(btScalar angleOfAttack, btScalar reynolds) const {
    const auto blend = curves_->at(reynolds);
    const PolarPoint a = blend.lower->at(angleOfAttack);
    const PolarPoint b = blend.upper->at(angleOfAttack);
    const auto mixed = [&](double PolarPoint::*field) {
        return btScalar(a.*field + blend.share * (b.*field - a.*field));
    };
    return {mixed(&PolarPoint::lift), mixed(&PolarPoint::drag), mixed(&PolarPoint::moment)};
}

btScalar Polar::stallAngle(btScalar reynolds) const {
    return btScalar(curves_->at(reynolds).of(&detail::PolarCurve::stallAngle));
}

}  // namespace bt_fluid
