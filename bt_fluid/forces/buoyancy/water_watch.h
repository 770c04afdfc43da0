#pragma once

#include <limits>

#include "bt_fluid/bullet/body.h"
#include "bt_fluid/forces/buoyancy/event_queue.h"
#include "bt_fluid/forces/buoyancy/surface_crossing.h"

namespace bt_fluid::detail {

/// A body in the water, or out of it, at the start of a substep.
struct Wetting {
    const Body& body;
    const Hull& hull;
    btVector3 origin;            ///< Of the body.
    const WaterBody* waterBody;  ///< The uppermost water that it may touch in the substep, or null.
    float wetVolume;
    btVector3 center;  ///< Of the wet part, or the origin if there is none.
    btScalar draft;
    Vec3 buoyancy, drag;
    Sym3 addedMass;
    bool slammed;  ///< It has struck water in the substep.
    btScalar timeStep;
};

/// Turns one body's wetting into events, and keeps bobbing from making any.
///
/// A crossing of the surface is seen up to a substep after it happened, by when the water may have
/// stopped the body. So its place and velocity are worked out from the state at a substep's start.
class WaterWatch {
public:
    /// Before `noteStart`, for a dry body that may touch water in the substep. `moved` is false if
    /// it is where it was at the last `noteStart`.
    void approach(const Body& body, bool moved, btScalar timeStep);
    /// Before each substep. It may be called twice.
    void noteStart(const Body& body) {
        copy(body.linearVelocity(), velocity_.linear);
        copy(body.angularVelocity(), velocity_.angular);
    }
    /// Whether `foresee` must be called, once it is known that the water will change the body's
    /// path within the substep.
    bool needsForecast() const { return !isWet() && !leaving_ && forecast_ == Forecast::None; }
    /// While the body is still at the substep's start.
    void foresee(const Wetting& wetting);
    /// The body will be on its way up later in the substep.
    void foreseeRise() {
        if (forecast_ == Forecast::Touch) forecast_ = Forecast::Skip;
    }

    bool isWet() const { return stage_ >= Stage::Afloat; }
    /// After each substep. Nearly always false; if not, call `observe`.
    bool mayBeEvent(float wetVolume, float volume) const {
        return stageOf(wetVolume, volume) != stage_ || leaving_ || forecast_ != Forecast::None;
    }
    void observe(const Wetting& wetting, const Waters& waters, EventQueue& queue);
    /// Whatever water the body is next seen in, it started in.
    void forget();
    const EventTicket& ticket() const { return ticket_; }

    void serialize(Archive& archive, const Body& body, EventQueue& events);

private:
    enum class Stage : std::uint8_t { Unknown, Dry, Afloat, Under };
    /// What `foresee` has found in this substep.
    enum class Forecast : std::uint8_t {
        None,
        Miss,   ///< No corner of the hull comes down on the surface.
        Touch,  ///< `crossing_` holds the place, and the velocity in world space.
        Skip,   ///< The same, and the water may throw the body out again.
    };

    /// Where and how a body passed through the surface.
    struct Crossing {
        std::uint64_t waterSerial = 0;
        double time = 0;
        Vec3Of<btScalar> position{};
        Vec3Of<btScalar> velocity{};
        btScalar energy = 0;
    };
    /// A point of the body, in world space.
    struct MovingPoint {
        btVector3 position, velocity;
    };

    static Stage stageOf(float wetVolume, float volume) {
        return wetVolume >= 0.999F * volume ? Stage::Under
               : wetVolume > 0              ? Stage::Afloat
                                            : Stage::Dry;
    }

    static WaitingEvent eventOf(WaterEvent::Kind kind, const Crossing& crossing, const Body& body);
    FreePath pathOf(const Wetting& wetting, bool substepIsOver, bool falling) const;
    bool hasTouched(const Wetting& wetting, Forecast forecast) const;
    MovingPoint centerOf(const Wetting& wetting) const;
    MovingPoint entryOf(const Wetting& wetting, Forecast forecast) const;
    MovingPoint exitOf(const Wetting& wetting, const Waters& waters) const;
    MovingPoint submergenceOf(const Wetting& wetting) const;
    Crossing describe(const Wetting& wetting, const MovingPoint& point, const Waters& waters) const;

    Stage stage_ = Stage::Unknown;
    bool leaving_ = false;  ///< Dry, but perhaps only for a hop.
    // These two last only for a substep.
    bool falling_ = false;  ///< Nothing has been holding it up.
    Forecast forecast_ = Forecast::None;
    Vec6 velocity_{};  ///< At the start of the substep.
    double lastUnder_ = -std::numeric_limits<double>::infinity();
    Crossing crossing_;  ///< The last since it was dry.
    EventTicket ticket_;
};

}  // namespace bt_fluid::detail
