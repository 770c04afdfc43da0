#pragma once

#include <BulletCollision/BroadphaseCollision/btDbvt.h>

#include <cstdint>
#include <optional>
#include <tuple>

#include "bt_fluid/fields/wakes/wakes.h"
#include "bt_fluid/fields/water/game_source.h"
#include "bt_fluid/fields/water/river_path.h"
#include "bt_fluid/fields/water/sea_bed.h"
#include "bt_fluid/fields/water/surface_tilt.h"
#include "bt_fluid/fields/water/wave_state.h"
#include "bt_fluid/water.h"

namespace bt_fluid::detail {

class Archive;
class Waters;

/// The game's queries include the wakes. A body's models leave them out, and add its LocalWake.
enum class WakeUse : std::uint8_t { LeftOut, Included };

/// One body of water: its settings, and its surface and flow at the present time.
class WaterBody {
public:
    WaterBody(Waters& waters, std::uint64_t serial) : waters_(waters), serial_(serial) {}

    static WaterBody& of(Water& water) { return *water.waterBody_; }
    static const WaterBody& of(const Water& water) { return *water.waterBody_; }

    const WaterSettings& settings() const { return settings_; }
    Result<void> setSettings(const WaterSettings& settings);
    Result<void> fadeToWaves(const std::vector<Wave>& waves, double seconds);
    bool valid() const { return valid_; }
    std::string error() const { return valid_ ? std::string() : refusal_; }
    // These two are in the world's units, and the settings' are in metres.
    btScalar density() const { return density_; }
    btScalar viscosity() const { return viscosity_; }

    /// A carried water belongs to a body, and is not among the world's waters. Its serial numbers
    /// start here.
    static constexpr std::uint64_t firstCarriedSerial = std::uint64_t{1} << 62;
    bool isCarried() const { return serial_ >= firstCarriedSerial; }
    /// Places a carried water. Its surface rises by `gradient` within `reach` of a point on it.
    void carry(const btVector3& point, const btVector3& gradient, btScalar reach,
               const btVector3& velocity, btScalar density);

    /// Serial numbers increase in the order in which waters are added, and are never reused.
    std::uint64_t serial() const { return serial_; }
    /// The revision changes with the settings, and no two waters share one. A sleeping body watches
    /// it.
    std::uint64_t revision() const { return revision_; }

    /// Returns true if the surface is at settings().level and the flow is settings().current
    /// everywhere.
    bool flat() const { return flat_; }
    /// Returns true if waves are all that moves the water, apart from its currents.
    bool hasOnlyWaves() const { return !settings_.source && riverPath().empty(); }
    /// Returns true if nothing changes with time, so that a body at rest in the water may sleep.
    bool steady() const { return steady_; }
    /// This hash is equal for waters with the same surface and flow, whatever their bounds.
    std::uint64_t pattern() const { return pattern_; }
    /// Returns the settings' region, grown by its rounding error so that adjoining boxes leave no
    /// gap.
    const Region& region() const { return region_; }
    /// Returns true if the water has a region, river banks or land.
    bool bounded() const {
        return settings_.region.bounded() || !riverPath().empty() || seaBed().hasLand();
    }
    /// The surface's height along up is always between these two. With a WaterSource they may be
    /// infinite.
    btScalar lowest() const { return lowest_; }
    btScalar highest() const { return highest_; }
    /// Returns how far the surface may be outside that range.
    btScalar marginOf(WakeUse wakeUse) const {
        return wakeUse == WakeUse::Included ? wakes_.reach() : 0;
    }
    /// Returns the distance between samples at which a hull follows the surface within about 5%, m.
    /// It is infinite for flat water.
    float spacing() const { return spacing_; }
    /// Returns a box around all that the water can fill, or nothing if it is not bounded.
    std::optional<btDbvtVolume> extent() const;

    /// Returns how far a point is inside the region, banks and bed, m. It is negative outside them.
    /// The surface is ignored. On a depth map's land it is minus infinity.
    btScalar inset(const btVector3& point) const;
    /// Returns false only if the sphere is clear of the water, or of a dry water's region.
    bool mayTouch(const btVector3& center, btScalar radius) const;
    /// Returns true if the point is inside the bounds, and is under the surface or the water is
    /// dry.
    bool holds(const btVector3& point, WakeUse wakeUse = WakeUse::LeftOut) const;
    // These three leave out the waves and the game's source.
    double calmLevelAt(const MapPoint& place) const;
    btVector3 currentAt(const MapPoint& place) const;
    /// Returns true if the calm surface at this place is inside the bounds.
    bool covers(const MapPoint& place) const;

    /// Returns the depth of the bed under the calm surface: the map's, or else the settings', m. It
    /// is 0 or less on land.
    btScalar depthAt(const btVector3& point) const;

    /// Samples the water at `origin` plus each offset, ignoring its bounds.
    void probe(const btVector3& origin, Probes& probes) const;

    /// Either of `heights` and `normals` may be null.
    void surfaceAt(const btVector3* points, std::size_t count, btScalar* heights,
                   btVector3* normals, WakeUse wakeUse = WakeUse::LeftOut) const;
    void velocitiesAt(const btVector3* points, std::size_t count, btVector3* velocities,
                      WakeUse wakeUse = WakeUse::LeftOut) const;

    const Waters& waters() const { return waters_; }
    const Wakes& wakes() const { return wakes_; }
    Wakes& wakes() { return wakes_; }
    const RiverPath& riverPath() const { return std::get<RiverPath>(components_); }
    const SeaBed& seaBed() const { return std::get<SeaBed>(components_); }
    const WaveState& waveState() const { return std::get<WaveState>(components_); }

    /// Call this after gravity or the unit of length has changed.
    void rebuild();
    /// Subtracts `origin` from each position in the settings.
    void shiftOrigin(const btVector3& origin);
    bool needsAdvance() const;
    /// Call this after the time has changed, if needsAdvance() is true.
    void advance();
    /// A load assigns `serial` to the water. `levelFrame` is the frame of the saved gravity.
    void serialize(Archive& archive, std::uint64_t serial, const LevelFrame& levelFrame);

private:
    /// The components are sampled and saved in this order. The waves come last, because their
    /// motion depends on the depth under the surface that the others give.
    using Components = std::tuple<RiverPath, SeaBed, GameSource, SurfaceTilt, WaveState>;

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
    LevelFrame validatedFrame_;  ///< The settings were last validated in this frame.
    bool valid_ = false;
    std::string refusal_;  ///< Why it has no settings yet.
    bool flat_ = true;
    bool steady_ = true;
    btScalar lowest_ = 0, highest_ = 0;
    btScalar density_ = 0, viscosity_ = 0;
    float spacing_ = 0;
    Components components_;
    Wakes wakes_{*this};
};

}  // namespace bt_fluid::detail
