#pragma once

#include <string>
#include <string_view>

#include "bt_fluid/geometry/placement.h"
#include "bt_fluid/mass.h"

namespace bt_fluid::detail {

/// Returns the inertia tensor. In floats, the tensor of a thin, tilted rod has lost its least
/// moment, so it is made from the principal frame, unless the game has changed it.
Matrix tensorOf(const MassProperties& properties);

/// Returns the properties with their principal frame recomputed, or an error if they are
/// impossible.
Result<MassProperties> checked(const Result<MassProperties>& properties);

/// Returns an error message, which is empty for a finite pose whose basis is a rotation.
std::string errorOfPose(std::string_view field, const btTransform& pose);

}  // namespace bt_fluid::detail
