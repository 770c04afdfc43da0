#include "bt_fluid/fields/water/water_body.h"

#include <algorithm>
#include <cmath>
#include <string>

#include "bt_fluid/core/archive.h"
#include "bt_fluid/core/hash.h"
#include "bt_fluid/core/validation.h"
#include "bt_fluid/fields/water/checks.h"
#include "bt_fluid/fields/water/waters.h"

namespace bt_fluid::detail {
namespace {

/// So that a game that sets its water every frame lets bodies sleep in it.
bool same(const WaterSettings& a, const WaterSettings& b) {
    const auto samePoint = [](const RiverPoint& p, const RiverPoint& q) {
        return p.position == q.position && p.width == q.width && p.speed == q.speed &&
               p.depth == q.depth;
    };
    return a.density == b.density && a.level == b.level && a.current == b.current &&
           a.waves == b.waves && a.region.bounded() == b.region.bounded() &&
           a.region.pose() == b.region.pose() && a.region.halfExtents() == b.region.halfExtents() &&
           std::equal(a.river.begin(), a.river.end(), b.river.begin(), b.river.end(), samePoint) &&
           a.source == b.source && a.depth == b.depth && a.viscosity == b.viscosity &&
           a.dry == b.dry;
}

/// Of the one wave with the sea's height and curvature, which is what interpolation misses.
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

Region withRounding(const Region& region) {
    if (!region.bounded()) return region;
    const btTransform& pose = region.pose();
    const btVector3 magnitudes =
        region.halfExtents() + pose.getOrigin().absolute() * pose.getBasis().absolute();
    return Region::box(pose, region.halfExtents() + magnitudes * (2 * SIMD_EPSILON));
}

std::uint64_t hashOf(const River& river) {
    Hash hash;
    for (const RiverPoint& point : river) {
        hash.add(point.position).add(point.width).add(point.speed).add(point.depth);
    }
    return hash.value();
}

std::uint64_t hashOf(const WaveState& waveState) {
    const WaveState::State& state = waveState.state();
    Hash hash;
    if (waveState.fading()) hash.add(state.start).add(state.seconds);
    for (const std::vector<Wave>* waves : {&state.leaving, &state.coming}) {
        hash.addBits(waves->size());
        for (const Wave& wave : *waves) {
            hash.add(wave.amplitude).add(wave.wavelength).add(wave.direction);
            hash.add(wave.phase).add(wave.steepness).add(wave.veer);
        }
    }
    return hash.value();
}

void serializeWaves(Archive& archive, std::vector<Wave>& waves) {
    waves.resize(archive.number(waves.size(), maxWaves, "the number of waves"));
    for (Wave& wave : waves) {
        archive.copies(AsDouble{wave.amplitude}, AsDouble{wave.wavelength}, wave.direction,
                       AsDouble{wave.phase}, AsDouble{wave.steepness}, AsDouble{wave.veer});
    }
}

/// All but the waves, which the swell has, and the game's source.
void serializeSettings(Archive& archive, WaterSettings& settings) {
    archive.copies(AsDouble{settings.density}, AsDouble{settings.level}, settings.current,
                   AsDouble{settings.depth}, AsDouble{settings.viscosity}, settings.dry);
    if (archive.flag(settings.region.bounded())) {
        btTransform pose = settings.region.pose();
        btVector3 halfExtents = settings.region.halfExtents();
        archive.copies(pose, halfExtents);
        settings.region = Region::box(pose, halfExtents);
    } else {
        settings.region = {};
    }
    settings.river.resize(
        archive.number(settings.river.size(), maxRiverPoints, "the number of river points"));
    for (RiverPoint& point : settings.river)
        archive.copies(point.position, AsDouble{point.width}, AsDouble{point.speed},
                       AsDouble{point.depth});
}

bool isDuration(double seconds) {
    return seconds >= 0 && std::isfinite(seconds);
}

}  // namespace

void WaterBody::setSettings(const WaterSettings& settings) {
    if (const auto error = errorIn(settings, waters_.levelFrame())) {
        return waters_.report(error->message);
    }
    if (valid_ && !settings.source && same(settings, settings_)) return;
    const bool newWaves = settings.waves != settings_.waves || settings.depth != settings_.depth;
    if (settings.source != settings_.source) sourceBlamed_ = false;
    settings_ = settings;
    judgedUnder_ = waters_.levelFrame();
    valid_ = true;
    sourceLimits_ = settings_.source ? settings_.source->limits() : WaterSource::Limits{};
    if (newWaves) {
        waveState_.set(settings_.waves);
        waveState_.layOut(waters_.levelFrame(), waters_.gravity(), settings_.depth);
    }
    riverPath_.lay(settings_.river, waters_.levelFrame());
    updateDerivedValues();
}

void WaterBody::fadeToWaves(const std::vector<Wave>& waves, double seconds) {
    Checks checks;
    if (!checks.notNegative("seconds", seconds).error().empty()) {
        return waters_.report("Water::fadeToWaves: " + checks.error());
    }
    if (const auto error = errorIn(waves, settings_.depth, waters_.levelFrame())) {
        return waters_.report(error->message);
    }
    if (waves == settings_.waves && seconds > 0) return;
    settings_.waves = waves;
    waveState_.fadeTo(waves, seconds, waters_.time());
    layOut();
}

void WaterBody::layOut() {
    waveState_.layOut(waters_.levelFrame(), waters_.gravity(), settings_.depth);
    riverPath_.lay(settings_.river, waters_.levelFrame());
    updateDerivedValues();
}

void WaterBody::followClock() {
    if (waveState_.followClock(waters_.time())) layOut();
}

void WaterBody::updateDerivedValues() {
    const WaveBank& bank = waveState_.bank();
    flat_ = steady() && riverPath_.empty();
    lowest_ = static_cast<btScalar>(settings_.level + riverPath_.lowest() - bank.reach);
    highest_ = static_cast<btScalar>(settings_.level + riverPath_.highest() + bank.reach);
    double wavelength = std::min(riverPath_.shortestWavelength(), curvatureWavelength(bank));
    if (settings_.source) {
        lowest_ += sourceLimits_.lowest;
        highest_ += sourceLimits_.highest;
        // Its finest detail is a small part of it, as in any sea.
        wavelength = std::min(wavelength, 2.0 * sourceLimits_.shortestWavelength);
    }
    spacing_ = static_cast<float>(wavelength / 8);
    region_ = withRounding(settings_.region);
    riverHash_ = hashOf(settings_.river);
    Hash pattern;
    pattern.add(settings_.level).add(settings_.current).add(settings_.depth);
    pattern.addBits(reinterpret_cast<std::uintptr_t>(settings_.source.get()));
    pattern_ = pattern.addBits(riverHash_).addBits(hashOf(waveState_)).value();
    revision_ = waters_.didChange(*this);
}

std::optional<btDbvtVolume> WaterBody::extent() const {
    if (region_.bounded()) {
        btVector3 low;
        btVector3 high;
        btTransformAabb(region_.halfExtents(), 0, region_.pose(), low, high);
        // The index adds and multiplies sizes, which must stay finite.
        const btVector3 limit = btVector3(1, 1, 1) * static_cast<btScalar>(4 * largestMeasure);
        low.setMax(-limit);
        high.setMin(limit);
        return btDbvtVolume::FromMM(low, high);
    }
    if (riverPath_.empty()) return std::nullopt;

    const btVector3& up = waters_.levelFrame().up;
    const auto rise = static_cast<btScalar>(
        std::min(highest_ - riverPath_.highest(), largestMeasure) - settings_.level);
    btDbvtVolume box = btDbvtVolume::FromCR(settings_.river[0].position + up * settings_.level, 0);
    for (const RiverPoint& point : settings_.river) {
        for (const btScalar height : {rise, -point.depth}) {
            const btVector3 center = point.position + up * (settings_.level + height);
            Merge(box, btDbvtVolume::FromCR(center, point.width / 2), box);
        }
    }
    return box;
}

btScalar WaterBody::inset(const btVector3& point) const {
    const btScalar inRegion = region_.inset(point);
    if (riverPath_.empty()) return inRegion;
    const LevelFrame& levelFrame = waters_.levelFrame();
    const RiverPath::Section section = riverPath_.at(levelFrame.onMap(point));
    const double bed = settings_.level + section.height - section.depth;
    return btMin(inRegion,
                 static_cast<btScalar>(std::min(section.inset, levelFrame.heightOf(point) - bed)));
}

bool WaterBody::mayTouch(const btVector3& center, btScalar radius) const {
    const LevelFrame& levelFrame = waters_.levelFrame();
    return valid_ && (settings_.dry || levelFrame.up.dot(center) - radius <= highest_) &&
           region_.inset(center) >= -radius &&
           (riverPath_.empty() || riverPath_.within(levelFrame.onMap(center), radius));
}

bool WaterBody::holds(const btVector3& point) const {
    if (!valid_ || !(inset(point) >= 0)) return false;
    const btScalar height = waters_.levelFrame().up.dot(point);
    if (settings_.dry || height < lowest_) return true;
    if (!(height <= highest_)) return false;
    btScalar surface = 0;
    surfaceAt(&point, 1, &surface, nullptr);
    return height <= surface;
}

void WaterBody::serialize(Archive& archive, std::uint64_t serial, const LevelFrame& levelFrame) {
    if (archive.loading()) serial_ = serial;
    if (!archive.match(valid_ ? 1 : 0, "whether a water has good settings") || !valid_) return;
    archive.match(settings_.source ? 1 : 0, "whether a water has a source");

    std::uint64_t revision = revision_;
    WaterSettings settings = settings_;
    WaveState::State waveState = waveState_.state();
    archive.copies(revision);
    serializeSettings(archive, settings);
    for (std::vector<Wave>* waves : {&waveState.leaving, &waveState.coming, &waveState.waiting})
        serializeWaves(archive, *waves);
    archive.copies(waveState.start, waveState.seconds);
    waveState.waitingSeconds = archive.maybe(waveState.waitingSeconds);
    settings.waves = waveState.waitingSeconds ? waveState.waiting : waveState.coming;

    if (archive.loading()) {
        settings_ = settings;
        waveState_.resume(waveState);
        layOut();
        revision_ = revision;
    } else if (!archive.saving()) {
        archive.require(std::isfinite(waveState.start) && isDuration(waveState.seconds) &&
                            isDuration(waveState.waitingSeconds.value_or(0)),
                        "a fade");
        // Gravity may have turned since they were taken, and left a wave or a river upright.
        const auto goodUnder = [&](const LevelFrame& level) {
            return !errorIn(settings, level) &&
                   !errorIn(waveState.leaving, settings.depth, level) &&
                   !errorIn(waveState.coming, settings.depth, level);
        };
        archive.require(goodUnder(levelFrame) || goodUnder(judgedUnder_), "a water's settings");
    }
}

}  // namespace bt_fluid::detail
