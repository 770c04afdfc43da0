#include "bt_fluid/fields/water/wave_state.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "bt_fluid/core/archive.h"
#include "bt_fluid/core/hash.h"
#include "bt_fluid/core/scalar.h"
#include "bt_fluid/fields/water/checks.h"
#include "bt_fluid/fields/water/shore/shore_kernel.h"
#include "bt_fluid/fields/water/waters.h"

namespace bt_fluid::detail {
namespace {

/// Returns the wavelength of a single wave with the sea's height and curvature. Curvature is what
/// interpolation between samples misses.
double curvatureWavelength(const WaveBank& bank) {
    double height = 0;
    double curvature = 0;
    for (std::size_t i = 0; i < bank.terms.size(); ++i) {
        const double amplitude = std::max(bank.amplitude[i], bank.amplitude[i] + bank.change[i]);
        height += amplitude * amplitude;
        curvature += amplitude * amplitude / std::pow(bank.wavelength[i], 4);
    }
    return curvature > 0 ? std::pow(height / curvature, 0.25) : HUGE_VAL;
}

void serializeWaves(Archive& archive, std::vector<Wave>& waves) {
    waves.resize(archive.number(waves.size(), maxWaves, "the number of waves"));
    for (Wave& wave : waves) {
        archive.copies(AsDouble{wave.amplitude}, AsDouble{wave.wavelength}, wave.direction,
                       AsDouble{wave.phase}, AsDouble{wave.steepness}, AsDouble{wave.veer});
        if (archive.version() >= 3) {
            archive.copies(AsDouble{wave.gravity}, AsDouble{wave.greatestSteepness});
        } else {
            wave.gravity = wave.greatestSteepness = 0;
        }
    }
}

bool isDuration(double seconds) {
    return seconds >= 0 && std::isfinite(seconds);
}

}  // namespace

WaterComponent::Bounds WaveState::bounds(const WaterBody& water) const {
    Hash hash;
    if (fading()) hash.add(state_.start).add(state_.seconds);
    if (active()) hash.add(state_.offset.east).add(state_.offset.north);
    for (const std::vector<Wave>* waves : {&state_.leaving, &state_.coming}) {
        hash.addBits(waves->size());
        for (const Wave& wave : *waves) {
            hash.add(wave.amplitude).add(wave.wavelength).add(wave.direction);
            hash.add(wave.phase).add(wave.steepness).add(wave.veer);
            hash.add(wave.gravity).add(wave.greatestSteepness);
        }
    }
    Bounds bounds{-bank_.reach, bank_.reach + bank_.greatestLift, curvatureWavelength(bank_),
                  !active()};
    if (shore_ && active()) {
        const SeaBed& bed = water.seaBed();
        hash.addBits(bed.hash()).add(bed.origin().east).add(bed.origin().north);
        bounds.lowest *= shore_->greatestGain();
        bounds.highest *= shore_->greatestGain();
        bounds.wavelength *= shore_->shortening();
    }
    bounds.hash = hash.value();
    return bounds;
}

WaveView WaveState::viewFrom(const btVector3& origin, double time) const {
    const MapPoint carried{state_.offset.east + current_.east * time,
                           state_.offset.north + current_.north * time};
    return {bank_.levelFrame.onMap(origin) - firstOrigin_ - carried, time, fadeAt(time), current_};
}

void WaveState::addFlow(const WaterBody& water, const btVector3& origin, Probes& probes) const {
    const double elapsed = probes.nodes != nullptr ? probes.nodes->elapsed : 0;
    const WaveView view = viewFrom(origin, water.waters().time() + elapsed);
    if (shore_) return addShoreWaves(*shore_, view, bank_.levelFrame.onMap(origin), probes);
    addWaves(bank_, view, probes);
}

void WaveState::addSurface(const WaterBody& water, const btVector3* points,
                           SurfaceSamples& samples) const {
    const WaveView view = viewFrom(points[0], water.waters().time());
    if (shore_) return addShoreSurface(*shore_, view, bank_.levelFrame.onMap(points[0]), samples);
    addWaveSurface(bank_, view, samples);
}

float WaveState::energyShareAt(const btVector3& point, double time) const {
    return shore_->energyShareAt(bank_.levelFrame.onMap(point), fadeAt(time));
}

float WaveState::fadeAt(double time) const {
    if (!fading()) return 1;
    return static_cast<float>(smoothStep(time - state_.start, 0, state_.seconds));
}

void WaveState::set(const std::vector<Wave>& waves) {
    state_.coming = waves;
    state_.leaving.clear();
    state_.waiting.clear();
    state_.seconds = 0;
    state_.waitingSeconds.reset();
}

void WaveState::configure(const WaterBody& water) {
    const WaterSettings& settings = water.settings();
    followCurrent(water);
    // A fade ends at once if its other waves are too many for a new map.
    const bool fits = !errorInWaveCount(settings.depthMap.get(),
                                        std::max(state_.leaving.size(), state_.coming.size()));
    if (fits && settings.waves == targetOf(state_) && settings.depth == depth_) {
        return rebuildShore(water);
    }
    set(settings.waves);
    rebuild(water);
}

void WaveState::followCurrent(const WaterBody& water) {
    const MapPoint current = water.waters().levelFrame().onMap(water.settings().current);
    const MapPoint change = current - std::exchange(current_, current);
    const double time = water.waters().time();
    state_.offset =
        active() ? state_.offset - MapPoint{change.east * time, change.north * time} : MapPoint{};
}

void WaveState::startFade(const WaterBody& water, double seconds) {
    const std::vector<Wave>& waves = water.settings().waves;
    if (seconds == 0) {
        set(waves);
    } else {
        state_.waiting = waves;
        state_.waitingSeconds = seconds;
        bank_.reserve(state_.coming.size() + waves.size());
        if (!fading()) begin(water.waters().time());
    }
    rebuild(water);
}

void WaveState::begin(double start) {
    state_.leaving.clear();
    state_.start = start;
    state_.seconds = state_.waitingSeconds.value_or(0);
    if (!state_.waitingSeconds) return;
    state_.leaving.swap(state_.coming);
    state_.coming.swap(state_.waiting);
    state_.waitingSeconds.reset();
}

bool WaveState::advance(const WaterBody& water) {
    const double now = water.waters().time();
    // If the time is set back to before the fade, the fade starts then instead of waiting.
    state_.start = std::min(state_.start, now);
    bool changed = false;
    while (fading() && now >= state_.start + state_.seconds) {
        begin(state_.start + state_.seconds);
        changed = true;
    }
    if (changed) rebuild(water);
    return changed;
}

void WaveState::rebuild(const WaterBody& water) {
    depth_ = water.settings().depth;
    bank_.levelFrame = water.waters().levelFrame();
    current_ = bank_.levelFrame.onMap(water.settings().current);
    firstOrigin_ = water.waters().firstOrigin();
    bank_.depth = static_cast<float>(std::min<double>(depth_, largestMeasure));
    bank_.build(state_.leaving, state_.coming, water.waters().meter());
    rebuildShore(water);
}

void WaveState::rebuildShore(const WaterBody& water) {
    if (!water.seaBed().present()) return shore_.reset();
    if (!shore_) shore_ = std::make_shared<ShoreWaves>();
    shore_->build(water, state_.leaving, state_.coming, state_.waiting);
}

void WaveState::serialize(Archive& archive, const WaterBody& water, WaterSettings& settings,
                          const SettingsTest& areValid) {
    State state = state_;
    for (std::vector<Wave>* waves : {&state.leaving, &state.coming, &state.waiting}) {
        serializeWaves(archive, *waves);
    }
    archive.copies(state.start, state.seconds);
    state.waitingSeconds = archive.maybe(state.waitingSeconds);
    settings.waves = targetOf(state);
    if (archive.version() >= 2) {
        archive.copies(state.offset.east, state.offset.north);
    } else if (archive.loading()) {
        // In version 1 the current had not moved the crests.
        const Waters& waters = water.waters();
        state.offset = waters.levelFrame().onMap(settings.current);
        state.offset = {-state.offset.east * waters.time(), -state.offset.north * waters.time()};
    }

    if (archive.loading()) {
        state_ = state;
        bank_.reserve(state_.coming.size() + state_.waiting.size());
    } else if (!archive.saving()) {
        archive.require(std::isfinite(state.start) && isDuration(state.seconds) &&
                            isDuration(state.waitingSeconds.value_or(0)),
                        "a fade");
        archive.require(length(state.offset) < 1e30, "the distance that waves were carried");
        archive.require(!errorInWaveCount(settings.depthMap.get(), state.waiting.size()), "a fade");
        WaterSettings sea;
        sea.depth = settings.depth;
        for (const std::vector<Wave>* waves : {&state.leaving, &state.coming}) {
            sea.waves = *waves;
            archive.require(
                areValid(sea) && !errorInWaveCount(settings.depthMap.get(), waves->size()),
                "a water's settings");
        }
    }
}

}  // namespace bt_fluid::detail
