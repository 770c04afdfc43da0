#include "bt_fluid/geometry/mesh_repair/face_groups.h"

#include <algorithm>

namespace bt_fluid::detail {
namespace {

constexpr int none = -1;

double coneVolume(const Triangle& triangle, const Point& apex) {
    return dot(areaVector(triangle), triangle[0] - apex) / 3;
}

}  // namespace

FaceGroups::FaceGroups(const std::vector<Point>& vertices, const std::vector<Mesh::Face>& faces)
    : vertices_(vertices),
      faces_(faces),
      edges_(faces),
      groupOf_(faces.size(), none),
      flipped_(faces.size()) {
    gather();
    for (FaceGroup& group : groups_) orientOutward(group);
    for (const Edge& edge : edges_) inspect(edge);
}

void FaceGroups::gather() {
    struct Neighbor {
        int face = none;
        bool disagrees = false;
    };
    std::vector<std::array<Neighbor, 3>> neighbors(faces_.size());
    const auto link = [&](const HalfEdge& a, const HalfEdge& b) {
        const Mesh::Face& face = faces_[a.face];
        const auto side = std::find(face.begin(), face.end(), a.from) - face.begin();
        neighbors[a.face][side] = {b.face, a.from == b.from};
    };
    for (const Edge& edge : edges_) {
        if (edge.size() != 2) continue;
        link(edge.first[0], edge.first[1]);
        link(edge.first[1], edge.first[0]);
    }
    std::vector<int> open;
    for (int seed = 0; seed < int(faces_.size()); ++seed) {
        if (groupOf_[seed] == none) {
            groupOf_[seed] = int(groups_.size());
            groups_.emplace_back();
            open.push_back(seed);
        }
        while (!open.empty()) {
            const int face = open.back();
            open.pop_back();
            for (const Neighbor& next : neighbors[face]) {
                if (next.face == none || groupOf_[next.face] != none) continue;
                groupOf_[next.face] = groupOf_[face];
                flipped_[next.face] = flipped_[face] != next.disagrees;
                open.push_back(next.face);
            }
        }
        groups_[groupOf_[seed]].faces.push_back(seed);
    }
}

void FaceGroups::orientOutward(FaceGroup& group) {
    const std::vector<Mesh::Face> faces = facesOf(group);
    for (const Mesh::Face& face : faces) {
        for (const int vertex : face) group.middle += vertices_[vertex];
    }
    group.middle = group.middle / (3 * double(faces.size()));
    double volume = 0;
    for (const Mesh::Face& face : faces) volume += coneVolume(triangle(face), group.middle);
    if (volume >= 0) return;
    for (const int face : group.faces) flipped_[face] = !flipped_[face];
}

void FaceGroups::inspect(const Edge& edge) {
    if (edge.size() == 2 && runsUp(edge.first[0]) != runsUp(edge.first[1])) return;
    Seam& balance = seams_.emplace_back();
    for (const HalfEdge& half : edge) balance[groupOf_[half.face]] += runsUp(half) ? 1 : -1;
    for (const auto& [index, excess] : balance) {
        FaceGroup& group = groups_[index];
        group.closed = group.closed && excess == 0;
        group.hasRim = group.hasRim || edge.size() == 1;
        group.hasJunction = group.hasJunction || edge.size() > 2;
    }
}

std::vector<Mesh::Face> FaceGroups::facesOf(const FaceGroup& group) const {
    std::vector<Mesh::Face> faces;
    for (const int index : group.faces) {
        Mesh::Face& face = faces.emplace_back(faces_[index]);
        if (flipped_[index]) std::swap(face[1], face[2]);
    }
    return faces;
}

}  // namespace bt_fluid::detail
