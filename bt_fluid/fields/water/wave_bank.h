#pragma once

#include <vector>

#include "bt_fluid/core/scalar.h"
#include "bt_fluid/core/simd/algebra_types.h"
#include "bt_fluid/core/simd/record.h"
#include "bt_fluid/fields/water/level_frame.h"
#include "bt_fluid/waves.h"

namespace bt_fluid::detail {

inline constexpr double log2OfE = 1.4426950408889634;

/// During a fade, the bank holds both the old waves and the new ones.
inline constexpr int maxWaveTerms = 2 * maxWaves;

/// Crests count as folding over when the horizontal compression passes this. At 1 the surface has a
/// cusp.
inline constexpr double maxFolding = 0.9;

/// Holds one wave's constants, in the form that the kernel uses.
template <class T>
struct WaveTermOf {
    T turnsEast, turnsNorth;  ///< Cycles per metre.
    T slopeEast, slopeNorth;  ///< The wave vector, rad/m.
    T swayEast, swayNorth;    ///< The sway is the steepness times the direction.
    /// The outer product of the sway and the wave vector is this symmetric matrix.
    T foldEast, foldCross, foldNorth;
    T halvingsPerMeter;  ///< The motion halves this many times per metre of depth.
    /// This is 1 / (1 + e^(−2kd)), which makes the pressure head at the surface equal the height.
    T headScale;
    /// The speeds are ω / (1 − e^(−2kd)), times the direction for east and north.
    T speedEast, speedNorth, speedUp;
    T omega;       ///< rad/s
    T waveNumber;  ///< rad/m
};

using WaveTerm = WaveTermOf<float>;

/// Holds the waves of one water as the kernel reads them: in a level frame, and longest first.
struct WaveBank {
    /// The columns are padded with zeros to a multiple of this.
    static constexpr int padding = 16;

    std::vector<WaveTerm> terms;
    std::vector<WaveTermOf<Column>> termColumns;  ///< The same, padded with zeros.
    /// A wave's phase in cycles is start + turnsEast·east + turnsNorth·north − frequency·time.
    std::vector<double> start, turnsEast, turnsNorth, frequency;
    /// Its amplitude is amplitude + change·fade, with the fade going from 0 to 1.
    std::vector<float> amplitude, change;
    std::vector<float> wavelength, steepness, omega;
    std::vector<float> slopeEast, slopeNorth;  ///< The wave vector, rad/m.

    LevelFrame levelFrame;
    float depth = 0;
    float meanWaveNumber = 1;   ///< This is the wave number averaged by energy, rad/m.
    float driftWaveNumber = 1;  ///< This is the wave number averaged by Stokes drift, rad/m.
    /// The waves' direction over the speed of their crests, averaged by energy, in world space,
    /// s/m.
    Vec3Of<float> slowness{};
    bool shallow = false;    ///< This is true if the bed affects any wave.
    bool sways = false;      ///< This is true if any wave is a Gerstner wave.
    float reach = 0;         ///< The sum of the amplitudes, m.
    float greatestLift = 0;  ///< The most by which Gerstner waves are raised, m.
    /// The Newton search on Gerstner waves stops when its squared step is below this, m².
    float tolerance = 0;

    int count() const { return static_cast<int>(terms.size()); }

    /// Returns the phase of one wave at a place and time, in cycles from −½ to ½.
    float phaseAt(std::size_t wave, const MapPoint& place, double time) const {
        const double turns =
            start[wave] - frequency[wave] * time + dot({turnsEast[wave], turnsNorth[wave]}, place);
        return static_cast<float>(turns - std::nearbyint(turns));
    }

    /// Reserves memory, so that build() does not allocate.
    void reserve(std::size_t waves);
    /// Fills the bank with waves that fade out and waves that fade in. Without a fade, all the
    /// waves are in `coming`. `meter` is a metre in the world's unit of length.
    void build(const std::vector<Wave>& leaving, const std::vector<Wave>& coming, double meter);
};

/// Returns the unit direction in which a wave travels on the level plane, or zero if it is
/// vertical.
MapPoint headingOf(const Wave& wave, const LevelFrame& levelFrame);

/// Returns the greatest horizontal compression that the waves can cause, as a share of length.
double foldingOf(const std::vector<Wave>& waves, double depth, const LevelFrame& levelFrame);

}  // namespace bt_fluid::detail
