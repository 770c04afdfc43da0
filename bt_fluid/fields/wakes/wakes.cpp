#include "bt_fluid/fields/wakes/wakes.h"

#include <algorithm>
#include <cmath>

#include "bt_fluid/core/archive.h"
#include "bt_fluid/fields/wakes/local_wake.h"
#include "bt_fluid/fields/wakes/wake_patch.h"
#include "bt_fluid/fields/water/checks.h"
#include "bt_fluid/fields/water/waters.h"

namespace bt_fluid::detail {
namespace {

using Stage = WakePatch::Stage;

/// A source must be this much stronger than another to take its place, so that two do not swap.
constexpr float margin = 3;

/// The cubic between the nodes exceeds them by this factor at most.
constexpr float overshoot = 1.5625F;

}  // namespace

Wakes::Wakes(const WaterBody& water) : water_(water) {}

Wakes::~Wakes() = default;

void Wakes::configure(const std::optional<WakeSettings>& settings) {
    if (settings == settings_) return;
    if (!settings || !settings_ || settings->resolution != settings_->resolution) patches_.clear();
    settings_ = settings;
    const auto count = static_cast<std::size_t>(settings ? settings->patches : 0);
    const auto rankOf = [](const auto& patch) {
        return patch->stage() == Stage::Held ? patch->strength() : -1;
    };
    std::stable_sort(patches_.begin(), patches_.end(),
                     [&](const auto& a, const auto& b) { return rankOf(a) > rankOf(b); });
    if (patches_.size() >= count) {
        patches_.resize(count);
        if (count > 0 && patches_.back()->stage() == Stage::Held) patches_.back()->startFading();
    }
    while (settings && patches_.size() < count)
        patches_.push_back(std::make_unique<WakePatch>(settings->resolution));
    active_.reserve(patches_.size());
    if (settings) fourierTables();
    update();
}

WakePatch* Wakes::weakestHeld() const {
    WakePatch* weakest = nullptr;
    for (WakePatch* patch : active_) {
        if (patch->stage() != Stage::Held) continue;
        if (weakest == nullptr || patch->strength() < weakest->strength()) weakest = patch;
    }
    return weakest;
}

void Wakes::update() {
    active_.clear();
    reach_ = 0;
    lowest_ = {HUGE_VAL, HUGE_VAL};
    highest_ = {-HUGE_VAL, -HUGE_VAL};
    std::size_t held = 0;
    for (const auto& patch : patches_) {
        if (patch->stage() == Stage::Free) continue;
        active_.push_back(patch.get());
        const auto [east, north] = patch->place().center;
        const double radius = patch->radius();
        lowest_ = {std::min(lowest_.east, east - radius), std::min(lowest_.north, north - radius)};
        highest_ = {std::max(highest_.east, east + radius),
                    std::max(highest_.north, north + radius)};
        reach_ += overshoot * patch->highest();
        if (patch->stage() == Stage::Held) ++held;
    }
    const WakePatch* const weakest = weakestHeld();
    if (active_.size() == patches_.size() && (weakest == nullptr || !weakest->isEmpty())) {
        leastStrength_ = HUGE_VALF;
    } else {
        const bool hasRoom = held + 1 < patches_.size() && active_.size() < patches_.size();
        leastStrength_ = hasRoom || weakest == nullptr ? 0 : margin * weakest->strength();
    }
}

/// A splash is over before a patch could fade. So one patch is kept free, and the weakest source's
/// starts to fade as soon as that one is taken.
WakePatch* Wakes::grant(float strength) {
    if (!(strength > leastStrength_)) return nullptr;
    // Sources that were fed since the last update may have changed which patch is the weakest.
    update();
    if (!(strength > leastStrength_)) return nullptr;
    if (leastStrength_ > 0 || active_.size() == patches_.size()) weakestHeld()->startFading();
    const auto found = std::find_if(patches_.begin(), patches_.end(), [](const auto& patch) {
        return patch->stage() == Stage::Free;
    });
    return found->get();
}

std::uint64_t Wakes::take(std::uint64_t owner, const Offer& offer) {
    const MapPoint place = water_.waters().levelFrame().onMap(offer.source.pose.getOrigin());
    bool ownsAny = false;
    WakePatch* fed = nullptr;
    for (WakePatch* patch : active_) {
        if (owner == 0 || patch->owner() != owner) continue;
        ownsAny = true;
        const float misfit = offer.cell / patch->place().cell;
        const bool suits = patch->hasRoomAt(place) && misfit < 4 && misfit > 0.25F;
        if (patch->stage() == Stage::Held && suits && fed == nullptr) fed = patch;
    }
    const bool isNew = fed == nullptr;
    if (isNew && offer.wantsPatch) fed = grant(offer.strength);
    if (fed == nullptr) return ownsAny ? owner : 0;

    if (isNew) {
        if (!ownsAny) owner = (water_.serial() << 32) + ++ownerCount_;
        fed->start(owner, {place, offer.cell});
    }
    fed->feed(offer.source, offer.hull, offer.strength);
    if (isNew) update();
    return owner;
}

bool Wakes::disturb(const Disturbance& disturbance) {
    const LevelFrame& frame = water_.waters().levelFrame();
    const MapPoint place = frame.onMap(disturbance.position);
    Disturbance hollow = disturbance;
    const btScalar limit =
        btMin(hollow.radius, breakingAmplitude * water_.depthAt(hollow.position));
    if (!(limit > 0)) return false;
    btClamp(hollow.depth, -limit, limit);
    const auto cell = static_cast<float>(hollow.radius / 2.5);
    const auto gravity = static_cast<float>(frame.gravity);
    const auto size = static_cast<float>(hollow.depth * hollow.radius);
    const float energy = piF / 8 * static_cast<float>(water_.density()) * gravity * size * size;
    const float strength = max(energy * std::sqrt(gravity / cell) / 6, tiny);

    const auto found = std::find_if(active_.begin(), active_.end(), [&](const WakePatch* patch) {
        const float misfit = cell / patch->place().cell;
        return patch->stage() == Stage::Held && patch->owner() == 0 && misfit > 0.7F &&
               misfit < 1.6F && length(place - patch->place().center) < patch->radius() / 2;
    });
    // A disturbance cannot swap places again and again, so it needs no margin.
    WakePatch* const patch = found != active_.end() ? *found : grant(margin * strength);
    if (patch == nullptr) return false;
    if (patch->stage() == Stage::Free) patch->start(0, {place, cell});
    patch->dig(place, hollow, static_cast<float>(limit), energy, strength);
    update();
    return true;
}

bool Wakes::mayReach(const btVector3& point, btScalar radius) const {
    const MapPoint place = water_.waters().levelFrame().onMap(point);
    if (place.east + radius < lowest_.east || place.east - radius > highest_.east ||
        place.north + radius < lowest_.north || place.north - radius > highest_.north) {
        return false;
    }
    return std::any_of(active_.begin(), active_.end(), [&](const WakePatch* patch) {
        const MapPoint offset = place - patch->place().center;
        return dot(offset, offset) < (patch->radius() + radius) * (patch->radius() + radius);
    });
}

std::size_t Wakes::numberOf(const WakePatch& patch) const {
    std::size_t number = 0;
    while (patches_[number].get() != &patch) ++number;
    return number;
}

void Wakes::charge(std::size_t patch, float energy) {
    if (patch < patches_.size()) patches_[patch]->charge(energy);
}

void Wakes::shiftOrigin(const btVector3& origin) {
    for (WakePatch* patch : active_) patch->shift(water_.waters().levelFrame().onMap(origin));
    update();
}

void Wakes::addSurface(const btVector3* points, SurfaceSamples& samples) const {
    for (int i = 0; i < samples.count; ++i) {
        const MapPoint place = water_.waters().levelFrame().onMap(points[i]);
        FieldSample sum;
        for (const WakePatch* patch : active_) {
            const WakePatch::Stencil stencil(*patch, place);
            if (!stencil.isInside()) continue;
            const FieldSample sample = stencil.of(patch->fields().height);
            sum = {sum.value + sample.value, sum.perEast + sample.perEast,
                   sum.perNorth + sample.perNorth};
        }
        if (sum.value == 0) continue;
        // The patches know the bed only roughly, and each on its own.
        const float limit =
            max(breakingAmplitude * static_cast<float>(water_.depthAt(points[i])), 0);
        samples.height[i] += std::clamp(sum.value, -limit, limit);
        if (abs(sum.value) > limit) continue;
        samples.slopeEast[i] += sum.perEast;
        samples.slopeNorth[i] += sum.perNorth;
    }
}

btVector3 Wakes::velocityAt(const btVector3& point, btScalar depth) const {
    const LevelFrame& frame = water_.waters().levelFrame();
    btVector3 velocity(0, 0, 0);
    for (const WakePatch* patch : active_) {
        const WakePatch::Stencil stencil(*patch, frame.onMap(point));
        if (!stencil.isInside()) continue;
        const FieldSample rise = stencil.of(patch->fields().rise);
        const FieldSample potential = stencil.of(patch->fields().potential);
        WaveNumberEstimate estimate;
        estimate.add(stencil.of(patch->fields().height), rise);
        const float k = estimate.in(*patch, static_cast<float>(frame.gravity)).k;
        velocity += frame.toWorld({potential.perEast, potential.perNorth}, rise.value) *
                    btExp(-k * btMax<btScalar>(depth, 0));
    }
    return velocity;
}

btScalar Wakes::foamAt(const btVector3& point) const {
    btScalar foam = 0;
    for (const WakePatch* patch : active_) {
        const WakePatch::Stencil stencil(*patch, water_.waters().levelFrame().onMap(point));
        if (stencil.isInside()) foam += max(stencil.of(patch->fields().foam).value, 0);
    }
    return foam;
}

void Wakes::serialize(Archive& archive, std::optional<WakeSettings>& settings) {
    archive.members(ownerCount_);
    if (!archive.flag(settings.has_value())) {
        settings.reset();
    } else {
        const WakeSettings own = settings.value_or(WakeSettings{});
        const auto number = [&](int value) {
            return static_cast<int>(
                archive.number(std::size_t(value), 1000, "the wakes' settings"));
        };
        settings = WakeSettings{number(own.patches), number(own.resolution)};
        archive.require(errorIn(*settings).empty(), "the wakes' settings");
    }
    if (!archive.error().empty()) return;
    if (archive.loading()) configure(settings);
    if (settings && settings != settings_) {
        // A check changes nothing, so one patch of the saved size serves for all.
        WakePatch unchanged(static_cast<std::size_t>(settings->resolution));
        for (int i = 0; i < settings->patches; ++i) unchanged.serialize(archive);
    } else if (settings) {
        for (const auto& patch : patches_) patch->serialize(archive);
    }
    if (archive.loading()) update();
}

}  // namespace bt_fluid::detail
