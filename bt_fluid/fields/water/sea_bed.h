#pragma once

#include <memory>
#include <optional>

#include "bt_fluid/fields/water/level_frame.h"
#include "bt_fluid/fields/water/water_component.h"

namespace bt_fluid::detail {

/// The component that holds a water's DepthMap. It adds the map's currents, and tells the rest of
/// the library how deep the bed is. The waves over it are in shore/shore_waves.h.
class SeaBed final : public WaterComponent {
public:
    bool active() const override { return present() && !map_->currents.empty(); }
    Bounds bounds(const WaterBody& water) const override;
    void addFlow(const WaterBody& water, const btVector3& origin, Probes& probes) const override;
    void addSurface(const WaterBody& /*water*/, const btVector3* /*points*/,
                    SurfaceSamples& /*samples*/) const override {}
    void rebuild(const WaterBody& water) override;
    void configure(const WaterBody& water) override;
    void serialize(Archive& archive, const WaterBody& water, WaterSettings& settings,
                   const SettingsTest& areValid) override;

    /// Returns false if there is no map, or if gravity has turned so that it stands on edge.
    bool present() const { return present_; }
    bool hasLand() const { return present_ && hasLand_; }
    /// Returns true if `map` has the same contents and origin as the one in use. It may be null.
    bool matches(const DepthMap* map) const;
    const btVector3& worldOrigin() const { return worldOrigin_; }
    /// Moves the map, and returns a copy of it for the settings. Call rebuild() afterward.
    std::shared_ptr<const DepthMap> moveTo(const btVector3& origin);
    /// This hash covers all of the map but its origin, is the same in every run, and is 0 for none.
    std::uint64_t hash() const { return hash_; }
    /// This one leaves out the currents too.
    std::uint64_t depthHash() const { return depthHash_; }

    // The methods below need present().
    const DepthMap& map() const { return *map_; }
    const MapPoint& origin() const { return origin_; }
    const MapPoint& columnStep() const { return columnStep_; }
    const MapPoint& rowStep() const { return rowStep_; }
    /// Returns the depth at a place on the level plane, m.
    double depthAt(const MapPoint& place) const { return depthAtOffset(place - origin_); }
    double depthAtOffset(const MapPoint& fromOrigin) const;

private:
    struct Cell;

    Cell cellAt(const MapPoint& fromOrigin) const;
    bool hasContentsOf(const DepthMap& map) const;

    /// This is a copy, so that a game which writes to its own map cannot change it within a step.
    /// Its origin is not kept up to date.
    std::shared_ptr<const DepthMap> map_;
    btVector3 worldOrigin_{0, 0, 0};
    std::uint64_t hash_ = 0, depthHash_ = 0;
    bool present_ = false;
    bool hasLand_ = false;
    MapPoint origin_, columnStep_, rowStep_;
    MapPoint columnsPerMeter_, rowsPerMeter_;
};

/// Returns true if the steps, seen from above, are long enough and are 10° or more from parallel.
bool spansPlane(const MapPoint& columnStep, const MapPoint& rowStep);

}  // namespace bt_fluid::detail
