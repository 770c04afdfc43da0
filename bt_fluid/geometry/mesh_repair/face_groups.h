#pragma once

#include <map>

#include "bt_fluid/geometry/mesh_repair/mesh.h"

namespace bt_fluid::detail {

/// Faces connected through edges that have just two. It ends at holes and at junctions.
struct Patch {
    std::vector<int> faces;  ///< In the mesh's order.
    Point middle;            ///< The mean of its corners.
    bool closed = true;
    bool hasRim = false;
    bool hasJunction = false;
};

/// A mesh divided into patches, each wound one way throughout: away from its middle.
class Patches {
public:
    /// Both must outlive it.
    Patches(const std::vector<Point>& vertices, const std::vector<Mesh::Face>& faces);

    const std::vector<Patch>& all() const { return patches_; }
    bool wasFlipped(int face) const { return flipped_[face]; }
    std::vector<Mesh::Face> facesOf(const Patch& patch) const;

    /// At an edge where patches end: how many more of each one's faces run up it than down.
    using Seam = std::map<int, int>;
    const std::vector<Seam>& seams() const { return seams_; }

private:
    Triangle triangle(const Mesh::Face& f) const {
        return {vertices_[f[0]], vertices_[f[1]], vertices_[f[2]]};
    }
    void gather();
    void turnOutward(Patch& patch);
    void inspect(const Edge& edge);
    bool runsUp(const HalfEdge& half) const { return (half.from < half.to) != flipped_[half.face]; }

    const std::vector<Point>& vertices_;
    const std::vector<Mesh::Face>& faces_;
    Edges edges_;
    std::vector<Patch> patches_;
    std::vector<Seam> seams_;
    std::vector<int> patchOf_;
    std::vector<bool> flipped_;
};

}  // namespace bt_fluid::detail
