// Carries a wave's gain B along the rays of its phase:
//
//     s · ∇B + ½ B ∇·s = (1 / 2k) ∂²B/∂n²,
//
// where s is the wave's direction and n runs along its crests. The left side conserves the flux of
// energy between rays. The right side is the term for diffraction in the parabolic wave equation,
// without its factor i. It gives Fresnel's half height on the edge of a shadow and his decay inside
// it, but no fringes.
//
// A line of the grid crosses the rays at an angle. With c as the cosine between a ray and the
// line's normal, ∂²B/∂n² is taken as √c ∂/∂y (c⁻² ∂(B/√c)/∂y) along the line. That is exact both
// for a plane wave and for the fan of rays behind a corner.
//
// The grid is swept line by line, and each line is one tridiagonal system. Most of a wave is solved
// in one sweep. The other three are for the parts that have turned aside or back.

#include <algorithm>
#include <cmath>

#include "bt_fluid/fields/water/shore/wave_solver.h"

namespace bt_fluid::detail {
namespace {

/// Each round lets the wave make at least one more half turn.
constexpr int maxSweepRounds = 6;
/// No round starts once the sweeps have covered the grid this often. Only a map that is ragged all
/// over gets there.
constexpr std::size_t maxCoverings = 6;
/// A smaller change of gain does not make the lines after it be solved again.
constexpr float noticeableGain = 3e-3F;
/// A smaller gain is set to zero, because denormal numbers are slow.
constexpr float leastGain = 1e-5F;
/// No gain passes this while a line is solved, however the rays meet.
constexpr float wildGain = 8;
/// A node belongs to the main axis while the cosine of its direction to that axis is above this,
/// which is that of 50°. At 45°, a diagonal wave would flicker between the axes.
constexpr float leastCosine = 0.64F;

}  // namespace

void GainSolver::prepare(WaveNodes& nodes, int mainAxis) {
    const ShoreGrid& grid = nodes.grid;
    const int counts[] = {grid.columns, grid.rows};
    const int steps[] = {1, nodes.stride};
    const float spacing[] = {float(grid.spacing.east), float(grid.spacing.north)};
    const float perSquare[] = {1 / (spacing[0] * spacing[0]), 1 / (spacing[1] * spacing[1])};
    stencils_.resize(nodes.nodes.size());
    rows_.resize(static_cast<std::size_t>(std::max(grid.columns, grid.rows)));
    for (int axis = 0; axis < 2; ++axis) {
        const int none = counts[1 - axis];
        lines_[axis].assign(static_cast<std::size_t>(counts[axis]),
                            {{none, none}, {-1, -1}, {0, 0}, 1});
    }
    clock_ = 1;
    visits_ = 0;

    for (int row = 0; row < grid.rows; ++row) {
        for (int column = 0; column < grid.columns; ++column) {
            const int index = nodes.indexOf(column, row);
            const WaveNodes::Node& node = nodes[index];
            Stencil& stencil = stencils_[static_cast<std::size_t>(index)];
            stencil = {{}, {}, 0, 0, node.gain, node.greatestGain, noSweep, node.reached()};
            if (!node.reached() || node.kind == WaveNodes::Kind::Inflow) continue;

            const float perWaveNumber = 1 / node.waveNumber;
            float heading[2];
            for (int axis = 0; axis < 2; ++axis) {
                float* const inflow = stencil.inflow[axis];
                int walls = 0;
                for (int side = 0; side < 2; ++side) {
                    const WaveNodes::Node& other = nodes[index + (2 * side - 1) * steps[axis]];
                    if (!other.reached()) {
                        ++walls;
                        continue;
                    }
                    // The phase across a face was found with the wave number downstream of it.
                    const float rise =
                        static_cast<float>(other.phase - node.phase) * perSquare[axis];
                    inflow[side] = std::max(-rise, 0.0F) * perWaveNumber;
                    stencil.loss += (inflow[side] + std::max(rise, 0.0F) / other.waveNumber) / 2;
                }
                // What runs into land is absorbed there.
                if (walls > 0) stencil.loss += (inflow[0] + inflow[1]) / 2;
                heading[axis] = (inflow[0] - inflow[1]) * spacing[axis];
            }
            const int axis = std::abs(heading[mainAxis]) >= leastCosine ||
                                     std::abs(heading[mainAxis]) >= std::abs(heading[1 - mainAxis])
                                 ? mainAxis
                                 : 1 - mainAxis;
            const int way = heading[axis] < 0 ? 1 : 0;
            stencil.sweep = static_cast<std::int8_t>(2 * axis + way);
            stencil.diffusion = perWaveNumber * perSquare[1 - axis] / 2;
            for (int i = 0; i < 2; ++i)
                stencil.obliquity[i] = 1 / std::sqrt(std::max(std::abs(heading[i]), leastCosine));
            const int place[] = {column, row};
            Line& line = lines_[axis][static_cast<std::size_t>(place[axis])];
            line.first[way] = std::min(line.first[way], place[1 - axis]);
            line.last[way] = place[1 - axis];
        }
    }
}

void GainSolver::solveLine(const WaveNodes& nodes, int number, int line, bool everyNode) {
    const int axis = number / 2;
    const int way = number % 2;
    std::vector<Line>& crossing = lines_[1 - axis];
    Line& state = lines_[axis][static_cast<std::size_t>(line)];
    const int first = everyNode ? 0 : state.first[way];
    const int last = everyNode ? static_cast<int>(crossing.size()) - 1 : state.last[way];
    const int across = axis == 0 ? 1 : nodes.stride;
    const int along = axis == 0 ? nodes.stride : 1;
    Stencil* const start =
        stencils_.data() + (axis == 0 ? nodes.indexOf(line, 0) : nodes.indexOf(0, line));
    state.solvedAt[way] = ++clock_;
    visits_ += static_cast<std::size_t>(last - first + 1);

    Row previous{start[(first - 1) * along].gain, 0};
    for (int i = first; i <= last; ++i) {
        const Stencil* const node = start + i * along;
        if (node->sweep == number || (everyNode && node->sweep != noSweep)) {
            const float* const fromLines = node->inflow[axis];
            const float* const inLine = node->inflow[1 - axis];
            const float own = node->obliquity[axis];
            const float diffusion = node->sweep / 2 == axis ? node->diffusion * own : 0;
            // Where rays meet, the second term keeps the system diagonally dominant.
            float diagonal =
                std::max(node->loss, inLine[0] + inLine[1] + (fromLines[0] + fromLines[1]) / 2);
            const auto couplingTo = [&](const Stencil& other) {
                if (!other.reached) return 0.0F;
                const float theirs = other.sweep == noSweep ? own : other.obliquity[axis];
                diagonal += diffusion * theirs * theirs * own;
                return diffusion * theirs * theirs * theirs;
            };
            const float before = inLine[0] + couplingTo(node[-along]);
            const float after = inLine[1] + couplingTo(node[along]);
            const float perPivot =
                1 / std::max(diagonal - before * previous.factor, after / 2 + 1e-20F);
            const float source =
                fromLines[0] * node[-across].gain + fromLines[1] * node[across].gain;
            previous = {std::min((source + before * previous.constant) * perPivot, wildGain),
                        after * perPivot};
            if (previous.constant < leastGain * leastGain) previous.constant = 0;
        } else {
            previous = {node->gain, 0};
        }
        rows_[static_cast<std::size_t>(i)] = previous;
    }

    float next = start[(last + 1) * along].gain;
    for (int i = last; i >= first; --i) {
        Stencil& node = start[i * along];
        const Row& row = rows_[static_cast<std::size_t>(i)];
        next = std::min(row.constant + row.factor * next, wildGain);
        if (next < leastGain) next = 0;
        const float gain = std::min(next, node.greatestGain);
        if (std::abs(gain - node.gain) > noticeableGain) {
            state.changedAt = crossing[static_cast<std::size_t>(i)].changedAt = clock_;
        }
        node.gain = gain;
    }
}

bool GainSolver::sweep(const WaveNodes& nodes, int number, bool everyNode) {
    const std::vector<Line>& lines = lines_[number / 2];
    const int way = number % 2;
    const int clockBefore = clock_;
    int upstreamChangedAt = 0;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const std::size_t index = way == 0 ? i : lines.size() - 1 - i;
        const Line& line = lines[index];
        const bool stale = std::max(line.changedAt, upstreamChangedAt) > line.solvedAt[way];
        if (everyNode || (stale && line.last[way] >= 0))
            solveLine(nodes, number, static_cast<int>(index), everyNode);
        upstreamChangedAt = line.changedAt;
    }
    return clock_ != clockBefore;
}

void GainSolver::solve(WaveNodes& nodes, const MapPoint& waveVector) {
    const int mainAxis = std::abs(waveVector.east) >= std::abs(waveVector.north) ? 0 : 1;
    const int main =
        2 * mainAxis + ((mainAxis == 0 ? waveVector.east : waveVector.north) < 0 ? 1 : 0);
    prepare(nodes, mainAxis);
    sweep(nodes, main, true);
    for (int round = 0; round < maxSweepRounds && visits_ < maxCoverings * stencils_.size();
         ++round) {
        bool solved = false;
        // The order is to one side, to the other, back, and forward again.
        for (const int turn : {2, 3, 1, 0}) solved |= sweep(nodes, main ^ turn, false);
        if (!solved) break;
    }
    for (std::size_t i = 0; i < stencils_.size(); ++i) nodes.nodes[i].gain = stencils_[i].gain;
}

}  // namespace bt_fluid::detail
