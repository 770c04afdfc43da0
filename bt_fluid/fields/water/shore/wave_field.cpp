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
    const Shoaling open = Shoaling::at(deep * bank.depth);
    const float waveNumberScale = bank.terms[wave].waveNumber / open.waveNumber;
    // In the last centimetres of depth, the wave would be too short for any grid.
    const float leastRelativeDepth = std::min(1e-3F, deep * bank.depth / 100);
    const auto gainPerDepth = static_cast<float>(breakingAmplitude / std::max(seaAmplitude, 1e-20));
    std::vector<float> waveNumbers(static_cast<std::size_t>(grid.columns));
    std::vector<float> amplitudes(waveNumbers.size());
    for (int row = 0; row < grid.rows; ++row) {
        const float* const depths = grid.depths.data() + row * grid.columns;
        // These two loops are apart so that the compiler makes vector code of them.
        for (std::size_t i = 0; i < waveNumbers.size(); ++i)
            waveNumbers[i] = std::clamp(deep * depths[i], leastRelativeDepth, deepestRelativeDepth);
        for (std::size_t i = 0; i < waveNumbers.size(); ++i) {
            const Shoaling local = Shoaling::inRange(waveNumbers[i]);
            waveNumbers[i] = local.waveNumber * waveNumberScale;
            amplitudes[i] = local.amplitude / open.amplitude;
        }
        WaveNodes::Node* node = &nodes[nodes.indexOf(0, row)];
        for (std::size_t i = 0; i < waveNumbers.size(); ++i, ++node) {
            *node = {};
            if (depths[i] <= 0) continue;
            node->kind = WaveNodes::Kind::Water;
            node->waveNumber = waveNumbers[i];
            node->shoaling = amplitudes[i];
            node->greatestGain = std::min(depths[i] * gainPerDepth / amplitudes[i], greatestFocus);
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
    // Waves are stored a few at a time, because each pass over the field reads all of its memory.
    constexpr std::size_t blockSize = 4;
    const std::size_t size = grid.depths.size();
    const std::size_t waves = bank.terms.size();
    std::vector<float> block(2 * size * std::min(blockSize, waves));
    for (std::size_t wave = 0; wave < waves; ++wave) {
        const MapPoint turns = grid.toGridAxes({bank.turnsEast[wave], bank.turnsNorth[wave]});
        prepareNodes(nodes, bank, wave, seaAmplitude);
        if (!lake) {
            findPhases(nodes, letWaveIn(nodes, turns * twoPi));
            gainSolver.solve(nodes, turns);
        }
        float* gain = block.data() + wave % blockSize * 2 * size;
        for (int row = 0; row < grid.rows; ++row) {
            for (int column = 0; column < grid.columns; ++column, gain += 2) {
                const WaveNodes::Node& node = nodes[nodes.indexOf(column, row)];
                const MapPoint place{column * grid.spacing.east, row * grid.spacing.north};
                gain[0] = lake ? std::min(node.greatestGain * node.shoaling, 1.0F)
                               : node.gain * node.shoaling;
                gain[1] = node.reached()
                              ? static_cast<float>(node.phase * (1 / twoPi) - dot(turns, place))
                              : 0;
                greatestGain = std::max(greatestGain, gain[0]);
            }
        }
        if ((wave + 1) % blockSize != 0 && wave + 1 != waves) continue;
        const std::size_t start = wave - wave % blockSize;
        for (std::size_t node = 0; node < size; ++node) {
            for (std::size_t i = start; i <= wave; ++i) {
                const float* const pair = &block[2 * ((i - start) * size + node)];
                first[2 * waves * node + i] = pair[0];
                first[2 * waves * node + waves + i] = pair[1];
            }
        }
    }
}

}  // namespace bt_fluid::detail
