#include "bt_fluid/forces/buoyancy/event_queue.h"

#include <algorithm>
#include <string>
#include <type_traits>
#include <unordered_map>
#include <utility>

#include "bt_fluid/core/archive.h"
#include "bt_fluid/fields/water/waters.h"

namespace bt_fluid::detail {
namespace {

template <class Event>
constexpr bool isSplash = std::is_same_v<Event, SplashEvent>;

}  // namespace

template <class Event>
void EventQueue<Event>::reserveFor(std::size_t bodies) {
    // Half may be dropped at once. The rest is enough for every body to enter and go under.
    capacity_ = std::max(capacity_, 2 * (256 + 2 * bodies));
    constexpr std::size_t reservedEntries = 2048;
    entries_.reserve(reservedEntries);
}

/// Spray never ends, so a game that has never asked for it would carry a full queue in each saved
/// state.
template <class Event>
std::size_t EventQueue<Event>::capacity() const {
    return isSplash<Event> && !everTaken_ ? 128 : capacity_;
}

template <class Event>
void EventQueue<Event>::dropFirst(std::size_t count) {
    entries_.erase(entries_.begin(), entries_.begin() + static_cast<std::ptrdiff_t>(count));
    dropped_ += count;
    taken_ = 0;
}

template <class Event>
void EventQueue<Event>::push(const Waiting& event, EventTicket& ticket, const Waters& waters) {
    if (entries_.size() >= capacity() ||
        (entries_.size() == entries_.capacity() && taken_ > entries_.size() / 2)) {
        const std::size_t count = std::max(taken_, entries_.size() / 2);
        for (std::size_t i = taken_; i < count; ++i) lost_ += entries_[i].ticket != nullptr ? 1 : 0;
        dropFirst(count);
        if (takenSinceLoss_) reportLoss(waters);
    }
    append(event, ticket);
}

template <class Event>
void EventQueue<Event>::clear() {
    dropFirst(entries_.size());
    lost_ = 0;
}

template <class Event>
void EventQueue<Event>::reportLoss(const Waters& waters) {
    if (lost_ == 0) return;
    takenSinceLoss_ = false;
    waters.report("Environment: " + std::to_string(std::exchange(lost_, 0)) +
                  (isSplash<Event> ? " splash" : " water") +
                  " events were dropped before they were taken; after each step, call " +
                  (isSplash<Event> ? "nextSplashEvent" : "nextWaterEvent") +
                  " until it gives none");
}

template <class Event>
void EventQueue<Event>::append(const Waiting& event, EventTicket& ticket) {
    entries_.push_back({event, &ticket, ticket.last});
    ticket.last = dropped_ + entries_.size();
}

template <class Event>
void EventQueue<Event>::withdraw(const EventTicket& ticket) {
    for (std::uint64_t number = ticket.last; number > dropped_;) {
        Entry& entry = entries_[static_cast<std::size_t>(number - dropped_ - 1)];
        entry.ticket = nullptr;
        number = entry.earlier;
    }
}

template <class Event>
std::optional<WaitingEvent<Event>> EventQueue<Event>::pop(const Waters& waters) {
    takenSinceLoss_ = everTaken_ = true;
    while (taken_ < entries_.size()) {
        const Entry& entry = entries_[taken_++];
        if (entry.ticket != nullptr) return entry.waiting;
    }
    dropFirst(entries_.size());
    reportLoss(waters);
    return std::nullopt;
}

template <class Event>
void EventQueue<Event>::shiftOrigin(const btVector3& origin) {
    for (Entry& entry : entries_) entry.waiting.event.position -= origin;
}

void serializeEvent(Archive& archive, WaitingEvent<SplashEvent>& waiting) {
    SplashEvent& event = waiting.event;
    event.kind = archive.choice(event.kind, SplashEvent::Kind::Spray, "a splash's kind");
    archive.copies(waiting.waterSerial, event.time, event.position, event.direction,
                   AsDouble{event.speed}, event.impulse);
}

void serializeEvent(Archive& archive, WaitingEvent<WaterEvent>& waiting) {
    WaterEvent& event = waiting.event;
    event.kind = archive.choice(event.kind, WaterEvent::Kind::Left, "an event's kind");
    archive.copies(waiting.waterSerial, event.time, event.position, event.velocity,
                   AsDouble{event.speed}, AsDouble{event.energy});
}

template <class Event>
void EventQueue<Event>::serialize(Archive& archive) {
    std::vector<std::pair<std::size_t, Waiting>> events;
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
    clear();
    for (auto& [owner, waiting] : events) {
        waiting.event.body = owners_[owner].body;
        append(waiting, *owners_[owner].ticket);
    }
}

template class EventQueue<WaterEvent>;
template class EventQueue<SplashEvent>;

}  // namespace bt_fluid::detail
