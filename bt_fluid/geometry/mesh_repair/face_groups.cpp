#include "bt_fluid/geometry/mesh_repair/face_groups.h"

#include <algorithm>

namespace bt_fluid::detail {
namespace {

constexpr int none = -1;

double coneVolume(const Triangle& triangle, const Point& apex) {
    return dot(areaVector(triangle), triangle[0] - apex) / 3;
}

}  // namespace

Patches::Patches(const std::vector<Point>& vertices, const std::vector<Mesh::Face>& faces)
    : vertices_(vertices),
      faces_(faces),
      edges_(faces),
      patchOf_(faces.size(), none),
      flipped_(faces.size()) {
    gather();
    for (Patch& patch : patches_) turnOutward(patch);
    for (const Edge& edge : edges_) inspect(edge);
}

void Patches::gather() {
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
        if (patchOf_[seed] == none) {
            patchOf_[seed] = int(patches_.size());
            patches_.emplace_back();
            open.push_back(seed);
        }
        while (!open.empty()) {
            const int face = open.back();
            open.pop_back();
            for (const Neighbor& next : neighbors[face]) {
                if (next.face == none || patchOf_[next.face] != none) continue;
                patchOf_[next.face] = patchOf_[face];
                flipped_[next.face] = flipped_[face] != next.disagrees;
                open.push_back(next.face);
            }
        }
        patches_[patchOf_[seed]].faces.push_back(seed);
    }
}

void Patches::turnOutward(Patch& patch) {
    const std::vector<Mesh::Face> faces = facesOf(patch);
    for (const Mesh::Face& face : faces) {
        for (const int vertex : face) patch.middle += vertices_[vertex];
    }
    patch.middle = patch.middle / (3 * double(faces.size()));
    double volume = 0;
    for (const Mesh::Face& face : faces) volume += coneVolume(triangle(face), patch.middle);
    if (volume >= 0) return;
    for (const int face : patch.faces) flipped_[face] = !flipped_[face];
}

void Patches::inspect(const Edge& edge) {
    if (edge.size() == 2 && runsUp(edge.first[0]) != runsUp(edge.first[1])) return;
    Seam& balance = seams_.emplace_back();
    for (const HalfEdge& half : edge) balance[patchOf_[half.face]] += runsUp(half) ? 1 : -1;
    for (const auto& [index, excess] : balance) {
        Patch& patch = patches_[index];
        patch.closed = patch.closed && excess == 0;
        patch.hasRim = patch.hasRim || edge.size() == 1;
        patch.hasJunction = patch.hasJunction || edge.size() > 2;
    }
}

std::vector<Mesh::Face> Patches::facesOf(const Patch& patch) const {
    std::vector<Mesh::Face> faces;
    for (const int index : patch.faces) {
        Mesh::Face& face = faces.emplace_back(faces_[index]);
        if (flipped_[index]) std::swap(face[1], face[2]);
    }
    return faces;
}

}  // namespace bt_fluid::detail
