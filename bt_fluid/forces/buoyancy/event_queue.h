#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "bt_fluid/water_event.h"

namespace bt_fluid::detail {

class Archive;
class Waters;

/// A queued event. It refers to its water by serial number, since the water may be removed.
struct WaitingEvent {
    WaterEvent event;
    std::uint64_t waterSerial = 0;
};

void serializeEvent(Archive& archive, WaitingEvent& waiting);

/// Each action holds one, so that its events can be found when it is destroyed.
struct EventTicket {
    std::uint64_t last = 0;  ///< The number of its latest event; they count from 1.
};

/// The events that the game has not yet read. When the queue is full, the oldest are dropped. A
/// game that reads events is told how many it has lost.
class EventQueue {
public:
    /// Reserves memory, so that `push` allocates only when thousands of events wait.
    void reserveFor(std::size_t bodies);
    void push(const WaitingEvent& event, EventTicket& ticket, const Waters& waters);
    /// Drops the events of an action that is being destroyed.
    void withdraw(const EventTicket& ticket);
    /// When it returns no value it may report a loss, and the error handler may then destroy
    /// anything.
    std::optional<WaterEvent> pop(const Waters& waters);

    // A saved event names its action by the order in which the actions were serialized.
    void forgetOwners() { owners_.clear(); }
    void addOwner(EventTicket& ticket, btCollisionObject* body) {
        owners_.push_back({&ticket, body});
    }
    void serialize(Archive& archive);

private:
    struct Entry {
        WaitingEvent waiting;
        const EventTicket* ticket;  ///< Null once it is withdrawn.
        std::uint64_t earlier;      ///< The number of the same action's event before it.
    };

    struct Owner {
        EventTicket* ticket;
        btCollisionObject* body;
    };

    void append(const WaitingEvent& event, EventTicket& ticket);
    void dropFirst(std::size_t count);
    void reportLoss(const Waters& waters);

    std::vector<Entry> entries_;
    std::vector<Owner> owners_;
    std::uint64_t dropped_ = 0;  ///< The number of events before the first entry.
    std::size_t taken_ = 0;
    std::size_t capacity_ = 0;
    std::size_t lost_ = 0;  ///< The number of unread events dropped and not yet reported.
    bool takenSinceLoss_ = false;
};

}  // namespace bt_fluid::detail
