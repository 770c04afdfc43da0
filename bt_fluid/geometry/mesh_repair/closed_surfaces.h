#pragma once

#include <optional>

#include "bt_fluid/geometry/enclosure.h"
#include "bt_fluid/geometry/mesh_repair/face_groups.h"
#include "bt_fluid/geometry/mesh_repair/residue.h"

namespace bt_fluid::detail {

/// Returns a weight for each group. The weights represent all closed surfaces that the groups can
/// form.
///
/// Where pieces share faces, the mesh does not say which groups were one piece. But any choice of
/// weights that cancel at each edge is a closed surface, and the result is a random sum of all such
/// choices. So a group has weight 0 only if it is in no closed surface, and the weighted winding
/// number is 0 only at points outside all of them. Each statement fails with a probability of 2⁻³¹.
///
/// Returns no value if the budget runs out.
std::optional<std::vector<Residue>> closingWeights(const FaceGroups& groups, WorkBudget& budget);

}  // namespace bt_fluid::detail
