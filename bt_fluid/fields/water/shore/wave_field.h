#pragma once

#include <cstdint>
#include <vector>

#include "bt_fluid/fields/water/shore/shore_grid.h"
#include "bt_fluid/fields/water/wave_bank.h"

namespace bt_fluid::detail {

/// Holds what the bed does to each wave of a bank, at each node of a ShoreGrid. A wave's amplitude
/// there is the open sea's times its gain, and its phase is the open sea's plus its lag.
struct WaveField {
    /// Bakes the field, which takes long. The bank must not be fading.
    WaveField(const ShoreGrid& grid, const WaveBank& bank);

    WaveField(const WaveField&) = delete;
    WaveField& operator=(const WaveField&) = delete;
    ~WaveField() = default;

    /// Fields that are made from equal keys are equal.
    static std::uint64_t keyOf(const ShoreGrid& grid, const WaveBank& bank);

    /// Returns a node's gains, which are followed by as many lags, in cycles.
    const float* at(int node) const { return first + std::ptrdiff_t{node} * 2 * count; }

    std::uint64_t key;
    int count;  ///< The number of waves.
    /// This has zeros after the last node, so that a kernel may read whole registers.
    std::vector<float> values;
    float* first = nullptr;  ///< The first node starts on a cache line.
    float greatestGain = 1;  ///< It is never below 1.
};

/// Returns the amplitude of one wave with the energy of a whole bank, m.
double combinedAmplitudeOf(const WaveBank& bank);

/// Returns a wave's ω²/g, which is its wave number in deep water, rad/m.
float deepWaveNumberOf(const WaveBank& bank, std::size_t wave);

}  // namespace bt_fluid::detail
