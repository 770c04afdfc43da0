// What is saved of a BuoyancyAction, and of the events that it has made.

#include <unordered_map>

#include "bt_fluid/core/archive.h"
#include "bt_fluid/forces/buoyancy/buoyancy_model.h"
#include "bt_fluid/world/simulation.h"

namespace bt_fluid::detail {
namespace {

void serializeEvent(Archive& archive, WaitingEvent& waiting) {
    WaterEvent& event = waiting.event;
    event.kind = archive.choice(event.kind, WaterEvent::Kind::Left, "an event's kind");
    archive.copies(waiting.waterSerial, event.time, event.position, event.velocity,
                   AsDouble{event.speed}, AsDouble{event.energy});
}

}  // namespace

void BuoyancyModel::serialize(Archive& archive) {
    const Waters& waters = simulation()->waters();
    hull_.serialize(archive, shape());
    const bool seen = archive.flag(watersSeen_ == waters.changes());
    const bool sleptIn = archive.flag(watersSleptIn_ == waters.changes());
    if (archive.loading()) {
        watersSeen_ = seen ? waters.changes() : 0;
        watersSleptIn_ = sleptIn ? waters.changes() : 0;
    }
    archive.members(fresh_, origin_, volume_);
    sleep_.serialize(archive);
    nearby_.serialize(archive, waters);
    layers_.serialize(archive, seen ? &waters : nullptr, simulation()->furtherLayers());
    watch_.serialize(archive, body());
}

/// Which grids are cut decides whether a body in waves takes the fast lane.
void SharedHull::serialize(Archive& archive, const btCollisionShape* shape) {
    const bool unchanged = entry_->shape == shape &&
                           (shape == nullptr || fingerprintOf(*shape) == entry_->fingerprint);
    std::uint32_t cut = 0;
    for (std::size_t i = 0; unchanged && get() != nullptr && i < HullGrid::divisions.size(); ++i)
        cut |= entry_->form->grids[i].cells.empty() ? 0U : 1U << i;
    const bool current = archive.flag(unchanged && version_ == entry_->version);
    archive.copies(cut);
    if (!archive.loading()) return;

    follow(shape);
    if (!current) {
        version_ = 0;
        return;
    }
    for (std::size_t i = 0; get() != nullptr && i < HullGrid::divisions.size(); ++i) {
        HullGrid& grid = entry_->form->grids[i];
        const bool wanted = (cut >> i & 1U) != 0;
        if (wanted == grid.cells.empty()) grid = wanted ? gridOf(*get(), i) : HullGrid{};
    }
}

void SleepGuard::serialize(Archive& archive) {
    archive.members(revisions_, properties_, AsDouble{inverseMass_}, steady_);
    const bool asleep = archive.flag(asleep_);
    if (asleep) archive.members(asleepIn_.exposure, asleepIn_.velocity);
    if (archive.loading()) asleep_ = asleep;
}

void WetLayers::serialize(Archive& archive, const Waters* waters, ObjectPool<FurtherLayers>& pool) {
    constexpr std::size_t bytesEach = 302;
    const std::size_t count =
        archive.number(count_, archive.bytesLeft() / bytesEach, "the number of strata");
    if (archive.loading()) resize(count, pool);
    for (std::size_t i = 0; i < count; ++i) {
        WetLayer layer = archive.saving() ? (*this)[i] : WetLayer{};
        DensityLayer& densityLayer = layer.densityLayer;
        archive.copies(layer.hydroState.entrained, layer.hydroState.readOut, layer.joined,
                       densityLayer.moving, AsDouble{densityLayer.level}, densityLayer.current,
                       densityLayer.density, densityLayer.share, densityLayer.key);
        if (waters != nullptr) {
            const std::size_t index = archive.number(
                archive.saving() ? waters->indexOf(densityLayer.waterBody->serial()) : 0,
                waters->size(), "a stratum's water");
            const bool exists = index < waters->size() && WaterBody::of((*waters)[index]).valid();
            archive.require(exists, "a stratum's water");
            if (exists) densityLayer.waterBody = &WaterBody::of((*waters)[index]);
        }
        if (archive.loading()) (*this)[i] = layer;
    }
}

void WaterWatch::serialize(Archive& archive, const Body& body) {
    WaitingEvent departure = eventOf(WaterEvent::Kind::Left, crossing_, body);
    archive.eventOwners().push_back({&ticket_, departure.event.body});
    const Stage stage = archive.choice(stage_, Stage::Under, "a body's stage of wetness");
    archive.members(leaving_, lastUnder_);
    serializeEvent(archive, departure);
    archive.members(velocity_);
    if (!archive.loading()) return;
    stage_ = stage;
    falling_ = false;
    forecast_ = Forecast::None;
    crossing_ = {departure.waterSerial, departure.event.time, {}, {}, departure.event.energy};
    copy(departure.event.position, crossing_.position);
    copy(departure.event.velocity, crossing_.velocity);
}

void EventQueue::serialize(Archive& archive) {
    const std::vector<Archive::EventOwner>& owners = archive.eventOwners();
    std::vector<std::pair<std::size_t, WaitingEvent>> events;
    if (archive.saving() && taken_ < entries_.size()) {
        std::unordered_map<const EventTicket*, std::size_t> places;
        for (std::size_t i = 0; i < owners.size(); ++i) places[owners[i].ticket] = i;
        for (std::size_t i = taken_; i < entries_.size(); ++i) {
            const auto place = places.find(entries_[i].ticket);
            if (place != places.end()) events.emplace_back(place->second, entries_[i].waiting);
        }
    }
    constexpr std::size_t bytesEach = 88;
    events.resize(
        archive.number(events.size(), archive.bytesLeft() / bytesEach, "the number of events"));
    for (auto& [owner, waiting] : events) {
        owner = archive.number(owner, owners.size(), "an event's action");
        archive.require(owner < owners.size(), "an event's action");
        serializeEvent(archive, waiting);
    }

    if (!archive.loading()) return;
    dropFirst(entries_.size());
    lost_ = 0;
    for (auto& [owner, waiting] : events) {
        waiting.event.body = owners[owner].body;
        append(waiting, *owners[owner].ticket);
    }
}

}  // namespace bt_fluid::detail
