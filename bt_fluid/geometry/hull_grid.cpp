#include "bt_fluid/geometry/hull_grid.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "bt_fluid/geometry/round.h"

namespace bt_fluid::detail {
namespace {

using Index = std::array<int, 3>;
using Outline = std::vector<Point>;

/// A side that is up to this share of a cell too long gets no further cell.
constexpr float cellSlack = 0.25F;

float longestSide(const Hull& hull) {
    const Vec3& half = hull.boxHalfExtents;
    return 2 * std::max({half.x, half.y, half.z});
}

struct Lattice {
    Index counts;
    Point low;
    Point step;

    Point at(double x, double y, double z) const {
        return low + Point{x * step.x, y * step.y, z * step.z};
    }
    int slabOf(const Point& point, int axis) const {
        const double slab = std::floor((point[axis] - low[axis]) / step[axis]);
        return static_cast<int>(std::clamp(slab, 0.0, counts[axis] - 1.0));
    }
};

Lattice latticeOf(const Hull& hull, std::size_t fineness) {
    constexpr int mostAlong = 16;
    constexpr int keptAcross = 4;
    const double longest = longestSide(hull);
    std::array<double, 3> sides{};
    // A thin sheet still needs cells of some thickness, so that the pressure can differ across it.
    const double thinnest = 0.02 * longest / std::min(HullGrid::divisions[fineness], mostAlong);
    for (int axis = 0; axis < 3; ++axis)
        sides[axis] = std::max(2 * widened(hull.boxHalfExtents)[axis], thinnest);
    const auto countAlong = [&](std::size_t axis, int divisions) {
        return std::max(static_cast<int>(std::ceil(sides[axis] / longest * divisions - cellSlack)),
                        1);
    };
    std::array<std::size_t, 3> bySize{0, 1, 2};
    std::stable_sort(bySize.begin(), bySize.end(),
                     [&](std::size_t a, std::size_t b) { return sides[a] < sides[b]; });
    const int wanted = HullGrid::divisions[fineness];
    Index counts{};
    for (int divisions = std::min(wanted, mostAlong);; --divisions) {
        for (std::size_t axis = 0; axis < 3; ++axis) counts[axis] = countAlong(axis, divisions);
        int& across = counts[bySize[1]];
        across = std::max(across, std::min(countAlong(bySize[1], wanted), keptAcross));
        if (counts[0] * counts[1] * counts[2] <= static_cast<int>(HullGrid::maxCells)) break;
    }
    return {counts,
            widened(hull.boxCenter) - Point{sides[0], sides[1], sides[2]} / 2,
            {sides[0] / counts[0], sides[1] / counts[1], sides[2] / counts[2]}};
}

/// Cuts the pieces of a hull into the cells of a lattice.
class GridCutter {
public:
    struct Contents {
        std::vector<FacetOf<float>> facets;
        std::vector<BallOf<float>> balls;
    };

    explicit GridCutter(const Lattice& lattice) : lattice_(lattice) {}

    void add(const FacetOf<float>& facet) {
        normal_ = widened(facet.plane.normal);
        addedThickness_ = facet.addedThickness;
        const Point a = widened(facet.a);
        const Point b = widened(facet.b);
        const Point c = widened(facet.c);
        const Point d = widened(facet.d);
        if (dot(areaVector({b, c, d}), normal_) > 0 && dot(areaVector({d, a, b}), normal_) > 0) {
            cut({a, b, c, d}, 0, {});
            return;
        }
        cut({a, b, c}, 0, {});
        if (facet.second.area > 0) cut({a, c, d}, 0, {});
    }

    /// A ball that fits in one cell stays exact. A larger one is replaced by facets.
    void add(const BallOf<float>& ball) {
        const Point center = widened(ball.center);
        const Point& step = lattice_.step;
        if (2 * ball.radius <= 1.001 * std::max({step.x, step.y, step.z})) {
            cells_[{lattice_.slabOf(center, 0), lattice_.slabOf(center, 1),
                    lattice_.slabOf(center, 2)}]
                .balls.push_back(ball);
            return;
        }
        addedThickness_ = 0.5 * ball.radius;
        for (const Triangle& t : facetsOf(Ball{center, ball.radius}, 1)) {
            normal_ = normalized(areaVector(t));
            cut({t[0], t[1], t[2]}, 0, {});
        }
    }

    void addEmptyCells() {
        const auto [xs, ys, zs] = lattice_.counts;
        for (int i = 0; i < xs * ys * zs; ++i)
            cells_.try_emplace({i % xs, i / xs % ys, i / (xs * ys)});
    }

    std::map<Index, Contents>& cells() { return cells_; }

private:
    /// Returns the part of `rest` before the plane, and leaves in `rest` the part beyond it.
    static Outline takeBefore(Outline& rest, int axis, double plane) {
        Outline before;
        Outline beyond;
        for (std::size_t i = 0; i < rest.size(); ++i) {
            const Point& from = rest[i];
            const Point& to = rest[(i + 1) % rest.size()];
            const double start = from[axis] - plane;
            const double end = to[axis] - plane;
            if (start <= 0) before.push_back(from);
            if (start >= 0) beyond.push_back(from);
            if (start * end < 0) {
                before.push_back(from + (to - from) * (start / (start - end)));
                beyond.push_back(before.back());
            }
        }
        const bool inPlane = before.size() == rest.size() && before == beyond;
        rest = inPlane ? Outline{} : std::move(beyond);
        return before;
    }

    void cut(Outline outline, int axis, Index cell) {
        if (outline.size() < 3) return;
        if (axis == 3) return fan(outline, cells_[cell].facets);
        const auto [low, high] =
            std::minmax_element(outline.begin(), outline.end(),
                                [&](const Point& p, const Point& q) { return p[axis] < q[axis]; });
        const int last = lattice_.slabOf(*high, axis);
        for (cell[axis] = lattice_.slabOf(*low, axis); cell[axis] < last; ++cell[axis]) {
            const double plane = lattice_.low[axis] + (cell[axis] + 1) * lattice_.step[axis];
            cut(takeBefore(outline, axis, plane), axis + 1, cell);
        }
        cut(std::move(outline), axis + 1, cell);
    }

    void fan(const Outline& outline, std::vector<FacetOf<float>>& facets) const {
        for (std::size_t i = 1; i + 1 < outline.size(); i += 2) {
            const Point& last = outline[std::min(i + 2, outline.size() - 1)];
            facets.push_back(
                facetOf({outline[0], outline[i], outline[i + 1], last}, normal_, addedThickness_));
        }
    }

    Lattice lattice_;
    std::map<Index, Contents> cells_;
    Point normal_;
    double addedThickness_ = 0;
};

}  // namespace

std::size_t finenessFor(const Hull& hull, float spacing) {
    const float longest = longestSide(hull);
    // One or two cells get no slack, which would be a large share of the hull.
    std::size_t fineness = 0;
    while (fineness + 1 < HullGrid::divisions.size() &&
           longest > spacing * (static_cast<float>(HullGrid::divisions[fineness]) +
                                (fineness > 1 ? cellSlack : 0))) {
        ++fineness;
    }
    return fineness;
}

HullGrid gridOf(const Hull& hull, std::size_t fineness, GridCells kept) {
    const Lattice lattice = latticeOf(hull, fineness);
    GridCutter cutter(lattice);
    for (std::size_t i = 0; i < hull.facetCount; ++i) cutter.add(hull.facet(i));
    for (std::size_t i = 0; i < hull.ballCount; ++i) cutter.add(hull.ball(i));
    if (kept == GridCells::All) cutter.addEmptyCells();

    HullGrid grid;
    grid.cellSize = narrowed(lattice.step);
    grid.spacing = std::max({grid.cellSize.x, grid.cellSize.y, grid.cellSize.z});
    std::map<Index, std::size_t> numbers;
    std::vector<GridNodeOf<float>> nodes;
    for (auto& [index, contents] : cutter.cells()) {
        HullGrid::Cell& cell = grid.cells.emplace_back();
        cell.pieces.pack(std::move(contents.facets), contents.balls);
        cell.center = narrowed(lattice.at(index[0] + 0.5, index[1] + 0.5, index[2] + 0.5));
        for (int corner = 0; corner < 8; ++corner) {
            const Index node{index[0] + (corner & 1), index[1] + (corner >> 1 & 1),
                             index[2] + (corner >> 2)};
            const auto [known, isNew] = numbers.try_emplace(node, nodes.size());
            if (isNew) nodes.push_back({narrowed(lattice.at(node[0], node[1], node[2])), 0});
            cell.nodes[corner] = static_cast<std::uint8_t>(known->second);
        }
    }
    grid.nodeCount = nodes.size();
    for (GridNodeOf<float>& node : nodes) node.share = 1 / static_cast<float>(nodes.size());
    grid.nodes = inColumns(nodes, {nodes.back().position, 0});
    return grid;
}

}  // namespace bt_fluid::detail
