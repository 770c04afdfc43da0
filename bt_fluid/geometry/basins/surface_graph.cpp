#include "bt_fluid/geometry/basins/surface_graph.h"

namespace bt_fluid::detail {

Adjacency::Adjacency(std::size_t count, const std::vector<std::pair<int, int>>& pairs)
    : starts_(count + 1), items_(pairs.size()) {
    for (const auto& pair : pairs) ++starts_[pair.first + 1];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    std::vector<int> next = starts_;
    for (const auto& [index, item] : pairs) items_[next[index]++] = item;
}

SurfaceGraph::SurfaceGraph(const Surface& surface) : mesh_(weld(surface)) {
    const Bounds bounds = boundsOf(mesh_.vertices);
    size_ = bounds.diagonal();
    tolerance_ = 4 * bounds.noise();

    std::vector<std::pair<int, int>> touches;  // Each is a vertex and a face.
    for (int face = 0; face < faceCount(); ++face) {
        for (const int vertex : mesh_.faces[face]) touches.emplace_back(vertex, face);
    }

    std::vector<HalfEdge> unmatched;
    std::vector<int> ends;
    for (const Edge& edge : Edges(mesh_.faces)) {
        if (edge.size() == 2) continue;
        unmatched.insert(unmatched.end(), edge.begin(), edge.end());
        ends.insert(ends.end(), {edge.first->from, edge.first->to});
    }
    std::sort(ends.begin(), ends.end());
    ends.erase(std::unique(ends.begin(), ends.end()), ends.end());
    std::vector<Point> points;
    for (const int vertex : ends) points.push_back(mesh_.vertices[vertex]);
    const BoxTree tree = treeOf(points);
    for (const HalfEdge& edge : unmatched) {
        const Point& from = mesh_.vertices[edge.from];
        const Point& to = mesh_.vertices[edge.to];
        tree.forEachNear(boundsOf(std::array{from, to}).grown(tolerance_), [&](int index) {
            if (ends[index] == edge.from || ends[index] == edge.to) return;
            if (distanceToSegment(points[index], from, to) <= tolerance_)
                touches.emplace_back(ends[index], edge.face);
        });
    }

    facesAt_ = Adjacency(mesh_.vertices.size(), touches);
    for (auto& touch : touches) std::swap(touch.first, touch.second);
    verticesOn_ = Adjacency(mesh_.faces.size(), touches);
}

const ClosedSurface& SurfaceGraph::surface() const {
    if (!surface_) {
        Surface triangles;
        for (int face = 0; face < faceCount(); ++face) triangles.push_back(triangle(face));
        surface_.emplace(std::move(triangles));
    }
    return *surface_;
}

}  // namespace bt_fluid::detail
