#include "bt_fluid/fields/water/crest.h"

#include <algorithm>
#include <cmath>

#include "bt_fluid/core/scalar.h"
#include "bt_fluid/fields/water/shore/shore_kernel.h"
#include "bt_fluid/fields/water/waters.h"

namespace bt_fluid::detail {
namespace {

/// What the waves do to one point of the calm surface.
struct SurfaceMotion {
    MapPoint sway;
    double east = 1, cross = 0, north = 1;  ///< The symmetric Jacobian of the swayed position.
    double fall = 0;                        ///< Σ amplitude · k · cos(phase)

    double area() const { return east * north - cross * cross; }
};

SurfaceMotion surfaceMotionAt(const WaveBank& bank, const WaveView& view, const MapPoint& calm) {
    SurfaceMotion motion;
    for (std::size_t i = 0; i < bank.terms.size(); ++i) {
        const WaveTerm& term = bank.terms[i];
        const float angle = static_cast<float>(twoPi) * bank.phaseAt(i, calm, view.time);
        const float amplitude = bank.amplitude[i] + bank.change[i] * view.fade;
        const double cosine = amplitude * std::cos(angle);
        const double sine = amplitude * std::sin(angle);
        motion.sway = motion.sway - MapPoint{term.swayEast * sine, term.swayNorth * sine};
        motion.east -= term.foldEast * cosine;
        motion.cross -= term.foldCross * cosine;
        motion.north -= term.foldNorth * cosine;
        motion.fall += term.waveNumber * cosine;
    }
    return motion;
}

}  // namespace

Crest crestAt(const WaterBody& water, const btVector3& point) {
    const WaveBank& bank = water.waveState().bank();
    if (bank.count() == 0 || !std::isfinite(point.length2())) return {};
    const WaveView view = water.waveState().viewFrom(point, water.waters().time());
    if (const ShoreWaves* shore = water.waveState().shore()) {
        return shoreCrestAt(*shore, view, bank.levelFrame.onMap(point));
    }

    // Newton's method finds the calm point that sways to this one. A step that overshoots, as it
    // can beside a sharp crest, is halved.
    MapPoint calm = view.origin;
    SurfaceMotion motion = surfaceMotionAt(bank, view, calm);
    MapPoint miss = motion.sway;
    double share = 1;
    for (int pass = 0; pass < 24 && length(miss) > 1e-5 * bank.reach; ++pass) {
        const double scale = share / motion.area();
        const MapPoint next =
            calm - MapPoint{(motion.north * miss.east - motion.cross * miss.north) * scale,
                            (motion.east * miss.north - motion.cross * miss.east) * scale};
        const SurfaceMotion there = surfaceMotionAt(bank, view, next);
        const MapPoint nextMiss = there.sway - (view.origin - next);
        if (length(nextMiss) < length(miss)) {
            calm = next;
            motion = there;
            miss = nextMiss;
            share = 1;
        } else {
            share /= 2;
        }
    }
    return {static_cast<btScalar>(1 - motion.area()),
            static_cast<btScalar>(smoothStep(motion.fall, firstFoamFall, fullFoamFall))};
}

}  // namespace bt_fluid::detail
