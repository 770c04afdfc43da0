#include "bt_fluid/grid_ocean.h"

#include <algorithm>
#include <cmath>
#include <string>

#include "bt_fluid/core/validation.h"
#include "bt_fluid/fields/water/checks.h"
#include "bt_fluid/fields/water/ocean/cascade_grids.h"

namespace bt_fluid {
namespace {

using detail::CascadeGrids;
using detail::Checks;
using detail::largestMeasure;
using detail::MapPoint;

constexpr int maxSwayPasses = 24;

Checks checkOcean(const GridOceanSettings& settings) {
    Checks checks;
    checks.within("the number of cascades", double(settings.cascades.size()), 1, maxOceanCascades);
    for (std::size_t i = 0; i < settings.cascades.size() && checks.error().empty(); ++i) {
        const std::string name = "cascade " + std::to_string(i) + "'s ";
        const int resolution = settings.cascades[i].resolution;
        checks.within(name + "size", settings.cascades[i].size, 1e-3, largestMeasure)
            .require(resolution >= 4 && resolution <= maxOceanResolution &&
                         (resolution & (resolution - 1)) == 0,
                     name + "resolution", resolution,
                     "a power of two from 4 to " + std::to_string(maxOceanResolution));
    }
    const auto perpendicular = [](const btVector3& a, const btVector3& b) {
        return btFabs(a.dot(b)) <= btScalar(1e-3) * a.length() * b.length();
    };
    return checks
        .require(settings.origin.length() <= largestMeasure, "origin", settings.origin,
                 "within 1e9 of 0")
        .direction("up", settings.up)
        .direction("columnAxis", settings.columnAxis)
        .direction("rowAxis", settings.rowAxis)
        .require(perpendicular(settings.columnAxis, settings.up), "columnAxis", settings.columnAxis,
                 "at right angles to up")
        .require(perpendicular(settings.rowAxis, settings.up) &&
                     perpendicular(settings.rowAxis, settings.columnAxis),
                 "rowAxis", settings.rowAxis, "at right angles to up and to columnAxis")
        .positive("gravity", settings.gravity)
        .require(settings.greatestHeight > 0, "greatestHeight", settings.greatestHeight, "above 0")
        .require(settings.shortestWavelength >= 1e-3, "shortestWavelength",
                 settings.shortestWavelength, "0.001 or more");
}

Error oceanError(const Checks& checks) {
    return {"Grid ocean: " + checks.error()};
}

btMatrix3x3 axesOfOcean(const GridOceanSettings& settings) {
    btMatrix3x3 axes;
    axes[0] = settings.columnAxis.normalized();
    axes[1] = settings.rowAxis.normalized();
    axes[2] = settings.up.normalized();
    return axes;
}

struct SurfacePoint {
    MapPoint rest;
    double height;
};

/// Finds the water that is displaced to a place, by Newton's method. Where crests fold over, it
/// finds one of the sheets.
SurfacePoint surfaceOver(const std::vector<CascadeGrids>& cascades, double time,
                         const MapPoint& place, double tolerance) {
    SurfacePoint best{place, 0};
    double leastMiss = HUGE_VAL;
    MapPoint step;
    for (int pass = 0; pass < maxSwayPasses && leastMiss > tolerance; ++pass) {
        const MapPoint rest = best.rest + step;
        CascadeGrids::Displacement moved{{}, 0, {1, 0}, {0, 1}};
        for (const CascadeGrids& cascade : cascades) cascade.addDisplacement(time, rest, moved);
        const MapPoint miss = place - rest - moved.sway;
        // A step that overshoots is halved. One that stays short of any gain has met a fold, where
        // the miss must grow before it can fall.
        const bool folded = length(step) < leastMiss / 4;
        if (length(miss) >= leastMiss && !folded) {
            step = step * 0.5;
            continue;
        }
        best = {rest, moved.height};
        leastMiss = length(miss);
        const double area = cross(moved.swayPerEast, moved.swayPerNorth);
        step = area > 0.02
                   ? MapPoint{cross(miss, moved.swayPerNorth), cross(moved.swayPerEast, miss)} *
                         (1 / area)
                   : miss * 4;
    }
    return best;
}

}  // namespace

Result<std::shared_ptr<GridOcean>> GridOcean::make(const GridOceanSettings& settings) {
    if (const Checks checks = checkOcean(settings); !checks.error().empty())
        return oceanError(checks);
    return std::shared_ptr<GridOcean>(new GridOcean(settings));
}

GridOcean::GridOcean(const GridOceanSettings& settings)
    : settings_(settings), cascades_(settings.cascades.begin(), settings.cascades.end()) {}

GridOcean::~GridOcean() = default;

Result<void> GridOcean::setDisplacements(std::size_t cascade, double time, const float* values,
                                         std::size_t count, std::size_t stride) {
    Checks checks;
    checks.within("cascade", double(cascade), 0, double(cascades_.size() - 1))
        .finite("time", time)
        .within("stride", double(stride), 3, 1024);
    if (!checks.error().empty()) return oceanError(checks);
    const auto side = static_cast<std::size_t>(settings_.cascades[cascade].resolution);
    if (values == nullptr) return Error{"Grid ocean: values is null; it must point to the grid"};
    const std::uint64_t wanted = std::uint64_t{side} * side * stride;
    if (count != wanted) {
        return oceanError(checks.require(false, "count", double(count),
                                         std::to_string(wanted) + ", for " + std::to_string(side) +
                                             " rows and columns with a stride of " +
                                             std::to_string(stride)));
    }
    for (std::size_t i = 0; i < side * side; ++i) {
        const float* const v = values + i * stride;
        if (std::abs(v[0]) + std::abs(v[1]) + std::abs(v[2]) <= float(largestMeasure)) continue;
        const std::string name = "the displacement of cascade " + std::to_string(cascade) +
                                 " at row " + std::to_string(i / side) + ", column " +
                                 std::to_string(i % side);
        return oceanError(
            checks.require(false, name, btVector3(v[0], v[1], v[2]), "a vector within 1e9 of 0"));
    }
    cascades_[cascade].set(time, values, stride, axesOfOcean(settings_));
    return {};
}

void GridOcean::sample(double time, const btVector3* points, Sample* samples,
                       std::size_t count) const {
    const btMatrix3x3 axes = axesOfOcean(settings_);
    const detail::LevelFrame frame{axes[2], axes[0], axes[1]};
    double finestSpacing = HUGE_VAL;
    for (const OceanCascade& cascade : settings_.cascades) {
        finestSpacing = std::min(finestSpacing, double{cascade.size} / cascade.resolution);
    }
    for (std::size_t i = 0; i < count; ++i) {
        if (!(points[i].length() <= 100 * largestMeasure) || !std::isfinite(time)) continue;
        const SurfacePoint surface =
            surfaceOver(cascades_, time, frame.onMap(points[i]) - frame.onMap(settings_.origin),
                        1e-4 * finestSpacing);
        const double height =
            std::clamp<double>(surface.height, -settings_.greatestHeight, settings_.greatestHeight);
        const double depth = frame.heightOf(settings_.origin) + height - frame.heightOf(points[i]);
        CascadeGrids::Flow flow;
        for (const CascadeGrids& cascade : cascades_) {
            cascade.addFlow(time, surface.rest, std::max(depth, 0.0), settings_.gravity, flow);
        }
        // A hull interpolates the head across the surface, so it goes on smoothly above it. However
        // steep the crest, the head keeps the sign of the depth.
        const double extraHead = depth > 0 ? std::max(flow.extraHead, -0.9 * depth)
                                           : -depth * std::min<double>(flow.headGradient.z(), 0.9);
        samples[i] = {btScalar(height), flow.velocity * axes,
                      flow.headGradient * axes * -settings_.gravity, btScalar(extraHead)};
    }
}

WaterSource::Limits GridOcean::limits() const {
    return {-settings_.greatestHeight, settings_.greatestHeight, settings_.shortestWavelength};
}

}  // namespace bt_fluid
