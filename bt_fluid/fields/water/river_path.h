#pragma once

#include <cstddef>
#include <vector>

#include "bt_fluid/fields/water/level_frame.h"
#include "bt_fluid/water.h"

namespace bt_fluid::detail {

/// A river laid out on a horizon. Its reaches meet on the lines that halve the bends, so height
/// and flow are continuous wherever the river does not run over itself.
class RiverPath {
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

    /// Allocates only when the river has more stations than any before.
    void lay(const River& river, const LevelFrame& levelFrame);
    bool empty() const { return stations_.empty(); }

    Section at(const MapPoint& place) const;
    /// False only if no part of the river is within `radius` of the place.
    bool within(const MapPoint& place, double radius) const;

    double lowest() const { return lowest_; }
    double highest() const { return highest_; }
    /// Four times the shortest stretch over which the river turns or changes, m.
    double shortestWavelength() const { return shortestWavelength_; }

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
    double lowest_ = 0, highest_ = 0, widestHalf_ = 0, shortestWavelength_ = 0;
};

}  // namespace bt_fluid::detail
