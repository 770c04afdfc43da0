#include "bt_fluid/geometry/mesh_repair/shells.h"

#include <map>

#include "bt_fluid/geometry/mesh_repair/closed_surfaces.h"
#include "bt_fluid/geometry/mesh_repair/untangling.h"

namespace bt_fluid::detail {
namespace {

/// How a shell's faces were wound in the original mesh.
enum class Winding { Outward, Inward, Unknown };

struct Shell {
    Surface surface;
    double volume = 0;
    Winding winding = Winding::Unknown;
    /// The weight of each triangle. It is empty unless the shell must be untangled.
    std::vector<Residue> weights{};
    Surface openFaces{};  ///< As Piece::openFaces.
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

/// A repaired shell may intersect itself exactly along an edge, which crossesItself cannot detect.
/// That needs a junction, or the exact coincidences of a simple model, so those are always
/// untangled.
Shell repairedShellOf(const Mesh& mesh, const FaceGroup& group,
                      const std::vector<Mesh::Face>& faces, Winding winding) {
    constexpr std::size_t maxFacesOfSimpleModel = 2000;
    Shell shell = shellOf(mesh, faces, winding);
    if (group.hasJunction || faces.size() <= maxFacesOfSimpleModel)
        shell.weights.assign(shell.surface.size(), Residue(1));
    return shell;
}

Winding windingOf(const FaceGroups& groups, const FaceGroup& group) {
    const auto flips = std::count_if(group.faces.begin(), group.faces.end(),
                                     [&](int face) { return groups.wasFlipped(face); });
    const double share = double(flips) / double(group.faces.size());
    return share < 0.1 ? Winding::Outward : share > 0.9 ? Winding::Inward : Winding::Unknown;
}

/// The tolerance allows for exporters that write only four decimals.
bool isFlat(const Mesh& mesh, const FaceGroups& groups, const FaceGroup& group) {
    Point area;
    Bounds bounds;
    for (const Mesh::Face& face : groups.facesOf(group)) {
        area += areaVector(mesh.triangle(face));
        bounds.add(mesh.triangle(face));
    }
    const double limit = (2e-4 * bounds.diagonal() + bounds.noise()) * length(area);
    for (const int face : group.faces) {
        for (const Point& corner : mesh.triangle(mesh.faces[face])) {
            if (std::abs(dot(corner - group.middle, area)) >= limit) return false;
        }
    }
    return true;
}

/// Moves the closed groups to `shells`, and drops flat fins and bulkheads that have a free edge.
/// Returns true if any faces were removed, since the rest may then connect across former junctions.
bool extractClosedGroups(Mesh& mesh, std::vector<Shell>& shells) {
    const FaceGroups groups(mesh.vertices, mesh.faces);
    std::vector<Mesh::Face> rest;
    for (const FaceGroup& group : groups.all()) {
        if (group.closed) {
            shells.push_back(
                repairedShellOf(mesh, group, groups.facesOf(group), windingOf(groups, group)));
        } else if (!group.hasRim || !isFlat(mesh, groups, group)) {
            for (const int face : group.faces) rest.push_back(mesh.faces[face]);
        }
    }
    const bool removedAny = rest.size() < mesh.faces.size();
    mesh.faces = std::move(rest);
    return removedAny;
}

/// Returns the end of each range of consecutive faces that is closed by itself. The result is empty
/// unless the ranges cover every face.
std::vector<int> closedRunsOf(const std::vector<Mesh::Face>& faces) {
    // The faces at an edge are paired in the order of the mesh.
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
        const FaceGroups groups(mesh.vertices, faces);
        const FaceGroup& group = groups.all().front();
        if (groups.all().size() > 1 || !group.closed || group.hasJunction) return {};
        const Shell& shell =
            shells.emplace_back(shellOf(mesh, groups.facesOf(group), windingOf(groups, group)));
        // A shell without volume may be the two sides of one large face.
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

/// Removes the clusters of faces that need no repair, and returns their shells.
std::vector<Shell> takeValidShells(Mesh& mesh) {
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

/// Adds a shell for each cluster of groups that are closed together, and caps each other group.
bool addOpenGroups(const Mesh& mesh, std::vector<Shell>& shells, WorkBudget& budget) {
    const FaceGroups groups(mesh.vertices, mesh.faces);
    const std::optional<std::vector<Residue>> weights = closingWeights(groups, budget);
    if (!weights) return false;
    DisjointSets connected = clustersOfVertices(mesh);
    std::map<int, Shell> clusters;
    for (std::size_t i = 0; i < weights->size(); ++i) {
        const FaceGroup& group = groups.all()[i];
        std::vector<Mesh::Face> faces = groups.facesOf(group);
        if (!(*weights)[i].isZero()) {
            Shell& cluster = clusters[connected.find(faces[0][0])];
            for (const Mesh::Face& face : faces) cluster.surface.push_back(mesh.triangle(face));
            cluster.weights.resize(cluster.surface.size(), (*weights)[i]);
        } else if (!isFlat(mesh, groups, group)) {
            Surface openFaces;
            for (const Mesh::Face& face : faces) openFaces.push_back(mesh.triangle(face));
            capHoles(mesh.vertices, faces);
            shells.push_back(repairedShellOf(mesh, group, faces, Winding::Unknown));
            shells.back().openFaces = std::move(openFaces);
        }
    }
    for (auto& entry : clusters) shells.push_back(std::move(entry.second));
    return true;
}

bool untangle(Shell& shell, WorkBudget& budget) {
    if (shell.weights.empty() && !crossesItself(shell.surface)) return true;
    shell.weights.resize(shell.surface.size(), Residue(1));
    std::optional<Surface> boundary = untangled(shell.surface, shell.weights, budget);
    if (!boundary) return false;
    shell.surface = std::move(*boundary);
    shell.volume = volumeMoments(shell.surface).amount;
    return true;
}

std::optional<std::vector<Shell>> findShells(Mesh mesh) {
    WorkBudget budget = WorkBudget::forTriangles(mesh.faces.size());
    std::vector<Shell> shells = takeValidShells(mesh);
    if (!mesh.faces.empty()) {
        stitch(mesh);
        constexpr int maxRounds = 4;
        for (int round = 0; round < maxRounds; ++round) {
            if (!extractClosedGroups(mesh, shells)) break;
        }
        if (!addOpenGroups(mesh, shells, budget)) return {};
    }
    for (Shell& shell : shells) {
        if (!untangle(shell, budget)) return {};
    }
    return shells;
}

/// A cavity is a shell that is entirely inside another and wound the opposite way. It is merged
/// into the outer shell.
void mergeCavities(std::vector<Shell>& shells) {
    std::stable_sort(shells.begin(), shells.end(),
                     [](const Shell& a, const Shell& b) { return a.volume > b.volume; });
    WorkBudget unchecked;
    std::vector<Enclosure> enclosures;
    std::vector<Bounds> boxes;
    for (const Shell& shell : shells)
        boxes.push_back(enclosures.emplace_back(shell.surface, unchecked).bounds());
    const BoxTree tree(boxes);

    constexpr int noShell = -1;
    std::vector<int> cavityOf(shells.size(), noShell);  // The outer shell of each cavity.
    for (int inner = 0; inner < int(shells.size()); ++inner) {
        const Shell& shell = shells[inner];
        if (shell.winding == Winding::Unknown) continue;
        const Winding opposite =
            shell.winding == Winding::Outward ? Winding::Inward : Winding::Outward;
        tree.forEachNear(boxes[inner], [&](int outer) {
            if (outer >= inner || outer < cavityOf[inner] || cavityOf[outer] != noShell) return;
            const auto isInside = [&](const Triangle& t) {
                return std::all_of(t.begin(), t.end(),
                                   [&](const Point& p) { return enclosures[outer].contains(p); });
            };
            if (shells[outer].winding == opposite &&
                std::all_of(shell.surface.begin(), shell.surface.end(), isInside)) {
                cavityOf[inner] = outer;
            }
        });
    }
    for (std::size_t inner = 0; inner < shells.size(); ++inner) {
        if (cavityOf[inner] == noShell) continue;
        Surface& wall = shells[inner].surface;
        Surface& outer = shells[cavityOf[inner]].surface;
        turnInsideOut(wall);
        outer.insert(outer.end(), wall.begin(), wall.end());
        wall.clear();
    }
}

}  // namespace

Result<std::vector<Piece>> shellsOf(const Surface& soup, MeshReading reading) {
    std::optional<std::vector<Shell>> shells = findShells(weld(soup));
    if (!shells) {
        return Error{
            "its triangles intersect too often or too closely to be repaired; "
            "use a simpler mesh"};
    }
    if (reading == MeshReading::Matter) mergeCavities(*shells);
    std::vector<Piece> pieces;
    for (Shell& shell : *shells) {
        if (shell.surface.empty()) continue;
        Piece& piece = pieces.emplace_back();
        piece.surface = std::move(shell.surface);
        piece.isMesh = true;
        piece.openFaces = std::move(shell.openFaces);
    }
    return pieces;
}

Surface sheetOf(const Surface& soup) {
    Mesh mesh = weld(soup);
    stitch(mesh);
    Surface sheet;
    for (const Mesh::Face& face : mesh.faces) sheet.push_back(mesh.triangle(face));
    return sheet;
}

}  // namespace bt_fluid::detail
