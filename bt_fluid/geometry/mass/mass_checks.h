#pragma once

#include <string>
#include <string_view>

#include "bt_fluid/mass.h"

namespace bt_fluid::detail {

/// The properties with their principal frame worked out anew, or why no body can have them.
Result<MassProperties> checked(const Result<MassProperties>& properties);

/// Empty for a finite pose whose basis is a rotation.
std::string errorOfPose(std::string_view field, const btTransform& pose);

}  // namespace bt_fluid::detail
