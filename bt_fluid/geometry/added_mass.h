#pragma once

#include <optional>
#include <vector>

#include "bt_fluid/core/simd/algebra.h"
#include "bt_fluid/geometry/facet.h"
#include "bt_fluid/geometry/principal_axes.h"

namespace bt_fluid::detail {

/// The measures of the volume that some facets enclose.
struct VolumeMeasures {
    double volume;
    double area;
    Point centroid;
    PrincipalAxes covariance;  ///< Of the points in the volume.
};

/// The added mass of a solid in unbounded potential flow, over the density, about its origin.
struct UnboundedAddedMass {
    Sym6 matrix;
    /// How far the matrix can be trusted, from 0 to 1. It falls for a solid that is much thinner
    /// than its panels.
    double confidence;
    /// A symmetric form is an ellipsoid, a box, a cylinder or a capsule.
    enum class Form { Other, Symmetric, Cone } form = Form::Other;
};

/// Ellipsoids have closed forms, and boxes, cylinders, cones and capsules have tables. These shapes
/// are known by their measures, so it does not matter how one was described. Any other shape takes
/// a panel solution, which lasts about a millisecond.
///
/// `estimate` is the sum of the facets' own added masses. It shows the shape's symmetries, and it
/// is the result if the panels fail.
UnboundedAddedMass unboundedAddedMassOf(const std::vector<FacetOf<float>>& facets,
                                        const VolumeMeasures& measures, const Sym6& estimate);

/// Returns the semi-axes of the ellipsoid that has this covariance.
std::array<double, 3> semiAxesFor(const PrincipalAxes& covariance);

inline Sym3 toSym3(const Matrix& m) {
    return {float(m.x.x), float(m.y.y), float(m.z.z), float(m.x.y), float(m.x.z), float(m.y.z)};
}
inline Matrix toMatrix(const Sym3& m) {
    return {{m.xx, m.xy, m.xz}, {m.xy, m.yy, m.yz}, {m.xz, m.yz, m.zz}};
}

}  // namespace bt_fluid::detail
