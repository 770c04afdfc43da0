#pragma once

#include <map>

#include "bt_fluid/geometry/mesh_repair/mesh.h"

namespace bt_fluid::detail {

/// Faces that are connected through edges with exactly two faces. A group ends at holes and at
/// junctions.
struct FaceGroup {
    std::vector<int> faces;  ///< In the mesh's order.
    Point middle;            ///< The mean of its corners.
    bool closed = true;
    bool hasRim = false;
    bool hasJunction = false;
};

/// A mesh divided into face groups. Each group is wound consistently, to face away from its middle.
class FaceGroups {
public:
    /// Both arguments must outlive this object.
    FaceGroups(const std::vector<Point>& vertices, const std::vector<Mesh::Face>& faces);

    const std::vector<FaceGroup>& all() const { return groups_; }
    bool wasFlipped(int face) const { return flipped_[face]; }
    std::vector<Mesh::Face> facesOf(const FaceGroup& group) const;

    /// An edge where groups end. For each group, it holds how many more of its faces run along the
    /// edge in one direction than in the other.
    using Seam = std::map<int, int>;
    const std::vector<Seam>& seams() const { return seams_; }

private:
    Triangle triangle(const Mesh::Face& f) const {
        return {vertices_[f[0]], vertices_[f[1]], vertices_[f[2]]};
    }
    void gather();
    void orientOutward(FaceGroup& group);
    void inspect(const Edge& edge);
    bool runsUp(const HalfEdge& half) const { return (half.from < half.to) != flipped_[half.face]; }

    const std::vector<Point>& vertices_;
    const std::vector<Mesh::Face>& faces_;
    Edges edges_;
    std::vector<FaceGroup> groups_;
    std::vector<Seam> seams_;
    std::vector<int> groupOf_;
    std::vector<bool> flipped_;
};

}  // namespace bt_fluid::detail
