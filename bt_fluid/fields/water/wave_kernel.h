#pragma once

#include "bt_fluid/fields/water/probes.h"
#include "bt_fluid/fields/water/wave_bank.h"

namespace bt_fluid::detail {

/// When and from where a bank of waves is read.
struct WaveView {
    MapPoint origin;
    double time = 0;
    float fade = 1;
    /// Waves of 3 times this length and more count in full, and those under 1.5 times not at all.
    float resolution = 0;
};

/// Adds the waves' heights, and their slopes if wanted. The samples are offsets from the view's
/// origin.
void addWaveSurface(const WaveBank& bank, const WaveView& view, SurfaceSamples& samples);

/// Adds the waves to probes that hold the water without them.
void addWaves(const WaveBank& bank, const WaveView& view, Probes& probes);

}  // namespace bt_fluid::detail
