#include "bt_fluid/fields/water/checks.h"

#include <algorithm>
#include <cmath>
#include <string>

#include "bt_fluid/core/validation.h"
#include "bt_fluid/fields/water/dispersion.h"
#include "bt_fluid/fields/water/sea_bed.h"
#include "bt_fluid/fields/water/wave_bank.h"

namespace bt_fluid::detail {
namespace {

/// A wave in deep water breaks at this ratio of height to length. In shallow water, Miche's
/// criterion multiplies it by tanh(kd).
constexpr double breakingSteepness = 1.0 / 7;
constexpr double shortestLength = 1e-3;
constexpr std::string_view longEnough = "0.001 or more";
constexpr std::string_view withinLimit = "within 1e9 of 0";

std::optional<Error> errorAbout(std::string_view thing, const Checks& checks) {
    if (checks.error().empty()) return std::nullopt;
    return Error{std::string(thing) + ": " + checks.error()};
}

Checks& checkMeasure(Checks& checks, std::string_view field, const btVector3& value) {
    return checks.finite(field, value)
        .require(value.length() <= largestMeasure, field, value, withinLimit);
}

Checks check(const Wave& wave, double depth, const LevelFrame& levelFrame) {
    Checks checks;
    checks
        .require(!std::isnan(wave.amplitude), "amplitude", wave.amplitude,
                 "a number (if jonswapWaves gave it, checkedJonswapWaves says why)")
        .notNegative("amplitude", wave.amplitude)
        .positive("wavelength", wave.wavelength)
        .within("wavelength", wave.wavelength, shortestLength, largestMeasure)
        .finite("phase", wave.phase)
        .within("steepness", wave.steepness, 0, 1)
        .finite("veer", wave.veer)
        .within("gravity", wave.gravity, 0, largestMeasure)
        .within("greatestSteepness", wave.greatestSteepness, 0, 1)
        .direction("direction", wave.direction)
        .require(length(headingOf(wave, levelFrame)) > 0, "direction", wave.direction,
                 "level, not along up (set the world's gravity before adding water)");
    if (!checks.error().empty()) return checks;
    const double wavelength = underGravity(wave, levelFrame.gravity, depth).wavelength;
    checks.within("the wavelength under the world's gravity", wavelength, shortestLength,
                  largestMeasure);
    const double highest =
        breakingSteepness / 2 * wavelength * std::tanh(twoPi / wavelength * depth);
    if (wave.amplitude > highest) {
        checks.require(false, "amplitude", wave.amplitude,
                       "at most " + toText(highest) + " at a wavelength of " + toText(wavelength) +
                           (std::isinf(depth) ? "" : " and a depth of " + toText(depth)) +
                           ", or the wave is too steep to exist");
    }
    return checks;
}

Checks check(const WaterSource::Limits& limits) {
    return Checks()
        .require(limits.lowest <= largestMeasure, "lowest", limits.lowest,
                 "a height or minus infinity")
        .require(limits.highest >= limits.lowest && limits.highest >= -largestMeasure, "highest",
                 limits.highest, "a height no less than lowest, or infinity")
        .require(limits.shortestWavelength >= shortestLength, "shortestWavelength",
                 limits.shortestWavelength, longEnough);
}

std::optional<Error> errorIn(const River& river, const LevelFrame& levelFrame) {
    const auto count = static_cast<double>(river.size());
    Checks checks;
    checks.require(count != 1, "the number of points", count, "2 or more")
        .within("the number of points", count, 0, maxRiverPoints);
    if (auto error = errorAbout("River", checks)) return error;
    MapPoint lastRun;
    for (std::size_t i = 0; i < river.size(); ++i) {
        const RiverPoint& point = river[i];
        const MapPoint run =
            levelFrame.onMap(point.position) - levelFrame.onMap(river[i > 0 ? i - 1 : 0].position);
        checkMeasure(checks, "position", point.position)
            .within("width", point.width, shortestLength, largestMeasure)
            .within("speed", point.speed, -largestMeasure, largestMeasure)
            .within("depth", point.depth, shortestLength, largestMeasure)
            .require(i == 0 || length(run) >= shortestLength, "position", point.position,
                     "downstream of the point before, not at it or straight under it")
            .require(dot(run, lastRun) >= -0.99 * length(run) * length(lastRun), "position",
                     point.position, "on a wider bend, because the river doubles back on itself");
        if (!checks.error().empty()) return errorAbout("River point " + std::to_string(i), checks);
        lastRun = run;
    }
    return std::nullopt;
}

std::optional<Error> errorInMapValues(const DepthMap& map) {
    const auto nameOf = [&](const char* field, std::ptrdiff_t index) {
        return std::string(field) + " at row " + std::to_string(index / map.columns) + ", column " +
               std::to_string(index % map.columns);
    };
    const auto depth = std::find_if(map.depths.begin(), map.depths.end(), [](float value) {
        return !(std::abs(value) <= static_cast<float>(largestMeasure));
    });
    if (depth != map.depths.end()) {
        return errorAbout("Depth map",
                          Checks().require(false, nameOf("the depth", depth - map.depths.begin()),
                                           *depth, "a number within 1e9 of 0"));
    }
    const auto current =
        std::find_if(map.currents.begin(), map.currents.end(), [](const btVector3& value) {
            return !(value.length2() <= largestMeasure * largestMeasure);
        });
    if (current == map.currents.end()) return std::nullopt;
    return errorAbout("Depth map",
                      Checks().require(false, nameOf("the current", current - map.currents.begin()),
                                       *current, "a vector within 1e9 of 0"));
}

}  // namespace

std::string errorIn(const Region& region) {
    Checks checks;
    const btVector3& half = region.halfExtents();
    checks.finite("halfExtents", half)
        .require(half.x() > 0 && half.y() > 0 && half.z() > 0, "halfExtents", half,
                 "above 0 on each axis, or the region is empty");
    checkMeasure(checks, "origin", region.pose().getOrigin());
    const btMatrix3x3& basis = region.pose().getBasis();
    const btMatrix3x3 skew = basis.timesTranspose(basis) - btMatrix3x3::getIdentity();
    for (int row = 0; row < 3; ++row) {
        checks.require(skew[row].length() < 0.01F, "basis row", basis[row],
                       "that of a rotation, with the size in halfExtents");
    }
    return checks.error();
}

std::string errorIn(const WakeSettings& wakes) {
    const int size = wakes.resolution;
    return Checks()
        .within("patches", wakes.patches, 2, 64)
        .require(size == 64 || size == 128 || size == 256, "resolution", size, "64, 128 or 256")
        .error();
}

std::string errorIn(const Disturbance& disturbance, double meter) {
    Checks checks;
    return checkMeasure(checks, "position", disturbance.position)
        .within("radius", disturbance.radius, 1e-3 * meter, 1e4 * meter)
        .finite("depth", disturbance.depth)
        .within("foam", disturbance.foam, 0, 1)
        .error();
}

std::optional<Error> errorIn(const std::vector<Wave>& waves, double depth,
                             const LevelFrame& levelFrame) {
    const auto count = static_cast<double>(waves.size());
    if (auto error =
            errorAbout("Water", Checks().within("the number of waves", count, 0, maxWaves))) {
        return error;
    }
    for (std::size_t i = 0; i < waves.size(); ++i) {
        const Checks checks = check(waves[i], depth, levelFrame);
        if (!checks.error().empty()) return errorAbout("Wave " + std::to_string(i), checks);
    }
    const double folding = foldingOf(waves, depth, levelFrame);
    return errorAbout(
        "Waves", Checks().require(folding <= maxFolding,
                                  "the sum of steepness * amplitude * 2 pi / wavelength", folding,
                                  "at most 0.9, or they are too steep and their crests fold over"));
}

std::optional<Error> errorIn(const WaterSettings& settings, const LevelFrame& levelFrame) {
    Checks checks;
    checks.positive("density", settings.density)
        .require(settings.density <= largestMeasure, "density", settings.density, withinLimit)
        .finite("level", settings.level)
        .require(std::abs(settings.level) <= largestMeasure, "level", settings.level, withinLimit)
        .positive("viscosity", settings.viscosity)
        .require(settings.depth >= shortestLength, "depth", settings.depth, longEnough);
    if (auto error = errorAbout("Water", checkMeasure(checks, "current", settings.current)))
        return error;
    if (const std::string error = errorIn(settings.region); !error.empty()) {
        return Error{"Water region: " + error};
    }
    if (const std::string error = settings.wakes ? errorIn(*settings.wakes) : ""; !error.empty()) {
        return Error{"Water wakes: " + error};
    }
    if (auto error = errorIn(settings.river, levelFrame)) return error;
    if (settings.source) {
        if (auto error = errorAbout("Water source", check(settings.source->limits()))) return error;
    }
    if (settings.depthMap) {
        if (auto error = errorIn(*settings.depthMap, settings.waves.size(), levelFrame))
            return error;
    }
    return errorIn(settings.waves, settings.depth, levelFrame);
}

std::optional<Error> errorIn(const SeaState& sea) {
    Checks checks;
    checks.notNegative("significantHeight", sea.significantHeight);
    if (sea.significantHeight > 0) {
        checks.positive("peakPeriod", sea.peakPeriod).direction("direction", sea.direction);
    }
    checks.within("spread", sea.spread, 0, 1.571)
        .within("steepness", sea.steepness, 0, 1)
        .positive("peakEnhancement", sea.peakEnhancement)
        .within("waveCount", sea.waveCount, 1, maxWaves)
        .require(sea.depth >= shortestLength, "depth", sea.depth, longEnough)
        .positive("gravity", sea.gravity);
    return errorAbout("Sea state", checks);
}

std::optional<Error> errorInWaveCount(const DepthMap* map, std::size_t waveCount) {
    if (map == nullptr) return std::nullopt;
    const double samples = double(map->columns) * map->rows * double(waveCount);
    if (samples <= maxDepthMapSamples) return std::nullopt;
    return errorAbout("Depth map",
                      Checks().require(false, "columns * rows * the number of waves", samples,
                                       "at most " + std::to_string(maxDepthMapSamples) +
                                           ", so use a coarser map or fewer waves"));
}

std::optional<Error> errorIn(const DepthMap& map, std::size_t waveCount,
                             const LevelFrame& levelFrame) {
    Checks checks;
    checks.within("columns", map.columns, 2, maxDepthMapSide)
        .within("rows", map.rows, 2, maxDepthMapSide);
    if (auto error = errorAbout("Depth map", checks)) return error;
    if (auto error = errorInWaveCount(&map, waveCount)) return error;

    const auto size = static_cast<std::size_t>(map.columns) * static_cast<std::size_t>(map.rows);
    const std::string sizeRule = std::to_string(size) + ", for " + std::to_string(map.rows) +
                                 " rows of " + std::to_string(map.columns) + " columns";
    checkMeasure(checks, "origin", map.origin);
    checkMeasure(checks, "columnStep", map.columnStep);
    checkMeasure(checks, "rowStep", map.rowStep);
    constexpr std::string_view level =
        "level and at least 0.001 long (set the world's gravity before adding water)";
    const MapPoint columnStep = levelFrame.onMap(map.columnStep);
    const MapPoint rowStep = levelFrame.onMap(map.rowStep);
    checks.require(length(columnStep) >= 1e-3, "columnStep", map.columnStep, level)
        .require(length(rowStep) >= 1e-3, "rowStep", map.rowStep, level)
        .require(spansPlane(columnStep, rowStep), "rowStep", map.rowStep,
                 "at 10 degrees or more to columnStep")
        .require(map.depths.size() == size, "the number of depths", double(map.depths.size()),
                 sizeRule)
        .require(map.currents.empty() || map.currents.size() == size, "the number of currents",
                 double(map.currents.size()), "0 or " + sizeRule);
    if (auto error = errorAbout("Depth map", checks)) return error;
    return errorInMapValues(map);
}

}  // namespace bt_fluid::detail
