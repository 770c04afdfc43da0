#include "bt_fluid/fields/water/wave_bank.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "bt_fluid/fields/water/dispersion.h"

#include "bt_fluid/core/simd/algebra.h"

namespace bt_fluid::detail {
namespace {

/// Above this value of kd, the bed changes a wave's motion at the surface by less than one part in
/// a million, and less than a thousandth of the motion reaches the bed.
constexpr double deepWater = 7;
/// The Newton search on Gerstner waves may leave this error in the height, m.
constexpr double heightError = 2e-4;

WaveTerm termOf(const Wave& wave, const MapPoint& heading, double omega, double bedReflection) {
    const double k = twoPi / wave.wavelength;
    const double speed = omega / (1 - bedReflection);
    const auto east = [&](double size) { return static_cast<float>(size * heading.east); };
    const auto north = [&](double size) { return static_cast<float>(size * heading.north); };
    WaveTerm term{};
    term.turnsEast = east(1.0 / wave.wavelength);
    term.turnsNorth = north(1.0 / wave.wavelength);
    term.slopeEast = east(k);
    term.slopeNorth = north(k);
    term.swayEast = east(wave.steepness);
    term.swayNorth = north(wave.steepness);
    term.foldEast = term.swayEast * term.slopeEast;
    term.foldCross = term.swayEast * term.slopeNorth;
    term.foldNorth = term.swayNorth * term.slopeNorth;
    term.halvingsPerMeter = static_cast<float>(k * log2OfE);
    term.headScale = static_cast<float>(1 / (1 + bedReflection));
    term.speedEast = east(speed);
    term.speedNorth = north(speed);
    term.speedUp = static_cast<float>(speed);
    term.omega = static_cast<float>(omega);
    term.waveNumber = static_cast<float>(k);
    return term;
}

std::size_t padded(std::size_t count) {
    return (count + WaveBank::padding - 1) / WaveBank::padding * WaveBank::padding;
}

template <class Change>
void forEachColumn(WaveBank& bank, const Change& change) {
    for (auto* column : {&bank.start, &bank.turnsEast, &bank.turnsNorth, &bank.frequency}) {
        change(*column);
    }
    for (auto* column : {&bank.amplitude, &bank.change, &bank.wavelength, &bank.steepness,
                         &bank.omega, &bank.slopeEast, &bank.slopeNorth})
        change(*column);
}

}  // namespace

MapPoint headingOf(const Wave& wave, const LevelFrame& levelFrame) {
    const btVector3& given = wave.direction;
    const double cosine = std::cos(double{wave.veer});
    const double sine = std::sin(double{wave.veer});
    MapPoint heading = levelFrame.onMap(given);
    if (levelFrame.up != btVector3(0, 1, 0)) {
        const MapPoint sea = levelFrame.onMap(given.rotate({0, 1, 0}, -wave.veer));
        heading = {cosine * sea.east - sine * sea.north, sine * sea.east + cosine * sea.north};
    }
    const double size = length(heading);
    if (!(size > 1e-4 * given.length())) return {};
    return {heading.east / size, heading.north / size};
}

double foldingOf(const std::vector<Wave>& waves, double depth, const LevelFrame& levelFrame) {
    double east = 0;
    double cross = 0;
    double north = 0;
    for (const Wave& given : waves) {
        const Wave wave = underGravity(given, levelFrame.gravity, depth);
        const MapPoint heading = headingOf(wave, levelFrame);
        const double squeeze = twoPi / wave.wavelength * wave.amplitude * wave.steepness;
        east += squeeze * heading.east * heading.east;
        cross += squeeze * heading.east * heading.north;
        north += squeeze * heading.north * heading.north;
    }
    // This is the larger eigenvalue.
    return (east + north) / 2 + std::hypot((east - north) / 2, cross);
}

void WaveBank::reserve(std::size_t waves) {
    terms.reserve(waves);
    termColumns.reserve(padded(waves) / widestLaneCount);
    forEachColumn(*this, [&](auto& column) { column.reserve(padded(waves)); });
}

void WaveBank::build(const std::vector<Wave>& leaving, const std::vector<Wave>& coming,
                     double meter) {
    const double gravity = levelFrame.gravity;
    const std::size_t total = leaving.size() + coming.size();
    std::array<Wave, maxWaveTerms> waves;
    // These are the sums of amplitude and of amplitude · k², for the leaving and the coming waves.
    std::array<double, 2> heights{};
    std::array<double, 2> curvatures{};
    for (std::size_t index = 0; index < total; ++index) {
        const bool leaves = index < leaving.size();
        const Wave& given = leaves ? leaving[index] : coming[index - leaving.size()];
        const Wave& wave = waves[index] = underGravity(given, gravity, depth);
        heights[leaves ? 0 : 1] += wave.amplitude;
        curvatures[leaves ? 0 : 1] += wave.amplitude * std::pow(twoPi / wave.wavelength, 2);
    }
    std::array<std::size_t, maxWaveTerms> order{};
    std::size_t kept = 0;
    for (std::size_t index = 0; index < total; ++index) {
        const Wave& wave = waves[index];
        if (wave.amplitude > 0 && length(headingOf(wave, levelFrame)) > 0) order[kept++] = index;
    }
    std::sort(order.data(), order.data() + kept, [&](std::size_t a, std::size_t b) {
        const btScalar longer = waves[a].wavelength - waves[b].wavelength;
        return longer != 0 ? longer > 0 : a < b;
    });

    terms.clear();
    termColumns.assign(padded(kept) / widestLaneCount, {});
    forEachColumn(*this, [&](auto& column) { column.assign(padded(kept), 0); });
    shallow = kept > 0 && twoPi / waves[order[0]].wavelength * depth < deepWater;
    sways = false;
    double energy = 0;
    double energySlope = 0;
    btVector3 energySlowness(0, 0, 0);
    double drift = 0;
    double driftSlope = 0;
    double lift = 0;
    for (std::size_t i = 0; i < kept; ++i) {
        const Wave& wave = waves[order[i]];
        const MapPoint heading = headingOf(wave, levelFrame);
        const double k = twoPi / wave.wavelength;
        const double angularFrequency = std::sqrt(gravity * k * std::tanh(k * depth));
        terms.push_back(
            termOf(wave, heading, angularFrequency, shallow ? std::exp(-2 * k * depth) : 0));
        putInColumns(termColumns, i, terms.back());
        start[i] = wave.phase / twoPi;
        turnsEast[i] = heading.east / wave.wavelength;
        turnsNorth[i] = heading.north / wave.wavelength;
        frequency[i] = angularFrequency / twoPi;
        const auto size = static_cast<float>(wave.amplitude);
        const bool leaves = order[i] < leaving.size();
        amplitude[i] = leaves ? size : 0;
        change[i] = leaves ? -size : size;
        slopeEast[i] = static_cast<float>(k * heading.east);
        slopeNorth[i] = static_cast<float>(k * heading.north);
        energy += wave.amplitude * wave.amplitude;
        energySlope += wave.amplitude * wave.amplitude * k;
        energySlowness += levelFrame.toWorld(heading, 0) *
                          btScalar(wave.amplitude * wave.amplitude * k / angularFrequency);
        drift += wave.amplitude * wave.amplitude * k * angularFrequency;
        driftSlope += wave.amplitude * wave.amplitude * k * angularFrequency * k;
        lift += wave.steepness * wave.amplitude * wave.amplitude * k / 2;
        steepness[i] = static_cast<float>(wave.steepness);
        omega[i] = static_cast<float>(angularFrequency);
        wavelength[i] = static_cast<float>(wave.wavelength);
        sways = sways || wave.steepness > 0;
    }
    if (energy > 0) meanWaveNumber = static_cast<float>(energySlope / energy);
    slowness = energy > 1e-20 ? toVec3(energySlowness / btScalar(energy)) : Vec3{};
    if (drift > 0) driftWaveNumber = static_cast<float>(driftSlope / drift);
    greatestLift = static_cast<float>(lift);

    reach = static_cast<float>(std::max(heights[0], heights[1]));
    // A step δ that is corrected to first order leaves at most curvature · δ² / 2.
    const double curvature = std::max(curvatures[0], curvatures[1]);
    tolerance = static_cast<float>(2 * heightError * meter / std::max(curvature, 1e-9));
}

}  // namespace bt_fluid::detail
