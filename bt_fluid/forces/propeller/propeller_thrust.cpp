#include "bt_fluid/forces/propeller/propeller_thrust.h"

#include <algorithm>
#include <cmath>

namespace bt_fluid::detail {

btScalar discThrust(btScalar power, btScalar diameter, btScalar density, btScalar inflow) {
    if (power <= 0 || density <= 0) return 0;
    // With u the speed through the disc, P = T u and T = 2 ρ A u (u − V). So u² (u − V) = P / 2ρA,
    // and Cardano's formula gives the one real root. A disc that moves backward keeps its static
    // thrust.
    const double third = std::max<double>(inflow, 0) / 3;
    const double cube = third * third * third;
    const double half = double(power) / (double(density) * SIMD_PI * diameter * diameter);
    const double root = std::cbrt(cube + half + std::sqrt(half * (half + 2 * cube)));
    return btScalar(power / (third + root + third * third / root));
}

btScalar discImmersion(btScalar depth, btScalar reach) {
    if (depth >= reach) return 1;
    if (depth <= -reach) return 0;
    const btScalar x = depth / reach;
    return btScalar(0.5) + (btAsin(x) + x * btSqrt(1 - x * x)) / SIMD_PI;
}

}  // namespace bt_fluid::detail
