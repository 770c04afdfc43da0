// Decides where the open sea's wave enters the grid, and what it is like there.

#include <algorithm>
#include <cmath>

#include "bt_fluid/fields/water/shore/wave_solver.h"

namespace bt_fluid::detail {
namespace {

struct EdgeNode {
    int index;
    MapPoint place;
    MapPoint inward;    ///< At a corner this is the sum of the two edges' normals.
    bool open = false;  ///< It is water that the open sea can reach.
};

/// Lists the nodes of the grid's edges, once round.
std::vector<EdgeNode> edgeNodesOf(const WaveNodes& nodes) {
    const ShoreGrid& grid = nodes.grid;
    const int lastColumn = grid.columns - 1;
    const int lastRow = grid.rows - 1;
    std::vector<EdgeNode> ring;
    const auto add = [&](int column, int row) {
        ring.push_back({nodes.indexOf(column, row),
                        {column * grid.spacing.east, row * grid.spacing.north},
                        {double(int{column == 0} - int{column == lastColumn}),
                         double(int{row == 0} - int{row == lastRow})}});
    };
    for (int column = 0; column < lastColumn; ++column) add(column, 0);
    for (int row = 0; row < lastRow; ++row) add(lastColumn, row);
    for (int column = lastColumn; column > 0; --column) add(column, lastRow);
    for (int row = lastRow; row > 0; --row) add(0, row);
    return ring;
}

/// Land cuts the edges into stretches of water. A stretch is open if more of the wave would come in
/// through it than go out, and the most exposed one always is. The others are in the land's lee.
void markOpenStretches(WaveNodes& nodes, const MapPoint& heading, std::vector<EdgeNode>& ring) {
    const auto isLand = [&](const EdgeNode& node) {
        return nodes[node.index].kind == WaveNodes::Kind::Land;
    };
    std::rotate(ring.begin(), std::find_if(ring.begin(), ring.end(), isLand), ring.end());
    const auto forEachStretch = [&](const auto& visit) {
        for (auto first = ring.begin();
             (first = std::find_if_not(first, ring.end(), isLand)) != ring.end();) {
            const auto end = std::find_if(first, ring.end(), isLand);
            visit(first, end, cross((end - 1)->place - first->place, heading));
            first = end;
        }
    };
    double greatest = -HUGE_VAL;
    forEachStretch(
        [&](auto /*first*/, auto /*end*/, double flux) { greatest = std::max(greatest, flux); });
    forEachStretch([&](auto first, auto end, double flux) {
        for (; first != end; ++first) first->open = flux > 0 || flux == greatest;
    });
}

struct RefractedWave {
    MapPoint heading;
    double gain;
};

/// Returns the wave after it has crossed straight contours from the open sea, by Snell's law.
RefractedWave refracted(const MapPoint& waveVector, const MapPoint& normal, double waveNumber) {
    const MapPoint heading = waveVector * (1 / length(waveVector));
    if (length(normal) == 0) return {heading, 1};
    const MapPoint tangent{-normal.north, normal.east};
    const double sine = std::clamp(dot(waveVector, tangent) / waveNumber, -1.0, 1.0);
    const double cosine = std::sqrt(1 - sine * sine);
    const double openCosine = dot(heading, normal);
    // This keeps the gain at 1 for a wave that runs along the contours in deep water.
    constexpr double grazing = 0.01;
    return {tangent * sine + normal * std::copysign(cosine, openCosine),
            std::sqrt((std::abs(openCosine) + grazing) / (cosine + grazing))};
}

/// Follows the edges one way from the corner that the wave meets first, for as long as they lead
/// away from the open sea.
void followEdges(WaveNodes& nodes, const MapPoint& waveVector, const std::vector<EdgeNode>& ring,
                 std::size_t start, std::size_t stride, std::vector<int>& inflow) {
    const MapPoint heading = waveVector * (1 / length(waveVector));
    const MapPoint& normal = nodes.grid.contourNormal;
    const MapPoint onward = normal * std::copysign(1.0, dot(heading, normal));
    MapPoint last = ring[start].place;
    double phase = dot(waveVector, last);
    double unbroken = 1;
    bool metWater = false;
    bool inLee = false;
    for (std::size_t i = start;; i = (i + stride) % ring.size()) {
        const EdgeNode& edge = ring[i];
        const MapPoint step = edge.place - last;
        if (dot(step, heading) < -1e-6 * length(step)) return;
        last = edge.place;
        WaveNodes::Node& node = nodes[edge.index];
        if (!edge.open) {
            phase += dot(waveVector, step);
            inLee = metWater;
            continue;
        }
        metWater = true;
        const RefractedWave wave = refracted(waveVector, normal, node.waveNumber);
        phase += node.waveNumber * dot(wave.heading, step);
        // Along an edge that crosses the contours, a wave that has broken stays low.
        if (!(dot(step, onward) > length(step) / 2)) unbroken = 1;
        unbroken = std::min(unbroken, node.greatestGain / wave.gain);

        // Land on an edge continues outward, so it shelters the rest of an edge that the wave runs
        // along. On an edge that faces the wave within about 30°, the sea comes in on both sides of
        // it.
        if (dot(heading, edge.inward) > 0.85) inLee = false;
        const bool enters = std::max(wave.heading.east * edge.inward.east,
                                     wave.heading.north * edge.inward.north) > 1e-4;
        if (inLee || !enters || node.kind == WaveNodes::Kind::Inflow) continue;
        node.kind = WaveNodes::Kind::Inflow;
        node.phase = phase;
        node.gain = static_cast<float>(wave.gain * unbroken);
        inflow.push_back(edge.index);
    }
}

}  // namespace

std::vector<int> letWaveIn(WaveNodes& nodes, const MapPoint& waveVector) {
    std::vector<EdgeNode> ring = edgeNodesOf(nodes);
    markOpenStretches(nodes, waveVector, ring);
    const auto first =
        std::min_element(ring.begin(), ring.end(), [&](const EdgeNode& a, const EdgeNode& b) {
            return dot(a.place, waveVector) < dot(b.place, waveVector);
        });
    std::vector<int> inflow;
    for (const std::size_t stride : {std::size_t{1}, ring.size() - 1}) {
        followEdges(nodes, waveVector, ring, static_cast<std::size_t>(first - ring.begin()), stride,
                    inflow);
    }
    return inflow;
}

}  // namespace bt_fluid::detail
