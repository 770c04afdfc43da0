#pragma once

#include "bt_fluid/geometry/basins/surface_graph.h"

namespace bt_fluid::detail {

/// A connected space in which a solid holds water.
struct Depression {
    std::vector<int> faces;  ///< Those that the water touches.
    double level = 0;        ///< The height at which it spills.
    double depth = 0;
    double volume = 0;
    bool sealed = false;  ///< True if it has no opening. Its level is then above the whole solid.
};

/// Finds where a solid holds water when a given direction is up, by the priority-flood algorithm.
///
/// A face's spill level is the least height that a path along the surface must rise to, to get from
/// it to the outside. A part that hangs down is joined to what lies below it, or to the outside if
/// nothing does.
class PriorityFlood {
public:
    /// The graph must outlive this object. `up` must have length 1.
    PriorityFlood(const SurfaceGraph& graph, const Point& up);

    const SurfaceGraph& graph() const { return *graph_; }
    const Point& up() const { return up_; }
    /// The largest comes first.
    const std::vector<Depression>& depressions() const { return depressions_; }
    /// It is known only if there are depressions.
    double spillLevelOf(int face) const { return spillLevels_[face]; }

    /// Adds to `faces` all that can be reached from them through the vertices for which `isWet` is
    /// true. `claim` is called with each face that is met, and returns true if it is new.
    template <class IsWet, class Claim>
    void spread(std::vector<int>& faces, const IsWet& isWet, const Claim& claim) const {
        for (std::size_t next = 0; next < faces.size(); ++next) {
            forEachVertexOf(faces[next], [&](int vertex) {
                if (!isWet(vertex)) return;
                forEachFaceOf(vertex, [&](int face) {
                    if (claim(face)) faces.push_back(face);
                });
            });
        }
    }

private:
    static constexpr int noFace = -1;

    template <class Visit>
    void forEachVertexOf(int face, const Visit& visit) const {
        for (const int vertex : graph_->verticesOn(face)) visit(vertex);
        for (const int vertex : verticesAbove_[face]) visit(vertex);
    }
    template <class Visit>
    void forEachFaceOf(int vertex, const Visit& visit) const {
        for (const int face : graph_->facesAt(vertex)) visit(face);
        if (faceBelow_[vertex] != noFace) visit(faceBelow_[vertex]);
    }

    /// Returns the vertices that are lower than all their neighbours.
    std::vector<int> localMinima() const;
    void floodFrom(const std::vector<int>& outside);
    void collectDepressions();

    const SurfaceGraph* graph_;
    Point up_;
    std::vector<double> heights_;
    double sealedLevel_ = 0;
    std::vector<int> faceBelow_;
    Adjacency verticesAbove_;
    std::vector<double> spillLevels_;
    std::vector<Depression> depressions_;
};

}  // namespace bt_fluid::detail
