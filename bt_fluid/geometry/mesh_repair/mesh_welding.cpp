#include <unordered_map>
#include <utility>

#include "bt_fluid/geometry/box_tree.h"
#include "bt_fluid/geometry/mesh_repair/mesh.h"

namespace bt_fluid::detail {
namespace {

/// The widest crack that is closed, as a share of the mesh's size and of the adjacent edges'
/// length.
constexpr double maxCrackWidth = 2e-3;
constexpr double maxCrackWidthPerEdge = 0.08;

bool repeatsVertex(const Mesh::Face& f) {
    return f[0] == f[1] || f[1] == f[2] || f[2] == f[0];
}

/// Assigns one index to points within the tolerance of each other, using a hashed grid.
class VertexGrid {
public:
    VertexGrid(std::vector<Point>& vertices, const Bounds& bounds)
        : vertices_(vertices),
          tolerance_(bounds.noise()),
          corner_(bounds.grown(7.3 * tolerance_).low) {}

    int numberOf(const Point& p) {
        const Bounds reach = Bounds{p, p}.grown(tolerance_);
        const Cell low = cellOf(reach.low);
        const Cell high = cellOf(reach.high);
        for (auto x = low[0]; x <= high[0]; ++x) {
            for (auto y = low[1]; y <= high[1]; ++y) {
                for (auto z = low[2]; z <= high[2]; ++z) {
                    const auto [first, last] = cells_.equal_range(keyOf({x, y, z}));
                    for (auto entry = first; entry != last; ++entry) {
                        if (length(vertices_[entry->second] - p) <= tolerance_)
                            return entry->second;
                    }
                }
            }
        }
        vertices_.push_back(p);
        return cells_.emplace(keyOf(cellOf(p)), int(vertices_.size()) - 1)->second;
    }

private:
    using Cell = std::array<std::uint64_t, 3>;

    Cell cellOf(const Point& p) const {
        const Point scaled = (p - corner_) / (16 * tolerance_);
        return {std::uint64_t(scaled.x), std::uint64_t(scaled.y), std::uint64_t(scaled.z)};
    }
    static std::uint64_t keyOf(const Cell& c) { return c[0] << 42 | c[1] << 21 | c[2]; }

    std::vector<Point>& vertices_;
    double tolerance_;
    Point corner_;
    std::unordered_multimap<std::uint64_t, int> cells_;
};

/// Identifies a face, or a quad of two consecutive faces, regardless of its winding and diagonal.
struct FaceKey {
    std::array<int, 4> vertices;
    int firstFace;

    bool operator<(const FaceKey& other) const {
        return vertices != other.vertices ? vertices < other.vertices : firstFace < other.firstFace;
    }
};

void dropRepeats(std::vector<Mesh::Face>& faces, std::vector<FaceKey> keys, int faceCount) {
    std::sort(keys.begin(), keys.end());
    std::vector<bool> repeated(faces.size());
    for (std::size_t i = 1; i < keys.size(); ++i) {
        if (keys[i].vertices != keys[i - 1].vertices) continue;
        for (int k = 0; k < faceCount; ++k) repeated[keys[i].firstFace + k] = true;
    }
    std::size_t kept = 0;
    for (std::size_t i = 0; i < faces.size(); ++i) {
        if (!repeated[i]) faces[kept++] = faces[i];
    }
    faces.resize(kept);
}

/// The back of a two-sided quad is often split along the other diagonal.
void dropRepeatedQuads(Mesh& mesh) {
    std::vector<FaceKey> quads;
    for (int i = 0; i + 1 < int(mesh.faces.size()); ++i) {
        const Mesh::Face& a = mesh.faces[i];
        const Mesh::Face& b = mesh.faces[i + 1];
        const auto isNew = [&](int vertex) { return std::count(a.begin(), a.end(), vertex) == 0; };
        if (std::count_if(b.begin(), b.end(), isNew) != 1) continue;
        const int fourth = *std::find_if(b.begin(), b.end(), isNew);
        // The halves of a tetrahedron also share their corners, but they fold sharply.
        const Point normalA = normalized(areaVector(mesh.triangle(a)));
        if (dot(normalA, normalized(areaVector(mesh.triangle(b)))) < 0.9) continue;
        // Four corners make the same quad only if the same ones are opposite.
        Mesh::Face own = a;
        std::partition(own.begin(), own.end(),
                       [&](int vertex) { return std::count(b.begin(), b.end(), vertex) == 0; });
        const std::pair<int, int> tips = std::minmax(own[0], fourth);
        const std::pair<int, int> fold = std::minmax(own[1], own[2]);
        const auto [first, second] = std::minmax(tips, fold);
        quads.push_back({{first.first, first.second, second.first, second.second}, i});
    }
    dropRepeats(mesh.faces, std::move(quads), 2);
}

void dropNeedlessFaces(Mesh& mesh, double tolerance) {
    const auto isSliver = [&](const Mesh::Face& face) {
        const Triangle t = mesh.triangle(face);
        const double longest =
            std::max({length(t[1] - t[0]), length(t[2] - t[1]), length(t[0] - t[2])});
        return 2 * length(areaVector(t)) <= longest * tolerance / 4;
    };
    mesh.faces.erase(std::remove_if(mesh.faces.begin(), mesh.faces.end(), isSliver),
                     mesh.faces.end());
    std::vector<FaceKey> triangles;
    for (Mesh::Face f : mesh.faces) {
        std::sort(f.begin(), f.end());
        triangles.push_back({{-1, f[0], f[1], f[2]}, int(triangles.size())});
    }
    dropRepeats(mesh.faces, std::move(triangles), 1);
    dropRepeatedQuads(mesh);
}

/// The edges that have only one face, and the vertices on them.
class Rims {
public:
    explicit Rims(const Mesh& mesh) : shortestEdge(mesh.vertices.size(), Bounds::huge) {
        for (const Edge& edge : Edges(mesh.faces)) {
            if (edge.size() != 1) continue;
            const HalfEdge& half = edges.emplace_back(*edge.first);
            const double size = length(mesh.vertices[half.to] - mesh.vertices[half.from]);
            for (const int end : {half.from, half.to}) {
                if (shortestEdge[end] == Bounds::huge) vertices.push_back(end);
                shortestEdge[end] = std::min(shortestEdge[end], size);
            }
        }
        std::vector<Point> points;
        for (const int vertex : vertices) points.push_back(mesh.vertices[vertex]);
        tree_ = treeOf(points);
    }

    template <class Visit>
    void forEachVertexIn(const Bounds& place, Visit visit) const {
        tree_.forEachNear(place, [&](int index) { visit(vertices[index]); });
    }

    std::vector<HalfEdge> edges;
    std::vector<int> vertices;
    std::vector<double> shortestEdge;  ///< Indexed by vertex.

private:
    BoxTree tree_{std::vector<Bounds>{}};
};

/// Welds the two sides of seams that were saved with too few digits. Returns true if there were
/// any.
bool closeCracks(Mesh& mesh, const Rims& rims, double widest) {
    constexpr int unset = -1;
    std::vector<int> target(mesh.vertices.size(), unset);
    const auto reachOf = [&](int vertex) {
        return std::min(widest, maxCrackWidthPerEdge * rims.shortestEdge[vertex]);
    };
    bool found = false;
    for (const int vertex : rims.vertices) {
        if (target[vertex] != unset) continue;
        target[vertex] = vertex;
        const Point& p = mesh.vertices[vertex];
        rims.forEachVertexIn(Bounds{p, p}.grown(reachOf(vertex)), [&](int other) {
            if (target[other] != unset) return;
            if (length(mesh.vertices[other] - p) > std::min(reachOf(vertex), reachOf(other)))
                return;
            target[other] = vertex;
            found = true;
        });
    }
    for (Mesh::Face& face : mesh.faces) {
        for (int& vertex : face) vertex = target[vertex] == unset ? vertex : target[vertex];
    }
    return found;
}

/// Returns the rim vertices that lie along a rim edge, in order.
std::vector<int> verticesAlong(const HalfEdge& edge, const Mesh& mesh, const Rims& rims,
                               double widest) {
    const Point& from = mesh.vertices[edge.from];
    const Point& to = mesh.vertices[edge.to];
    const double size = length(to - from);
    const Point direction = (to - from) / size;
    const double reach = std::min(widest, maxCrackWidthPerEdge * size);
    const Mesh::Face& face = mesh.faces[edge.face];
    std::vector<std::pair<double, int>> found;
    rims.forEachVertexIn(boundsOf(std::array{from, to}).grown(reach), [&](int vertex) {
        if (std::count(face.begin(), face.end(), vertex) > 0) return;
        const Point offset = mesh.vertices[vertex] - from;
        const double along = dot(offset, direction);
        const double aside = length(offset - direction * along);
        if (aside <= reach && 4 * aside < std::min(along, size - along)) {
            found.emplace_back(along, vertex);
        }
    });
    std::sort(found.begin(), found.end());
    std::vector<int> vertices;
    for (const auto& entry : found) vertices.push_back(entry.second);
    return vertices;
}

/// Replaces the face that has the edge by a fan through the vertices on that edge.
void splitEdge(std::vector<Mesh::Face>& faces, const HalfEdge& edge,
               const std::vector<int>& along) {
    for (std::size_t index = 0; index < faces.size(); ++index) {
        const Mesh::Face face = faces[index];
        for (int i = 0; i < 3; ++i) {
            if (face[i] != edge.from || face[(i + 1) % 3] != edge.to) continue;
            const int apex = face[(i + 2) % 3];
            int from = edge.from;
            for (const int vertex : along)
                faces.push_back({std::exchange(from, vertex), vertex, apex});
            faces[index] = {from, edge.to, apex};
            return;
        }
    }
}

void closeTJunctions(Mesh& mesh, const Rims& rims, double widest) {
    std::unordered_map<int, std::vector<Mesh::Face>> replacements;
    for (const HalfEdge& edge : rims.edges) {
        const std::vector<int> along = verticesAlong(edge, mesh, rims, widest);
        if (along.empty()) continue;
        auto entry = replacements.try_emplace(edge.face, 1, mesh.faces[edge.face]).first;
        splitEdge(entry->second, edge, along);
    }
    std::vector<Mesh::Face> faces;
    for (int i = 0; i < int(mesh.faces.size()); ++i) {
        if (const auto entry = replacements.find(i); entry != replacements.end()) {
            faces.insert(faces.end(), entry->second.begin(), entry->second.end());
        } else {
            faces.push_back(mesh.faces[i]);
        }
    }
    faces.erase(std::remove_if(faces.begin(), faces.end(), repeatsVertex), faces.end());
    mesh.faces = std::move(faces);
}

}  // namespace

Edges::Edges(const std::vector<Mesh::Face>& faces) {
    halves_.reserve(3 * faces.size());
    for (int face = 0; face < int(faces.size()); ++face) {
        for (int i = 0; i < 3; ++i) {
            halves_.push_back({faces[face][i], faces[face][(i + 1) % 3], face});
        }
    }
    std::stable_sort(halves_.begin(), halves_.end(),
                     [](const HalfEdge& a, const HalfEdge& b) { return a.key() < b.key(); });
    for (const HalfEdge& half : halves_) {
        if (edges_.empty() || edges_.back().first->key() != half.key()) {
            edges_.push_back({&half, &half});
        }
        ++edges_.back().last;
    }
}

Mesh weld(const Surface& soup) {
    Mesh mesh;
    const Bounds bounds = boundsOf(soup);
    if (soup.empty() || bounds.noise() == 0) return mesh;
    VertexGrid grid(mesh.vertices, bounds);
    for (const Triangle& t : soup) {
        const Mesh::Face face{grid.numberOf(t[0]), grid.numberOf(t[1]), grid.numberOf(t[2])};
        if (!repeatsVertex(face)) mesh.faces.push_back(face);
    }
    return mesh;
}

void stitch(Mesh& mesh) {
    const Bounds bounds = boundsOf(mesh.vertices);
    dropNeedlessFaces(mesh, bounds.noise());

    const double widest = maxCrackWidth * bounds.diagonal();
    Rims rims(mesh);
    if (closeCracks(mesh, rims, widest)) {
        dropNeedlessFaces(mesh, bounds.noise());
        rims = Rims(mesh);
    }
    closeTJunctions(mesh, rims, widest);
}

}  // namespace bt_fluid::detail
