#pragma once

#include <cstddef>
#include <vector>

#include "bt_fluid/core/simd/algebra_types.h"
#include "bt_fluid/core/simd/record.h"

namespace bt_fluid::detail {

template <class T>
struct FacetOf;

/// What does not depend on the water in the sums over some facets. n is a facet's normal and s a
/// place on it, from `center`.
template <class T>
struct ClusterOf {
    Vec3Of<T> boxCenter;
    Mat3Of<T> boxHalfEdges;  ///< Of a turned box that holds the facets.
    /// 1 if it is flat and small enough for these sums to give its facets' drag, else 0.
    T standsIn;
    T area;
    Vec3Of<T> center;
    Sym3Of<T> spread;                      ///< The mean of s sᵀ.
    Mat3Of<T> normalMoment;                ///< ∫ n sᵀ
    Vec3Of<Sym3Of<T>> normalSecondMoment;  ///< ∫ s sᵀ times each component of n.
    Vec6Of<T> facing;                      ///< The mean of (n, s × n).
    Sym6Of<T> facingCovariance;
    Sym6Of<T> layer;  ///< As WettedOf::layer.
};

struct ClusterLevel {
    std::vector<ClusterOf<Column>> blocks;
    std::size_t count = 0;
};

/// Cluster i of the first level stands for block i of the facets, and of each later level for
/// block i of the one before. The last level is one block.
using HullTree = std::vector<ClusterLevel>;

/// With fewer, to visit every facet is as quick.
inline constexpr std::size_t fewestFacetsInTree = 1000;

/// Reorders the facets so that each cluster's lie together and face much the same way.
HullTree treeOver(std::vector<FacetOf<float>>& facets);

}  // namespace bt_fluid::detail
