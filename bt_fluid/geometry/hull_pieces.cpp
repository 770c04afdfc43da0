#include "bt_fluid/geometry/hull_pieces.h"

#include <algorithm>

namespace bt_fluid::detail {

void HullPieces::pack(std::vector<FacetOf<float>> looseFacets,
                      const std::vector<BallOf<float>>& looseBalls) {
    const auto triangles =
        std::stable_partition(looseFacets.begin(), looseFacets.end(),
                              [](const FacetOf<float>& f) { return f.second.area > 0; });
    facetCount = looseFacets.size();
    quadCount = static_cast<std::size_t>(triangles - looseFacets.begin());
    if (facetCount >= minFacetsInTree) {
        tree = treeOver(looseFacets);
        quadCount = facetCount;
    }
    if (facetCount > 0) facets = inColumns(looseFacets, pointFacet(looseFacets.back().a));
    ballCount = looseBalls.size();
    if (ballCount > 0) balls = inColumns(looseBalls, {looseBalls.back().center, 0});
}

}  // namespace bt_fluid::detail
