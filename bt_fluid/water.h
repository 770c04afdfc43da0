#pragma once

#include <LinearMath/btVector3.h>

#include <cstddef>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "bt_fluid/depth_map.h"
#include "bt_fluid/export.h"
#include "bt_fluid/region.h"
#include "bt_fluid/result.h"
#include "bt_fluid/wakes.h"
#include "bt_fluid/waves.h"

namespace bt_fluid {

namespace detail {
class WaterBody;
class Waters;
}  // namespace detail

/// A game's own water, such as an FFT ocean, a flow map or a height field. Its samples are added to
/// the level, current, river and waves of the water that it belongs to.
class BT_FLUID_API WaterSource {
public:
    /// What the source adds to the water at one point.
    struct Sample {
        btScalar height = 0;              ///< The surface's rise above or below the point, m.
        btVector3 velocity{0, 0, 0};      ///< At the point, m/s.
        btVector3 acceleration{0, 0, 0};  ///< At the point, m/s². It drives the added mass.
        /// The pressure minus that of still water below `height`, in metres of water. Far below a
        /// wave it tends to −height, so that a submarine is not affected.
        btScalar extraHead = 0;
    };

    /// Bounds that let the library take fewer samples.
    struct Limits {
        /// The lower bound on Sample::height, m.
        btScalar lowest = -std::numeric_limits<btScalar>::infinity();
        /// The upper bound on Sample::height, m. Bodies entirely above it are not sampled.
        btScalar highest = std::numeric_limits<btScalar>::infinity();
        /// The shortest wavelength that matters, m. It sets how closely a hull is sampled.
        btScalar shortestWavelength = 4;
    };

    virtual ~WaterSource() = default;  ///< Every water that uses a source shares in owning it.

    /// Fills `count` samples, which start at their defaults, for points in world space. It is
    /// called from whichever thread steps or queries the water.
    virtual void sample(double time, const btVector3* points, Sample* samples,
                        std::size_t count) const = 0;
    /// Returns the source's bounds. It is called when the water's settings are set.
    virtual Limits limits() const { return {}; }
};

/// A station on a river. All values are interpolated linearly between two stations.
struct RiverPoint {
    /// A point on the surface in midstream. The stations' heights give the slope.
    btVector3 position{0, 0, 0};
    btScalar width = 10;  ///< From bank to bank, m.
    btScalar speed = 1;   ///< Toward the next station, m/s.
    btScalar depth = 5;   ///< The water ends this far under its surface, m.
};

/// A river's stations from source to mouth: two or more, or none if the water is not a river.
using River = std::vector<RiverPoint>;

/// The greatest number of stations in one river.
inline constexpr int maxRiverPoints = 65536;

/// A body of liquid. The defaults give a still, endless lake.
struct WaterSettings {
    btScalar density = 1000;     ///< kg/m³. Sea water is 1025.
    btScalar level = 0;          ///< Height of the calm surface along up, m.
    btVector3 current{0, 0, 0};  ///< m/s, in world space. It carries bodies and waves.
    std::vector<Wave> waves{};   ///< Up to maxWaves.
    Region region{};             ///< The water fills this up to its surface.

    /// Keeps the water between its banks, and adds its heights to `level` and its flow to
    /// `current`.
    River river{};
    std::shared_ptr<const WaterSource> source{};  ///< If set, the game's own water is added.
    /// The depth to the bed, m. Shallow water slows the waves and flattens their orbits. It is not
    /// a boundary: bodies below it still float.
    btScalar depth = std::numeric_limits<btScalar>::infinity();
    btScalar viscosity = 1e-6F;  ///< Kinematic, m²/s. Honey is about 0.01, and lava 0.1 or more.
    /// Removes the waters that were added earlier from `region`, as in a dry dock or a diving bell.
    bool dry = false;
    /// With `wakes.emplace()`, bodies make waves, which other bodies ride and the queries include.
    std::optional<WakeSettings> wakes{};
    /// Gives the water a bed and shores. `waves` and `depth` then describe the open sea, from which
    /// the waves come. Setting a new map or new waves takes time: see docs/shores.md.
    std::shared_ptr<const DepthMap> depthMap{};
};

/// A water of an Environment, made by Environment::addWater.
///
/// Queries are in world space at the environment's time, and may run on many threads between steps.
/// They ignore the water's bounds; use Environment::waterAt to test those.
class BT_FLUID_API Water {
public:
    ~Water();  ///< The environment owns its waters: use Environment::removeWater.
    Water(const Water&) = delete;
    Water& operator=(const Water&) = delete;

    /// Height of the surface along up, above or below a point, m.
    btScalar heightAt(const btVector3& point) const;
    /// The unit normal of the surface above or below a point.
    btVector3 normalAt(const btVector3& point) const;
    /// The water's velocity at a point, m/s; above the surface, that of the surface.
    btVector3 velocityAt(const btVector3& point) const;
    /// The wave shader's `foam` above or below a point, with that of wakes. It goes from 0 to 1 on
    /// a crest that is steep enough to break.
    btScalar foamAt(const btVector3& point) const;
    /// The wave shader's `squeeze`, which rises toward 1 where Gerstner waves gather.
    btScalar squeezeAt(const btVector3& point) const;
    /// The depth of the bed under the calm surface, m: the DepthMap's, which is 0 or less on land,
    /// or else WaterSettings::depth.
    btScalar depthAt(const btVector3& point) const;

    ///@{

    /// Queries `count` points at once, which is many times faster on waves.
    void heightsAt(const btVector3* points, btScalar* heights, std::size_t count) const;
    void normalsAt(const btVector3* points, btVector3* normals, std::size_t count) const;
    void velocitiesAt(const btVector3* points, btVector3* velocities, std::size_t count) const;
    ///@}

    /// Makes waves, if the settings have `wakes`. It fails without a report on land, and if
    /// stronger sources have the whole budget. Call it on the thread that steps the world.
    Result<void> disturb(const Disturbance& disturbance);
    /// Returns the patches of wakes that there are now, for drawing.
    std::vector<WakeGrid> wakeGrids() const;

    const WaterSettings& settings() const;  ///< The settings that are in use.
    /// Activates the bodies that the change affects. Invalid settings are reported and ignored.
    Result<void> setSettings(const WaterSettings& settings);
    /// Fades to other waves over `seconds`; settings() returns them at once. A fade that is
    /// requested during another starts when that one ends, and replaces any fade that was waiting.
    Result<void> fadeToWaves(const std::vector<Wave>& waves, double seconds);
    /// Returns false until the water has had valid settings. An invalid water has no effect.
    bool valid() const;
    /// Tells why the water is not valid, or returns an empty string.
    std::string error() const;

private:
    friend class detail::WaterBody;
    friend class detail::Waters;

    explicit Water(std::unique_ptr<detail::WaterBody> waterBody);

    std::unique_ptr<detail::WaterBody> waterBody_;
};

}  // namespace bt_fluid
