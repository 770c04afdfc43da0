#pragma once

#include <optional>
#include <utility>

#include "bt_fluid/geometry/closed_surface.h"
#include "bt_fluid/geometry/mesh_repair/mesh.h"

namespace bt_fluid::detail {

/// A list of numbers for each number from 0.
class Adjacency {
public:
    struct Range {
        const int* first;
        const int* last;
        const int* begin() const { return first; }
        const int* end() const { return last; }
    };

    Adjacency() = default;
    /// Each pair adds its second number to the list of its first.
    Adjacency(std::size_t count, const std::vector<std::pair<int, int>>& pairs);

    Range operator[](int index) const {
        return {items_.data() + starts_[index], items_.data() + starts_[index + 1]};
    }

private:
    std::vector<int> starts_;
    std::vector<int> items_;
};

/// A solid's faces, joined by the vertices that they touch. A vertex in a T-junction touches the
/// face whose edge it lies on.
class SurfaceGraph {
public:
    explicit SurfaceGraph(const Surface& surface);

    const std::vector<Point>& vertices() const { return mesh_.vertices; }
    int faceCount() const { return int(mesh_.faces.size()); }
    Triangle triangle(int face) const { return mesh_.triangle(mesh_.faces[face]); }
    Adjacency::Range facesAt(int vertex) const { return facesAt_[vertex]; }
    Adjacency::Range verticesOn(int face) const { return verticesOn_[face]; }

    double size() const { return size_; }
    /// Heights that are this close count as equal.
    double tolerance() const { return tolerance_; }
    /// Its triangles are numbered as the faces are. It is built on first use.
    const ClosedSurface& surface() const;

private:
    Mesh mesh_;
    Adjacency facesAt_, verticesOn_;
    double size_, tolerance_;
    mutable std::optional<ClosedSurface> surface_;
};

}  // namespace bt_fluid::detail
