#pragma once

#include <optional>
#include <vector>

#include "bt_fluid/geometry/flow_shape.h"

namespace bt_fluid::detail {

/// A capsule or a cylinder at its hull's origin, in the form that round_sums-inl.h integrates.
template <class T>
struct RoundHullOf {
    Vec3Of<T> axis, across;  ///< Two unit vectors.
    T radius;
    T halfLength;  ///< It excludes a capsule's ends.
    /// FacetOf::addedThickness on the barrel, and where the normal is along the axis.
    T barrelThickness, endThickness;
    T areaScale;      ///< Hull::area, which is that of the facets, over the true area.
    T ninthOverCube;  ///< Of the facets' AxialSumsOf.
};

struct RoundHull : RoundHullOf<float> {
    bool isCapsule;
};

/// `facets` are those of the same solid. Returns nothing for a disc that has its long axis in its
/// plane, since the sums along that axis have no closed form.
std::optional<RoundHull> roundHullOf(const CenteredRound& solid,
                                     const std::vector<FacetOf<float>>& facets,
                                     const FlowShapeOf<float>& flowShape);

}  // namespace bt_fluid::detail
