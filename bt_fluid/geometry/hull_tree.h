#pragma once

#include <cstddef>
#include <vector>

#include "bt_fluid/core/simd/algebra_types.h"
#include "bt_fluid/core/simd/record.h"

namespace bt_fluid::detail {

template <class T>
struct FacetOf;

/// The precomputed sums over a group of facets, which do not depend on the water. Here n is a
/// facet's normal and s is a position on it, relative to `center`.
template <class T>
struct ClusterOf {
    Vec3Of<T> boxCenter;
    Mat3Of<T> boxHalfEdges;  ///< With `boxCenter`, the facets' oriented bounding box.
    /// 1 if it is flat and small enough for these sums to give its facets' drag, else 0.
    T replacesFacets;
    T area;
    Vec3Of<T> center;
    Sym3Of<T> spread;                      ///< The mean of s sᵀ.
    Mat3Of<T> normalMoment;                ///< ∫ n sᵀ
    Vec3Of<Sym3Of<T>> normalSecondMoment;  ///< ∫ s sᵀ times each component of n.
    Vec6Of<T> facing;                      ///< The mean of (n, s × n).
    Sym6Of<T> facingCovariance;
    Sym6Of<T> faceAddedMass;  ///< As WettedOf::faceAddedMass.
};

struct ClusterLevel {
    std::vector<ClusterOf<Column>> blocks;
    std::size_t count = 0;
};

/// Cluster i of the first level covers block i of the facets. In each later level it covers block i
/// of the level before. The last level is one block.
using HullTree = std::vector<ClusterLevel>;

/// With fewer facets than this, visiting all of them is as fast as a tree.
inline constexpr std::size_t minFacetsInTree = 1000;

/// Builds the tree, and reorders the facets so that each cluster's are close and nearly parallel.
HullTree treeOver(std::vector<FacetOf<float>>& facets);

}  // namespace bt_fluid::detail
