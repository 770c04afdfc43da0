#pragma once

#include <LinearMath/btMatrix3x3.h>

#include <vector>

#include "bt_fluid/fields/water/level_frame.h"
#include "bt_fluid/grid_ocean.h"

namespace bt_fluid::detail {

/// Holds one cascade of a GridOcean. East is along its rows, and north along its columns. A rest
/// position is where the water would be without waves, measured from the ocean's origin.
class CascadeGrids {
public:
    /// The displacement of the surface, and the derivatives of its level part.
    struct Displacement {
        MapPoint sway;
        double height = 0;
        MapPoint swayPerEast, swayPerNorth;
    };
    /// The axes of the vectors are east, north and up.
    struct Flow {
        double extraHead = 0;
        btVector3 headGradient{0, 0, 0};  ///< Of the waves' part of the head.
        btVector3 velocity{0, 0, 0};
    };

    explicit CascadeGrids(const OceanCascade& cascade);

    /// The rows of `axes` are east, north and up. The values must be valid.
    void set(double time, const float* values, std::size_t stride, const btMatrix3x3& axes);

    void addDisplacement(double time, const MapPoint& rest, Displacement& sum) const;
    /// `depth` is under the surface, and is not negative.
    void addFlow(double time, const MapPoint& rest, double depth, double gravity, Flow& sum) const;

private:
    struct Sway {
        float east, north, eastRate, northRate;
    };
    struct Heave {
        float height, rate;
    };
    /// The height, its rate and their gradients, smoothed over some distance.
    struct Smoothed;

    /// Returns how far past the last grid the displacements are carried at their rates, s.
    double leadAt(double time) const;
    void smooth(std::size_t level);
    Smoothed unsmoothedAt(const MapPoint& rest) const;
    Smoothed smoothedAt(std::size_t level, const MapPoint& rest) const;

    int resolution_;
    double spacing_;
    std::optional<double> time_;
    double interval_ = 0;  ///< The rates are the means over this time before `time_`, s.
    std::vector<Sway> sways_;
    std::vector<Heave> blurredRow_;  ///< Working memory for smooth().
    /// The first is the game's grid. Each of the others is the one before, blurred and with half
    /// its resolution. The last has one point, which is the mean.
    std::vector<std::vector<Heave>> levels_;
};

}  // namespace bt_fluid::detail
