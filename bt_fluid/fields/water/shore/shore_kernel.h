#pragma once

#include "bt_fluid/fields/water/crest.h"
#include "bt_fluid/fields/water/shore/shore_waves.h"
#include "bt_fluid/fields/water/wave_kernel.h"

namespace bt_fluid::detail {

// In the surf, foam fades in between these heights of the surface, as shares of a breaking crest's.
inline constexpr float firstSurfFoam = 0.6F;
inline constexpr float fullSurfFoam = 0.95F;

// These do over a depth map what addWaveSurface, addWaves and crestAt do in the open sea. `origin`
// is the view's origin on the level plane, where the current has not carried it.
void addShoreSurface(const ShoreWaves& shore, const WaveView& view, const MapPoint& origin,
                     SurfaceSamples& samples);
void addShoreWaves(const ShoreWaves& shore, const WaveView& view, const MapPoint& origin,
                   Probes& probes);
Crest shoreCrestAt(const ShoreWaves& shore, const WaveView& view, const MapPoint& origin);

}  // namespace bt_fluid::detail
