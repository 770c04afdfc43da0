#include "bt_fluid/geometry/basins/priority_flood.h"

#include <functional>
#include <queue>

#include "bt_fluid/geometry/facet.h"
#include "bt_fluid/geometry/polygon.h"

namespace bt_fluid::detail {
namespace {

/// Returns the volume between a face and a level above it. It is negative if the face looks down.
double volumeOver(const Triangle& face, const Plane& level) {
    Polygon wet(face.begin(), face.end());
    if (auto halves = split(wet, level, 0)) wet = std::move(halves->first);
    double volume = 0;
    for (std::size_t i = 2; i < wet.size(); ++i) {
        const double depth = -level.heightOf((wet[0] + wet[i - 1] + wet[i]) / 3);
        volume +=
            std::max(depth, 0.0) * dot(areaVector({wet[0], wet[i - 1], wet[i]}), level.normal);
    }
    return volume;
}

}  // namespace

PriorityFlood::PriorityFlood(const SurfaceGraph& graph, const Point& up) : graph_(&graph), up_(up) {
    for (const Point& vertex : graph.vertices()) heights_.push_back(dot(vertex, up));
    if (heights_.empty()) return;
    const double bottom = *std::min_element(heights_.begin(), heights_.end());
    sealedLevel_ = bottom + 2 * graph.size();

    // The ray is tilted, so that it does not run along an upright wall.
    const Point side = perpendicularTo(up);
    const Point down = normalized(side * 0.0113 + cross(up, side) * 0.0071 - up);
    faceBelow_.assign(heights_.size(), noFace);
    std::vector<int> outside;
    std::vector<std::pair<int, int>> hanging;
    bool hasFloor = false;
    for (const int vertex : localMinima()) {
        std::optional<ClosedSurface::Hit> hit;
        if (heights_[vertex] > bottom + graph.tolerance()) {
            hit = graph.surface().firstHit(graph.vertices()[vertex] + down * graph.tolerance(),
                                           down, graph.size());
        }
        if (!hit) {
            outside.push_back(vertex);
        } else if (hit->enters) {
            faceBelow_[vertex] = hit->triangle;
            hanging.emplace_back(hit->triangle, vertex);
        } else {
            hasFloor = true;
        }
    }
    if (!hasFloor) return;
    verticesAbove_ = Adjacency(std::size_t(graph.faceCount()), hanging);
    floodFrom(outside);
    collectDepressions();
}

std::vector<int> PriorityFlood::localMinima() const {
    const auto isLower = [&](int a, int b) {
        return std::pair(heights_[a], a) < std::pair(heights_[b], b);
    };
    std::vector<bool> hasLower(heights_.size());
    for (int face = 0; face < graph_->faceCount(); ++face) {
        const Adjacency::Range vertices = graph_->verticesOn(face);
        const int lowest = *std::min_element(vertices.begin(), vertices.end(), isLower);
        for (const int vertex : vertices) {
            if (vertex != lowest) hasLower[vertex] = true;
        }
    }
    std::vector<int> minima;
    for (int vertex = 0; vertex < int(heights_.size()); ++vertex) {
        if (!hasLower[vertex]) minima.push_back(vertex);
    }
    return minima;
}

void PriorityFlood::floodFrom(const std::vector<int>& outside) {
    using Entry = std::pair<double, int>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
    std::vector<bool> queued(heights_.size());
    const auto enqueue = [&](int vertex, double level) {
        if (!queued[vertex]) queue.emplace(std::max(level, heights_[vertex]), vertex);
        queued[vertex] = true;
    };
    for (const int vertex : outside) enqueue(vertex, heights_[vertex]);
    spillLevels_.assign(std::size_t(graph_->faceCount()), sealedLevel_);
    while (!queue.empty()) {
        const double level = queue.top().first;
        const int vertex = queue.top().second;
        queue.pop();
        forEachFaceOf(vertex, [&](int face) {
            if (spillLevels_[face] <= level) return;
            spillLevels_[face] = level;
            forEachVertexOf(face, [&](int next) { enqueue(next, level); });
        });
    }
}

void PriorityFlood::collectDepressions() {
    std::vector<bool> taken(spillLevels_.size());
    const auto claim = [&](int face) {
        const bool isNew = !taken[face];
        taken[face] = true;
        return isNew;
    };
    for (int seed = 0; seed < graph_->faceCount(); ++seed) {
        Depression depression{{}, spillLevels_[seed]};
        const auto isWet = [&](int vertex) {
            return heights_[vertex] < depression.level - graph_->tolerance();
        };
        const Adjacency::Range vertices = graph_->verticesOn(seed);
        if (std::none_of(vertices.begin(), vertices.end(), isWet) || !claim(seed)) continue;
        depression.faces = {seed};
        spread(depression.faces, isWet, claim);
        for (const int face : depression.faces) {
            depression.volume += volumeOver(graph_->triangle(face), {up_, up_ * depression.level});
            for (const int vertex : graph_->verticesOn(face))
                depression.depth = std::max(depression.depth, depression.level - heights_[vertex]);
        }
        depression.sealed = depression.level == sealedLevel_;
        if (depression.volume > 0) depressions_.push_back(std::move(depression));
    }
    std::stable_sort(depressions_.begin(), depressions_.end(),
                     [](const Depression& a, const Depression& b) { return a.volume > b.volume; });
}

}  // namespace bt_fluid::detail
