#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>

#include "bt_fluid/forces/buoyancy/batch_builder.h"

namespace bt_fluid::detail {

class Waters;

/// The short way through a substep, for the common body: it has a BuoyancyAction and nothing else,
/// lies in one water or none, touches nothing, and needs only one stride. It runs the same force
/// models as the general way, with a body in each lane from Bullet's state to the force.
///
/// It writes only to the bodies of its shift. Of one that it leaves, it may have found the strata.
class FastLane {
public:
    /// What holds for every body in a substep.
    struct Weather {
        Substep substep;
        std::uint64_t watersSeen;
        const WaterBody* only;  ///< The water, if there is just one and it has no bounds.
    };

    static Weather weatherOf(const Substep& substep, const Waters& waters);

    FastLane(const Weather& weather, BodyChunk& shift) : weather_(weather), shift_(shift) {}
    void begin(const std::unique_ptr<DrivenBody>* bodies, std::size_t count);
    static void finish(BodyChunk& shift);

private:
    /// The last shape that was found up to date. Bodies that are alike mostly come together.
    struct Latest {
        const btCollisionShape* shape = nullptr;
        const Hull* hull = nullptr;
        PendingBatch* pending = nullptr;  ///< Its berth in level water, if that is known.
    };

    static inline void prefetchAhead(const DrivenBody& driven);
    static inline void prefetchForFinish(const DrivenBody& driven);

    /// False leaves the body for the general way.
    inline bool take(DrivenBody& driven);
    bool isCurrent(const BuoyancyModel& model, const btCollisionShape* shape, const Hull& hull);
    inline bool isWellClear(const Body& body, const Hull& hull) const;
    bool survey(BuoyancyModel& model) const;
    inline void board(PendingBatch& pending, DrivenBody& driven, BuoyancyModel& model,
                      const Hull& hull);

    const Weather weather_;
    BodyChunk& shift_;
    Latest latest_;
    std::array<const btCollisionShape*, 8> checked_{};
    std::size_t nextChecked_ = 0;
    BatchBuilder builder_{weather_.substep, shift_};
};

}  // namespace bt_fluid::detail
