#pragma once

#include "demos/scenes/scene.h"

namespace bt_fluid::demos {

/// Endless solid fields at height 0, with woods from `clearing` metres out.
void addCountryside(Scene& scene, btScalar clearing);
/// The countryside, and a runway that runs along x from about 0 to 900.
void addAirfield(Scene& scene);
/// A cumulus whose base is centred on a point.
void addCloud(Scene& scene, const btVector3& base, btScalar radius, int seed);

}  // namespace bt_fluid::demos
