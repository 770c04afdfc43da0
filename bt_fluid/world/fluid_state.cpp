// What is saved of the air, the waters and their clock.

#include <cmath>

#include "bt_fluid/core/archive.h"
#include "bt_fluid/fields/air/air_mass.h"
#include "bt_fluid/fields/water/checks.h"
#include "bt_fluid/fields/water/waters.h"

namespace bt_fluid::detail {
namespace {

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

void AirMass::serialize(Archive& archive) {
    AirSettings saved{settings_.wind, settings_.gusts, {}, settings_.density, settings_.seaLevel};
    Gusts& gusts = saved.gusts;
    archive.copies(saved.wind, AsDouble{gusts.speed}, AsDouble{gusts.size}, AsDouble{gusts.period},
                   gusts.seed, AsDouble{saved.seaLevel});
    saved.density = archive.maybe(saved.density);
    archive.require(errorIn(saved).empty(), "the air");
    if (archive.loading()) take(saved);
}

void Waters::serialize(Archive& archive) {
    constexpr double latest = 2e12;  // Twice what setTime takes.
    double time = time_;
    btVector3 gravity = gravityVector_;
    std::uint64_t nextSerial = nextSerial_;
    std::uint64_t changes = changes_;
    archive.copies(time, gravity, nextSerial, changes);
    archive.require(std::abs(time) <= latest, "the time");
    archive.require(changes >> 63 == 0 && nextSerial >> 63 == 0, "the waters' counters");
    if (!archive.match(size(), "the number of waters")) return;

    Waters under([](std::string_view /*message*/) {});
    under.setGravity(gravity);
    if (archive.loading()) {
        time_ = time;
        gravityVector_ = under.gravityVector_;
        gravity_ = under.gravity_;
        levelFrame_ = under.levelFrame_;
        fading_.clear();
    }

    std::uint64_t previous = 0;
    std::vector<std::uint64_t> serials;
    for (const Entry& entry : entries_) {
        archive.copies(serials.emplace_back(entry.serial));
        archive.require(serials.back() > previous && serials.back() < nextSerial,
                        "a water's serial");
        previous = serials.back();
    }
    for (std::size_t i = 0; archive.loading() && i < size(); ++i) entries_[i].serial = serials[i];
    for (const Entry& entry : entries_)
        WaterBody::of(*entry.water).serialize(archive, entry.serial, under.levelFrame_);

    if (!archive.loading()) return;
    nextSerial_ = nextSerial;
    changes_ = changes;
    ++revision_;  // It never goes back, since pointers to waters are kept for as long as it stays.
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

void NearbyWaters::serialize(Archive& archive, const Waters& waters) {
    const bool current = archive.flag(revision_ == waters.revision());
    archive.members(center_, AsDouble{radius_});
    if (!archive.loading()) return;
    revision_ = 0;
    if (current) gather(waters);
}

}  // namespace bt_fluid::detail
