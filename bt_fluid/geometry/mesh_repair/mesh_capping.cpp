#include <map>
#include <set>
#include <tuple>
#include <unordered_map>

#include "bt_fluid/geometry/box_tree.h"
#include "bt_fluid/geometry/mesh_repair/mesh.h"

namespace bt_fluid::detail {
namespace {

/// Returns the rim of each hole, in the direction that its cap must run. No rim repeats a vertex.
std::vector<std::vector<int>> holesOf(const std::vector<Mesh::Face>& faces) {
    std::multimap<int, int> steps;
    for (const Edge& edge : Edges(faces)) {
        const HalfEdge& first = *edge.first;
        int balance = 0;
        for (const HalfEdge& half : edge) balance += half.from == first.from ? 1 : -1;
        for (; balance > 0; --balance) steps.emplace(first.to, first.from);
        for (; balance < 0; ++balance) steps.emplace(first.from, first.to);
    }
    // As many steps leave each vertex as reach it, so a walk can only end where it began.
    std::vector<std::vector<int>> holes;
    std::vector<int> path;
    std::unordered_map<int, std::size_t> placeInPath;
    for (int vertex = 0; !steps.empty() || !path.empty();) {
        if (const auto seen = placeInPath.find(vertex); seen != placeInPath.end()) {
            const std::size_t start = seen->second;
            holes.emplace_back(path.begin() + std::ptrdiff_t(start), path.end());
            for (const int passed : holes.back()) placeInPath.erase(passed);
            path.resize(start);
            continue;
        }
        if (path.empty()) vertex = steps.begin()->first;
        placeInPath[vertex] = path.size();
        path.push_back(vertex);
        const auto step = steps.lower_bound(vertex);
        vertex = step->second;
        steps.erase(step);
    }
    return holes;
}

/// Triangulates a hole by ear clipping. The shortest cut is made first, so that a curved deck is
/// spanned across the beam.
class EarClipper {
public:
    explicit EarClipper(const std::vector<Point>& rim) : rim_(rim), tree_(treeOf(rim)) {
        const int count = int(rim.size());
        for (int i = 0; i < count; ++i) {
            corners_.push_back({(i + count - 1) % count, (i + 1) % count, {}, false});
            normal_ += cross(rim[i] - rim[0], rim[(i + 1) % count] - rim[0]);
        }
        for (int i = 0; i < count; ++i) rank(i);
    }

    /// Returns the faces as indices into the rim.
    std::vector<Mesh::Face> faces() {
        std::vector<Mesh::Face> faces;
        while (queue_.size() > 2) {
            const int tip = std::get<int>(*queue_.begin());
            queue_.erase(queue_.begin());
            Corner& corner = corners_[tip];
            faces.push_back({corner.before, tip, corner.after});
            corner.clipped = true;
            corners_[corner.before].after = corner.after;
            corners_[corner.after].before = corner.before;
            for (const int neighbor : {corner.before, corner.after}) {
                queue_.erase(corners_[neighbor].rank);
                rank(neighbor);
            }
        }
        return faces;
    }

private:
    /// The sort key: true if it is not an ear, the length of the cut, and the index in the rim. Any
    /// order of clipping closes the hole.
    using Rank = std::tuple<bool, double, int>;

    struct Corner {
        int before, after;
        Rank rank;
        bool clipped;
    };

    bool isEar(int tip) const {
        const Corner& corner = corners_[tip];
        const Triangle ear{rim_[corner.before], rim_[tip], rim_[corner.after]};
        if (dot(areaVector(ear), normal_) <= 0) return false;
        const Bounds bounds = boundsOf(ear);
        bool empty = true;
        tree_.forEachNear(bounds.grown(bounds.noise()), [&](int i) {
            if (corners_[i].clipped || i == tip || i == corner.before || i == corner.after) return;
            const auto within = [&](int a, int b) {
                const Point side = ear[b] - ear[a];
                const double inward = dot(cross(side, rim_[i] - ear[a]), normalized(normal_));
                return inward >= -1e-9 * dot(side, side);
            };
            empty = empty && !(within(0, 1) && within(1, 2) && within(2, 0));
        });
        return empty;
    }

    void rank(int tip) {
        Corner& corner = corners_[tip];
        corner.rank = {!isEar(tip), length(rim_[corner.after] - rim_[corner.before]), tip};
        queue_.insert(corner.rank);
    }

    const std::vector<Point>& rim_;
    BoxTree tree_;
    Point normal_;
    std::vector<Corner> corners_;
    std::set<Rank> queue_;
};

}  // namespace

void capHoles(const std::vector<Point>& vertices, std::vector<Mesh::Face>& faces) {
    for (const std::vector<int>& hole : holesOf(faces)) {
        std::vector<Point> rim;
        for (const int vertex : hole) rim.push_back(vertices[vertex]);
        for (const Mesh::Face& face : EarClipper(rim).faces()) {
            faces.push_back({hole[face[0]], hole[face[1]], hole[face[2]]});
        }
    }
}

}  // namespace bt_fluid::detail
