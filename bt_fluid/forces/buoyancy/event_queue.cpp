#include "bt_fluid/forces/buoyancy/event_queue.h"

#include <algorithm>
#include <string>
#include <utility>

#include "bt_fluid/fields/water/waters.h"

namespace bt_fluid::detail {

void EventQueue::reserveFor(std::size_t bodies) {
    // Half may be dropped at once, and what stays holds every body entering and going under.
    most_ = std::max(most_, 2 * (256 + 2 * bodies));
    constexpr std::size_t usualMost = 2048;
    entries_.reserve(usualMost);
}

void EventQueue::dropFirst(std::size_t count) {
    entries_.erase(entries_.begin(), entries_.begin() + static_cast<std::ptrdiff_t>(count));
    dropped_ += count;
    taken_ = 0;
}

void EventQueue::push(const WaitingEvent& event, EventTicket& ticket, const Waters& waters) {
    if (entries_.size() >= most_ ||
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

}  // namespace bt_fluid::detail
