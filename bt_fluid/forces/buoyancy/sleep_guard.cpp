#include "bt_fluid/forces/buoyancy/sleep_guard.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "bt_fluid/core/archive.h"
#include "bt_fluid/core/hash.h"
#include "bt_fluid/fields/water/waters.h"

namespace bt_fluid::detail {
namespace {

/// The heights between which a hull lies.
struct Extent {
    explicit Extent(const SleepingHull& sleeping) {
        const btVector3& up = sleeping.waters.levelFrame().up;
        const btScalar center = up.dot(sleeping.box.center);
        const btScalar origin = up.dot(sleeping.origin);
        // For a round hull, the bounding sphere is tighter than the box.
        low = btMax(center - sleeping.box.reach(up), origin - sleeping.hull.radius);
        high = btMin(center + sleeping.box.reach(up), origin + sleeping.hull.radius);
    }

    btScalar low, high;
};

/// Sums over the density layers that reach a hull. A surface that is clear of the hull does not
/// affect them.
class Surroundings {
public:
    void add(const DensityLayer& densityLayer, btScalar level, const Extent& extent) {
        if (!(level > extent.low)) return;
        const btScalar wetShare =
            btMin<btScalar>((level - extent.low) / (extent.high - extent.low), 1);
        density_ += densityLayer.density;
        meanDensity_ += densityLayer.density * wetShare;
        momentum_ += densityLayer.current * (densityLayer.density * wetShare);
        scale_ += std::abs(densityLayer.density) * wetShare;
    }
    bool isWet() const { return scale_ > 0; }
    /// Returns true if the difference is more than rounding error.
    bool differsFrom(const Surroundings& other) const {
        const btScalar tolerance = btScalar(1e-5) * btMax(scale_, other.scale_);
        return btFabs(density_ - other.density_) > tolerance + btScalar(1e-5) * btFabs(density_) ||
               btFabs(meanDensity_ - other.meanDensity_) > tolerance ||
               momentum_.distance(other.momentum_) >
                   tolerance + btScalar(1e-5) * momentum_.length();
    }

private:
    btScalar density_ = 0;      ///< The density at the hull's lowest point.
    btScalar meanDensity_ = 0;  ///< The mean over the hull's height.
    btVector3 momentum_{0, 0, 0};
    btScalar scale_ = 0;
};

}  // namespace

std::uint32_t SleepGuard::revisionsOf(const std::vector<const WaterBody*>& waterBodies) {
    Hash hash;
    for (const WaterBody* waterBody : waterBodies) hash.addBits(waterBody->revision());
    return static_cast<std::uint32_t>(hash.value());
}

std::uint32_t SleepGuard::propertiesOf(const DensityLayers& densityLayers, const Waters& waters) {
    Hash hash;
    hash.add(waters.levelFrame().up).add(waters.gravity());
    for (const DensityLayer& densityLayer : densityLayers) {
        const WaterBody& waterBody = *densityLayer.waterBody;
        if (waterBody.seaBed().active()) hash.addBits(waterBody.seaBed().hash());
        if (waterBody.settings().current.isZero() && waterBody.riverPath().empty()) continue;
        hash.add(waterBody.settings().viscosity).addBits(waterBody.riverPath().hash());
    }
    return static_cast<std::uint32_t>(hash.value());
}

bool SleepGuard::shouldActivate(const SleepingHull& sleeping, bool watersChanged) {
    if (!watersChanged && isQuiet(sleeping.inverseMass)) return false;
    if (sleeping.inverseMass != std::exchange(inverseMass_, sleeping.inverseMass) &&
        !sleeping.layers.empty()) {
        return true;
    }
    const DensityLayers& densityLayers =
        sleeping.layerFinder.findLayers(sleeping.waterBodies, sleeping.box);
    return (watersChanged && settingsHaveChanged(sleeping, densityLayers)) ||
           waterHasMoved(sleeping, densityLayers);
}

/// The comparison is with the layers that the body fell asleep in, so small changes add up.
bool SleepGuard::settingsHaveChanged(const SleepingHull& sleeping,
                                     const DensityLayers& densityLayers) {
    const std::uint32_t revisions = revisionsOf(sleeping.waterBodies);
    if (revisions == std::exchange(revisions_, revisions)) return false;

    const Extent extent(sleeping);
    Surroundings then;
    for (std::size_t i = 0; i < sleeping.layers.size(); ++i) {
        const WetLayer& layer = sleeping.layers[i];
        const float wetShare = layer.hydroState.readOut.volume / sleeping.hull.volume;
        // Only the wet volume tells where a moving surface was.
        if (layer.densityLayer.moving && wetShare > 0 && wetShare < 0.999F) return true;
        const btScalar movingLevel = wetShare > 0 ? extent.high : extent.low;
        then.add(layer.densityLayer,
                 layer.densityLayer.moving ? movingLevel : layer.densityLayer.level, extent);
    }
    Surroundings now;
    for (const DensityLayer& densityLayer : densityLayers) {
        btScalar level = densityLayer.level;
        if (densityLayer.moving) {
            densityLayer.waterBody->surfaceAt(&sleeping.box.center, 1, &level, nullptr);
            const btScalar waveHeight = 2 * densityLayer.waterBody->waveState().bank().reach;
            if (level > extent.low - waveHeight && level < extent.high + waveHeight) return true;
        }
        now.add(densityLayer, level, extent);
    }
    const std::uint32_t properties = propertiesOf(densityLayers, sleeping.waters);
    return (properties != std::exchange(properties_, properties) && now.isWet()) ||
           now.differsFrom(then);
}

bool SleepGuard::waterHasMoved(const SleepingHull& sleeping, const DensityLayers& densityLayers) {
    const HullBox& box = sleeping.box;
    const auto reach = static_cast<float>(box.reach(sleeping.waters.levelFrame().up));
    steady_ = std::none_of(
        sleeping.waterBodies.begin(), sleeping.waterBodies.end(), [&](const WaterBody* each) {
            return !each->steady() && each->mayTouch(box.center, box.halfExtents.length());
        });

    Motion motion;
    for (const DensityLayer& densityLayer : densityLayers) {
        const WaterBody& waterBody = *densityLayer.waterBody;
        if (waterBody.steady() || densityLayer.density < 0) continue;
        Probes probes;
        probes.count = 1;
        probes.offset.x[0] = probes.offset.y[0] = probes.offset.z[0] = 0;
        waterBody.probe(box.center, probes);
        motion.exposure += reach - std::clamp(probes.depth[0], -reach, reach);
        if (probes.depth[0] < -reach) continue;
        motion.velocity += Vec3{probes.velocity.x[0], probes.velocity.y[0], probes.velocity.z[0]} -
                           toVec3(waterBody.settings().current);
    }
    if (!std::exchange(asleep_, true)) asleepIn_ = motion;
    return std::abs(motion.exposure - asleepIn_.exposure) > noticeableShare * reach ||
           length(motion.velocity - asleepIn_.velocity) > noticeableFlow * sleeping.waters.meter();
}

void SleepGuard::serialize(Archive& archive) {
    archive.members(revisions_, properties_, AsDouble{inverseMass_}, steady_);
    const bool asleep = archive.flag(asleep_);
    if (asleep) archive.members(asleepIn_.exposure, asleepIn_.velocity);
    if (archive.loading()) asleep_ = asleep;
}

}  // namespace bt_fluid::detail
