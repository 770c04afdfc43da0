#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>

#include "bt_fluid/step/model.h"
#include "bt_fluid/water/flotilla.h"

namespace bt_fluid::detail {

class Waters;

/// A run of bodies that one thread takes at a time.
struct Shift {
    static constexpr std::size_t capacity = 256;

    struct List {
        void add(DrivenBody& body) { bodies[count++] = &body; }
        DrivenBody* const* begin() const { return bodies.data(); }
        DrivenBody* const* end() const { return bodies.data() + count; }

        std::size_t count = 0;
        std::array<DrivenBody*, capacity> bodies;
    };

    List steered;  ///< By the fast lane.
    List left;     ///< For the general way.
};

/// The short way through a substep, for the common body: it has a BuoyancyAction and nothing else,
/// lies in one water or none, touches nothing, and needs only one stride. It runs the same force
/// models as the general way, with a body in each lane from Bullet's state to the force.
///
/// It writes only to the bodies of its shift, and leaves any other body as it found it.
class FastLane {
public:
    /// What holds for every body in a substep.
    struct Weather {
        Substep substep;
        std::uint64_t watersSeen;
        const Liquid* only;  ///< The water, if there is just one and it has no bounds.
    };

    static Weather weatherOf(const Substep& substep, const Waters& waters);

    FastLane(const Weather& weather, Shift& shift) : weather_(weather), shift_(shift) {}
    void begin(const std::unique_ptr<DrivenBody>* bodies, std::size_t count);
    static void finish(Shift& shift);

private:
    /// A flotilla as it fills.
    struct Berth {
        Flotilla flotilla;
        std::array<DrivenBody*, Flotilla::capacity> bodies;
    };

    /// The last shape that was found up to date. Bodies that are alike mostly come together.
    struct Latest {
        const btCollisionShape* shape = nullptr;
        const Hull* hull = nullptr;
        Berth* berth = nullptr;  ///< Its berth in level water, if that is known.
    };

    static inline void prefetchAhead(const DrivenBody& driven);
    static inline void prefetchForFinish(const DrivenBody& driven);

    /// False leaves the body for the general way.
    inline bool take(DrivenBody& driven);
    bool isCurrent(const BuoyancyModel& model, const btCollisionShape* shape, const Hull& hull);
    inline bool isWellClear(const Body& body, const Hull& hull) const;
    bool survey(BuoyancyModel& model) const;
    Berth* berthFor(const BuoyancyModel& model, const Hull& hull, const btVector3& place);
    inline void board(Berth& berth, DrivenBody& driven, BuoyancyModel& model, const Hull& hull);
    void launch(Berth& berth);

    const Weather weather_;
    Shift& shift_;
    Latest latest_;
    std::array<const btCollisionShape*, 8> checked_{};
    std::size_t nextChecked_ = 0;
    std::size_t nextBerth_ = 0;
    std::array<Berth, 12> berths_;  ///< The first is for various hulls.
};

}  // namespace bt_fluid::detail
