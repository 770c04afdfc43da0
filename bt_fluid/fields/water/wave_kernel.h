#pragma once

#include "bt_fluid/fields/water/probes.h"
#include "bt_fluid/fields/water/wave_bank.h"

namespace bt_fluid::detail {

/// Gives the place, time and resolution at which a bank of waves is sampled.
struct WaveView {
    MapPoint origin;
    double time = 0;
    float fade = 1;
    /// Waves at least 3 times this long count in full, and those under 1.5 times are left out.
    float resolution = 0;
};

/// Adds the waves' heights, and their slopes if wanted. The samples are offsets from the view's
/// origin.
void addWaveSurface(const WaveBank& bank, const WaveView& view, SurfaceSamples& samples);

/// Adds the waves to probes that already hold the rest of the water.
void addWaves(const WaveBank& bank, const WaveView& view, Probes& probes);

}  // namespace bt_fluid::detail
