#pragma once

#include <BulletCollision/BroadphaseCollision/btDbvt.h>

#include <cstdint>
#include <optional>
#include <tuple>

#include "bt_fluid/fields/water/game_source.h"
#include "bt_fluid/fields/water/river_path.h"
#include "bt_fluid/fields/water/wave_state.h"
#include "bt_fluid/water.h"

namespace bt_fluid::detail {

class Archive;
class Waters;

/// One water: its settings, and its surface and flow at the present time.
class WaterBody {
public:
    WaterBody(Waters& waters, std::uint64_t serial) : waters_(waters), serial_(serial) {}

    static WaterBody& of(Water& water) { return *water.waterBody_; }
    static const WaterBody& of(const Water& water) { return *water.waterBody_; }

    const WaterSettings& settings() const { return settings_; }
    void setSettings(const WaterSettings& settings);
    void fadeToWaves(const std::vector<Wave>& waves, double seconds);
    bool valid() const { return valid_; }
    /// Grows in the order of adding, and is never used again.
    std::uint64_t serial() const { return serial_; }
    /// Changes with its settings, and is no other water's: a sleeping body watches it.
    std::uint64_t revision() const { return revision_; }

    /// A level surface at settings().level, and settings().current everywhere.
    bool flat() const { return flat_; }
    /// Nothing about it changes with time, so a body at rest in it may sleep.
    bool steady() const { return steady_; }
    /// Equal for waters that have the same surface and flow everywhere, whatever their bounds.
    std::uint64_t pattern() const { return pattern_; }
    /// The settings' region, grown by its rounding error so that adjoining boxes leave no gap.
    const Region& region() const { return region_; }
    /// Has a region or banks.
    bool bounded() const { return settings_.region.bounded() || !riverPath().empty(); }
    /// Bounds on the surface along up, everywhere and always. A game's own water may give infinity.
    btScalar lowest() const { return lowest_; }
    btScalar highest() const { return highest_; }
    /// How closely a hull must read it to follow its shape within about 5%, m. Infinity if flat.
    float spacing() const { return spacing_; }
    /// A box round all that it can fill; none if it is not bounded.
    std::optional<btDbvtVolume> extent() const;

    /// How far inside its region, banks and bed a point lies, m; negative outside. The surface
    /// does not count.
    btScalar inset(const btVector3& point) const;
    /// False only if the sphere is clear of the water, or of a dry water's region.
    bool mayTouch(const btVector3& center, btScalar radius) const;
    /// Inside, and either under the surface or in a dry region.
    bool holds(const btVector3& point) const;

    /// Reads the water at origin + each offset, whatever its bounds. Give the probes' spacing as
    /// `resolution`: waves under 3 times that fade, and are gone at 1.5 times.
    void probe(const btVector3& origin, float resolution, Probes& probes) const;

    /// Either of `heights` and `normals` may be null.
    void surfaceAt(const btVector3* points, std::size_t count, btScalar* heights,
                   btVector3* normals) const;
    void velocitiesAt(const btVector3* points, std::size_t count, btVector3* velocities) const;

    const Waters& waters() const { return waters_; }
    const RiverPath& riverPath() const { return std::get<RiverPath>(components_); }
    const WaveState& waveState() const { return std::get<WaveState>(components_); }

    /// Call this after gravity has changed.
    void rebuild();
    bool needsAdvance() const;
    /// Call this after the time has changed, if needsAdvance() is true.
    void advance();
    /// A load gives it `serial`. `levelFrame` is that of the saved gravity.
    void serialize(Archive& archive, std::uint64_t serial, const LevelFrame& levelFrame);

private:
    /// The components are sampled and saved in this order. The waves come last, because their
    /// motion depends on the depth under the surface that the others give.
    using Components = std::tuple<RiverPath, GameSource, WaveState>;

    /// Passes each component as its own type, so that no call is virtual.
    template <class Self, class Visit>
    static void forEachComponent(Self& self, const Visit& visit) {
        std::apply([&](auto&... component) { (visit(component), ...); }, self.components_);
    }
    void updateDerivedValues();

    Waters& waters_;
    std::uint64_t serial_;
    std::uint64_t revision_ = 0;
    WaterSettings settings_;
    Region region_;
    std::uint64_t pattern_ = 0;
    LevelFrame validatedFrame_;  ///< When its settings were last taken.
    bool valid_ = false;
    bool flat_ = true;
    bool steady_ = true;
    btScalar lowest_ = 0, highest_ = 0;
    float spacing_ = 0;
    Components components_;
};

}  // namespace bt_fluid::detail
