#pragma once

#include <vector>

#include "bt_fluid/geometry/facet.h"
#include "bt_fluid/geometry/panel.h"
#include "bt_fluid/geometry/principal_axes.h"

namespace bt_fluid::detail {

/// Returns a few hundred panels of similar size for the surface that the facets form, with the
/// centroid as their origin. Few facets are subdivided, and many are merged. `covariance` is that
/// of the enclosed volume. The result is empty if nothing is left of the surface at that size.
std::vector<Panel> coarsePanelsOf(const std::vector<FacetOf<float>>& facets, const Point& centroid,
                                  const PrincipalAxes& covariance, double volume);

/// Halves the longest panels until there are enough and none is longer than `limit`, or until there
/// would be too many. Panels of equal length are halved together, which keeps a shape's symmetry.
void subdividePanels(std::vector<Panel>& panels, double limit);

}  // namespace bt_fluid::detail
