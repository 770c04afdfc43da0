#pragma once

#include <cstddef>
#include <vector>

#include "bt_fluid/fields/water/level_frame.h"
#include "bt_fluid/fields/water/water_component.h"

namespace bt_fluid::detail {

/// The component that holds a water's river. A reach is the part between two stations. Reaches meet
/// on the bisectors of the bends, so height and flow are continuous unless the river crosses
/// itself.
class RiverPath final : public WaterComponent {
public:
    /// Describes the river at one place. Beyond the banks and ends, the nearest values continue.
    struct Section {
        double height = 0;
        double depth = 0;
        double inset = 0;  ///< The distance from the nearest bank or end is negative outside, m.
        MapPoint slope;
        btVector3 velocity{0, 0, 0};
        btVector3 acceleration{0, 0, 0};
    };

    bool active() const override { return !empty(); }
    Bounds bounds(const WaterBody& /*water*/) const override { return bounds_; }
    void addFlow(const WaterBody& water, const btVector3& origin, Probes& probes) const override;
    void addSurface(const WaterBody& water, const btVector3* points,
                    SurfaceSamples& samples) const override;
    /// This allocates only when the river has more stations than ever before.
    void rebuild(const WaterBody& water) override;
    void serialize(Archive& archive, const WaterBody& water, WaterSettings& settings,
                   const SettingsTest& areValid) override;

    bool empty() const { return stations_.empty(); }
    /// The hash is the same in every run, so it may be saved.
    std::uint64_t hash() const { return bounds_.hash; }

    Section at(const MapPoint& place) const;
    /// Returns false only if no part of the river is within `radius` of the place.
    bool within(const MapPoint& place, double radius) const;

    double highest() const { return bounds_.highest; }

private:
    struct Station {
        MapPoint place;
        MapPoint tangent;  ///< This unit vector is halfway between the two reaches that meet here.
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
    /// These form a binary tree over ranges of stations. A range's bounding circle is stored at the
    /// index of its middle station.
    std::vector<Circle> circles_;
    Bounds bounds_;
    double widestHalf_ = 0;
};

}  // namespace bt_fluid::detail
