// What is saved of the air, the waters and their clock.

#include <cmath>

#include "bt_fluid/fields/air/air_mass.h"
#include "bt_fluid/fields/water/checks.h"
#include "bt_fluid/fields/water/waters.h"
#include "bt_fluid/core/archive.h"

namespace bt_fluid::detail {
namespace {

void carryWaves(Archive& archive, std::vector<Wave>& waves) {
    waves.resize(archive.number(waves.size(), maxWaves, "the number of waves"));
    for (Wave& wave : waves) {
        archive.copies(Wide{wave.amplitude}, Wide{wave.wavelength}, wave.direction,
                       Wide{wave.phase}, Wide{wave.steepness}, Wide{wave.veer});
    }
}

/// All but the waves, which the swell has, and the game's source.
void carrySettings(Archive& archive, WaterSettings& settings) {
    archive.copies(Wide{settings.density}, Wide{settings.level}, settings.current,
                   Wide{settings.depth}, Wide{settings.viscosity}, settings.dry);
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
        archive.copies(point.position, Wide{point.width}, Wide{point.speed}, Wide{point.depth});
}

bool isDuration(double seconds) {
    return seconds >= 0 && std::isfinite(seconds);
}

}  // namespace

void AirMass::carry(Archive& archive) {
    AirSettings saved{settings_.wind, settings_.gusts, {}, settings_.density, settings_.seaLevel};
    Gusts& gusts = saved.gusts;
    archive.copies(saved.wind, Wide{gusts.speed}, Wide{gusts.size}, Wide{gusts.period}, gusts.seed,
                   Wide{saved.seaLevel});
    saved.density = archive.maybe(saved.density);
    archive.require(faultIn(saved).empty(), "the air");
    if (archive.loading()) take(saved);
}

void Waters::carry(Archive& archive) {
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
        horizon_ = under.horizon_;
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
        Liquid::of(*entry.water).carry(archive, entry.serial, under.horizon_);

    if (!archive.loading()) return;
    nextSerial_ = nextSerial;
    changes_ = changes;
    ++revision_;  // It never goes back, since pointers to waters are kept for as long as it stays.
}

void Liquid::carry(Archive& archive, std::uint64_t serial, const Horizon& horizon) {
    if (archive.loading()) serial_ = serial;
    if (!archive.match(valid_ ? 1 : 0, "whether a water has good settings") || !valid_) return;
    archive.match(settings_.source ? 1 : 0, "whether a water has a source");

    std::uint64_t revision = revision_;
    WaterSettings settings = settings_;
    Swell::State swell = swell_.state();
    archive.copies(revision);
    carrySettings(archive, settings);
    for (std::vector<Wave>* waves : {&swell.leaving, &swell.coming, &swell.waiting})
        carryWaves(archive, *waves);
    archive.copies(swell.start, swell.seconds);
    swell.waitingSeconds = archive.maybe(swell.waitingSeconds);
    settings.waves = swell.waitingSeconds ? swell.waiting : swell.coming;

    if (archive.loading()) {
        settings_ = settings;
        swell_.resume(swell);
        layOut();
        revision_ = revision;
    } else if (!archive.saving()) {
        archive.require(std::isfinite(swell.start) && isDuration(swell.seconds) &&
                            isDuration(swell.waitingSeconds.value_or(0)),
                        "a fade");
        // Gravity may have turned since they were taken, and left a wave or a river upright.
        const auto goodUnder = [&](const Horizon& level) {
            return !faultIn(settings, level) && !faultIn(swell.leaving, settings.depth, level) &&
                   !faultIn(swell.coming, settings.depth, level);
        };
        archive.require(goodUnder(horizon) || goodUnder(judgedUnder_), "a water's settings");
    }
}

void NearbyWaters::carry(Archive& archive, const Waters& waters) {
    const bool current = archive.flag(revision_ == waters.revision());
    archive.members(center_, Wide{radius_});
    if (!archive.loading()) return;
    revision_ = 0;
    if (current) gather(waters);
}

}  // namespace bt_fluid::detail
