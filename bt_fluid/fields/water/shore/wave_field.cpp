#include "bt_fluid/fields/water/shore/wave_field.h"

#include <algorithm>
#include <cmath>

#include "bt_fluid/core/hash.h"
#include "bt_fluid/fields/water/shore/shoaling.h"
#include "bt_fluid/fields/water/shore/wave_solver.h"

namespace bt_fluid::detail {
namespace {

/// Where rays cross, their waves add up to at most this. Two equal waves give 2.
constexpr float greatestFocus = 2;

/// Gives each node its wave number, shoaling and breaking limit, and clears the rest.
void prepareNodes(WaveNodes& nodes, const WaveBank& bank, std::size_t wave, double seaAmplitude) {
    const ShoreGrid& grid = nodes.grid;
    const float deep = deepWaveNumberOf(bank, wave);
    // Values are taken relative to the open sea's, so that a bed at its depth changes nothing.
    const Shoaling open(deep * bank.depth);
    const float waveNumberScale = bank.terms[wave].waveNumber / open.waveNumber;
    // In the last centimetres of depth, the wave would be too short for any grid.
    const float leastRelativeDepth = std::min(1e-3F, deep * bank.depth / 100);
    const auto gainPerDepth = static_cast<float>(breakingAmplitude / std::max(seaAmplitude, 1e-20));
    for (int row = 0; row < grid.rows; ++row) {
        for (int column = 0; column < grid.columns; ++column) {
            WaveNodes::Node& node = nodes[nodes.indexOf(column, row)];
            node = {};
            const float depth = grid.depthAt(column, row);
            if (depth <= 0) continue;
            const Shoaling local(std::max(deep * depth, leastRelativeDepth));
            node.kind = WaveNodes::Kind::Water;
            node.waveNumber = local.waveNumber * waveNumberScale;
            node.shoaling = local.amplitude / open.amplitude;
            node.greatestGain = std::min(depth * gainPerDepth / node.shoaling, greatestFocus);
        }
    }
}

/// Returns true if land runs along all of the grid's edges.
bool isLandlocked(const ShoreGrid& grid) {
    for (int column = 0; column < grid.columns; ++column) {
        if (grid.depthAt(column, 0) > 0 || grid.depthAt(column, grid.rows - 1) > 0) return false;
    }
    for (int row = 0; row < grid.rows; ++row) {
        if (grid.depthAt(0, row) > 0 || grid.depthAt(grid.columns - 1, row) > 0) return false;
    }
    return true;
}

}  // namespace

double combinedAmplitudeOf(const WaveBank& bank) {
    double energy = 0;
    for (const double amplitude : bank.change) energy += amplitude * amplitude;
    return std::sqrt(energy);
}

float deepWaveNumberOf(const WaveBank& bank, std::size_t wave) {
    const double k = bank.terms[wave].waveNumber;
    return static_cast<float>(k * std::tanh(k * bank.depth));
}

std::uint64_t WaveField::keyOf(const ShoreGrid& grid, const WaveBank& bank) {
    Hash hash;
    hash.addBits(grid.key).add(bank.depth).add(combinedAmplitudeOf(bank));
    for (std::size_t i = 0; i < bank.terms.size(); ++i)
        hash.add(bank.turnsEast[i]).add(bank.turnsNorth[i]);
    return hash.value();
}

WaveField::WaveField(const ShoreGrid& grid, const WaveBank& bank)
    : key(keyOf(grid, bank)),
      count(bank.count()),
      values(grid.depths.size() * 2 * bank.terms.size() + 2 * WaveBank::padding) {
    constexpr std::size_t cacheLine = WaveBank::padding * sizeof(float);
    first =
        values.data() +
        (cacheLine - reinterpret_cast<std::uintptr_t>(values.data()) % cacheLine) / sizeof(float);
    WaveNodes nodes(grid);
    GainSolver gainSolver;
    const double seaAmplitude = combinedAmplitudeOf(bank);
    // No sea can reach a lake, so its waves are taken to be raised all over it.
    const bool lake = isLandlocked(grid);
    for (std::size_t wave = 0; wave < bank.terms.size(); ++wave) {
        const MapPoint turns = grid.toGridAxes({bank.turnsEast[wave], bank.turnsNorth[wave]});
        prepareNodes(nodes, bank, wave, seaAmplitude);
        if (!lake) {
            findPhases(nodes, letWaveIn(nodes, turns * twoPi));
            gainSolver.solve(nodes, turns);
        }
        float* gain = first + wave;
        for (int row = 0; row < grid.rows; ++row) {
            for (int column = 0; column < grid.columns; ++column, gain += 2 * count) {
                const WaveNodes::Node& node = nodes[nodes.indexOf(column, row)];
                if (lake) *gain = std::min(node.greatestGain * node.shoaling, 1.0F);
                if (!node.reached()) continue;
                const MapPoint place{column * grid.spacing.east, row * grid.spacing.north};
                *gain = node.gain * node.shoaling;
                gain[count] = static_cast<float>(node.phase * (1 / twoPi) - dot(turns, place));
                greatestGain = std::max(greatestGain, *gain);
            }
        }
    }
}

}  // namespace bt_fluid::detail
