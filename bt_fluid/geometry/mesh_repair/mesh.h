#pragma once

#include <cstdint>
#include <numeric>

#include "bt_fluid/geometry/point.h"

namespace bt_fluid::detail {

/// Triangles that share their vertices.
struct Mesh {
    using Face = std::array<int, 3>;

    std::vector<Point> vertices;
    std::vector<Face> faces;

    Triangle triangle(const Face& f) const {
        return {vertices[f[0]], vertices[f[1]], vertices[f[2]]};
    }
};

/// One face's side, in the direction that the face runs along it.
struct HalfEdge {
    int from = 0, to = 0;
    int face = 0;

    /// Returns a key that is the same for every face at the edge.
    std::uint64_t key() const {
        return from < to ? std::uint64_t(from) << 32 | std::uint64_t(to)
                         : std::uint64_t(to) << 32 | std::uint64_t(from);
    }
};

/// The faces at one edge: one at a hole, two on a plain surface, more at a junction.
struct Edge {
    const HalfEdge* first = nullptr;
    const HalfEdge* last = nullptr;

    const HalfEdge* begin() const { return first; }
    const HalfEdge* end() const { return last; }
    std::ptrdiff_t size() const { return last - first; }
};

/// Every edge of some faces.
class Edges {
public:
    explicit Edges(const std::vector<Mesh::Face>& faces);
    Edges(const Edges&) = delete;
    Edges& operator=(const Edges&) = delete;

    auto begin() const { return edges_.begin(); }
    auto end() const { return edges_.end(); }

private:
    std::vector<HalfEdge> halves_;
    std::vector<Edge> edges_;
};

/// A union-find structure over the numbers from 0.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t count) : parent_(count) {
        std::iota(parent_.begin(), parent_.end(), 0);
    }
    int find(int i) {
        while (parent_[i] != i) i = parent_[i] = parent_[parent_[i]];
        return i;
    }
    void join(int a, int b) {
        const int root = find(a);
        parent_[find(b)] = root;
    }

private:
    std::vector<int> parent_;
};

/// Merges coincident corners into one vertex, and drops faces that then have fewer than three.
Mesh weld(const Surface& soup);

/// Drops degenerate and duplicate faces, and closes cracks and T-junctions. It does not change the
/// winding.
void stitch(Mesh& mesh);

/// Adds faces across every hole of consistently wound faces.
void capHoles(const std::vector<Point>& vertices, std::vector<Mesh::Face>& faces);

}  // namespace bt_fluid::detail
