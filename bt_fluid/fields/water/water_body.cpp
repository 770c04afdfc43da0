#include "bt_fluid/fields/water/water_body.h"

#include <algorithm>
#include <cmath>
#include <string>

#include "bt_fluid/fields/water/checks.h"
#include "bt_fluid/core/hash.h"
#include "bt_fluid/fields/water/waters.h"
#include "bt_fluid/core/validation.h"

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

std::uint64_t hashOf(const Swell& swell) {
    const Swell::State& state = swell.state();
    Hash hash;
    if (swell.fading()) hash.add(state.start).add(state.seconds);
    for (const std::vector<Wave>* waves : {&state.leaving, &state.coming}) {
        hash.addBits(waves->size());
        for (const Wave& wave : *waves) {
            hash.add(wave.amplitude).add(wave.wavelength).add(wave.direction);
            hash.add(wave.phase).add(wave.steepness).add(wave.veer);
        }
    }
    return hash.value();
}

}  // namespace

void Liquid::setSettings(const WaterSettings& settings) {
    if (const auto fault = faultIn(settings, waters_.horizon())) {
        return waters_.report(fault->message);
    }
    if (valid_ && !settings.source && same(settings, settings_)) return;
    const bool newWaves = settings.waves != settings_.waves || settings.depth != settings_.depth;
    if (settings.source != settings_.source) sourceBlamed_ = false;
    settings_ = settings;
    judgedUnder_ = waters_.horizon();
    valid_ = true;
    sourceLimits_ = settings_.source ? settings_.source->limits() : WaterSource::Limits{};
    if (newWaves) {
        swell_.set(settings_.waves);
        swell_.layOut(waters_.horizon(), waters_.gravity(), settings_.depth);
    }
    course_.lay(settings_.river, waters_.horizon());
    takeStock();
}

void Liquid::fadeToWaves(const std::vector<Wave>& waves, double seconds) {
    Checks checks;
    if (!checks.notNegative("seconds", seconds).fault().empty()) {
        return waters_.report("Water::fadeToWaves: " + checks.fault());
    }
    if (const auto fault = faultIn(waves, settings_.depth, waters_.horizon())) {
        return waters_.report(fault->message);
    }
    if (waves == settings_.waves && seconds > 0) return;
    settings_.waves = waves;
    swell_.fadeTo(waves, seconds, waters_.time());
    layOut();
}

void Liquid::layOut() {
    swell_.layOut(waters_.horizon(), waters_.gravity(), settings_.depth);
    course_.lay(settings_.river, waters_.horizon());
    takeStock();
}

void Liquid::followClock() {
    if (swell_.followClock(waters_.time())) layOut();
}

void Liquid::takeStock() {
    const WaveBank& bank = swell_.bank();
    flat_ = steady() && course_.empty();
    lowest_ = static_cast<btScalar>(settings_.level + course_.lowest() - bank.reach);
    highest_ = static_cast<btScalar>(settings_.level + course_.highest() + bank.reach);
    double wavelength = std::min(course_.shortestWavelength(), curvatureWavelength(bank));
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
    pattern_ = pattern.addBits(riverHash_).addBits(hashOf(swell_)).value();
    revision_ = waters_.didChange(*this);
}

std::optional<btDbvtVolume> Liquid::extent() const {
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
    if (course_.empty()) return std::nullopt;

    const btVector3& up = waters_.horizon().up;
    const auto rise = static_cast<btScalar>(std::min(highest_ - course_.highest(), largestMeasure) -
                                            settings_.level);
    btDbvtVolume box = btDbvtVolume::FromCR(settings_.river[0].position + up * settings_.level, 0);
    for (const RiverPoint& point : settings_.river) {
        for (const btScalar height : {rise, -point.depth}) {
            const btVector3 center = point.position + up * (settings_.level + height);
            Merge(box, btDbvtVolume::FromCR(center, point.width / 2), box);
        }
    }
    return box;
}

btScalar Liquid::inset(const btVector3& point) const {
    const btScalar inRegion = region_.inset(point);
    if (course_.empty()) return inRegion;
    const Horizon& horizon = waters_.horizon();
    const Course::Section section = course_.at(horizon.onMap(point));
    const double bed = settings_.level + section.height - section.depth;
    return btMin(inRegion,
                 static_cast<btScalar>(std::min(section.inset, horizon.heightOf(point) - bed)));
}

bool Liquid::mayTouch(const btVector3& center, btScalar radius) const {
    const Horizon& horizon = waters_.horizon();
    return valid_ && (settings_.dry || horizon.up.dot(center) - radius <= highest_) &&
           region_.inset(center) >= -radius &&
           (course_.empty() || course_.within(horizon.onMap(center), radius));
}

bool Liquid::holds(const btVector3& point) const {
    if (!valid_ || !(inset(point) >= 0)) return false;
    const btScalar height = waters_.horizon().up.dot(point);
    if (settings_.dry || height < lowest_) return true;
    if (!(height <= highest_)) return false;
    btScalar surface = 0;
    surfaceAt(&point, 1, &surface, nullptr);
    return height <= surface;
}

}  // namespace bt_fluid::detail
