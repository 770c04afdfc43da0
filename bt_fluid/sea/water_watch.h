#pragma once

#include <limits>

#include "bt_fluid/sea/event_queue.h"
#include "bt_fluid/step/body.h"

namespace bt_fluid::detail {

/// A body in the water, or out of it, after a substep.
struct Wetting {
    const Body& body;
    float wetVolume;
    btVector3 center;  ///< Of that part.
    btScalar draft;
    float volume;  ///< Of the whole.
    btScalar diameter;
    btScalar timeStep;
};

/// Turns one body's wetting into events, and keeps bobbing from making any.
class WaterWatch {
public:
    /// Before a substep in which the body may touch water, which will take away its speed.
    void approach(const Body& body) {
        if (!isWet()) approach_ = body.velocity();
    }
    bool isWet() const { return stage_ >= Stage::Afloat; }
    /// After each substep. Nearly always false; if not, call `observe`.
    bool isNews(float wetVolume, float volume) const {
        return stageOf(wetVolume, volume) != stage_ || leaving_;
    }
    void observe(const Wetting& wetting, const Waters& waters, EventQueue& queue);
    /// Whatever water the body is next seen in, it started in.
    void forget();
    const EventTicket& ticket() const { return ticket_; }

    void carry(Archive& archive, const Body& body);

private:
    enum class Stage : std::uint8_t { Unknown, Dry, Afloat, Under };

    /// Where and how a body passed through the surface.
    struct Crossing {
        std::uint64_t waterSerial = 0;
        double time = 0;
        Vec3Of<btScalar> position{};
        Vec3Of<btScalar> velocity{};
        btScalar energy = 0;
    };

    static Stage stageOf(float wetVolume, float volume) {
        return wetVolume >= 0.999F * volume ? Stage::Under
               : wetVolume > 0              ? Stage::Afloat
                                            : Stage::Dry;
    }

    static WaitingEvent eventOf(WaterEvent::Kind kind, const Crossing& crossing, const Body& body);
    Crossing describe(const Wetting& wetting, const Vec6& bodyVelocity, const Waters& waters);

    Stage stage_ = Stage::Unknown;
    bool leaving_ = false;  ///< Dry, but perhaps only for a hop.
    Vec6 approach_{};
    double lastUnder_ = -std::numeric_limits<double>::infinity();
    Crossing departure_;  ///< Its water is the last that the body had an event in.
    EventTicket ticket_;
};

}  // namespace bt_fluid::detail
