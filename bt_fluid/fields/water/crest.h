#pragma once

#include <LinearMath/btVector3.h>

namespace bt_fluid::detail {

class WaterBody;

// A crest breaks when its water falls too fast. These are downward accelerations, as shares of
// gravity. The steepest wave that can exist has 0.39 (Longuet-Higgins, 1985), and foam fades in
// from two fifths of that.
inline constexpr double fullFoamFall = 0.39;
inline constexpr double firstFoamFall = 0.4 * fullFoamFall;

/// These are the fields of the same names in the wave shader's result.
struct Crest {
    btScalar squeeze = 0, foam = 0;
};

Crest crestAt(const WaterBody& water, const btVector3& point);

}  // namespace bt_fluid::detail
