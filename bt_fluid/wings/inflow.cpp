#include "bt_fluid/wings/inflow.h"

#include <cmath>

namespace bt_fluid::detail {

float inducedVelocityOf(float loading, float relief, float axial, float edgewiseSquare) {
    if (loading < 0) return -inducedVelocityOf(-loading, relief, -axial, edgewiseSquare);
    if (!(loading > 0)) return 0;
    // This is Newton's method, with a bisection wherever that would leave the bracket.
    float low = 0;
    float high = max(-axial, 0) + sqrt(loading);
    float induced = high;
    for (int i = 0; i < 30; ++i) {
        const DiscFlow flow = discFlow(induced, axial, edgewiseSquare);
        const float excess = induced * (flow.speed + relief) - loading;
        if (abs(excess) < 1e-5F * loading) break;
        (excess > 0 ? high : low) = induced;
        induced -= excess / max(flow.slope + relief, tiny);
        if (!(induced > low && induced < high)) induced = (low + high) / 2;
    }
    return induced;
}

float groundGainOf(float heightOverRadius, float facing, float edgewiseSquare, float induced) {
    if (!(heightOverRadius < groundReach && facing > 0)) return 1;
    // The formula holds down to half a radius. It is faded so that it ends at the reach.
    const float image = 0.25F / max(heightOverRadius, 0.5F);
    const float fade = min(groundReach - heightOverRadius, 1);
    const float unswept = induced * induced / max(induced * induced + edgewiseSquare, tiny);
    return 1 / (1 - image * image * facing * facing * fade * unswept);
}

}  // namespace bt_fluid::detail
