#include "bt_fluid/stability.h"

#include <algorithm>

#include "bt_fluid/core/scalar.h"
#include "bt_fluid/core/validation.h"
#include "bt_fluid/forces/stability/hydrostatics.h"
#include "bt_fluid/geometry/basins/envelope.h"

namespace bt_fluid {
namespace detail {
namespace {

/// Follows the hull from upright to a stable heel. A hull in unstable equilibrium falls to the
/// right.
Attitude restFrom(const Attitude& upright, const Hydrostatics& hull, double step) {
    const bool balanced = std::abs(upright.arm) <= hull.noise();
    if (balanced && upright.rollHeight >= -hull.noise()) return upright;
    const double side = balanced || upright.arm < 0 ? 1 : -1;
    const auto keepsFalling = [&](const Attitude& at) { return side * at.arm < 0; };
    Attitude now = upright;
    while (std::abs(now.heel) < twoPi) {
        const Attitude next = hull.heeled(now.heel + side * step, now);
        if (!keepsFalling(next)) return hull.edge(now, next.heel, keepsFalling);
        now = next;
    }
    return upright;
}

/// The range of heels, on one side of the resting heel, from which a hull rights itself.
struct Range {
    Attitude greatest;
    double vanishingHeel = 0;
    double work = 0;  ///< The area under the curve, m·rad.
};

Range rangeFrom(const Attitude& rest, const Hydrostatics& hull, double step) {
    const double side = step > 0 ? 1 : -1;
    const auto rights = [&](const Attitude& at) { return side * at.arm > 0; };
    Range range{rest, rest.heel};
    Attitude now = rest;
    while (std::abs(now.heel - rest.heel) < twoPi) {
        const Attitude next = hull.heeled(now.heel + step, now);
        if (side * next.arm <= hull.noise()) break;
        range.work += (now.arm + next.arm) / 2 * step;
        if (side * next.arm > side * range.greatest.arm) range.greatest = next;
        now = next;
    }
    if (now.heel == rest.heel) return range;
    range.vanishingHeel = hull.edge(now, now.heel + step, rights).heel;

    // The curve's peak lies within a step of its highest sample.
    for (double reach = step / 2; std::abs(reach) > 1e-4; reach /= 2) {
        const Attitude middle = range.greatest;
        for (const double heel : {middle.heel - reach, middle.heel + reach}) {
            const Attitude tried = hull.heeled(heel, middle);
            if (side * tried.arm > side * range.greatest.arm) range.greatest = tried;
        }
    }
    return range;
}

std::vector<RightingArm> curveFrom(const Attitude& upright, const Hydrostatics& hull, int steps) {
    std::vector<RightingArm> curve(2 * std::size_t(steps) + 1);
    for (const int side : {-1, 1}) {
        Attitude now = upright;
        for (int i = 0; i <= steps; ++i) {
            now = hull.heeled(pi * side * i / steps, now);
            curve[std::size_t(steps + side * i)] = {btScalar(now.heel), btScalar(now.arm),
                                                    btScalar(now.trim)};
        }
    }
    return curve;
}

Point levelPart(const Point& direction, const Point& up) {
    return direction - up * dot(direction, up);
}

Point longestLevelAxis(const Container& hull, const Point& up) {
    Point longest;
    double greatest = 0;
    for (const Point& axis : {Point{1, 0, 0}, Point{0, 1, 0}, Point{0, 0, 1}}) {
        const Point level = levelPart(axis, up);
        const double spread = dot(level, hull.spread() * level);
        if (spread > 1.001 * greatest) {
            longest = level;
            greatest = spread;
        }
    }
    return longest;
}

std::string errorIn(btScalar mass, const btVector3& centerOfMass,
                    const StabilitySettings& settings) {
    Checks checks;
    checks.positive("mass", mass)
        .finite("centerOfMass", centerOfMass)
        .direction("up", settings.up)
        .positive("density", settings.density)
        .within("heelSteps", settings.heelSteps, 4, 1800);
    if (const std::optional<btVector3>& forward = settings.forward) {
        const Point across = cross(normalized(toPoint(*forward)), normalized(toPoint(settings.up)));
        checks.direction("forward", *forward)
            .require(length(across) > 1e-3, "forward", *forward, "across up, not along it");
    }
    return checks.error();
}

Result<StabilityReport> reportOn(const btCollisionShape& shape, btScalar mass,
                                 const btVector3& centerOfMass, const StabilitySettings& settings) {
    const auto failure = [](const std::string& error) { return Error{"Stability: " + error}; };
    if (const std::string error = errorIn(mass, centerOfMass, settings); !error.empty()) {
        return failure(error);
    }
    Result<Envelope> envelope = envelopeOf(shape);
    if (!envelope) return Error{envelope.error()};
    const Container container(std::move(envelope->solid));
    const double most = container.volume() * settings.density;
    if (mass < 1e-5 * most) {
        return failure("mass is " + toText(mass) + "; it must be at least " + toText(1e-5 * most) +
                       " kg, or this hull has no draft to measure");
    }

    const Point up = normalized(toPoint(settings.up));
    const Point forward = normalized(settings.forward ? levelPart(toPoint(*settings.forward), up)
                                                      : longestLevelAxis(container, up));
    const Hydrostatics hull(container, double(mass) / settings.density, toPoint(centerOfMass), up,
                            forward);
    const Attitude upright = hull.upright();
    constexpr double searchStep = pi / 90;
    Attitude rest = restFrom(upright, hull, searchStep);
    if (std::abs(rest.heel) > pi + 1e-3) rest.heel = std::remainder(rest.heel, twoPi);
    const Range right = rangeFrom(rest, hull, searchStep);
    const Range left = rangeFrom(rest, hull, -searchStep);
    const bool leftIsWeaker =
        left.work < 0.999 * right.work ||
        (left.work < 1.001 * right.work && left.greatest.arm > -0.999 * right.greatest.arm);
    const Range& weaker = leftIsWeaker ? left : right;

    StabilityReport report;
    report.floats = mass < most;
    report.forward = toVector(forward);
    report.displacedVolume = btScalar(upright.displaced.volume);
    report.reserveBuoyancy = btScalar(most - mass);
    report.draft = btScalar(upright.displaced.level - upright.displaced.bottom);
    report.trim = btScalar(upright.trim);
    report.waterplaneArea = btScalar(upright.displaced.area);
    report.centerOfBuoyancy = toVector(upright.displaced.center);
    report.metacentricHeight = btScalar(upright.rollHeight);
    report.longitudinalMetacentricHeight = btScalar(upright.pitchHeight);
    report.restingHeel = btScalar(rest.heel);
    report.greatestArm = btScalar(std::abs(weaker.greatest.arm));
    report.heelAtGreatestArm = btScalar(weaker.greatest.heel);
    report.vanishingHeel = btScalar(weaker.vanishingHeel);
    report.curve = curveFrom(upright, hull, settings.heelSteps);
    return report;
}

}  // namespace
}  // namespace detail

Result<StabilityReport> stabilityOf(const btCollisionShape& shape, btScalar mass,
                                    const btVector3& centerOfMass,
                                    const StabilitySettings& settings) {
    return detail::reportOn(shape, mass, centerOfMass, settings);
}

Result<StabilityReport> stabilityOf(const btCollisionShape& shape,
                                    const Result<MassProperties>& properties,
                                    const StabilitySettings& settings) {
    if (!properties) return Error{properties.error()};
    return stabilityOf(shape, properties->mass, properties->centerOfMass, settings);
}

}  // namespace bt_fluid
