#pragma once

#include <cstdint>
#include <vector>

#include "bt_fluid/forces/buoyancy/wet_layers.h"
#include "bt_fluid/geometry/hull.h"

namespace bt_fluid::detail {

/// A sleeping hull is activated when its water moves by this share of its size, or at this speed.
inline constexpr float noticeableShare = 2e-3F;
inline constexpr float noticeableFlow = 0.02F;  ///< m/s

/// A sleeping hull and the waters around it.
struct SleepingHull {
    const Hull& hull;
    const HullBox& box;
    const btVector3& origin;  ///< The body's origin.
    btScalar inverseMass;
    const WetLayers& layers;  ///< The layers of its last substep before it slept.
    const std::vector<const WaterBody*>& waterBodies;
    const Waters& waters;
    DensityLayerFinder& layerFinder;
};

/// Detects changes in the water that must activate a sleeping body.
class SleepGuard {
public:
    /// Call this whenever the waters around an active body may have changed.
    void noteWaters(const std::vector<const WaterBody*>& waterBodies,
                    const DensityLayers& densityLayers, const Waters& waters) {
        revisions_ = revisionsOf(waterBodies);
        properties_ = propertiesOf(densityLayers, waters);
    }
    /// Call this in every substep in which the body is active.
    void noteActive(btScalar inverseMass) {
        inverseMass_ = inverseMass;
        asleep_ = false;
    }
    /// Returns true if the last `shouldActivate` found nothing that can change while the waters'
    /// settings stay the same.
    bool isQuiet(btScalar inverseMass) const {
        return asleep_ && steady_ && inverseMass == inverseMass_;
    }

    bool hasMass(btScalar inverseMass) const { return inverseMass == inverseMass_; }

    /// Call this in every substep in which the body sleeps. `watersChanged` is false if no water
    /// has changed since the last call to this or to `noteWaters`.
    bool shouldActivate(const SleepingHull& sleeping, bool watersChanged);
    void serialize(Archive& archive);

private:
    /// The state of the time-varying waters at the hull's centre.
    struct Motion {
        float exposure = 0;  ///< The height of the hull that is above their surface, m.
        Vec3 velocity{};     ///< Their velocity minus their uniform current, m/s.
    };

    static std::uint32_t revisionsOf(const std::vector<const WaterBody*>& waterBodies);
    /// Returns a hash of what affects a wet hull but is not in a DensityLayer: gravity, and the
    /// viscosity and river of any water that flows.
    static std::uint32_t propertiesOf(const DensityLayers& densityLayers, const Waters& waters);
    bool settingsHaveChanged(const SleepingHull& sleeping, const DensityLayers& densityLayers);
    bool waterHasMoved(const SleepingHull& sleeping, const DensityLayers& densityLayers);

    btScalar inverseMass_ = 0;
    bool steady_ = false;
    bool asleep_ = false;
    Motion asleepIn_;
    std::uint32_t revisions_ = 0;
    std::uint32_t properties_ = 0;
};

}  // namespace bt_fluid::detail
