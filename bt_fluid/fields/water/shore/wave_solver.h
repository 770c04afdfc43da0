#pragma once

// One train of waves is carried over a ShoreGrid in three stages, each in a file of its own. All
// their vectors are in grid axes.

#include <cstdint>
#include <limits>
#include <vector>

#include "bt_fluid/fields/water/shore/shore_grid.h"

namespace bt_fluid::detail {

/// Holds the nodes of a ShoreGrid inside a border of land, so that each has four neighbours.
struct WaveNodes {
    enum class Kind : std::uint8_t { Land, Water, Inflow };
    static constexpr double unreached = std::numeric_limits<double>::infinity();

    struct Node {
        double phase = unreached;  ///< It grows in the wave's direction, rad.
        float waveNumber = 1;      ///< rad/m
        /// The amplitude over that of the open sea, without the factor for shoaling.
        float gain = 0;
        float greatestGain = 0;  ///< The wave breaks at this gain.
        float shoaling = 1;
        int bucket = -1;  ///< Where it waits in the queue of findPhases, or −1.
        Kind kind = Kind::Land;

        bool reached() const { return phase < unreached; }
    };

    explicit WaveNodes(const ShoreGrid& shoreGrid)
        : grid(shoreGrid),
          stride(grid.columns + 2),
          nodes(static_cast<std::size_t>(stride * (grid.rows + 2))) {}

    int indexOf(int column, int row) const { return (row + 1) * stride + column + 1; }
    Node& operator[](int index) { return nodes[static_cast<std::size_t>(index)]; }

    const ShoreGrid& grid;
    int stride;
    std::vector<Node> nodes;
};

/// Gives the phase and the gain to the nodes of the edges through which the wave comes in, and
/// returns their indices. `waveVector` is the open sea's, rad/m.
std::vector<int> letWaveIn(WaveNodes& nodes, const MapPoint& waveVector);

/// Finds the phase of the first wave to reach each node from the inflow. This turns waves toward
/// the shallows, and round the ends of walls.
void findPhases(WaveNodes& nodes, std::vector<int> inflow);

/// Finds the gain at each node that has a phase. It keeps its memory from one wave to the next.
class GainSolver {
public:
    void solve(WaveNodes& nodes, const MapPoint& waveVector);

private:
    /// A sweep crosses the grid along an axis, 0 for east or 1 for north, one line at a time.
    /// Sweep 2 · axis goes forward, and the next one goes back.
    static constexpr std::int8_t noSweep = -1;

    /// One node's equation. The rates are per metre of travel.
    struct Stencil {
        float inflow[2][2];  ///< From the neighbours before and after it, along each axis.
        float obliquity[2];  ///< One over the root of the cosine of its direction to each axis.
        float loss;          ///< The mean of all inflow and all outflow.
        float diffusion;     ///< Toward each neighbour in its line.
        float gain, greatestGain;
        std::int8_t sweep;  ///< The sweep that solves it.
        bool reached;
    };
    struct Line {
        /// The nodes of the forward and the backward sweep are in these ranges.
        int first[2], last[2];
        int solvedAt[2];
        int changedAt;
    };
    /// After elimination, a node's gain is `constant` plus `factor` times the next node's.
    struct Row {
        float constant, factor;
    };

    void prepare(WaveNodes& nodes, int mainAxis);
    /// Returns false if no line needed solving. With `everyNode`, it solves other sweeps' nodes
    /// too.
    bool sweep(const WaveNodes& nodes, int number, bool everyNode);
    void solveLine(const WaveNodes& nodes, int number, int line, bool everyNode);

    std::vector<Stencil> stencils_;
    std::vector<Line> lines_[2];
    std::vector<Row> rows_;
    std::size_t visits_ = 0;  ///< Counts the nodes of the lines that have been solved.
    int clock_ = 0;           ///< Counts the lines that have been solved.
};

}  // namespace bt_fluid::detail
