#include "bt_fluid/forces/buoyancy/event_queue.h"

#include <algorithm>
#include <string>
#include <unordered_map>
#include <utility>

#include "bt_fluid/core/archive.h"
#include "bt_fluid/fields/water/waters.h"

namespace bt_fluid::detail {

void EventQueue::reserveFor(std::size_t bodies) {
    // Half may be dropped at once. The rest is enough for every body to enter and go under.
    capacity_ = std::max(capacity_, 2 * (256 + 2 * bodies));
    constexpr std::size_t reservedEntries = 2048;
    entries_.reserve(reservedEntries);
}

void EventQueue::dropFirst(std::size_t count) {
    entries_.erase(entries_.begin(), entries_.begin() + static_cast<std::ptrdiff_t>(count));
    dropped_ += count;
    taken_ = 0;
}

void EventQueue::push(const WaitingEvent& event, EventTicket& ticket, const Waters& waters) {
    if (entries_.size() >= capacity_ ||
        (entries_.size() == entries_.capacity() && taken_ > entries_.size() / 2)) {
        const std::size_t count = std::max(taken_, entries_.size() / 2);
        for (std::size_t i = taken_; i < count; ++i) lost_ += entries_[i].ticket != nullptr ? 1 : 0;
        dropFirst(count);
        if (takenSinceLoss_) reportLoss(waters);
    }
    append(event, ticket);
}

void EventQueue::reportLoss(const Waters& waters) {
    if (lost_ == 0) return;
    takenSinceLoss_ = false;
    waters.report("Environment: " + std::to_string(std::exchange(lost_, 0)) +
                  " water events were dropped before they were taken; after each step, call "
                  "nextWaterEvent until it gives none");
}

void EventQueue::append(const WaitingEvent& event, EventTicket& ticket) {
    entries_.push_back({event, &ticket, ticket.last});
    ticket.last = dropped_ + entries_.size();
}

void EventQueue::withdraw(const EventTicket& ticket) {
    for (std::uint64_t number = ticket.last; number > dropped_;) {
        Entry& entry = entries_[static_cast<std::size_t>(number - dropped_ - 1)];
        entry.ticket = nullptr;
        number = entry.earlier;
    }
}

std::optional<WaterEvent> EventQueue::pop(const Waters& waters) {
    takenSinceLoss_ = true;
    while (taken_ < entries_.size()) {
        const Entry& entry = entries_[taken_++];
        if (entry.ticket == nullptr) continue;
        WaterEvent event = entry.waiting.event;
        event.water = waters.withSerial(entry.waiting.waterSerial);
        return event;
    }
    dropFirst(entries_.size());
    reportLoss(waters);
    return std::nullopt;
}

void serializeEvent(Archive& archive, WaitingEvent& waiting) {
    WaterEvent& event = waiting.event;
    event.kind = archive.choice(event.kind, WaterEvent::Kind::Left, "an event's kind");
    archive.copies(waiting.waterSerial, event.time, event.position, event.velocity,
                   AsDouble{event.speed}, AsDouble{event.energy});
}

void EventQueue::serialize(Archive& archive) {
    std::vector<std::pair<std::size_t, WaitingEvent>> events;
    if (archive.saving() && taken_ < entries_.size()) {
        std::unordered_map<const EventTicket*, std::size_t> places;
        for (std::size_t i = 0; i < owners_.size(); ++i) places[owners_[i].ticket] = i;
        for (std::size_t i = taken_; i < entries_.size(); ++i) {
            const auto place = places.find(entries_[i].ticket);
            if (place != places.end()) events.emplace_back(place->second, entries_[i].waiting);
        }
    }
    constexpr std::size_t bytesEach = 88;
    events.resize(
        archive.number(events.size(), archive.bytesLeft() / bytesEach, "the number of events"));
    for (auto& [owner, waiting] : events) {
        owner = archive.number(owner, owners_.size(), "an event's action");
        archive.require(owner < owners_.size(), "an event's action");
        serializeEvent(archive, waiting);
    }

    if (!archive.loading()) return;
    dropFirst(entries_.size());
    lost_ = 0;
    for (auto& [owner, waiting] : events) {
        waiting.event.body = owners_[owner].body;
        append(waiting, *owners_[owner].ticket);
    }
}

}  // namespace bt_fluid::detail
