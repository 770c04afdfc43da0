#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "bt_fluid/splash_event.h"
#include "bt_fluid/water_event.h"

namespace bt_fluid::detail {

class Archive;
class Waters;

/// A queued event. It refers to its water by serial number, since the water may be removed.
template <class Event>
struct WaitingEvent {
    Event event;
    std::uint64_t waterSerial = 0;
};

void serializeEvent(Archive& archive, WaitingEvent<WaterEvent>& waiting);
void serializeEvent(Archive& archive, WaitingEvent<SplashEvent>& waiting);

/// Each action holds one, so that its events can be found when it is destroyed.
struct EventTicket {
    std::uint64_t last = 0;  ///< The number of its latest event; they count from 1.
};

/// The events that the game has not yet read. When the queue is full, the oldest are dropped. A
/// game that reads events is told how many it has lost.
template <class Event>
class EventQueue {
public:
    using Waiting = WaitingEvent<Event>;

    /// Reserves memory, so that `push` allocates only when thousands of events wait.
    void reserveFor(std::size_t bodies);
    void push(const Waiting& event, EventTicket& ticket, const Waters& waters);
    /// Drops the events of an action that is being destroyed.
    void withdraw(const EventTicket& ticket);
    /// When it returns no value it may report a loss, and the error handler may then destroy
    /// anything.
    std::optional<Waiting> pop(const Waters& waters);
    /// Returns true if many events wait and the game has never asked for one.
    bool isIgnored() const { return !everTaken_ && entries_.size() >= 32; }
    void countSearch() { ++searches_; }
    /// Returns false if events were often searched for and the game has never asked for one.
    bool isWorthSearching() const { return everTaken_ || searches_ < 256; }
    void clear();
    void shiftOrigin(const btVector3& origin);

    // A saved event names its action by the order in which the actions were serialized.
    void forgetOwners() { owners_.clear(); }
    void addOwner(EventTicket& ticket, btCollisionObject* body) {
        owners_.push_back({&ticket, body});
    }
    void serialize(Archive& archive);

private:
    struct Entry {
        Waiting waiting;
        const EventTicket* ticket;  ///< Null once it is withdrawn.
        std::uint64_t earlier;      ///< The number of the same action's event before it.
    };

    struct Owner {
        EventTicket* ticket;
        btCollisionObject* body;
    };

    void append(const Waiting& event, EventTicket& ticket);
    std::size_t capacity() const;
    void dropFirst(std::size_t count);
    void reportLoss(const Waters& waters);

    std::vector<Entry> entries_;
    std::vector<Owner> owners_;
    std::uint64_t dropped_ = 0;  ///< The number of events before the first entry.
    std::size_t taken_ = 0;
    std::size_t capacity_ = 0;
    std::size_t lost_ = 0;  ///< The number of unread events dropped and not yet reported.
    bool takenSinceLoss_ = false;
    bool everTaken_ = false;
    std::uint64_t searches_ = 0;
};

}  // namespace bt_fluid::detail
