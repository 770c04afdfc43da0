#pragma once

#include <cstddef>
#include <limits>
#include <memory>
#include <vector>

#include "bt_fluid/export.h"
#include "bt_fluid/result.h"
#include "bt_fluid/water.h"

namespace bt_fluid {

namespace detail {
class CascadeGrids;
}  // namespace detail

inline constexpr int maxOceanCascades = 8;       ///< The limit for one GridOcean.
inline constexpr int maxOceanResolution = 2048;  ///< The limit on a cascade's columns and rows.

/// A square grid of displacements that repeats without end.
struct OceanCascade {
    btScalar size = 100;  ///< The length after which it repeats, m.
    /// Its columns and its rows: a power of two from 4 to maxOceanResolution.
    int resolution = 256;
};

/// The layout of a GridOcean. `columnAxis`, `rowAxis` and `up` must be at right angles.
struct GridOceanSettings {
    std::vector<OceanCascade> cascades{};  ///< From 1 to maxOceanCascades. Their displacements add.
    /// The point of the calm surface at column 0 and row 0 of every cascade, before any
    /// Environment::shiftOrigin. Its height must be the water's level.
    btVector3 origin{0, 0, 0};
    btVector3 columnAxis{1, 0, 0};  ///< From one column to the next.
    btVector3 rowAxis{0, 0, 1};     ///< From one row to the next.
    btVector3 up{0, 1, 0};          ///< The direction opposite to gravity.
    btScalar gravity = 9.80665F;    ///< The gravity that the waves move under, m/s².
    /// The surface is kept within this height of the level, m. Bodies above it are not sampled.
    btScalar greatestHeight = std::numeric_limits<btScalar>::infinity();
    btScalar shortestWavelength = 4;  ///< As in WaterSource::Limits, m.
};

/// A WaterSource for a game's own ocean, such as one made by FFT. The game hands it grids of
/// displacement, and it finds the flow and the pressure under them as in deep water.
class BT_FLUID_API GridOcean final : public WaterSource {
public:
    /// Returns a calm ocean, or an error for invalid settings.
    static Result<std::shared_ptr<GridOcean>> make(const GridOceanSettings& settings);
    ~GridOcean() override;  ///< Every water that uses the ocean shares in owning it.
    GridOcean(const GridOcean&) = delete;
    GridOcean& operator=(const GridOcean&) = delete;

    /// Copies a cascade's displacements at `time`, which is on the clock of Environment::time().
    /// The x, y and z of a point, in world axes and metres, start at
    /// `values[stride * (row * resolution + column)]`, and `count` is the number of floats in all.
    /// The water's velocity comes from the change since the last call.
    ///
    /// Call it between steps, while nothing queries the water. It allocates nothing. For invalid
    /// values it returns an error and keeps the last ones.
    [[nodiscard]] Result<void> setDisplacements(std::size_t cascade, double time,
                                                const float* values, std::size_t count,
                                                std::size_t stride = 3);

    /// The settings that it was made with, which cannot change.
    const GridOceanSettings& settings() const { return settings_; }

    void sample(double time, const btVector3* points, Sample* samples,
                std::size_t count) const override;
    Limits limits() const override;

private:
    explicit GridOcean(const GridOceanSettings& settings);

    GridOceanSettings settings_;
    std::vector<detail::CascadeGrids> cascades_;
};

}  // namespace bt_fluid
