#include "bt_fluid/wings/polar_curve.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "bt_fluid/core/scalar.h"

namespace bt_fluid::detail {
namespace {

/// The flow separates from the whole section at this angle past the stall.
constexpr double separationWidth = 15 * degree;

PolarPoint mix(const PolarPoint& a, const PolarPoint& b, double share) {
    return {a.angle + share * (b.angle - a.angle), a.lift + share * (b.lift - a.lift),
            a.drag + share * (b.drag - a.drag), a.moment + share * (b.moment - a.moment)};
}

PolarPoint interpolate(const std::vector<PolarPoint>& points, double angle) {
    const auto after =
        std::upper_bound(points.begin() + 1, points.end() - 1, angle,
                         [](double value, const PolarPoint& point) { return value < point.angle; });
    const PolarPoint& before = *(after - 1);
    return mix(before, *after, (angle - before.angle) / (after->angle - before.angle));
}

/// Models a plate of infinite span in separated flow. The force is normal to the plate. It acts
/// near the leading edge at small angles, at the middle at 90°, and further back beyond that.
PolarPoint flatPlate(double angle, double friction) {
    const double sine = std::sin(angle);
    const double cosine = std::cos(angle);
    const double normal = 1.98 * sine / (0.56 + 0.44 * std::abs(sine));
    const double arm = 0.075 + 0.35 * std::abs(std::remainder(angle, twoPi)) / pi;
    return {angle, normal * cosine, normal * sine + friction * cosine * cosine, -normal * arm};
}

/// Extends a table from one end, in `direction` +1 or −1, by less than `reach`. The extension
/// starts along the table's own slope, curves over into a stall and blends into the flat plate.
std::vector<PolarPoint> extension(const std::vector<PolarPoint>& points, double direction,
                                  double reach, double friction) {
    const PolarPoint& end = direction > 0 ? points.back() : points.front();
    const double baseline = std::min(0.25 * degree, points.back().angle - points.front().angle);
    const PolarPoint inside = interpolate(points, end.angle - direction * baseline);
    // A table may end in the sudden drop of a stall, so the slope is limited.
    const double liftRate = std::clamp((end.lift - inside.lift) / baseline, -6.0, 8.0);
    const double dragRate = std::max((end.drag - inside.drag) / baseline, 0.0);
    const double momentRate = (end.moment - inside.moment) / baseline;

    // A table that stops well short of a stall is continued to a typical one.
    constexpr double typicalMaxLift = 1.1;
    constexpr double shortestRun = 2 * degree;
    double run = shortestRun;
    if (direction * liftRate > pi && std::abs(end.angle) < 15 * degree) {
        const double toStall = (typicalMaxLift - direction * end.lift) / (direction * liftRate);
        run = std::max(run, toStall);
    }
    const double fadeStart = std::min(run - shortestRun, reach / 2);
    const double fadeWidth = std::min(separationWidth, reach - fadeStart);

    constexpr double step = 0.25 * degree;
    std::vector<PolarPoint> extra;
    for (int i = 1; (i + 0.5) * step < reach; ++i) {
        const double beyond = i * step;
        const double carried = beyond / std::pow(1 + std::pow(beyond / run, 4), 0.25);
        const PolarPoint attached{end.angle + direction * beyond, end.lift + liftRate * carried,
                                  end.drag + dragRate * beyond, end.moment + momentRate * carried};
        extra.push_back(mix(attached, flatPlate(attached.angle, friction),
                            smoothStep(beyond - fadeStart, 0, fadeWidth)));
    }
    return extra;
}

/// Returns the angle of the first peak of the lift, searching from `start` in `direction`.
double peakOfLift(const PolarCurve& curve, double start, double direction) {
    constexpr double step = 0.25 * degree;
    // Smaller dips come from laminar bubbles, and the lift recovers from them.
    constexpr double fallAfterPeak = 0.05;
    double peak = start + direction * 4 * degree;
    double most = direction * curve.at(peak).lift;
    for (int i = 17; i <= 120; ++i) {
        const double angle = start + direction * i * step;
        const double lift = direction * curve.at(angle).lift;
        if (lift < most - fallAfterPeak) break;
        if (lift > most) {
            most = lift;
            peak = angle;
        }
    }
    return peak;
}

}  // namespace

PolarCurve::PolarCurve(std::vector<PolarPoint> points, double reynoldsNumber)
    : reynolds(reynoldsNumber), points_(std::move(points)) {
    leastDrag = std::min_element(points_.begin(), points_.end(), [](const auto& a, const auto& b) {
                    return a.drag < b.drag;
                })->drag;

    const double gap = points_.front().angle + twoPi - points_.back().angle;
    if (gap > separationWidth) {
        const double reverseFriction = std::max(2 * leastDrag, 0.02);
        const auto above = extension(points_, 1, gap / 2, reverseFriction);
        const auto below = extension(points_, -1, gap / 2, reverseFriction);
        points_.insert(points_.end(), above.begin(), above.end());
        points_.insert(points_.begin(), below.rbegin(), below.rend());
    }
    PolarPoint closing = points_.front();
    closing.angle += twoPi;
    if (closing.angle > points_.back().angle) points_.push_back(closing);

    findKeyValues();
    fillSamples();
}

PolarPoint PolarCurve::at(double angle) const {
    const double turns = std::floor((angle - points_.front().angle) / twoPi);
    return interpolate(points_, angle - turns * twoPi);
}

void PolarCurve::findKeyValues() {
    // The zero-lift angle is the rising zero crossing that is nearest to 0°.
    constexpr double step = 0.5 * degree;
    for (int i = 0; i < 80; ++i) {
        const double angle = (i % 2 == 0 ? -(i / 2) - 1 : i / 2) * step;  // NOLINT(*-division)
        const double before = at(angle).lift;
        const double after = at(angle + step).lift;
        if (before <= 0 && after >= 0 && after > before) {
            zeroLiftAngle = angle + step * before / (before - after);
            break;
        }
    }
    stallAngle = peakOfLift(*this, zeroLiftAngle, 1);
    invertedStallAngle = peakOfLift(*this, zeroLiftAngle, -1);
    const double halfway = (stallAngle - zeroLiftAngle) / 2;
    liftSlope = std::clamp(at(zeroLiftAngle + halfway).lift / halfway, 1.0, 8.0);
    liftReach = at(stallAngle).lift / liftSlope;
    invertedLiftReach = at(invertedStallAngle).lift / liftSlope;
    broadsideDrag = at(pi / 2).drag;
}

void PolarCurve::fillSamples() {
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const double angle = -pi + twoPi * double(i) / sampleIntervals;
        const PolarPoint point = at(angle);
        const double pastStall = std::max(angle - stallAngle, invertedStallAngle - angle);
        samples[i] = {float(point.lift), float(point.drag), float(point.moment),
                      float(smoothStep(pastStall, 0, separationWidth))};
    }
}

Polar PolarCurves::polarOf(std::vector<PolarCurve> curves) {
    auto shared = std::make_shared<PolarCurves>();
    shared->curves_ = std::move(curves);
    return Polar(std::move(shared));
}

PolarCurves::Blend PolarCurves::between(double reynolds) const {
    const auto upper = std::find_if(curves_.begin() + 1, curves_.end() - 1,
                                    [&](const auto& curve) { return curve.reynolds >= reynolds; });
    const auto lower = upper - 1;
    if (!(reynolds > lower->reynolds)) return {&*lower, &*lower, 0};
    if (reynolds >= upper->reynolds) return {&*upper, &*upper, 0};
    return {&*lower, &*upper,
            std::log(reynolds / lower->reynolds) / std::log(upper->reynolds / lower->reynolds)};
}

}  // namespace bt_fluid::detail
