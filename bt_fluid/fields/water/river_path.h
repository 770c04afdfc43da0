#pragma once

#include <cstddef>
#include <vector>

#include "bt_fluid/fields/water/level_frame.h"
#include "bt_fluid/fields/water/water_component.h"

namespace bt_fluid::detail {

/// A river laid out on a horizon. Its reaches meet on the lines that halve the bends, so height
/// and flow are continuous wherever the river does not run over itself.
class RiverPath final : public WaterComponent {
public:
    /// The river beside a place. Past its banks and ends it goes on as it is at the nearest.
    struct Section {
        double height = 0;
        double depth = 0;
        double inset = 0;  ///< From the nearest bank or end, m; negative outside.
        MapPoint slope;
        btVector3 velocity{0, 0, 0};
        btVector3 acceleration{0, 0, 0};
    };

    bool active() const override { return !empty(); }
    Bounds bounds(const WaterBody& /*water*/) const override { return bounds_; }
    void addFlow(const WaterBody& water, const btVector3& origin, float resolution,
                 Probes& probes) const override;
    void addSurface(const WaterBody& water, const btVector3* points,
                    SurfaceSamples& samples) const override;
    /// This allocates only when the river has more stations than ever before.
    void rebuild(const WaterBody& water) override;
    void serialize(Archive& archive, WaterSettings& settings,
                   const SettingsTest& areValid) override;

    bool empty() const { return stations_.empty(); }
    /// The hash is the same in every run, so it may be saved.
    std::uint64_t hash() const { return bounds_.hash; }

    Section at(const MapPoint& place) const;
    /// False only if no part of the river is within `radius` of the place.
    bool within(const MapPoint& place, double radius) const;

    double highest() const { return bounds_.highest; }

private:
    struct Station {
        MapPoint place;
        MapPoint tangent;  ///< Unit; halfway between the two reaches that meet here.
        double height, halfWidth, speed, depth;
    };
    struct Circle {
        MapPoint center;
        double radius;
    };
    struct Nearest {
        std::size_t reach;
        double distance;
    };

    void enclose(std::size_t first, std::size_t last);
    void search(const MapPoint& place, std::size_t first, std::size_t last, Nearest& best) const;
    Nearest nearestTo(const MapPoint& place) const;
    double pastStation(const MapPoint& place, std::size_t station) const;

    LevelFrame levelFrame_;
    std::vector<Station> stations_;
    /// A binary tree over runs of stations. A run's circle is kept at the station that halves it.
    std::vector<Circle> circles_;
    Bounds bounds_;
    double widestHalf_ = 0;
};

}  // namespace bt_fluid::detail
