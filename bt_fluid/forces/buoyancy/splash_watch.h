#pragma once

#include "bt_fluid/forces/buoyancy/water_watch.h"
#include "bt_fluid/forces/buoyancy/waterline.h"
#include "bt_fluid/solver/substep.h"

namespace bt_fluid::detail {

/// The time between two samples of a body's spray, s.
inline constexpr double sprayInterval = 0.1;
/// A waterline that pushes the water aside more slowly than this makes only a wave, m/s.
inline constexpr float leastSpraySpeed = 1;

/// What the water did to a body in the substep that has just ended.
struct StruckBody {
    const WetBody& wet;
    const Substep& substep;
    const Waters& waters;
    Vec6 startVelocity;
    bool wasWet;   ///< Before the substep.
    bool strikes;  ///< True if the slamming force was large.
    Vec3 slamImpulse;
    /// All of the water's impulse but buoyancy. It is unknown while contacts or joints act.
    std::optional<Vec3> dynamicImpulse;
    /// Calls its argument with an even sample of the waterline.
    const std::function<void(const WaterlineVisitor&)>& sampleWaterline;
};

/// Turns one body's slamming into events, one for each blow, and samples its spray.
class SplashWatch {
public:
    /// Returns true while `observeSlam` must be called even without slamming.
    bool isBusy() const { return stage_ != Stage::Idle; }
    void observeSlam(const StruckBody& body, EventQueue<SplashEvent>& queue);
    void observeSpray(const StruckBody& body, EventQueue<SplashEvent>& queue);
    void forget() { *this = SplashWatch(ticket_); }
    const EventTicket& ticket() const { return ticket_; }

    void shiftOrigin(const btVector3& origin) { slam_.event.position -= origin; }
    /// `isSaved` is false for a record from before there were splashes.
    void serialize(Archive& archive, bool isSaved, const Body& body,
                   EventQueue<SplashEvent>& queue);

    SplashWatch() = default;

private:
    enum class Stage : std::uint8_t {
        Idle,
        Slow,     ///< The last blow was too slow to be a slam. The next test is a little later.
        Entry,    ///< A slam that began with the body dry is under way.
        Afloat,   ///< A slam that began with the body wet is under way.
        Reported  ///< The slam has had its event, but the force is still large.
    };

    explicit SplashWatch(const EventTicket& ticket) : ticket_(ticket) {}
    void begin(const StruckBody& body);

    Stage stage_ = Stage::Idle;
    float age_ = 0;   ///< The time since the stage began, s.
    float peak_ = 0;  ///< The slam's greatest impulse in one substep.
    WaitingEvent<SplashEvent> slam_;
    EventTicket ticket_;
};

}  // namespace bt_fluid::detail
