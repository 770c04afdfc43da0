#pragma once

#include <vector>

#include "bt_fluid/core/simd/algebra.h"
#include "bt_fluid/geometry/facet.h"
#include "bt_fluid/geometry/placement.h"
#include "bt_fluid/geometry/solid.h"

namespace bt_fluid::detail {

/// The integrals of c, c² and c³ over the faces that are seen from a direction, where c is the
/// cosine between it and the normal. The first is the frontal area.
struct FrontalSums {
    /// Returns the mean of c² over the frontal area. It is 1 for a flat end, ⅔ for the side of a
    /// cylinder, ½ for a ball and near 0 for a pointed end.
    double bluntness() const { return third / (first + 1e-30); }
    /// Returns 1 if all these faces have one slope, as on a cone or a wedge, and 0 if they curve.
    double straightness() const;

    double first, second, third;
};

/// How a surface's area is spread over the directions of its normals.
class NormalDistribution {
public:
    NormalDistribution(const std::vector<FacetOf<float>>& facets, const std::vector<Ball>& balls);

    /// Returns ∫ n nᵀ dA. For a box, its values are twice the areas of the faces.
    Matrix facing() const;
    /// A face whose cosine is above `greatestCosine` is left out.
    FrontalSums seenFrom(const Point& direction, float greatestCosine = 2) const;

    struct Curvature {
        /// As facing(), with each face weighted by how round the shape is along its normal.
        Matrix roundFacing;
        double flatShare;  ///< The share of the area that is in flat faces with sharp edges.
    };
    Curvature curvature() const;

    /// Returns the direction near `guess` from which the least area is seen, by iteratively
    /// reweighted least squares. On a hull with parallel sides, it lies along them.
    Point leastSeenNear(Point guess) const;

private:
    struct Face {
        Matrix square() const { return Matrix::outer(widened(normal), widened(normal)) * area; }

        Vec3 normal;
        float area;
    };

    /// Merges the facets whose normals round to the same point of a lattice.
    void gather(const std::vector<FacetOf<float>>& facets);

    std::vector<Face> faces_;
    double ballArea_ = 0;
};

}  // namespace bt_fluid::detail
