#include "bt_fluid/geometry/mesh_repair/shells.h"

#include <map>

#include "bt_fluid/geometry/mesh_repair/closed_surfaces.h"
#include "bt_fluid/geometry/mesh_repair/untangling.h"

namespace bt_fluid::detail {
namespace {

/// How a shell's faces were wound in the mesh as it came.
enum class Winding { Outward, Inward, Unknown };

struct Shell {
    Surface surface;
    double volume = 0;
    Winding winding = Winding::Unknown;
    /// For each triangle, if it must be untangled.
    std::vector<Residue> weights{};
};

Shell shellOf(const Mesh& mesh, const std::vector<Mesh::Face>& faces, Winding winding) {
    Shell shell{{}, 0, winding};
    for (const Mesh::Face& face : faces) {
        const Triangle triangle = mesh.triangle(face);
        if (length(areaVector(triangle)) > 0) shell.surface.push_back(triangle);
    }
    shell.volume = volumeMoments(shell.surface).amount;
    if (shell.volume < 0) turnInsideOut(shell.surface);
    shell.volume = std::abs(shell.volume);
    return shell;
}

/// One that was pieced together may pass through itself just along an edge, where no triangle
/// pierces another. That takes a junction, or the exact coincidences of a simple model.
Shell repairedShellOf(const Mesh& mesh, const Patch& patch, const std::vector<Mesh::Face>& faces,
                      Winding winding) {
    constexpr std::size_t mostFacesOfSimpleModel = 2000;
    Shell shell = shellOf(mesh, faces, winding);
    if (patch.hasJunction || faces.size() <= mostFacesOfSimpleModel)
        shell.weights.assign(shell.surface.size(), Residue(1));
    return shell;
}

Winding windingOf(const Patches& patches, const Patch& patch) {
    const auto flips = std::count_if(patch.faces.begin(), patch.faces.end(),
                                     [&](int face) { return patches.wasFlipped(face); });
    const double share = double(flips) / double(patch.faces.size());
    return share < 0.1 ? Winding::Outward : share > 0.9 ? Winding::Inward : Winding::Unknown;
}

/// To within the four decimals that some exporters write.
bool isFlat(const Mesh& mesh, const Patches& patches, const Patch& patch) {
    Point area;
    Bounds bounds;
    for (const Mesh::Face& face : patches.facesOf(patch)) {
        area += areaVector(mesh.triangle(face));
        bounds.add(mesh.triangle(face));
    }
    const double limit = (2e-4 * bounds.diagonal() + bounds.noise()) * length(area);
    for (const int face : patch.faces) {
        for (const Point& corner : mesh.triangle(mesh.faces[face])) {
            if (std::abs(dot(corner - patch.middle, area)) >= limit) return false;
        }
    }
    return true;
}

/// Takes out the patches that close on their own, and flat fins and bulkheads with a free edge.
/// True if any went, since the rest may then join up across what were junctions.
bool peel(Mesh& mesh, std::vector<Shell>& shells) {
    const Patches patches(mesh.vertices, mesh.faces);
    std::vector<Mesh::Face> rest;
    for (const Patch& patch : patches.all()) {
        if (patch.closed) {
            shells.push_back(
                repairedShellOf(mesh, patch, patches.facesOf(patch), windingOf(patches, patch)));
        } else if (!patch.hasRim || !isFlat(mesh, patches, patch)) {
            for (const int face : patch.faces) rest.push_back(mesh.faces[face]);
        }
    }
    const bool peeled = rest.size() < mesh.faces.size();
    mesh.faces = std::move(rest);
    return peeled;
}

/// Where each run of faces that closes on its own ends. Empty unless the runs take in every face.
std::vector<int> closedRunsOf(const std::vector<Mesh::Face>& faces) {
    // The faces at an edge pair off in the order that they came.
    std::vector<int> lastPartner(faces.size());
    for (const Edge& edge : Edges(faces)) {
        if (edge.size() % 2 != 0) return {};
        for (const HalfEdge* half = edge.first; half != edge.last; half += 2) {
            lastPartner[half->face] = std::max(lastPartner[half->face], half[1].face);
        }
    }
    std::vector<int> ends;
    for (int face = 0, reach = 0; face < int(faces.size()); ++face) {
        reach = std::max(reach, lastPartner[face]);
        if (reach <= face) ends.push_back(face + 1);
    }
    return ends;
}

/// A mesh is often several closed objects saved one after another. Where they share vertices, only
/// that order tells them apart.
std::vector<Shell> shellsInOrder(const Mesh& mesh, const std::vector<Mesh::Face>& cluster) {
    std::vector<Shell> shells;
    int first = 0;
    for (const int end : closedRunsOf(cluster)) {
        constexpr int twoSidedQuad = 4;
        if (end - first <= twoSidedQuad) return {};
        const std::vector<Mesh::Face> faces(cluster.begin() + first, cluster.begin() + end);
        const Patches patches(mesh.vertices, faces);
        const Patch& patch = patches.all().front();
        if (patches.all().size() > 1 || !patch.closed || patch.hasJunction) return {};
        const Shell& shell =
            shells.emplace_back(shellOf(mesh, patches.facesOf(patch), windingOf(patches, patch)));
        // It may be the two sides of one large face.
        if (shell.volume < 1e-5 * std::pow(boundsOf(shell.surface).diagonal(), 3)) return {};
        first = end;
    }
    return shells;
}

DisjointSets clustersOfVertices(const Mesh& mesh) {
    DisjointSets connected(mesh.vertices.size());
    for (const Mesh::Face& face : mesh.faces) {
        connected.join(face[0], face[1]);
        connected.join(face[0], face[2]);
    }
    return connected;
}

/// Takes out the clusters of faces that need no repair.
std::vector<Shell> takeSoundShells(Mesh& mesh) {
    DisjointSets connected = clustersOfVertices(mesh);
    std::map<int, std::vector<Mesh::Face>> clusters;
    for (const Mesh::Face& face : mesh.faces) clusters[connected.find(face[0])].push_back(face);
    std::vector<Shell> shells;
    std::vector<bool> taken(mesh.vertices.size());
    for (const auto& [root, faces] : clusters) {
        for (Shell& shell : shellsInOrder(mesh, faces)) {
            shells.push_back(std::move(shell));
            taken[root] = true;
        }
    }
    const auto isTaken = [&](const Mesh::Face& face) {
        return bool(taken[connected.find(face[0])]);
    };
    mesh.faces.erase(std::remove_if(mesh.faces.begin(), mesh.faces.end(), isTaken),
                     mesh.faces.end());
    return shells;
}

/// Adds a shell for each cluster of patches that close together, and caps each of the others.
bool addPatchwork(const Mesh& mesh, std::vector<Shell>& shells, Effort& effort) {
    const Patches patches(mesh.vertices, mesh.faces);
    const std::optional<std::vector<Residue>> weights = closingWeights(patches, effort);
    if (!weights) return false;
    DisjointSets connected = clustersOfVertices(mesh);
    std::map<int, Shell> clusters;
    for (std::size_t i = 0; i < weights->size(); ++i) {
        const Patch& patch = patches.all()[i];
        std::vector<Mesh::Face> faces = patches.facesOf(patch);
        if (!(*weights)[i].isZero()) {
            Shell& cluster = clusters[connected.find(faces[0][0])];
            for (const Mesh::Face& face : faces) cluster.surface.push_back(mesh.triangle(face));
            cluster.weights.resize(cluster.surface.size(), (*weights)[i]);
        } else if (!isFlat(mesh, patches, patch)) {
            capHoles(mesh.vertices, faces);
            shells.push_back(repairedShellOf(mesh, patch, faces, Winding::Unknown));
        }
    }
    for (auto& entry : clusters) shells.push_back(std::move(entry.second));
    return true;
}

bool untangle(Shell& shell, Effort& effort) {
    if (shell.weights.empty() && !crossesItself(shell.surface)) return true;
    shell.weights.resize(shell.surface.size(), Residue(1));
    std::optional<Surface> boundary = untangled(shell.surface, shell.weights, effort);
    if (!boundary) return false;
    shell.surface = std::move(*boundary);
    shell.volume = volumeMoments(shell.surface).amount;
    return true;
}

std::optional<std::vector<Shell>> findShells(Mesh mesh) {
    Effort effort = Effort::forTriangles(mesh.faces.size());
    std::vector<Shell> shells = takeSoundShells(mesh);
    if (!mesh.faces.empty()) {
        stitch(mesh);
        constexpr int mostRounds = 4;
        for (int round = 0; round < mostRounds; ++round) {
            if (!peel(mesh, shells)) break;
        }
        if (!addPatchwork(mesh, shells, effort)) return {};
    }
    for (Shell& shell : shells) {
        if (!untangle(shell, effort)) return {};
    }
    return shells;
}

/// A cavity is a shell wholly inside another, and wound the other way. It becomes part of that one.
void hollowOut(std::vector<Shell>& shells) {
    std::stable_sort(shells.begin(), shells.end(),
                     [](const Shell& a, const Shell& b) { return a.volume > b.volume; });
    Effort uncapped;
    std::vector<Enclosure> enclosures;
    std::vector<Bounds> boxes;
    for (const Shell& shell : shells)
        boxes.push_back(enclosures.emplace_back(shell.surface, uncapped).bounds());
    const BoxTree tree(boxes);

    constexpr int none = -1;
    std::vector<int> hollows(shells.size(), none);  // the shell that each is a cavity of
    for (int inner = 0; inner < int(shells.size()); ++inner) {
        const Shell& shell = shells[inner];
        if (shell.winding == Winding::Unknown) continue;
        const Winding opposite =
            shell.winding == Winding::Outward ? Winding::Inward : Winding::Outward;
        tree.forEachNear(boxes[inner], [&](int outer) {
            if (outer >= inner || outer < hollows[inner] || hollows[outer] != none) return;
            const auto isInside = [&](const Triangle& t) {
                return std::all_of(t.begin(), t.end(),
                                   [&](const Point& p) { return enclosures[outer].contains(p); });
            };
            if (shells[outer].winding == opposite &&
                std::all_of(shell.surface.begin(), shell.surface.end(), isInside)) {
                hollows[inner] = outer;
            }
        });
    }
    for (std::size_t inner = 0; inner < shells.size(); ++inner) {
        if (hollows[inner] == none) continue;
        Surface& wall = shells[inner].surface;
        Surface& outer = shells[hollows[inner]].surface;
        turnInsideOut(wall);
        outer.insert(outer.end(), wall.begin(), wall.end());
        wall.clear();
    }
}

}  // namespace

Result<std::vector<Surface>> shellsOf(const Surface& soup, MeshReading reading) {
    std::optional<std::vector<Shell>> shells = findShells(weld(soup));
    if (!shells) {
        return Error{
            "its triangles cross each other too often or too closely to be worked out; "
            "use a simpler mesh"};
    }
    if (reading == MeshReading::Matter) hollowOut(*shells);
    std::vector<Surface> surfaces;
    for (Shell& shell : *shells) {
        if (!shell.surface.empty()) surfaces.push_back(std::move(shell.surface));
    }
    return surfaces;
}

Surface sheetOf(const Surface& soup) {
    Mesh mesh = weld(soup);
    stitch(mesh);
    Surface sheet;
    for (const Mesh::Face& face : mesh.faces) sheet.push_back(mesh.triangle(face));
    return sheet;
}

}  // namespace bt_fluid::detail
