#pragma once

#include "bt_fluid/fields/water/probes.h"
#include "bt_fluid/fields/water/wave_bank.h"

namespace bt_fluid::detail {

/// Gives the place and time at which a bank of waves is sampled.
struct WaveView {
    MapPoint origin;  ///< In the frame that the current carries.
    double time = 0;
    float fade = 1;
    MapPoint current;  ///< The velocity of that frame, m/s.
};

/// Adds the waves' heights, and their slopes if wanted. The samples are offsets from the view's
/// origin.
void addWaveSurface(const WaveBank& bank, const WaveView& view, SurfaceSamples& samples);

/// Adds the waves to probes that already hold the rest of the water.
void addWaves(const WaveBank& bank, const WaveView& view, Probes& probes);

}  // namespace bt_fluid::detail
