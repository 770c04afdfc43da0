#pragma once

#include <cstdint>
#include <vector>

#include "bt_fluid/forces/buoyancy/wet_layers.h"
#include "bt_fluid/geometry/hull.h"

namespace bt_fluid::detail {

/// A sleeping hull and the waters around it.
struct Sleeper {
    const Hull& hull;
    const HullBox& box;
    const btVector3& origin;  ///< Of the body.
    btScalar inverseMass;
    const WetLayers& layers;  ///< As they were in its last substep awake.
    const std::vector<const WaterBody*>& waterBodies;
    const Waters& waters;
    DensityLayerFinder& layerFinder;
};

/// Tells when the water has changed in a way that a sleeping body can feel.
class SleepGuard {
public:
    /// Whenever the waters around a body that is awake may have changed.
    void noteWaters(const std::vector<const WaterBody*>& waterBodies,
                    const DensityLayers& densityLayers, const Waters& waters) {
        revisions_ = revisionsOf(waterBodies);
        properties_ = propertiesOf(densityLayers, waters);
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

    /// In every substep that it sleeps. `watersChanged` is false if no water of the world has
    /// changed since the last call to this or to `noteWaters`.
    bool isUpset(const Sleeper& sleeper, bool watersChanged);
    void serialize(Archive& archive);

private:
    /// What the waters that change with time are doing at the hull's centre.
    struct Motion {
        float exposure = 0;  ///< The height of the hull that is above their surface, m.
        Vec3 velocity{};     ///< Less their uniform current, m/s.
    };

    static std::uint32_t revisionsOf(const std::vector<const WaterBody*>& waterBodies);
    /// A hash of what acts on a wet hull but is not in a stratum: gravity, and the viscosity and
    /// the river of any water that flows.
    static std::uint32_t propertiesOf(const DensityLayers& densityLayers, const Waters& waters);
    bool feelsNewSettings(const Sleeper& sleeper, const DensityLayers& densityLayers);
    bool feelsMotion(const Sleeper& sleeper, const DensityLayers& densityLayers);

    btScalar inverseMass_ = 0;
    bool steady_ = false;
    bool asleep_ = false;
    Motion asleepIn_;
    std::uint32_t revisions_ = 0;
    std::uint32_t properties_ = 0;
};

}  // namespace bt_fluid::detail
