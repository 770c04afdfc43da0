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

constexpr std::string_view carriedError =
    "Water: this water rides on a body; change it through that body's action";

/// Equal settings are ignored, so that bodies can sleep in a water that the game sets every frame.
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
           a.dry == b.dry && a.wakes == b.wakes && a.depthMap == b.depthMap;
}

Region withRounding(const Region& region) {
    if (!region.bounded()) return region;
    const btTransform& pose = region.pose();
    const btVector3 magnitudes =
        region.halfExtents() + pose.getOrigin().absolute() * pose.getBasis().absolute();
    return Region::box(pose, region.halfExtents() + magnitudes * (2 * SIMD_EPSILON));
}

/// Lists the settings that belong to no component.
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
}

}  // namespace

Result<void> WaterBody::setSettings(const WaterSettings& settings) {
    if (isCarried()) return waters_.report(carriedError);
    if (const auto error = errorIn(settings, waters_.levelFrame())) {
        if (!valid_) refusal_ = error->message;
        return waters_.report(error->message);
    }
    if (valid_ && !settings.source && same(settings, settings_) &&
        seaBed().matches(settings.depthMap.get())) {
        return {};
    }
    settings_ = settings;
    validatedFrame_ = waters_.levelFrame();
    valid_ = true;
    forEachComponent(*this, [&](auto& component) { component.configure(*this); });
    wakes_.configure(settings_.wakes);
    updateDerivedValues();
    return {};
}

Result<void> WaterBody::fadeToWaves(const std::vector<Wave>& waves, double seconds) {
    if (isCarried()) return waters_.report(carriedError);
    if (!valid_)
        return waters_.report("Water::fadeToWaves: the water is not valid; call setSettings first");
    Checks checks;
    if (!checks.notNegative("seconds", seconds).error().empty()) {
        return waters_.report("Water::fadeToWaves: " + checks.error());
    }
    if (const auto error = errorIn(waves, settings_.depth, waters_.levelFrame())) {
        return waters_.report(error->message);
    }
    if (const auto error = errorInWaveCount(settings_.depthMap.get(), waves.size())) {
        return waters_.report(error->message);
    }
    if (waves == settings_.waves && seconds > 0) return {};
    settings_.waves = waves;
    std::get<WaveState>(components_).startFade(*this, seconds);
    updateDerivedValues();
    return {};
}

void WaterBody::rebuild() {
    forEachComponent(*this, [&](auto& component) { component.rebuild(*this); });
    updateDerivedValues();
}

void WaterBody::carry(const btVector3& point, const btVector3& gradient, btScalar reach,
                      const btVector3& velocity, btScalar density) {
    const double meter = waters_.meter();
    valid_ = true;
    settings_.level = waters_.levelFrame().up.dot(point);
    settings_.current = velocity;
    settings_.density = static_cast<btScalar>(density * meter * meter * meter);
    SurfaceTilt& tilt = std::get<SurfaceTilt>(components_);
    tilt.set(point, gradient, reach);
    updateDerivedValues();
}

void WaterBody::shiftOrigin(const btVector3& origin) {
    if (!valid_) return;
    const btVector3& up = waters_.levelFrame().up;
    settings_.level -= up.dot(origin);
    for (RiverPoint& point : settings_.river) point.position -= origin - up * up.dot(origin);
    if (settings_.region.bounded()) {
        btTransform pose = settings_.region.pose();
        pose.getOrigin() -= origin;
        settings_.region = Region::box(pose, settings_.region.halfExtents());
    }
    wakes_.shiftOrigin(origin);
    if (settings_.depthMap) {
        settings_.depthMap = std::get<SeaBed>(components_).moveTo(seaBed().worldOrigin() - origin);
    }
    rebuild();
}

bool WaterBody::needsAdvance() const {
    bool needed = false;
    forEachComponent(*this, [&](const auto& component) { needed |= component.needsAdvance(); });
    return needed;
}

void WaterBody::advance() {
    bool changed = false;
    forEachComponent(*this, [&](auto& component) {
        if (component.needsAdvance()) changed |= component.advance(*this);
    });
    if (changed) updateDerivedValues();
}

void WaterBody::updateDerivedValues() {
    WaterComponent::Bounds total{settings_.level, settings_.level};
    Hash pattern;
    pattern.add(settings_.level).add(settings_.current).add(settings_.depth);
    flat_ = true;
    forEachComponent(*this, [&](const auto& component) {
        const WaterComponent::Bounds bounds = component.bounds(*this);
        total.lowest += bounds.lowest;
        total.highest += bounds.highest;
        total.wavelength = std::min(total.wavelength, bounds.wavelength);
        total.steady = total.steady && bounds.steady;
        pattern.addBits(bounds.hash);
        flat_ = flat_ && !component.active();
    });
    lowest_ = static_cast<btScalar>(total.lowest);
    highest_ = static_cast<btScalar>(total.highest);
    spacing_ = static_cast<float>(total.wavelength / 8);
    steady_ = total.steady;
    pattern_ = pattern.value();
    region_ = withRounding(settings_.region);
    const double meter = waters_.meter();
    density_ = static_cast<btScalar>(settings_.density / (meter * meter * meter));
    viscosity_ = static_cast<btScalar>(settings_.viscosity * meter * meter);
    if (!isCarried()) revision_ = waters_.didChange(*this);
}

std::optional<btDbvtVolume> WaterBody::extent() const {
    if (region_.bounded()) {
        btVector3 low;
        btVector3 high;
        btTransformAabb(region_.halfExtents(), 0, region_.pose(), low, high);
        // The tree adds and multiplies sizes, so they must stay finite.
        const btVector3 limit = btVector3(1, 1, 1) * static_cast<btScalar>(4 * largestMeasure);
        low.setMax(-limit);
        high.setMin(limit);
        return btDbvtVolume::FromMM(low, high);
    }
    if (riverPath().empty()) return std::nullopt;

    const btVector3& up = waters_.levelFrame().up;
    const auto rise = static_cast<btScalar>(
        std::min(highest_ - riverPath().highest(), largestMeasure) - settings_.level);
    btDbvtVolume box = btDbvtVolume::FromCR(settings_.river[0].position + up * settings_.level, 0);
    for (const RiverPoint& point : settings_.river) {
        for (const btScalar height : {rise, -point.depth}) {
            const btVector3 center = point.position + up * (settings_.level + height);
            Merge(box, btDbvtVolume::FromCR(center, point.width / 2), box);
        }
    }
    return box;
}

btScalar WaterBody::depthAt(const btVector3& point) const {
    if (!seaBed().present()) return settings_.depth;
    return static_cast<btScalar>(seaBed().depthAt(waters_.levelFrame().onMap(point)));
}

btScalar WaterBody::inset(const btVector3& point) const {
    if (seaBed().hasLand() && depthAt(point) <= 0) return -SIMD_INFINITY;
    const btScalar inRegion = region_.inset(point);
    if (riverPath().empty()) return inRegion;
    const LevelFrame& levelFrame = waters_.levelFrame();
    const RiverPath::Section section = riverPath().at(levelFrame.onMap(point));
    const double bed = settings_.level + section.height - section.depth;
    return btMin(inRegion,
                 static_cast<btScalar>(std::min(section.inset, levelFrame.heightOf(point) - bed)));
}

bool WaterBody::mayTouch(const btVector3& center, btScalar radius) const {
    const LevelFrame& levelFrame = waters_.levelFrame();
    return valid_ && (settings_.dry || levelFrame.up.dot(center) - radius <= highest_) &&
           region_.inset(center) >= -radius &&
           (riverPath().empty() || riverPath().within(levelFrame.onMap(center), radius));
}

bool WaterBody::holds(const btVector3& point, WakeUse wakeUse) const {
    if (!valid_ || !(inset(point) >= 0)) return false;
    const btScalar height = waters_.levelFrame().up.dot(point);
    if (settings_.dry || height < lowest_ - marginOf(wakeUse)) return true;
    if (!(height <= highest_ + marginOf(wakeUse))) return false;
    btScalar top = 0;
    surfaceAt(&point, 1, &top, nullptr, wakeUse);
    return height <= top;
}

double WaterBody::calmLevelAt(const MapPoint& place) const {
    return settings_.level + (riverPath().empty() ? 0 : riverPath().at(place).height);
}

btVector3 WaterBody::currentAt(const MapPoint& place) const {
    btVector3 current = settings_.current;
    if (!riverPath().empty()) current += riverPath().at(place).velocity;
    if (!seaBed().active()) return current;
    Probes probes;
    probes.count = 1;
    probes.depth[0] = probes.head[0] = 0;
    probes.offset.set(0, {0, 0, 0});
    probes.velocity.set(0, current);
    probes.acceleration.set(0, {0, 0, 0});
    seaBed().addFlow(*this, waters_.levelFrame().toWorld(place, 0), probes);
    return probes.velocity.at(0);
}

bool WaterBody::covers(const MapPoint& place) const {
    // A pool's region may end at its surface, so the test is made a little below that.
    const double height = calmLevelAt(place) - 1e-3 * waters_.meter();
    return inset(waters_.levelFrame().toWorld(place, height)) >= 0;
}

void WaterBody::serialize(Archive& archive, std::uint64_t serial, const LevelFrame& levelFrame) {
    if (archive.loading()) serial_ = serial;
    if (!archive.match(valid_ ? 1 : 0, "whether a water has good settings") || !valid_) return;
    archive.match(settings_.source ? 1 : 0, "whether a water has a source");

    std::uint64_t revision = revision_;
    WaterSettings settings = settings_;
    archive.copies(revision);
    serializeSettings(archive, settings);
    // Gravity may have turned since the settings were accepted, and left a wave or a river
    // vertical.
    const WaterComponent::SettingsTest areValid = [&](const WaterSettings& tested) {
        return !errorIn(tested, levelFrame) || !errorIn(tested, validatedFrame_);
    };
    forEachComponent(
        *this, [&](auto& component) { component.serialize(archive, *this, settings, areValid); });
    if (archive.version() >= 4) {
        wakes_.serialize(archive, settings.wakes);
    } else if (archive.loading()) {
        // A state without wakes keeps the scene's settings for them, and starts with none.
        wakes_.configure(std::nullopt);
        wakes_.configure(settings.wakes);
    }

    if (archive.loading()) {
        settings_ = settings;
        rebuild();
        revision_ = revision;
    } else if (!archive.saving()) {
        archive.require(areValid(settings), "a water's settings");
    }
}

}  // namespace bt_fluid::detail
