#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "bt_fluid/fields/water/shore/wave_field.h"

namespace bt_fluid::detail {

/// Holds a water's waves over its depth map, as the shore kernel reads them.
class ShoreWaves {
public:
    /// The waves that fade out, or those that fade in. Each set has a field of its own, so that a
    /// fade can start or end within a step without baking.
    struct Set {
        WaveBank bank;
        const WaveField* field = nullptr;  ///< This is null if there are no waves.
        int first = 0;                     ///< The index of its first wave in the columns.
    };
    /// The waves of both sets as they are in the open sea. Each set is padded with waves of no
    /// height.
    struct Columns {
        using Column = std::array<float, maxWaveTerms>;
        Column turnsEast, turnsNorth;  ///< Cycles per metre.
        Column swayEast, swayNorth;    ///< The steepness times the direction.
        Column steepness, omega;
        Column waveNumber, deepWaveNumber;  ///< rad/m
    };

    ShoreWaves();

    /// Bakes the field of each list of waves, unless it is at hand. If all are, it does not
    /// allocate.
    void build(const WaterBody& water, const std::vector<Wave>& leaving,
               const std::vector<Wave>& coming, const std::vector<Wave>& waiting);

    const ShoreGrid& grid() const { return *grid_; }
    /// The leaving waves come first.
    const std::array<Set, 2>& sets() const { return sets_; }
    const Columns& columns() const { return columns_; }
    /// Slopes are taken from heights this far to each side, m.
    float slopeStep() const { return slopeStep_; }
    double meter() const { return meter_; }

    /// Returns the column and the row of the grid at a place, as east and north.
    MapPoint onGrid(const MapPoint& place) const {
        return {dot(place - corner_, grid_->columnsPerMeter),
                dot(place - corner_, grid_->rowsPerMeter)};
    }
    /// Beyond the grid, the gains return to 1 over the length of its longer side. This is the share
    /// of that length in one column and in one row.
    MapPoint recoveryPerCell() const { return recoveryPerCell_; }
    float greatestGain() const;
    /// Returns the length of the waves where they break, as a share of that in the open sea.
    double shortening() const;
    /// Returns the waves' energy at a place, as a share of that in the open sea.
    float energyShareAt(const MapPoint& place, float fade) const;

private:
    void fillColumns();

    std::optional<ShoreGrid> grid_;
    MapPoint corner_;
    MapPoint recoveryPerCell_;
    double meter_ = 1;
    float slopeStep_ = 1;
    std::array<Set, 2> sets_;
    WaveBank waiting_;
    /// The fields in use, and the last one that was, which a rollback may want again. The most
    /// recently used is last.
    std::vector<std::unique_ptr<WaveField>> fields_;
    Columns columns_{};
};

}  // namespace bt_fluid::detail
