#pragma once

#include <LinearMath/btVector3.h>

#include <cstddef>
#include <limits>
#include <memory>
#include <vector>

#include "bt_fluid/region.h"
#include "bt_fluid/waves.h"

namespace bt_fluid {

namespace detail {
class WaterBody;
class Waters;
}  // namespace detail

/// A game's own water: an FFT ocean, a flow map, a height field. What it gives is added to the
/// level, current, river and waves of the water that it belongs to.
class WaterSource {
public:
    struct Sample {
        btScalar height = 0;              ///< Of the surface over or under the point, m.
        btVector3 velocity{0, 0, 0};      ///< At the point, m/s.
        btVector3 acceleration{0, 0, 0};  ///< At the point, m/s². It drives the added mass.
        /// Pressure over that of still water under `height`, in metres of water. Under a deep
        /// wave it tends to −height, so that a submarine feels nothing.
        btScalar extraHead = 0;
    };

    struct Limits {
        /// Bounds on Sample::height, m. Bodies clear above them are not sampled.
        btScalar lowest = -std::numeric_limits<btScalar>::infinity();
        btScalar highest = std::numeric_limits<btScalar>::infinity();
        /// The finest detail worth following, m. It sets how closely a hull is sampled.
        btScalar shortestWavelength = 4;
    };

    virtual ~WaterSource() = default;

    /// Fills `count` samples, which start at their defaults, for points in world space. It is
    /// called from whichever thread steps or queries the water.
    virtual void sample(double time, const btVector3* points, Sample* samples,
                        std::size_t count) const = 0;
    /// Read when the water's settings are set.
    virtual Limits limits() const { return {}; }
};

/// A station on a river. Between two stations everything changes evenly.
struct RiverPoint {
    btVector3 position{0, 0, 0};  ///< On the surface in midstream. Their heights give the slope.
    btScalar width = 10;          ///< From bank to bank, m.
    btScalar speed = 1;           ///< Toward the next station, m/s.
    btScalar depth = 5;           ///< The water ends this far under its surface, m.
};

/// A river's stations from source to mouth: two or more, or none for water that is no river.
using River = std::vector<RiverPoint>;

/// The most stations that one river takes.
inline constexpr int maxRiverPoints = 65536;

/// A body of liquid. The defaults give a still, endless lake.
struct WaterSettings {
    btScalar density = 1000;     ///< kg/m³. Sea water is 1025.
    btScalar level = 0;          ///< Height of the calm surface along up, m.
    btVector3 current{0, 0, 0};  ///< m/s, in world space. It carries bodies, not the waves.
    std::vector<Wave> waves{};   ///< Up to maxWaves.
    Region region{};

    /// Keeps the water between its banks, and adds its heights to `level` and its flow to
    /// `current`.
    River river{};
    std::shared_ptr<const WaterSource> source{};
    /// To the bed, m. Shallows slow the waves and flatten their orbits; the water goes on below.
    btScalar depth = std::numeric_limits<btScalar>::infinity();
    btScalar viscosity = 1e-6F;  ///< Kinematic, m²/s. It sets the skin friction.
    /// Empties all of `region` of the waters added before: a dry dock, a diving bell.
    bool dry = false;
};

/// A water of an Environment, made by Environment::addWater.
///
/// Queries are in world space at the environment's time, and may run on many threads between
/// steps. They go on past the water's bounds; Environment::waterAt knows those.
class Water {
public:
    ~Water();
    Water(const Water&) = delete;
    Water& operator=(const Water&) = delete;

    /// Height of the surface along up, above or below a point, m.
    btScalar heightAt(const btVector3& point) const;
    /// The unit normal of the surface above or below a point.
    btVector3 normalAt(const btVector3& point) const;
    /// The water's velocity at a point, m/s; above the surface, that of the surface.
    btVector3 velocityAt(const btVector3& point) const;

    /// The same for `count` points at once, which is many times faster on waves.
    void heightsAt(const btVector3* points, btScalar* heights, std::size_t count) const;
    void normalsAt(const btVector3* points, btVector3* normals, std::size_t count) const;
    void velocitiesAt(const btVector3* points, btVector3* velocities, std::size_t count) const;

    const WaterSettings& settings() const;
    /// Wakes the bodies that can feel the change. Bad settings are reported and not taken.
    void setSettings(const WaterSettings& settings);
    /// Fades to other waves over `seconds`; settings() has them at once. During a fade, the next
    /// waits its turn and takes the place of any that was waiting.
    void fadeToWaves(const std::vector<Wave>& waves, double seconds);
    /// False while the water has only had bad settings. Such a water holds nothing.
    bool valid() const;

private:
    friend class detail::WaterBody;
    friend class detail::Waters;

    explicit Water(std::unique_ptr<detail::WaterBody> waterBody);

    std::unique_ptr<detail::WaterBody> waterBody_;
};

}  // namespace bt_fluid
