#pragma once

#include <cstdint>
#include <vector>

#include "bt_fluid/simd/algebra.h"
#include "bt_fluid/water/strata.h"

namespace bt_fluid::detail {

/// Tells when what a floating body fell asleep in no longer holds.
class SleepGuard {
public:
    /// Whenever the waters around a body that is awake may have changed.
    void noteWaters(const std::vector<const Liquid*>& liquids) {
        revisions_ = revisionsOf(liquids);
    }
    /// In every substep that it is awake.
    void noteAwake(btScalar inverseMass) {
        inverseMass_ = inverseMass;
        asleep_ = false;
    }
    /// True if `isUpset` has found nothing that can change while the waters' settings do not.
    bool isQuiet(btScalar inverseMass) const {
        return asleep_ && steady_ && inverseMass == inverseMass_;
    }

    /// In every substep that it sleeps.
    bool isUpset(const std::vector<const Liquid*>& liquids, const HullBox& box, const btVector3& up,
                 btScalar inverseMass, bool wet);
    void carry(Archive& archive);

private:
    /// Summed over the waters that change with time.
    struct Motion {
        float depth = 0;
        Vec3 velocity{};
    };

    static std::uint64_t revisionsOf(const std::vector<const Liquid*>& liquids) {
        std::uint64_t hash = 0;
        for (const Liquid* liquid : liquids) hash = hash * 0x9E3779B97F4A7C15U + liquid->revision();
        return hash;
    }

    btScalar inverseMass_ = 0;
    bool steady_ = false;
    bool asleep_ = false;
    Motion asleepIn_;
    std::uint64_t revisions_ = 0;
};

}  // namespace bt_fluid::detail
