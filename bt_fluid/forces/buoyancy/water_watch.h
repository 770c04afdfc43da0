#pragma once

#include <limits>

#include "bt_fluid/bullet/body.h"
#include "bt_fluid/forces/buoyancy/event_queue.h"
#include "bt_fluid/forces/buoyancy/surface_crossing.h"

namespace bt_fluid::detail {

/// The game passed the body to its action as non-const, so the cast is safe.
inline btCollisionObject* eventBodyOf(const Body& body) {
    return const_cast<btCollisionObject*>(&body.object());
}

/// A body's state in or out of the water at the start of a substep.
struct WetBody {
    const Body& body;
    const Hull& hull;
    btVector3 origin;            ///< The body's origin.
    const WaterBody* waterBody;  ///< The uppermost water that it may touch in the substep, or null.
    float wetVolume;
    btVector3 center;  ///< The centre of the wet part, or the origin if there is none.
    btScalar draft;
    Vec3 buoyancy, drag;
    Sym3 addedMass;
    bool slammed;  ///< True if it had a slamming impulse in the substep.
    btScalar timeStep;
    /// True if it is inside a hull. `waterBody` is then the only water that it can meet.
    bool aboard;
};

/// Detects one body's water events, and suppresses those that mere bobbing would cause.
///
/// A crossing of the surface is detected up to a substep late, when the water may already have
/// stopped the body. So its position and velocity are computed from the state at a substep's start.
class WaterWatch {
public:
    /// Call this before `noteStart` for a dry body that may touch water in the substep. `moved` is
    /// false if the body has not moved since the last `noteStart`.
    void approach(const Body& body, bool moved, btScalar timeStep);
    /// Call this before each substep. It may be called twice.
    void noteStart(const Body& body) {
        copy(body.linearVelocity(), velocity_.linear);
        copy(body.angularVelocity(), velocity_.angular);
    }
    /// Returns true if `predict` must be called, given that the water will change the body's path
    /// within the substep.
    bool needsPrediction() const {
        return !isWet() && !leaving_ && prediction_ == Prediction::None;
    }
    /// Predicts where the body will touch the water. Call it while the body is at the substep's
    /// start.
    void predict(const WetBody& wetBody);
    /// Notes that the body will be rising later in the substep.
    void predictRise() {
        if (prediction_ == Prediction::Touch) prediction_ = Prediction::Skip;
    }

    const Vec6& startVelocity() const { return velocity_; }
    bool isAfloat() const { return stage_ == Stage::Afloat; }
    bool isWet() const { return stage_ >= Stage::Afloat; }
    /// Call this after each substep, and then `observe` if it returns true, which is rare.
    bool mayBeEvent(float wetVolume, float volume) const {
        return stageOf(wetVolume, volume) != stage_ || leaving_ || prediction_ != Prediction::None;
    }
    void observe(const WetBody& wetBody, const Waters& waters, EventQueue<WaterEvent>& queue);
    /// Resets the state. The body then counts as having started in whatever water it is next seen
    /// in.
    void forget();
    const EventTicket& ticket() const { return ticket_; }

    void shiftOrigin(const btVector3& origin) {
        copy(toBullet(crossing_.position) - origin, crossing_.position);
    }
    void serialize(Archive& archive, const Body& body, EventQueue<WaterEvent>& events);

private:
    enum class Stage : std::uint8_t { Unknown, Dry, Afloat, Under };
    /// What `predict` has found in this substep.
    enum class Prediction : std::uint8_t {
        None,
        Miss,   ///< No corner of the hull comes down on the surface.
        Touch,  ///< `crossing_` holds the place, and the velocity in world space.
        Skip,   ///< As Touch, but the water may throw the body out again.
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

    static WaitingEvent<WaterEvent> eventOf(WaterEvent::Kind kind, const Crossing& crossing,
                                            const Body& body);
    FreePath pathOf(const WetBody& wetBody, bool substepIsOver, bool falling) const;
    bool hasTouched(const WetBody& wetBody, Prediction prediction) const;
    MovingPoint centerOf(const WetBody& wetBody) const;
    MovingPoint entryOf(const WetBody& wetBody, Prediction prediction) const;
    MovingPoint exitOf(const WetBody& wetBody, const Waters& waters) const;
    MovingPoint submergenceOf(const WetBody& wetBody) const;
    Crossing describe(const WetBody& wetBody, const MovingPoint& point, const Waters& waters) const;

    Stage stage_ = Stage::Unknown;
    bool leaving_ = false;  ///< True if the body is dry, but perhaps only for a short hop.
    // These two last only for a substep.
    bool falling_ = false;  ///< True if the body has been in free fall.
    Prediction prediction_ = Prediction::None;
    Vec6 velocity_{};  ///< The velocity at the start of the substep.
    double lastUnder_ = -std::numeric_limits<double>::infinity();
    Crossing crossing_;  ///< The last crossing since the body was dry.
    EventTicket ticket_;
};

}  // namespace bt_fluid::detail
