#include "bt_fluid/forces/buoyancy/sleep_guard.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "bt_fluid/core/hash.h"
#include "bt_fluid/fields/water/waters.h"

namespace bt_fluid::detail {
namespace {

/// The heights between which a hull lies.
struct Extent {
    explicit Extent(const Sleeper& sleeper) {
        const btVector3& up = sleeper.waters.horizon().up;
        const btScalar center = up.dot(sleeper.box.center);
        const btScalar origin = up.dot(sleeper.origin);
        // The sphere around a round hull is closer to it than its box is.
        low = btMax(center - sleeper.box.reach(up), origin - sleeper.hull.radius);
        high = btMin(center + sleeper.box.reach(up), origin + sleeper.hull.radius);
    }

    btScalar low, high;
};

/// Sums over the strata that reach a hull. They do not change with a surface that is clear of it.
class Surroundings {
public:
    void add(const Stratum& stratum, btScalar level, const Extent& extent) {
        if (!(level > extent.low)) return;
        const btScalar wetShare =
            btMin<btScalar>((level - extent.low) / (extent.high - extent.low), 1);
        density_ += stratum.density;
        meanDensity_ += stratum.density * wetShare;
        momentum_ += stratum.current * (stratum.density * wetShare);
        scale_ += std::abs(stratum.density) * wetShare;
    }
    bool isWet() const { return scale_ > 0; }
    /// By more than rounding.
    bool differsFrom(const Surroundings& other) const {
        const btScalar tolerance = btScalar(1e-5) * btMax(scale_, other.scale_);
        return btFabs(density_ - other.density_) > tolerance + btScalar(1e-5) * btFabs(density_) ||
               btFabs(meanDensity_ - other.meanDensity_) > tolerance ||
               momentum_.distance(other.momentum_) >
                   tolerance + btScalar(1e-5) * momentum_.length();
    }

private:
    btScalar density_ = 0;      ///< At the hull's lowest point.
    btScalar meanDensity_ = 0;  ///< Over the hull's height.
    btVector3 momentum_{0, 0, 0};
    btScalar scale_ = 0;
};

}  // namespace

std::uint32_t SleepGuard::revisionsOf(const std::vector<const Liquid*>& liquids) {
    Hash hash;
    for (const Liquid* liquid : liquids) hash.addBits(liquid->revision());
    return static_cast<std::uint32_t>(hash.value());
}

std::uint32_t SleepGuard::propertiesOf(const Strata& strata, const Waters& waters) {
    Hash hash;
    hash.add(waters.horizon().up).add(waters.gravity());
    for (const Stratum& stratum : strata) {
        const Liquid& liquid = *stratum.liquid;
        if (liquid.settings().current.isZero() && liquid.course().empty()) continue;
        hash.add(liquid.settings().viscosity).addBits(liquid.riverHash());
    }
    return static_cast<std::uint32_t>(hash.value());
}

bool SleepGuard::isUpset(const Sleeper& sleeper, bool watersChanged) {
    if (!watersChanged && isQuiet(sleeper.inverseMass)) return false;
    if (sleeper.inverseMass != std::exchange(inverseMass_, sleeper.inverseMass) &&
        !sleeper.layers.empty()) {
        return true;
    }
    const Strata& strata = sleeper.waters.stratifier().stratify(sleeper.liquids, sleeper.box);
    return (watersChanged && feelsNewSettings(sleeper, strata)) || feelsMotion(sleeper, strata);
}

/// The comparison is with the strata that the body fell asleep in, so small changes add up.
bool SleepGuard::feelsNewSettings(const Sleeper& sleeper, const Strata& strata) {
    const std::uint32_t revisions = revisionsOf(sleeper.liquids);
    if (revisions == std::exchange(revisions_, revisions)) return false;

    const Extent extent(sleeper);
    Surroundings then;
    for (std::size_t i = 0; i < sleeper.layers.size(); ++i) {
        const WetLayer& layer = sleeper.layers[i];
        const float wetShare = layer.soak.readOut.volume / sleeper.hull.volume;
        // Only the wet volume tells where a moving surface was.
        if (layer.stratum.moving && wetShare > 0 && wetShare < 0.999F) return true;
        const btScalar movingLevel = wetShare > 0 ? extent.high : extent.low;
        then.add(layer.stratum, layer.stratum.moving ? movingLevel : layer.stratum.level, extent);
    }
    Surroundings now;
    for (const Stratum& stratum : strata) {
        btScalar level = stratum.level;
        if (stratum.moving) {
            stratum.liquid->surfaceAt(&sleeper.box.center, 1, &level, nullptr);
            const btScalar waveHeight = 2 * stratum.liquid->swell().bank().reach;
            if (level > extent.low - waveHeight && level < extent.high + waveHeight) return true;
        }
        now.add(stratum, level, extent);
    }
    const std::uint32_t properties = propertiesOf(strata, sleeper.waters);
    return (properties != std::exchange(properties_, properties) && now.isWet()) ||
           now.differsFrom(then);
}

bool SleepGuard::feelsMotion(const Sleeper& sleeper, const Strata& strata) {
    const HullBox& box = sleeper.box;
    const auto reach = static_cast<float>(box.reach(sleeper.waters.horizon().up));
    steady_ = std::none_of(sleeper.liquids.begin(), sleeper.liquids.end(), [&](const Liquid* each) {
        return !each->steady() && each->mayTouch(box.center, box.halfExtents.length());
    });

    Motion motion;
    for (const Stratum& stratum : strata) {
        const Liquid& liquid = *stratum.liquid;
        if (liquid.steady() || stratum.density < 0) continue;
        Probes probes;
        probes.count = 1;
        probes.offset.x[0] = probes.offset.y[0] = probes.offset.z[0] = 0;
        liquid.probe(box.center, 0, probes);
        motion.exposure += reach - std::clamp(probes.depth[0], -reach, reach);
        if (probes.depth[0] < -reach) continue;
        motion.velocity += Vec3{probes.velocity.x[0], probes.velocity.y[0], probes.velocity.z[0]} -
                           toVec3(liquid.settings().current);
    }
    if (!std::exchange(asleep_, true)) asleepIn_ = motion;
    constexpr float noticeableFlow = 0.02F;  // m/s
    return std::abs(motion.exposure - asleepIn_.exposure) > 2e-3F * reach ||
           length(motion.velocity - asleepIn_.velocity) > noticeableFlow;
}

}  // namespace bt_fluid::detail
