#pragma once

#include <optional>

#include "bt_fluid/geometry/enclosure.h"
#include "bt_fluid/geometry/mesh_repair/face_groups.h"
#include "bt_fluid/geometry/mesh_repair/residue.h"

namespace bt_fluid::detail {

/// A weight for each patch, which stands for every closed surface that the patches can form.
///
/// Where pieces share faces, nothing says which patches were one piece. But a closed surface is any
/// choice of weights that cancel at each edge, and this is a random sum of all such choices. So,
/// but for a chance of one in 2³¹, a patch weighs 0 only if it is in no closed surface, and the
/// weighted winding number is 0 only at points that none goes round.
///
/// Nothing if the effort runs out.
std::optional<std::vector<Residue>> closingWeights(const Patches& patches, Effort& effort);

}  // namespace bt_fluid::detail
