#include "bt_fluid/geometry/moving/facet_editor.h"

#include "bt_fluid/geometry/moving/polygon_cutter.h"

namespace bt_fluid::detail {
namespace {

std::size_t blocksFor(std::size_t count) {
    return (count + widestLaneCount - 1) / widestLaneCount;
}

/// Calls `visit(level, cluster)` for the cluster that holds a facet on each of some levels.
template <class Visit>
void forEachClusterOver(std::size_t facet, std::size_t levels, const Visit& visit) {
    for (std::size_t level = 0; level < levels; ++level) visit(level, facet /= widestLaneCount);
}

float& replacesFacets(ClusterLevel& level, std::size_t cluster) {
    return level.blocks[cluster / widestLaneCount].replacesFacets.lane[cluster % widestLaneCount];
}

}  // namespace

FacetEditor::FacetEditor(HullPieces& pieces, std::size_t expected)
    : pieces_(&pieces),
      originalQuads_(pieces.quadCount),
      originalTree_(pieces.tree),
      visitedIn_(pieces.facetCount) {
    std::vector<Bounds> boxes;
    boxes.reserve(pieces.facetCount);
    originals_.reserve(pieces.facetCount);
    for (std::size_t i = 0; i < pieces.facetCount; ++i)
        boxes.push_back(boundsOf(cornersOf(originals_.emplace_back(pieces.facet(i)))));
    if (!boxes.empty()) index_.emplace(boxes);
    removed_.reserve(pieces.facetCount);
    std::size_t blocks = blocksFor(pieces.facetCount + expected);
    pieces.facets.reserve(blocks);
    if (pieces.tree.empty()) return;
    for (ClusterLevel& level : pieces.tree) level.blocks.reserve(blocks = blocksFor(blocks));
    pieces.tree.reserve(pieces.tree.size() + 1);
    spareLevels_.emplace_back().blocks.reserve(1);
}

void FacetEditor::revert() {
    HullTree& tree = pieces_->tree;
    for (; tree.size() > originalTree_.size(); tree.pop_back())
        spareLevels_.push_back(std::move(tree.back()));
    for (std::size_t level = 0; level < tree.size(); ++level) {
        const ClusterLevel& original = originalTree_[level];
        tree[level].count = original.count;
        tree[level].blocks.resize(original.blocks.size());
        tree[level].blocks.back() = original.blocks.back();
    }
    for (const std::size_t i : removed_) {
        putInColumns(pieces_->facets, i, originals_[i]);
        forEachClusterOver(i, tree.size(), [&](std::size_t level, std::size_t cluster) {
            replacesFacets(tree[level], cluster) = replacesFacets(originalTree_[level], cluster);
        });
    }
    removed_.clear();
    pieces_->facetCount = originals_.size();
    ++round_;
}

void FacetEditor::remove(std::size_t index) {
    removed_.push_back(index);
    putInColumns(pieces_->facets, index, pointFacet(originals_[index].a));
    HullTree& tree = pieces_->tree;
    forEachClusterOver(index, tree.size(), [&](std::size_t level, std::size_t cluster) {
        replacesFacets(tree[level], cluster) = 0;
    });
}

void FacetEditor::append(const FacetOf<float>& facet) {
    std::vector<FacetOf<Column>>& blocks = pieces_->facets;
    if (pieces_->facetCount == blocks.size() * widestLaneCount) blocks.emplace_back();
    putInColumns(blocks, pieces_->facetCount++, facet);
}

void FacetEditor::pad() {
    const std::size_t count = pieces_->facetCount;
    pieces_->facets.resize(blocksFor(count));
    if (count % widestLaneCount == 0) return;
    const FacetOf<float> spare = pointFacet(pieces_->facet(count - 1).a);
    for (std::size_t i = count; i % widestLaneCount != 0; ++i)
        putInColumns(pieces_->facets, i, spare);
}

void FacetEditor::finish(const Bounds& bounds) {
    pad();
    const bool hasGrown = pieces_->facetCount > originals_.size();
    pieces_->quadCount = hasGrown ? pieces_->facetCount : originalQuads_;
    HullTree& tree = pieces_->tree;
    if (tree.empty() || !hasGrown) return;

    // A cluster with a new facet has no sums, so the kernel always opens it.
    ClusterOf<float> open{};
    const Vec3 half = narrowed((bounds.high - bounds.low) / 2);
    open.boxCenter = open.center = narrowed(bounds.center());
    open.boxHalfEdges = {{half.x, 0, 0}, {0, half.y, 0}, {0, 0, half.z}};
    std::size_t first = originals_.size();
    std::size_t count = pieces_->facetCount;
    for (std::size_t level = 0; level < tree.size() || count > widestLaneCount; ++level) {
        first /= widestLaneCount;
        count = blocksFor(count);
        if (level == tree.size()) {
            if (spareLevels_.empty()) spareLevels_.emplace_back();
            tree.push_back(std::move(spareLevels_.back()));
            spareLevels_.pop_back();
            tree.back().blocks.clear();
            first = 0;
        }
        tree[level].count = count;
        tree[level].blocks.resize(blocksFor(count));
        for (std::size_t i = first; i < count; ++i) putInColumns(tree[level].blocks, i, open);
    }
}

}  // namespace bt_fluid::detail
