#pragma once

#include "bt_fluid/bullet/body.h"

namespace bt_fluid::detail {

/// Returns the weight against which a body's forces are measured and drawn, N. It is above 0 even
/// without gravity.
inline btScalar referenceWeightOf(const Body& body) {
    return body.mass() * btMax(body.gravity().length(), btScalar(1));
}

}  // namespace bt_fluid::detail
