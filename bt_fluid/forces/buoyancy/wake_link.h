#pragma once

#include <cstdint>

#include "bt_fluid/fields/wakes/local_wake.h"
#include "bt_fluid/forces/buoyancy/wet_layers.h"
#include "bt_fluid/hydro/hull_box.h"
#include "bt_fluid/solver/substep.h"

namespace bt_fluid::detail {

class Body;

/// A hull in the water, with the read-outs of its last evaluation.
struct HullInWater {
    const Body& body;
    const Hull& hull;
    const WetLayers& layers;
};

/// One hull's part in the wakes: those that it feels, and the one that it makes.
class WakeLink {
public:
    /// A hull that is slower than the root of this times √(g · diameter) makes no waves that
    /// matter.
    static constexpr float leastActivity = 2.5e-5F;

    bool rides() const { return rides_; }
    bool ownsPatch() const { return owner_ != 0; }

    /// Finds the wakes that an active hull feels in this substep. Returns rides().
    bool ride(const HullInWater& waking, const HullBox& box, const Waters& waters, LocalWake& wake);
    void stopRiding(LocalWake& wake) {
        rides_ = false;
        wake = {};
    }
    /// Returns true if the wakes would move a sleeping hull noticeably.
    bool isStirred(const HullInWater& sleeping, const HullBox& box, const Waters& waters) const;

    /// Returns true if the hull's waves are strong enough for a patch. It errs toward true.
    static bool mayWantPatch(const HullInWater& waking, const Substep& substep);
    /// Settles with the patch that the hull rode, and makes the hull's own waves. `travel` is how
    /// far its origin has moved in the substep. `water` is null for a hull that stayed dry.
    void finish(const HullInWater& waking, const HullBox& box, const btVector3& travel,
                const LocalWake& wake, Waters& waters, WaterBody* water, const Substep& substep);

    void serialize(Archive& archive, LocalWake& wake);

private:
    WakeSum sumAt(const HullInWater& waking, const HullBox& box, const Waters& waters,
                  RidingHull& riding) const;
    float powerTakenFrom(const LocalWake& wake, const HullInWater& waking, const Vec3& up) const;

    std::uint64_t owner_ = 0;
    // The rest is of the substep under way.
    std::uint64_t riddenWater_ = 0;
    /// The wakes' slope times the waterplane's second moments over its area, m².
    Vec3 slopeMoment_{};
    std::uint8_t riddenPatch_ = 0;
    bool rides_ = false;
};

}  // namespace bt_fluid::detail
