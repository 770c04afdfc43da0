// Solves the eikonal equation |∇phase| = k by fast marching with upwind differences.
//
// The front is kept in buckets of phase instead of a heap. A bucket is not sorted, so a node whose
// phase falls after its turn is queued again.

#include <algorithm>
#include <array>
#include <cmath>

#include "bt_fluid/fields/water/shore/wave_solver.h"

namespace bt_fluid::detail {
namespace {

class PhaseFront {
public:
    PhaseFront(WaveNodes& nodes, double firstPhase, double bucketWidth)
        : nodes_(nodes),
          spacing_(nodes.grid.spacing),
          eastWeight_(spacing_.north * spacing_.north / dot(spacing_, spacing_)),
          perDiagonalSquare_(1 / dot(spacing_, spacing_)),
          crossing_(spacing_.east * spacing_.north / length(spacing_)),
          firstPhase_(firstPhase),
          perBucket_(1 / bucketWidth),
          tolerance_(1e-4 * bucketWidth) {}

    /// `inflow` is in the order of its phases.
    void march(const std::vector<int>& inflow) {
        for (auto next = inflow.begin(); next != inflow.end() || waiting_ > 0; ++current_) {
            if (waiting_ == 0) firstPhase_ = nodes_[*next].phase - current_ / perBucket_;
            for (; next != inflow.end() && bucketsAhead(nodes_[*next].phase) < 1; ++next)
                enqueue(*next);
            std::vector<int>& bucket = buckets_[static_cast<std::size_t>(current_ % bucketCount)];
            // The bucket may grow in this loop.
            for (std::size_t i = 0; i < bucket.size(); ++i) spreadFrom(bucket[i]);
            waiting_ -= bucket.size();
            bucket.clear();
        }
    }

private:
    static constexpr int bucketCount = 256;

    double bucketsAhead(double phase) const {
        return (phase - firstPhase_) * perBucket_ - current_;
    }

    void enqueue(int index) {
        WaveNodes::Node& node = nodes_[index];
        const int bucket = current_ + static_cast<int>(std::clamp(bucketsAhead(node.phase), 0.0,
                                                                  bucketCount - 1.0));
        if (node.bucket == bucket) return;
        node.bucket = bucket;
        buckets_[static_cast<std::size_t>(bucket % bucketCount)].push_back(index);
        ++waiting_;
    }

    void spreadFrom(int index) {
        WaveNodes::Node& from = nodes_[index];
        if (from.bucket != current_) return;
        from.bucket = -1;
        for (const int neighbor :
             {index - 1, index + 1, index - nodes_.stride, index + nodes_.stride}) {
            WaveNodes::Node& node = nodes_[neighbor];
            if (node.phase <= from.phase || node.kind != WaveNodes::Kind::Water) continue;
            const double phase = upwindPhaseAt(neighbor);
            if (!(phase < node.phase - tolerance_)) continue;
            node.phase = phase;
            enqueue(neighbor);
        }
    }

    double upwindPhaseAt(int index) const {
        const double east = std::min(nodes_[index - 1].phase, nodes_[index + 1].phase);
        const double north =
            std::min(nodes_[index - nodes_.stride].phase, nodes_[index + nodes_.stride].phase);
        const double k = nodes_[index].waveNumber;
        const double alongAxis = std::min(east + k * spacing_.east, north + k * spacing_.north);
        if (alongAxis <= std::max(east, north)) return alongAxis;
        const double gap = east - north;
        return north + gap * eastWeight_ +
               crossing_ * std::sqrt(std::max(k * k - gap * gap * perDiagonalSquare_, 0.0));
    }

    WaveNodes& nodes_;
    MapPoint spacing_;
    double eastWeight_, perDiagonalSquare_, crossing_;
    double firstPhase_, perBucket_, tolerance_;
    std::array<std::vector<int>, bucketCount> buckets_;
    std::size_t waiting_ = 0;
    int current_ = 0;
};

}  // namespace

void findPhases(WaveNodes& nodes, std::vector<int> inflow) {
    if (inflow.empty()) return;
    std::stable_sort(inflow.begin(), inflow.end(),
                     [&](int a, int b) { return nodes[a].phase < nodes[b].phase; });
    float leastWaveNumber = nodes[inflow[0]].waveNumber;
    for (const int index : inflow)
        leastWaveNumber = std::min(leastWaveNumber, nodes[index].waveNumber);
    const MapPoint& spacing = nodes.grid.spacing;
    const double step = std::max(std::min(spacing.east, spacing.north), length(spacing) / 16);
    PhaseFront(nodes, nodes[inflow[0]].phase, leastWaveNumber * step / 2).march(inflow);
}

}  // namespace bt_fluid::detail
