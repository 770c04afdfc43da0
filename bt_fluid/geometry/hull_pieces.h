#pragma once

#include <cstddef>
#include <vector>

#include "bt_fluid/core/simd/algebra.h"
#include "bt_fluid/core/simd/record.h"
#include "bt_fluid/geometry/facet.h"
#include "bt_fluid/geometry/hull_tree.h"

namespace bt_fluid::detail {

template <class T>
struct BallOf {
    Vec3Of<T> center;
    T radius;
};

/// Facets and balls laid out for the SIMD kernel. Spare lanes hold pieces of zero size.
struct HullPieces {
    void pack(std::vector<FacetOf<float>> looseFacets,
              const std::vector<BallOf<float>>& looseBalls);
    FacetOf<float> facet(std::size_t index) const { return fromColumns(facets, index); }
    BallOf<float> ball(std::size_t index) const { return fromColumns(balls, index); }

    std::vector<FacetOf<Column>> facets;  ///< Those from `quadCount` on are single triangles.
    HullTree tree;                        ///< Empty unless there are many facets.
    std::vector<BallOf<Column>> balls;
    std::size_t facetCount = 0;
    std::size_t quadCount = 0;
    std::size_t ballCount = 0;
};

}  // namespace bt_fluid::detail
