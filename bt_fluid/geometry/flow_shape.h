#pragma once

#include <vector>

#include "bt_fluid/core/simd/algebra.h"
#include "bt_fluid/geometry/facet.h"
#include "bt_fluid/geometry/moments.h"

namespace bt_fluid::detail {

/// The properties of a whole shape that decide the flow round it, in its frame.
template <class T>
struct FlowShapeOf {
    Sym6Of<T> addedMass;  ///< In unbounded fluid, over the density, about the origin.
    T confidence;         ///< The weight of `addedMass` against the sum over the faces, 0 to 1.
    /// If this is above 0, `addedMass` is the game's own, and holds from this wet volume on.
    T givenVolume;

    /// Takes a velocity to the part of it that separates from the faces, and so drags on them.
    Sym3Of<T> crossFlow;
    Vec3Of<T> axis;  ///< The long axis, along which the flow may close behind the shape.
    T axialShare;    ///< 1 if the drag along `axis` is that of a slender body, 0 without an axis.
    T spanFactor;    ///< On the drag of the cross flow, which cannot escape round distant ends.
    /// 1 along a direction in which the shape is round like a ball, and 0 if it has sharp edges.
    Sym3Of<T> roundness;
    Sym3Of<T> lengthSquares;  ///< Of the axes of the ellipsoid with the shape's covariance, m².

    Sym3Of<T> resistance, spinResistance;  ///< Of that ellipsoid, as in EllipsoidFlow.

    Sym3Of<T> liftingMass;  ///< The linear part of the added mass, less its least eigenvalue.
    T greatestLiftingMass;
    T flatness;  ///< 1 for a plate, and 0 for a rod or a ball.
    T turns;     ///< 0 for a ball at its origin, whose added mass does not turn with it, else 1.
};

/// `estimate` is the sum of the facets' own added masses.
FlowShapeOf<float> flowShapeOf(const std::vector<FacetOf<float>>& facets,
                               const std::vector<Ball>& balls, const Moments& volume,
                               const Sym6& estimate);

}  // namespace bt_fluid::detail
